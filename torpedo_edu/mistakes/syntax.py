"""Advice for programs that Python cannot read.

Python's own words change between versions, so only its line number is used, and the text itself.
"""

import keyword
import re
import unicodedata

from torpedo_edu.language import _
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.repairs import STRING_OR_COMMENT, is_readable, repair
from torpedo_edu.mistakes.slips import blank_left

CURLY_QUOTES = "“”„‟‘’‚«»´`″′"
LOOKALIKES = dict(zip("–—−×·÷≤≥≠（）：，", [*"---**/", "<=", ">=", "!=", *"():,"], strict=True))
PARTNERS = {"(": ")", "[": "]", "{": "}"}


def syntax_advice(error: SyntaxError, source: str) -> tuple[int, Advice]:
    """The line to look at, and what to do there."""
    lines = source.rstrip().split("\n")
    bare = STRING_OR_COMMENT.sub(_blanked, source.rstrip()).split("\n")
    at = min(max(error.lineno or 1, 1), len(lines))
    if advice := _characters(lines[at - 1], bare[at - 1]):
        return at, advice
    if isinstance(error, IndentationError):
        return _indentation(error, bare, at)
    if (bracket := _brackets(bare)) and bracket[0] <= at:
        return bracket
    if re.search(r"\b_{3,}\b", bare[at - 1]):
        return at, blank_left()
    if is_readable(lines[at - 1]):
        return at, _misplaced(bare[at - 1]) or _unreadable()
    return at, repair(lines[at - 1]) or _bad_name(bare[at - 1]) or _unreadable()


def _blanked(found: re.Match[str]) -> str:
    return "" if found[0].startswith("#") else re.sub(r"[^\n]", "s", found[0])


def _characters(line: str, bare: str) -> Advice | None:
    if any(quote in bare for quote in CURLY_QUOTES) or (
        '"' in bare and any(quote in line for quote in CURLY_QUOTES)
    ):
        fixed = re.sub(f"[{CURLY_QUOTES}]", '"', line.strip())
        message = _("Python needs straight quotation marks, not curly ones. Write: {fixed}")
        return Advice("curly_quotes", message.format(fixed=fixed))
    if quote := re.search("[\"']", bare):
        message = _("The quotation mark is never closed. Put another {quote} where the text ends.")
        return Advice("unclosed_quote", message.format(quote=quote[0]))
    for sign in bare:
        if sign not in " \t" and unicodedata.category(sign)[0] in "CZ":
            message = _(
                "This line holds an invisible character, probably from copying and pasting. "
                "Delete it, and type an ordinary space if you need one. It is at the ?: {marked}"
            )
            return Advice("odd_character", message.format(marked=line.replace(sign, "?")))
        if sign in LOOKALIKES:
            message = _("Python does not know the sign {sign}. Type {fixed} instead.")
            return Advice("odd_character", message.format(sign=sign, fixed=LOOKALIKES[sign]))
        if sign in "?$" or not (sign.isascii() or f"a{sign}".isidentifier()):
            message = _(
                "Python does not know the sign {sign}. Delete it, or put it in quotation marks."
            )
            return Advice("odd_character", message.format(sign=sign))
    return None


def _indentation(error: SyntaxError, bare: list[str], at: int) -> tuple[int, Advice]:
    code = [(number, line) for number, line in enumerate(bare[:at], 1) if line.strip()]
    (at, line), above = code[-1] if code else (at, ""), code[-2][1] if code[1:] else ""
    margins = "".join(_margin(text) for _number, text in code)
    deeper = len(_margin(line)) > len(_margin(above))
    if isinstance(error, TabError) or ("\t" in margins and " " in margins):
        message = _(
            "Some lines start with tabs and others with spaces. Delete the gap at the start "
            "of these lines, and type four spaces for each level."
        )
    elif above.rstrip().endswith(":") and not deeper:
        if above.split()[0] in ("for", "while"):
            message = _("Indent the lines that repeat: put four more spaces at their start.")
        else:
            message = _(
                "Indent the lines that belong to the line with the colon: "
                "put four more spaces at their start."
            )
    elif deeper and not above.rstrip().endswith(":"):
        message = _(
            "This line starts with too many spaces. Line it up with the line above. "
            "Only a line that ends with a colon is followed by indented lines."
        )
    elif line.rstrip().endswith(":") and _margin(line) in [
        "",
        *(_margin(text) for _number, text in code[:-1]),
    ]:
        message = _(
            "Nothing follows this colon. Under it, write at least one line "
            "that starts with four more spaces."
        )
    else:
        message = _(
            "This line does not line up with the lines above. "
            "Start each line with 0, 4 or 8 spaces: four for each level."
        )
    return at, Advice("indentation", message)


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _brackets(bare: list[str]) -> tuple[int, Advice] | None:
    opened: list[tuple[int, str]] = []
    for number, line in enumerate(bare, 1):
        for sign in re.findall(r"[][(){}]", line):
            if sign in PARTNERS:
                opened.append((number, sign))
            elif not opened:
                message = _("This {sign} has no opening bracket. Delete it, or add its partner.")
                return number, Advice("unmatched_bracket", message.format(sign=sign))
            elif PARTNERS[opened[-1][1]] == sign:
                opened.pop()
            else:
                return _never_closed(*opened[-1])
    return _never_closed(*opened[0]) if opened else None


def _never_closed(line: int, sign: str) -> tuple[int, Advice]:
    message = _("The bracket {sign} is never closed. Close it with {partner}")
    return line, Advice("unmatched_bracket", message.format(sign=sign, partner=PARTNERS[sign]))


def _misplaced(bare: str) -> Advice | None:
    found = re.search(r"^\s*(else|elif|except|finally)\b|\b(return|yield|break|continue)\b", bare)
    word = found and (found[1] or found[2])
    if word in ("return", "yield"):
        message = _("{word} only works inside a function. Indent it so that it is under a def.")
    elif word in ("break", "continue"):
        message = _("{word} only works inside a loop. Indent it so that it is under for or while.")
    elif word in ("else", "elif"):
        message = _(
            "This {word} has no if of its own. Line it up with its if, "
            "and indent every line between the two."
        )
    else:
        return None
    return Advice("misplaced", message.format(word=word))


def _bad_name(bare: str) -> Advice | None:
    named = re.match(r"\s*(?:def\s+(\w+)|(\w+)\s*=[^=])", bare)
    if named and keyword.iskeyword(name := named[1] or named[2]):
        message = _("{name} is one of Python's own words. Choose another name.")
        return Advice("bad_name", message.format(name=name))
    if numbered := re.search(r"(?<![\w.])\d+[^\W\d]\w*", bare):
        message = _(
            "A name cannot start with a digit: {name}. Start it with a letter. "
            "To multiply, write * between the two."
        )
        return Advice("bad_name", message.format(name=numbered[0]))
    return None


def _unreadable() -> Advice:
    message = _(
        "Python cannot read this line. Compare it with an example, sign by sign: "
        "brackets, commas, quotation marks and the colon. If it is a note, start it with #."
    )
    return Advice("syntax", message)
