"""Mends a line that Python cannot read, the way that beginners' lines usually need."""

import ast
import keyword
import re
import warnings
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from torpedo_edu.language import _
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.slips import command_names

STRING_OR_COMMENT = re.compile(
    r"""("{3}|'{3})[\s\S]*?\1|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*"""
)
LONGEST_LINE = 200
HEADERS = ("for", "while", "if", "elif", "else", "def", "try", "except", "finally", "class", "with")
KEYWORDS = (*HEADERS, "return", "import", "from", "assert", "break", "continue")
# What children write in other programming languages, or in their own.
FOREIGN_WORDS = {
    **dict.fromkeys(["elseif", "elsif"], "elif"),
    **dict.fromkeys(["function", "func", "define", "procedure"], "def"),
    **dict.fromkeys(["ha", "si"], "if"),
    **dict.fromkeys(["amíg", "mientras"], "while"),
    **dict.fromkeys(["különben", "sino"], "else"),
    **dict.fromkeys(["para", "foreach"], "for"),
}
FOREIGN_OPERATORS = {"no": "not", "nem": "not", "y": "and", "és": "and", "o": "or", "vagy": "or"}


class Repair(NamedTuple):
    """A change to a line, and the reason to give for it."""

    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    code: str
    reason: str


def is_readable(line: str) -> bool:
    """Whether the line is good Python, given fitting lines around it."""
    line = line.strip()
    settings = ["{}", "{}\n pass", "if 1: pass\n{}\n pass", "try: pass\n{}\n pass"]
    for setting in [*settings, "{}\n pass\nfinally: pass"]:
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(setting.format(line))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        return True
    return False


def repair(line: str) -> Advice | None:
    """What is wrong and the mended line, if the usual repairs make it readable."""
    if len(line) > LONGEST_LINE:
        return None
    texts: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        texts.append(found[0])
        return "" if found[0].startswith("#") else f'"{len(texts) - 1}"'

    line = STRING_OR_COMMENT.sub(set_aside, line).strip()
    made = []
    for each in _repairs():
        if (mended := re.sub(each.pattern, each.replacement, line)) == line:
            continue
        line = mended
        made.append(each)
        if is_readable(line):
            fixed = re.sub(r'"(\d+)"', lambda found: texts[int(found[1])], line)
            reasons = " ".join(dict.fromkeys(each.reason for each in made))
            return Advice(made[0].code, f"{reasons} {_('Write: {fixed}').format(fixed=fixed)}")
    return None


