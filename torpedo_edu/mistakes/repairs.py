"""Ways to mend the words and the grammar of a line, as beginners' lines usually need."""

import keyword
import re
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from torpedo_edu.language import _
from torpedo_edu.mistakes.scanning import NAME, TEXT, Attempt, Replacement, in_code, innermost
from torpedo_edu.mistakes.slips import MOVES, command_names
from torpedo_edu.mistakes.spelling import HEADERS, meant_keyword

_HEADER = rf"(?:{'|'.join(HEADERS)})\b"
_NO_KEYWORD = rf"(?!(?:{'|'.join(keyword.kwlist)})\b)"
_OWN = _NO_KEYWORD + NAME
_OPERATORS = {
    **{"no": "not", "nem": "not", "y": "and", "és": "and", "o": "or", "vagy": "or", "en": "in"},
    **{"equals": "==", "mod": "%", "div": "//", "x": "*", "times": "*", "plus": "+", "minus": "-"},
}
_SIGNS = {
    **{"===": "==", "!==": "!=", "=/=": "!=", "=>": ">=", "=<": "<=", "<>": "!=", "=!": "!="},
    **{"not ==": "!=", "not =": "!=", "is not in": "not in", "is in": "in", "in not": "not in"},
    **{"is equal to": "==", "is greater than": ">", "is less than": "<", "~=": "!=", "><": "!="},
    **{f"{sign} =": f"{sign}=" for sign in "=<>!+-*/"},
    **{"* *": "**", "/ /": "//", "&&": "and", "||": "or"},
}


class Repair(NamedTuple):
    """A change to a line's code, and the reason to give for it."""

    pattern: str
    replacement: Replacement
    code: str
    reason: str


def repairs(known: Collection[str]) -> list[Repair]:
    """In the order preferred. `known` are the names that the program may use."""
    return [*_pasted(), *_words(known), *_signs(), *_headers(), *_calls(), *_lists()]


def attempts(line: str, table: list[Repair]) -> Iterator[Attempt]:
    for each in table:
        yield Attempt(in_code(each.pattern, each.replacement, line), each.code, each.reason)


def _pasted() -> Iterator[Repair]:
    reason = _("A note for people starts with #.")
    yield Repair(r"^(?://|/\*|<!--|--)\s*(.*?)\s*(?:\*/|-->)?$", r"# \1", "wrong_symbol", reason)
    yield Repair(r"(?<=[):]) +// *(?=[^\W\d]+ [^\W\d])", "  # ", "wrong_symbol", reason)
    reason = _("Some signs came along with copying. They are not part of the code.")
    yield Repair(r"^`+([^`]+)`+$", r"\1", "syntax", reason)
    yield Repair(
        r"^(?:>>>|\.\.\.|In ?\[\d*\]:|\d+[.:)]? |[>•$] )\s*(?=[^\W\d]+.)", "", "syntax", reason
    )


