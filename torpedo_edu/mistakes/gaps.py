"""Advice for lines that only the student can finish, or that stand in the wrong place."""

import keyword
import re
from collections.abc import Iterator

from torpedo_edu.language import _
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.scanning import NAME

_KEYWORD = "|".join(keyword.kwlist)
_SIGN = r"(?:[<>=!+*/-]=|\*\*|//|[-+*/%<>=]|\b(?:and|or|not|in|is)\b)"
_VALUE = rf"(?!(?:{_KEYWORD})\b)[\w.]+"
# The rules would misread Python that no lesson teaches.
_ADVANCED = re.compile(
    r"\b(?:lambda|yield|async|await|class|with|del|except)\b|^\s*(?:match|case) |__\w|\.\.\."
    r"|[(\[{,:]\s*(?:\*+\s*[\w(\[{,):\]]|/\s*[,)*])|\S.*\bfor\b.*\bin\b.*[])}]\s*(?:[-+]?=|$)"
)
# A pattern for a line's code, a code, and a message that may name the pattern's groups.
_Rule = tuple[str, str, str]


def plain_gap(line: str, bare: str) -> Advice | None:
    """For what no repair should guess at. `bare` is the line without its texts."""
    return _first(_plain_gaps(), line, bare)


def other_gap(line: str, bare: str) -> Advice | None:
    """For what is left when no repair has worked."""
    return None if _ADVANCED.search(bare) else _first(_other_gaps(), line, bare)


def misplaced(line: str, bare: str) -> Advice | None:
    """For a line that is good Python in another place."""
    return _first(_places(), line, bare)


def _first(rules: Iterator[_Rule], line: str, bare: str) -> Advice | None:
    line, bare = line.strip(), bare.strip()
    for pattern, code, message in rules:
        if found := re.search(pattern, bare):
            parts = {name: line[slice(*found.span(name))] for name in found.groupdict()}
            return Advice(code, message.format(**parts) if parts else message)
    return None


def _plain_gaps() -> Iterator[_Rule]:
    message = _("{word} needs a condition before the colon, for example: {word} fuel > 0:")
    yield r"^(?P<word>if|while)\s*:?$", "unfinished", message
    otherwise = _("For all other cases, use else.")
    yield r"^(?P<word>elif)\s*:?$", "unfinished", f"{message} {otherwise}"
    message = _("for needs a variable, the word in, and what to go through: for i in range(3):")
    yield (
        rf"^for(?:\s+(?:{NAME}\s+)?in|\s+{NAME}|\s+in\s+(?!range)\S+)?\s*:?$",
        "unfinished",
        message,
    )
    message = _("def needs a name and brackets before the colon, for example: def hop():")
    yield r"^def\s*(?:\(.*\))?\s*:?$", "unfinished", message
    message = _("{word} needs something after it on this line.")
    yield r"^(?P<word>class|with|assert|del|global|lambda)\s*:?$", "unfinished", message
    message = _("An import is written like import random, or from random import randint.")
    yield r"^(?:import|from|from \w+ import)$", "unfinished", message
    message = _("{name} is one of Python's own words. Choose another name.")
    for before, after in (
        (r"^(?!return\b)", r"\s*[-+]?=[^=]"),
        (r"^def\s+", r"\s*\("),
        (r"^def\s+\w+\((?:.*,)?\s*", r"\s*[,)]"),
        (r"^for\s+(?!for\b|in\b)", r"\s+in\b"),
    ):
        yield rf"{before}(?P<name>{_KEYWORD}){after}", "bad_name", message
    message = _("A name cannot start with a digit: {name}. Start it with a letter.")
    yield rf"^(?:def |for )?(?P<name>\d+{NAME})\s*(?:=[^=]|\(|in\b)", "bad_name", message
    message = _("This is a command for a terminal, not Python. The kit has all that you need.")
    yield r"^(?:pip3?|conda|python3?|cd) +[\w.-]", "syntax", message
    message = _("Python needs no sign to end a block. Delete this line: the indentation is enough.")
    yield r"^end ?(?:if|for|while|def|loop)$", "syntax", message