def _repairs() -> Iterator[Repair]:
    """In the order tried. Each works on what those before it have left."""
    reason = _("A note for people starts with #.")
    yield Repair(r"^//\s*", "# ", "wrong_symbol", reason)
    reason = _("Python repeats with for and range.")
    repeat = r"(?i)^(?:repeat|ism[ée]teld|repite|repetir|for)[ (]+(\d+)[\w )-]*:?$"
    yield Repair(repeat, r"for i in range(\1):", "syntax", reason)
    one_word = _("A name cannot hold a space or a dash. Join its words with _.")
    split = "|".join(name.replace("_", "[ -]+") for name in command_names() if "_" in name)
    yield Repair(rf"(?i)\b({split})\b(?:\(\))?", _joined_command, "misspelt", one_word)
    reason = _("Python's own words must be spelt exactly, in small letters.")
    yield Repair(r"^[^\W\d]+\b(?=\s+[\w\"]|\s*:|\s*\(.*:$)", _keyword, "misspelt", reason)
    yield Repair(r"(?i)(?<= )(in|and|or|not)(?= )", lambda got: got[0].lower(), "misspelt", reason)
    yield Repair(r"(?<= )(no|nem|y|és|o|vagy)(?= +[\w(\"])", _operator, "misspelt", reason)
    reason = _("In Python, “else if” is one word: elif.")
    yield Repair(r"^else\s+if\b", "elif", "wrong_symbol", reason)
    reason = _("else takes no condition. With a condition, use elif.")
    yield Repair(r"^else\s+(?=[^:\s].*:$)", "elif ", "wrong_symbol", reason)
    yield Repair(r"^def (\w+)[ -]+(\w+)", r"def \1_\2", "bad_name", one_word)
    yield Repair(
        r"^(?:var|let|int|const) (?=\w+ *=)",
        "",
        "syntax",
        _("A variable needs no word before its name."),
    )
    yield Repair(r"^(\w+)[ -]([^\W\d]\w*)(?= *=[^=])", _joined_name, "bad_name", one_word)
    reason = _("Python writes this sign another way.")
    signs = {"=>": ">=", "=<": "<=", "<>": "!=", "=!": "!=", "===": "==", "!==": "!="}
    signs |= {"= =": "==", "> =": ">=", "< =": "<=", "! =": "!=", "&&": "and", "||": "or"}
    pattern = "|".join(map(re.escape, signs))
    yield Repair(pattern, lambda found: signs[found[0]], "wrong_symbol", reason)
    yield Repair(r"!(?!=)\s*(?=[\w(])", "not ", "wrong_symbol", reason)
    yield Repair(r"^(\w+)\s*([+-])\2;?$", r"\1 \2= 1", "wrong_symbol", reason)
    yield Repair(r"(?<=[\w\"]);(?=[^][]*\])", ",", "wrong_symbol", reason)
    divided = r"^((?:return |\w+ *= *)[^][{}:]*[\w)]) *: *(?=[\w(])"
    yield Repair(divided, r"\1 / ", "wrong_symbol", reason)
    reason = _("One = gives a value. To compare, use ==.")
    yield Repair(r"^((?:if|elif|while|return|assert)\b)(.*)", _compared, "wrong_symbol", reason)
    reason = _("The name that gets the value stands on the left of =.")
    yield Repair(r"^(\d+|\"\d+\"|\w+\(\)) *= *([^\W\d]\w*)$", r"\2 = \1", "wrong_symbol", reason)
    reason = _("A for loop needs a variable and the word in.")
    yield Repair(r"^for (?:in )?(?=range\b)", "for i in ", "syntax", reason)
    yield Repair(r"^for (\w+) (?:(?:of|en|on|=) )?(?=range\b)", r"for \1 in ", "syntax", reason)
    reason = _("Round brackets are missing.")
    yield Repair(r"^(def \w+)\s*(:?)$", r"\1()\2", "missing_brackets", reason)
    yield Repair(r"\brange +([\w, ]+)", r"range(\1)", "missing_brackets", reason)
    yield Repair(r"^print +([^(].*)", r"print(\1)", "missing_brackets", reason)
    reason = _("A command takes no number. To repeat it, put it in a loop.")
    counted = rf"^({'|'.join(command_names())})(?:\(\))? +x?(\d+)$"
    yield Repair(counted, r"for i in range(\2): \1()", "bad_arguments", reason)
    reason = _("The line needs a colon (:) at its end.")
    header = rf"^((?:{'|'.join(HEADERS)})\b.*?)(?:\s+(?:then|do)|\s*[;.,])?:?$"
    yield Repair(header, r"\1:", "missing_colon", reason)
    reason = _("This line must not end with that sign.")
    yield Repair(r"^(\w+\(.*\))\s*[:.]$", r"\1", "wrong_symbol", reason)
    reason = _("Put each command on its own line, or a ; between them.")
    yield Repair(r"(?<=\(\)) *(?=\w+\(\)(?: *\w+\(\))*$)", "; ", "syntax", reason)
    reason = _("Text needs quotation marks around it.")
    yield Repair(
        r"^print\(([^\W\d]+(?: [^\W\d]+)+[!.]?|\w+!)\)$", r"print('\1')", "missing_quotes", reason
    )
    reason = _("A comma is missing between two values.")
    yield Repair(r"(\"\d+\"|\w+) +(?=(\"|\w+))", _with_comma, "missing_comma", reason)


def _keyword(found: re.Match[str]) -> str:
    word = found[0].lower()
    if word in FOREIGN_WORDS:
        return FOREIGN_WORDS[word]
    shuffled = [each for each in KEYWORDS if sorted(each) == sorted(word)]
    return (shuffled or get_close_matches(word, KEYWORDS, 1, 0.75) or [found[0]])[0]


def _operator(found: re.Match[str]) -> str:
    """The word may be a variable, as in `for y in row` or `if y in row`."""
    following = found.string[found.end() :].split()[0]
    is_variable = keyword.iskeyword(following) and found[0] not in ("no", "nem")
    return found[0] if is_variable else FOREIGN_OPERATORS[found[0]]


def _joined_command(found: re.Match[str]) -> str:
    return re.sub(r"[ -]+", "_", found[1].lower()) + "()"


def _joined_name(found: re.Match[str]) -> str:
    return found[0] if found[1] in KEYWORDS else f"{found[1]}_{found[2]}"


def _compared(found: re.Match[str]) -> str:
    """Every single = outside a call's brackets, where it would name an argument."""
    return found[1] + re.sub(
        r"\w\([^()]*\)|(?<![=!<>:])=(?!=)",
        lambda part: "==" if part[0] == "=" else part[0],
        found[2],
    )


def _with_comma(found: re.Match[str]) -> str:
    before = found.string[: found.start()]
    inside = sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))
    between_values = not (keyword.iskeyword(found[1]) or keyword.iskeyword(found[2]))
    return f"{found[1]}, " if inside and between_values else found[0]