def _words(known: Collection[str]) -> Iterator[Repair]:
    reason = _("A name cannot hold a space or a dash. Join its words with _.")
    commands = [name for name in command_names() if "_" in name]
    split = "|".join(name.replace("_", "[ -]+") for name in commands)
    yield Repair(rf"(?i)\b({split})\b(?:\(\))?", _joined_command, "misspelt", reason)
    for name in sorted(known):
        if "_" in name.strip("_") and name not in commands:
            yield Repair(rf"\b{name.replace('_', '[ -]')}\b", name, "misspelt", reason)
    spelling = _("Python's own words must be spelt exactly, in small letters.")
    first = r"^[^\W\d]+\b(?=\s+[\w\"(\[]|\s*:|\s*\(.*:$)"
    yield Repair(first, partial(_keyword, known), "misspelt", spelling)
    yield Repair(r"(?i)(?<= )(in|and|or|not|is|as|import)(?= )", _lowered, "misspelt", spelling)
    between = rf"(?<=[\w)\]\"] ){_OWN}(?= +[\w(\[\"])"
    yield Repair(between, partial(_inner_word, known, False), "misspelt", spelling)
    gap = _("A space is missing after Python's own word.")
    yield Repair(r"^(def|for|while|if|elif|import)(?=\w.*:$)", r"\1 ", "syntax", gap)
    yield Repair(r"^(for \w+ in)(?=\w)|^(for \w+)(?=in )", r"\1\2 ", "syntax", gap)
    other = _("Python writes this sign another way.")
    yield Repair(between, partial(_inner_word, known, True), "misspelt", other)
    yield Repair(
        r"^else\s*if\b", "elif", "wrong_symbol", _("In Python, “else if” is one word: elif.")
    )
    needless = _("A variable needs no word before its name.")
    words = "var|let|int|float|str|string|bool|const|set|def"
    yield Repair(rf"^(?:{words}) (?=\w+ *=)", "", "syntax", needless)
    named = rf"(?<=^def ){NAME}(?:[ -]+{NAME})+(?= *\()|(?<=^def ){NAME}(?:-{NAME})+"
    named += rf"|^{_OWN}(?:(?: |-){_OWN})+(?= *[-+]?=[^=])|(?<=^for ){_OWN}[ -]{_OWN}(?= in )"
    yield Repair(r"^for (?:each|every|cada) (?=\w+ in )", "for ", "syntax", needless)
    yield Repair(named, partial(_joined_name, known), "bad_name", reason)


def _signs() -> Iterator[Repair]:
    reason = _("Python writes this sign another way.")
    signs = "|".join(
        rf"\b{sign}(?!\w)" if sign[0].isalpha() else re.escape(sign) for sign in _SIGNS
    )
    yield Repair(signs, lambda found: _SIGNS[found[0]], "wrong_symbol", reason)
    yield Repair(r"!(?!=)\s*(?=[\w(])", "not ", "wrong_symbol", reason)
    yield Repair(r"^([\w\[\]\"]+)\s*([+-])\2;?$", r"\1 \2= 1", "wrong_symbol", reason)
    yield Repair(r"^(\w+) *(?::=|= +=) *", r"\1 = ", "wrong_symbol", reason)
    yield Repair(r";(?= *\S)", _semicolon, "wrong_symbol", reason)
    yield Repair(r"(?<=[\w)]) *\\ *(?=[\w(])", " / ", "wrong_symbol", reason)
    divided = r"^((?:return |\w+ *= *|print\()[^][{}:\"]*[\w)]) *: *(?=[\w(])"
    yield Repair(divided, r"\1 / ", "wrong_symbol", reason)
    reason = _("A number cannot start with 0.")
    yield Repair(r"(?<![\w.])0+(?=[1-9]\d*\b(?!\.))", "", "bad_number", reason)
    reason = _("Write a number with digits alone, with no gaps or points between the thousands.")
    grouped = r"(?<![\w.])\d{1,3}(?:( 000)(?: \d{3})*|(?:\.\d{3}){2,})\b"
    yield Repair(grouped, lambda found: re.sub(r"\D", "", found[0]), "bad_number", reason)
    reason = _("A decimal number is written with a point, not a comma.")
    yield Repair(r"(?<![\w.])(\d+),(\d+)\b(?=.*:$)", _decimal, "bad_number", reason)
    reason = _("To multiply, write * between the two.")
    product = rf"(?<![\w.])(\d+(?:\.\d+)?)(?:x(?=\d)|(?={_OWN}))"
    yield Repair(product, r"\1 * ", "missing_sign", reason)
    yield Repair(r"(?<=\))(?=\d|[^\W\d]\w*\b(?!\())" + _NO_KEYWORD, " * ", "missing_sign", reason)
    reason = _("One = gives a value. To compare, use ==.")
    yield Repair(r"^((?:if|elif|while|return|assert)\b)(.*)", _compared, "wrong_symbol", reason)
    yield Repair(r"^(print\([^,]*[^=!<>,])=(?!=)(?=[^,]*\)$)", r"\1==", "wrong_symbol", reason)
    reason = _("The name that gets the value stands on the left of =.")
    swapped = rf"^{_NO_KEYWORD}([^=]*[^=!<>\s+*/-]) *= *({_OWN})$"
    yield Repair(swapped, r"\2 = \1", "wrong_symbol", reason)
    reason = _("The words “and” and “or” need a whole comparison on each side.")
    halved = (
        r"([\w.]+(?:\([^()]*\)|\[[^][]*\])?)( *(?:[<>=!]=|[<>]) *[^<>=]+? (?:and|or) )(?=[<>=!])"
    )
    yield Repair(halved, r"\1\2\1 ", "syntax", reason)
    reason = _("A sign or a word is typed twice. One is enough.")
    twice = r"([,:.])\1+(?!\d)|\b(if|in|for|while|def|return|and|or|else|elif|import) \2\b"
    yield Repair(twice, r"\1\2", "syntax", reason)