def _other_gaps() -> Iterator[_Rule]:
    message = _("The brackets of a def hold names, not values. The values go in the call.")
    yield r"^def \w+\((?:.*,)?\s*(?:\d|s{2,}\b|\w+ *[-+*/.(\[])", "bad_name", message
    message = _("In brackets, what has a name and an = goes after all that has none.")
    yield rf"\w\((?:.*,)?\s*{NAME}\s*=[^=,()]+,\s*[\w.]+\s*[,)]", "bad_arguments", message
    message = _("An import is written like import random, or from random import randint.")
    yield r"^(?:import|from)\b", "syntax", message
    message = _("{word} starts a line of its own. Press Enter before it.")
    yield r":.*\b(?P<word>else|elif|for|while|if)\b.*:", "misplaced", message
    yield (
        r"^(?!(?:if|elif|while|for|else|def)\b).*[\w)] +(?P<word>for|while|if|def)\b.*:$",
        "misplaced",
        message,
    )
    message = _("{word} starts a line. It cannot stand in the middle of one.")
    starters = "return|while|def|import|break|continue|pass|class|elif"
    yield rf"(?:[=(,]|\b(?:and|or))\s*(?P<word>{starters}|if|for|else)\b", "misplaced", message
    message = _("A value is missing after “{sign}”. Finish it on this line, or delete the sign.")
    yield rf"(?P<sign>{_SIGN})\s*(?:[:,)\]}}]|$)", "unfinished", message
    yield r"\{.*(?P<sign>:)\s*[,}]", "unfinished", message
    yield r"[^\d\s.](?P<sign>\.)\s*(?:[^\w\s]|$)", "unfinished", message
    message = _("A value is missing before “{sign}”. It must stand on the same line.")
    lead = r"(?:^|[(\[{,]|\b(?:if|elif|while|return|assert|and|or)\b)"
    yield rf"{lead}\s*(?P<sign>(?!not\b|[-+]){_SIGN}|[-+]=|\.(?!\d))", "unfinished", message
    message = _("A value is missing between {one} and {other}, or one of them is too many.")
    yield rf"(?P<one>(?>{_SIGN}))\s*(?P<other>(?!not\b|[-+][^=])(?>{_SIGN}))", "unfinished", message
    message = _("After a value, not goes with in: cell not in shots. To compare, use !=.")
    yield rf"(?:\b{_VALUE}|[)\]]) +not +(?!in\b)", "missing_sign", message
    message = _("A number can have only one point.")
    yield r"\d\.\d*\.\d", "bad_number", message
    message = _("Square brackets after a name need the item's number or key: cells[0].")
    yield r"[\w)\]]\[\s*\]", "unfinished", message
    message = _("Write each pair of a dictionary as key: value, with commas between the pairs.")
    yield r"\{.*[:=].*\}(?! *=)", "syntax", message
    message = _(
        "Only a name can stand on the left of =, and it gets the value on the right. "
        "To compare, use ==."
    )
    yield (
        rf"^(?!(?:{_KEYWORD})\b)[^=]*(?:[-+*/)\d] *\w*|\bs{{2,}}) *[-+]?=[^=]",
        "wrong_symbol",
        message,
    )
    message = _("for needs a variable, the word in, and what to go through: for i in range(3):")
    yield rf"^for\b(?!\s+{NAME}(?:, *{NAME})*\s+in\b)", "syntax", message
    message = _("def needs a name and brackets before the colon, for example: def hop():")
    yield rf"^def\b(?!\s+{NAME}\s*\()", "syntax", message
    message = _("These look like words for people. Start the line with #, or put them in quotes.")
    yield rf"^{_VALUE}(?:,? +[^\W\d]+){{2,}}[.!?:]?$", "syntax", message
    message = _(
        "Something is missing between {one} and {other}: a sign such as + or ==, or a comma."
    )
    one = rf"(?<![\w.]){_VALUE}(?:\([^()]*\)|\[[^][]*\])?|[)\]]"
    yield rf"(?P<one>{one})(?: +|(?<=[)\]]))(?P<other>{_VALUE})", "missing_sign", message
    message = _("Only a line that starts with if, elif, else, for, while or def ends with a colon.")
    yield rf"^(?!(?:{_KEYWORD})\b).*:$", "syntax", message
    message = _("Python does not know the sign {sign}. Delete it, or put it in quotation marks.")
    yield r"(?P<sign>!(?!=)|[\\@~^&|])", "odd_character", message


def _places() -> Iterator[_Rule]:
    message = _(
        "This {word} has no if of its own. Line it up with its if, "
        "and indent every line between the two. An else comes last."
    )
    yield r"^(?P<word>else|elif)\b", "misplaced", message
    message = _("try and except come as a pair, lined up with each other.")
    yield r"^(?:try|except|finally)\b", "misplaced", message
    message = _("{word} only works inside a function. Indent it so that it is under a def.")
    yield r"\b(?P<word>return|yield)\b", "misplaced", message
    message = _("{word} only works inside a loop. Indent it so that it is under for or while.")
    yield r"\b(?P<word>break|continue)\b", "misplaced", message
    message = _("global goes first in a function, and cannot name what is in the def's brackets.")
    yield r"^global\b", "misplaced", message
    message = _("{name} stands twice in the brackets. Give each value a name of its own.")
    yield rf"^def \w+\(.*\b(?P<name>{NAME})\b.*\b(?P=name)\b", "bad_name", message
    yield rf"\b(?P<name>{NAME})=.*\b(?P=name)=", "bad_name", message
