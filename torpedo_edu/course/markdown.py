"""The one reader of Markdown, for lessons, hints, worksheets, guides and slides."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

# The parser keeps no columns, so references that are rewritten in place are found by their form.
PICTURE = re.compile(r"!\[([^\[\]\n]*)\]\((?:picture:|(?=[^()\s:]+\.\w+\)))([^()\s]+)\)")
PAGE_LINK = re.compile(r"\]\(page: ?([^()\s]+)\)")
IMAGE = re.compile(r"!\[([^\[\]]*)\]\(\s*+([^()]*)\)")

_WHOLE = MarkdownIt("commonmark", {"html": False}).enable("table")
_OUTLINE = MarkdownIt("zero").enable(["fence", "heading", "blockquote"]).disable("inline")
_SENTENCE = MarkdownIt("zero").enable(["backticks", "emphasis"])


class Block(NamedTuple):
    """A heading, a fence or other text, on `lines[start:end]`. `info` follows a fence's ticks."""

    start: int
    end: int
    is_heading: bool
    ticks: str
    info: str
    quoted: bool


def outline(lines: Sequence[str]) -> list[Block]:
    """Where the blocks are, however they are indented. It is quick, as it reads no sentence."""
    blocks = []
    for token in _OUTLINE.parse("".join(f"{line.lstrip()}\n" for line in lines)):
        if token.map and token.type in ("heading_open", "paragraph_open", "fence"):
            (start, end), heading = token.map, token.type == "heading_open"
            ticks = token.markup if token.type == "fence" else ""
            blocks.append(Block(start, end, heading, ticks, token.info.strip(), token.level > 0))
    return blocks


def code_lines(lines: Sequence[str]) -> set[int]:
    """The numbers, from 1, of the lines that belong to fenced code."""
    fences = [block for block in outline(lines) if block.ticks]
    return {at + 1 for fence in fences for at in range(fence.start, fence.end)}


def references(form: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    """The line and the address of each PICTURE, PAGE_LINK or IMAGE that is not in code."""
    code = code_lines(lines := text.split("\n"))
    for number, line in enumerate(lines, 1):
        if number not in code:
            for found in form.finditer(re.sub(r"`[^`]*`", "", line)):
                yield number, found.groups()[-1].strip()


def cells(text: str) -> list[tuple[bool, str]]:
    """A notebook's cells, and whether each is code. Two empty lines part cells of text."""
    lines, start, end = text.split("\n"), 0, 0
    found = []
    for block in outline(lines):
        runs = re.match(r"```+\s*(python3?|PYTHON3?)(?!\S|.*\.noeval)", lines[block.start])
        apart = not "".join(lines[end : block.start]).strip() and block.start - end >= 2
        if runs or (apart and not lines[block.start].startswith("    ")):
            found.append((False, lines[start : block.start]))
            start = block.end if runs else block.start
        if runs:
            found.append((True, lines[block.start + 1 : block.end - 1]))
        end = block.end
    found.append((False, lines[start:]))
    return [(is_code, "\n".join(cell)) for is_code, cell in found if "".join(cell).strip()]


def tree(text: str) -> list[SyntaxTreeNode]:
    """The blocks with all that is in them. Whatever looks like HTML stays text."""
    return SyntaxTreeNode(_WHOLE.parse(text)).children


def to_html(tokens: Sequence[Token]) -> str:
    """Part of a `tree`, for a page."""
    return str(_WHOLE.renderer.render(tokens, _WHOLE.options, {}))


def worded(text: str) -> str:
    """A sentence as HTML, with its `code` and **bold**. Other signs stay: they may be Python."""
    parsed = (_SENTENCE.parseInline(line)[0].children or () for line in text.split("\n"))
    return "\n".join("".join(map(_word, tokens)) for tokens in parsed)


def _word(token: Token) -> str:
    if token.type == "code_inline":
        return f"<code>{escape(token.content)}</code>"
    if token.markup == "**":
        return "<b>" if token.nesting > 0 else "</b>"
    return escape(token.content or token.markup)


def table(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells, of which the second says how the columns are aligned."""
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