def _headers() -> Iterator[Repair]:
    reason = _("Python repeats with for and range.")
    repeat = r"(?i)^(?:repeat|loop|ism[ée]teld|repite|repetir|for)[ (]+(\d+)(?! in\b)[\w )-]*:?$"
    yield Repair(repeat, r"for i in range(\1):", "syntax", reason)
    counted = r"^for (\w+) *(?:=|in|from) *(\w+) *(?:to|\.\.\.?) *(\w+) *:?$"
    yield Repair(counted, r"for \1 in range(\2, \3 + 1):", "syntax", reason)
    in_c = r"^for *\((?:\w+ )?(\w+) *= *(\w+); *\1 *< *(\w+); *\1\+\+\) *[:{]?$"
    yield Repair(in_c, r"for \1 in range(\2, \3):", "syntax", reason)
    reason = _("A for loop needs a variable and the word in.")
    yield Repair(r"^for +(?:\d+ )?(?:in )?(?=range\b)", "for i in ", "syntax", reason)
    wrong_word = rf"^for ({_OWN}) +(?:(?:of|on|at|from|=) )?(?=[\[(\"]|{_OWN}(?: *[^\w\s]|$))"
    yield Repair(wrong_word, r"for \1 in ", "syntax", reason)
    yield Repair(r"^for *\((\w+ in .*)\) *:$", r"for \1:", "syntax", reason)
    reason = _("else takes no condition. With a condition, use elif.")
    yield Repair(r"^else\b *(?=[^:\s{].*:$)(?!if\b|\(\))", "elif ", "wrong_symbol", reason)
    reason = _("Round brackets are missing.")
    yield Repair(
        rf"^(def {NAME})\s*(?:\[\]|\{{\}})?\s*(:?)$", r"\1()\2", "missing_brackets", reason
    )
    listed = rf"^(def {NAME})(?: +|\[)({NAME}(?:, *{NAME})*)\]? *(:?)$"
    yield Repair(listed, r"\1(\2)\3", "missing_brackets", reason)
    reason = _("The line needs a colon (:) at its end.")
    instead = r"\s+(?:then|do|times|akkor|entonces)|\s*[;.,{=]|(?<=else)\(\)"
    ending = rf"^({_HEADER}.*?)(?:{instead})?\s*:?$"
    yield Repair(ending, r"\1:", "missing_colon", reason)
    reason = _("A colon (:) is missing before the command.")
    command = rf"return\b|break$|{NAME}\((?:[^()]|\([^()]*\))*\)$"
    inline = rf"^(else|{_HEADER}.*?[\w)\]\"])(?: then)? +(?={command})"
    yield Repair(inline, r"\1: ", "missing_colon", reason)
    reason = _("This line must not end with that sign.")
    ended = rf"^((?!{_HEADER}).*[\w)\]\"])\s*(?:[:!]|(?<=[)\]\"])\.)$"
    yield Repair(ended, r"\1", "wrong_symbol", reason)
    yield Repair(r"^(break|continue|pass|import \w+) *\(\)$", r"\1", "wrong_symbol", reason)
    reason = _("To make your own command, start the line with def.")
    yield Repair(rf"^(?={_OWN}\([\w, ]*\):$)", "def ", "syntax", reason)
    reason = _("return hands back what follows it. It takes no sign.")
    yield Repair(r"^return *[=:] *", "return ", "wrong_symbol", reason)
    reason = _("An import is written like import random, or from random import randint.")
    yield Repair(r"^import (.+) from (\w+)$", r"from \2 import \1", "syntax", reason)
    yield Repair(r"^import *[(:] *(\w+)\)?$|^from (\w+)$", r"import \1\2", "syntax", reason)
    yield Repair(r"^(from \w+)(?: import)? (\w+)(?:\(.*\))?$", r"\1 import \2", "syntax", reason)
    yield Repair(r"^import (\w+)\.(\w+)\(.*\)$", r"from \1 import \2", "syntax", reason)


