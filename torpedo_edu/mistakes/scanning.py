"""Tells code from texts and notes, and pairs brackets, in a program that Python cannot read."""

import re
from collections.abc import Callable
from typing import NamedTuple

STRING_OR_COMMENT = re.compile(
    r"""("{3}|'{3})[\s\S]*?\1|(?P<open>"{3}|'{3})[\s\S]*"""
    r"""|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'|#.*"""
)
PARTNERS = {"(": ")", "[": "]", "{": "}"}
NAME = r"[^\W\d]\w*"
# How a text looks to `in_code`: one character that no pattern takes for code, in quotation marks.
TEXT = '"[\ue000-\uf8ff]"'
Replacement = str | Callable[[re.Match[str]], str]


class Attempt(NamedTuple):
    """A changed line, and the reason to give. A guess is one of many, and is never built on."""

    line: str
    code: str
    reason: str
    is_guess: bool = False


def without_texts(source: str) -> str:
    """Notes are dropped, and each text becomes a name of the same length."""
    return STRING_OR_COMMENT.sub(_blanked, source)


def _blanked(found: re.Match[str]) -> str:
    return "" if found[0].startswith("#") else re.sub(r"[^\n]", "s", found[0])


def in_code(pattern: str, replacement: Replacement, line: str) -> str:
    """Like `re.sub`, but texts are left alone. If anything is replaced, a note is dropped."""
    texts: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        texts[key := f'"{chr(0xE000 + len(texts))}"'] = found[0]
        return "" if found[0].startswith("#") else key

    code = STRING_OR_COMMENT.sub(set_aside, line).strip()
    if (changed := re.sub(pattern, replacement, code)) == code:
        return line
    return re.sub(TEXT, lambda found: texts.get(found[0], found[0]), changed).strip()


class Bracket(NamedTuple):
    line: int
    column: int
    sign: str


def lone_brackets(bare: list[str]) -> tuple[Bracket | None, Bracket | None]:
    """The first bracket that is not closed, and the first that closes nothing or the wrong one."""
    opened: list[Bracket] = []
    for number, line in enumerate(bare, 1):
        for found in re.finditer(r"[][(){}]", line):
            bracket = Bracket(number, found.start(), found[0])
            if bracket.sign in PARTNERS:
                opened.append(bracket)
            elif opened and PARTNERS[opened[-1].sign] == bracket.sign:
                opened.pop()
            else:
                return (opened[-1] if opened else None), bracket
    return (opened[-1] if opened else None), None


def innermost(before: str) -> str:
    """The bracket that is open at the end of some code, if any."""
    while (shorter := re.sub(r"[(\[{][^][(){}]*[)\]}]", "", before)) != before:
        before = shorter
    return "".join(re.findall(r"[(\[{]", before)[-1:])
