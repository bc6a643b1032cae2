"""Which known name or keyword a misspelt one stands for."""

import keyword
import re
from collections.abc import Iterable, Sequence

from torpedo_edu.language import get_language, words
from torpedo_edu.mistakes.slips import command_names
from torpedo_edu.notation import without_accents

HEADERS = ("for", "while", "if", "elif", "else", "def", "try", "except", "finally", "class", "with")
STARTERS = (*HEADERS, "return", "import", "from", "assert", "break", "continue", "pass", "global")
# Those of Python's functions that a pupil may have meant.
BUILT_IN = frozenset(
    "abs all any bool chr dict divmod enumerate float input int isinstance len list max min ord "  # noqa: SIM905
    "print range reversed round set sorted str sum tuple type zip".split()
)
# Words from other languages, human or not, that are spelt nothing like the one that was meant.
_NAMES = {
    **dict.fromkeys(["move", "go", "ahead", "move_forward", "adelante", "menj"], "forward"),
    **dict.fromkeys(["kiir", "imprimir", "imprime", "say", "println", "echo"], "print"),
    **dict.fromkeys(["add", "push"], "append"),
    **{"left": "turn_left", "right": "turn_right", "length": "len", "lenght": "len"},
    **{"string": "str", "integer": "int", "uppercase": "upper", "lowercase": "lower"},
}
_KEYWORDS = {
    **dict.fromkeys(["igaz", "verdadero"], "True"),
    **dict.fromkeys(["hamis", "falso"], "False"),
    **dict.fromkeys(["null", "nil"], "None"),
    **dict.fromkeys(["elseif", "elsif"], "elif"),
    **dict.fromkeys(["function", "func", "define", "procedure"], "def"),
    **dict.fromkeys(["ha", "si"], "if"),
    **dict.fromkeys(["amig", "mientras"], "while"),
    **dict.fromkeys(["kulonben", "sino", "otherwise"], "else"),
    **dict.fromkeys(["para", "foreach"], "for"),
    "brake": "break",
}


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that a slip or two turned into `name`. Case, accents and _ are no slips."""
    own = [each for lang in ("en", get_language()) for each in _commands(lang)]
    candidates = [each for each in known if each[:1] != "_" and not keyword.iskeyword(each)]
    # Of two spellings, the last stays: the one with accents, in the student's own language.
    candidates.sort(key=lambda each: (each in own, not each.isascii(), each))
    plain, typed = {_plain(each): each for each in candidates if each != name}, _plain(name)
    if typed in plain:
        return plain[typed]
    if (meant := _NAMES.get(without_accents(name.lower()))) in candidates:
        return meant
    allowed = 0 if len(typed) < 3 else 1 if len(typed) < 7 else 2
    near = [
        (slips, each not in own, sorted(spelling) != sorted(typed), spelling[0] != typed[0], each)
        for spelling, each in plain.items()
        if (each in own or each not in command_names()) and len(spelling) > 2
        # ship2 is not a misspelt ship1.
        if re.sub(r"\d", "", spelling) != re.sub(r"\d", "", typed)
        if (slips := _slips(typed, spelling, allowed)) <= allowed
    ]
    return min(near)[-1] if near else None


def meant_keyword(word: str, among: Sequence[str] = STARTERS) -> str | None:
    """The keyword that is one slip away. Offer it only in a line that then compiles."""
    typed = without_accents(word.lower())
    if keyword.iskeyword(word) or typed in _KEYWORDS:
        return _KEYWORDS[typed] if _KEYWORDS.get(typed) in among else None
    near = [
        (slips, sorted(typed) != sorted(each), at)
        for at, each in enumerate(among)
        if (slips := _slips(typed, each.lower(), 1)) <= 1
        # One letter makes done of None and tree of True, so those must have the right letters.
        if each.islower() or sorted(typed) == sorted(each.lower())
    ]
    return among[min(near)[-1]] if near and len(typed) > 1 else None


def _commands(lang: str) -> list[str]:
    return [name for names in words(lang)["commands"].values() for name in names]


def _plain(name: str) -> str:
    return without_accents(name).lower().replace("_", "")


def _slips(one: str, other: str, most: int) -> int:
    """Letters dropped, added, changed or swapped. Any number over `most` means "too many"."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (one and other and most):
        return max(len(one), len(other))
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(_slips(*rest, most - 1) for rest in rests)