def _calls() -> Iterator[Repair]:
    reason = _("A command takes no number. To repeat it, put it in a loop.")
    moves = "|".join(name for name, english in command_names().items() if english in MOVES)
    counted = rf"^({moves})(?:\(\))? +x? ?(\d+)$"
    yield Repair(counted, r"for i in range(\2): \1()", "bad_arguments", reason)
    reason = _("Text needs quotation marks around it.")
    yield Repair(r"^print\(f([^\"]*\{[^\"]*)\)$", r'print(f"\1")', "missing_quotes", reason)
    reason = _("Round brackets are missing.")
    yield Repair(r"\brange +([\w, ]*\w)", r"range(\1)", "missing_brackets", reason)
    yield Repair(r"^[Pp]rint(?: +|(?=\"))([^(=].*)", r"print(\1)", "missing_brackets", reason)
    value = rf"f?{TEXT}|{_NO_KEYWORD}[\w.]+(?:\([^()]*\))?"
    called = rf"(\b(?:input|len|int|str|abs|sum|max|min)|\.append)(?: +|(?=\"))({value})(?! *=[^=])"
    yield Repair(called, r"\1(\2)", "missing_brackets", reason)
    reason = _("A dot is missing between the text and its command.")
    yield Repair(r"(?<=\")(?=(?:join|upper|lower|strip|split)\()", ".", "missing_sign", reason)
    reason = _("Put each command on its own line, or a ; between them.")
    yield Repair(
        r"(?<=\))(?: *| +then +)(?=\w+\([^()]*\)(?: *\w+\([^()]*\))*$)", _next, "syntax", reason
    )
    reason = _("To give a variable a value, write = after its name.")
    given = rf"^({_OWN}) +(?=[\d\"{{]|\[\]|(?:input|int|len)\(|\1\b)"
    yield Repair(given, _given, "missing_sign", reason)
    yield Repair(rf"^set ({NAME}) to ", r"\1 = ", "missing_sign", reason)


def _lists() -> Iterator[Repair]:
    reason = _("In a dictionary, a colon (:) stands between a key and its value.")
    pair = rf"((?:^|[{{,]) *(?:{TEXT}|\d+))(?: *(?:=>?|->) *| +(?=[\w\"\[]))"
    yield Repair(pair, _paired, "wrong_symbol", reason)
    reason = _("A dictionary stands between curly brackets.")
    yield Repair(rf"(?<== )[(\[]({TEXT} *:.*)[)\]]$", r"{\1}", "wrong_symbol", reason)
    yield Repair(rf"(?<== )({TEXT} *:.*[^}}])$", r"{\1}", "wrong_symbol", reason)
    reason = _("To pick an item, use square brackets.")
    picked = rf"\b(?!f\b)({NAME})(?:\{{([^{{}}]+)\}}|\.(\d+|{TEXT})|\.\[([^][]+)\])"
    yield Repair(picked, r"\1[\2\3\4]", "wrong_symbol", reason)
    yield Repair(rf"^({NAME})\(([^(),]+)\)(?= *[-+]?=[^=])", r"\1[\2]", "wrong_symbol", reason)
    reason = _("A comma is missing between two values.")
    gap = rf"({TEXT}|\w+|[)\]])(?: +|(?<=\")|(?=\"))(?=(\"|\w+))"
    yield Repair(gap, _with_comma, "missing_comma", reason)
    yield Repair(r"^import (\w+) (?:and )?(\w+)$", r"import \1, \2", "missing_comma", reason)
    yield Repair(rf"^((?:\w+ *= *[\[{{] *)?{TEXT} *:.*[\w\")\]])$", r"\1,", "missing_comma", reason)
    yield Repair(
        r"^((?:assert|import|from)\b.*),$",
        r"\1",
        "stray_comma",
        _("This line must not end with that sign."),
    )
    reason = _("There is a comma with no value before it. Delete it.")
    yield Repair(r"(?<=[(\[{]) *, *|(?<=,) +,", "", "syntax", reason)


def _lowered(found: re.Match[str]) -> str:
    return found[0].lower()


def _keyword(known: Collection[str], found: re.Match[str]) -> str:
    is_header = found.string.endswith(":")
    return (None if found[0] in known and not is_header else meant_keyword(found[0])) or found[0]


def _inner_word(known: Collection[str], as_sign: bool, found: re.Match[str]) -> str:
    """A word between two values. It may be a variable, as in `for y in row`."""
    before, after = (
        found.string[: found.start()].split()[-1],
        found.string[found.end() :].split()[0],
    )
    word = _OPERATORS.get(found[0])
    if not word and found[0] not in known:
        word = meant_keyword(found[0], ("in", "and", "or", "not", "import", "as"))
    beside_keyword = keyword.iskeyword(before) or (keyword.iskeyword(after) and after != "not")
    if not word or word.isalpha() == as_sign or (beside_keyword and word != "not"):
        return found[0]
    return word


def _joined_command(found: re.Match[str]) -> str:
    return re.sub(r"[ -]+", "_", found[1].lower()) + "()"


def _joined_name(known: Collection[str], found: re.Match[str]) -> str:
    is_sum = "-" in found[0] and all(part in known for part in found[0].split("-"))
    return found[0] if is_sum and found.start() == 0 else re.sub(r"[ -]+", "_", found[0])


def _semicolon(found: re.Match[str]) -> str:
    return "," if innermost(found.string[: found.start()]) else ";"


def _decimal(found: re.Match[str]) -> str:
    return found[0] if innermost(found.string[: found.start()]) else f"{found[1]}.{found[2]}"


def _compared(found: re.Match[str]) -> str:
    """Every single = outside a call's brackets, where it would name an argument."""
    return found[1] + re.sub(
        r"\w\([^()]*\)|(?<![=!<>:])=(?!=)",
        lambda part: "==" if part[0] == "=" else part[0],
        found[2],
    )


def _next(found: re.Match[str]) -> str:
    return "; " if re.match(rf"{_OWN}\(", found.string) else found[0]


def _given(found: re.Match[str]) -> str:
    is_call = found[1].lower() in ("print", "input", *command_names()) or meant_keyword(found[1])
    return found[0] if is_call else f"{found[1]} = "


def _paired(found: re.Match[str]) -> str:
    in_dictionary = innermost(found.string[: found.end()]) == "{" or found.string.endswith(",")
    return f"{found[1]}: " if in_dictionary else found[0]


def _with_comma(found: re.Match[str]) -> str:
    inside = innermost(found.string[: found.end(1)])
    is_prefix = found[1] in ("f", "F", "r") and found[2] == '"'
    if not inside or is_prefix or keyword.iskeyword(found[1]) or keyword.iskeyword(found[2]):
        return found[0]
    return f"{found[1]}, "
