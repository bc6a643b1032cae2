"""Markdown and plain text, set for print. Whatever looks like HTML is printed as it stands."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, HRFlowable, Paragraph, Spacer, Table, XPreformatted

from torpedo_edu.course.markdown import tree
from torpedo_edu.pictures import pdf
from torpedo_edu.pictures.shapes import Picture, beside
from torpedo_edu.printables.paper import PIXEL, Figure, Paper

_TAGS = {"strong": "b", "em": "i"}
_PADDING = 4
_UNBROKEN_CODE = 20  # letters


@dataclass(frozen=True)
class Prose:
    """A way to set text: `Prose(paper, size=9).markdown(text)` gives flowables.

    `pictures` turns an image's address into a Picture. Without it, the image's words are printed.
    `width` is the room that tables and code are fitted to; by default, the page's.
    """

    paper: Paper
    size: float = 10
    pictures: Callable[[str], Picture] | None = None
    picture_height: float = 130
    width: float | None = None
    indent: float = 0

    def style(self, **changes: Any) -> ParagraphStyle:
        """The style of body text, with any of reportlab's settings changed."""
        pdf.load_fonts()
        size = changes.get("fontSize", self.size)
        usual = {
            "fontName": pdf.FONT,
            "fontSize": size,
            "leading": 1.3 * size,
            "textColor": self.paper.palette.ink,
            "bulletFontName": pdf.FONT,
            "bulletFontSize": size,
            "leftIndent": self.indent,
            "spaceAfter": 0.4 * size,
        }
        return ParagraphStyle("prose", **usual | changes)

    def plain(self, text: str, **changes: Any) -> Paragraph:
        """A paragraph in which no character has a special meaning."""
        return Paragraph(_escaped_lines(text), self.style(**changes))

    def with_code(self, text: str, **changes: Any) -> Paragraph:
        """The same, but what stands between backticks is code."""
        parts = re.split("`([^`]+)`", text)
        marked = (_code(part) if at % 2 else _escaped_lines(part) for at, part in enumerate(parts))
        return Paragraph("".join(marked), self.style(**changes))

    def markdown(self, text: str) -> list[Flowable]:
        """Headings, paragraphs, lists, quotes, code, tables, rules and pictures."""
        return [flowable for block in tree(text) for flowable in self._block(block)]

    def to_tick(self, text: str) -> list[Flowable]:
        """A paragraph of Markdown, hanging from a box."""
        inner = replace(self, indent=self.indent + 1.3 * self.size)
        return list(inner._paragraph(tree(text)[0], "☐"))

    @property
    def _room(self) -> float:
        return (self.width or self.paper.width) - self.indent

    def _block(self, node: SyntaxTreeNode) -> Iterator[Flowable]:
        match node.type:
            case "heading":
                size = self.size * {"h1": 1.6, "h2": 1.2}.get(node.tag, 1)
                style = self.style(fontName=pdf.BOLD_FONT, fontSize=size, keepWithNext=True)
                style.spaceBefore, style.spaceAfter = 0.7 * size, 0.25 * size
                yield Paragraph(_markup(node), style)
            case "paragraph":
                yield from self._paragraph(node)
            case "bullet_list" | "ordered_list":
                yield from self._list(node)
            case "blockquote":
                for child in node.children:
                    yield from self._indented()._block(child)
            case "fence" | "code_block":
                yield self.code(node.content, self.size)
            case "table":
                yield self._table(node)
            case "hr":
                ink = self.paper.palette.faint_ink
                yield HRFlowable("100%", 0.5, color=ink, spaceBefore=4, spaceAfter=6)

    def _indented(self) -> "Prose":
        return replace(self, indent=min(self.indent + 1.8 * self.size, 9 * self.size))

    def _paragraph(self, node: SyntaxTreeNode, bullet: str | None = None) -> Iterator[Flowable]:
        words = _markup(node, describe=not self.pictures).strip()
        if words or bullet:
            style = self.style(bulletIndent=self.indent - 0.4 * self.size, bulletAnchor="end")
            style.spaceAfter *= 0.5 if node.hidden else 1
            yield Paragraph(words, style, bulletText=bullet)
        images = [unquote(str(each.attrs["src"])) for each in node.walk() if each.type == "image"]
        if images and self.pictures:
            row = beside(map(self.pictures, images))
            figure = Figure(row, min(PIXEL, self.picture_height / row.height), "CENTER")
            figure.spaceBefore = figure.spaceAfter = 0.4 * self.size
            yield figure

    def _list(self, node: SyntaxTreeNode) -> Iterator[Flowable]:
        inner = self._indented()
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            bullet = f"{number}." if node.type == "ordered_list" else "•"
            for place, child in enumerate(item.children):
                if place == 0 and child.type == "paragraph":
                    yield from inner._paragraph(child, bullet)
                else:
                    yield from inner._block(child)

    def code(self, code: str, margin: float) -> Flowable:
        """Lines of code, `margin` from the left, in smaller type if they would not fit."""
        lines = code.expandtabs(4).rstrip().split("\n")
        widest = max(pdf.text_width(line, 1, code=True) for line in lines)
        size = min(0.95 * self.size, (self._room - margin) / max(widest, 1))
        style = self.style(fontName=pdf.CODE_FONT, fontSize=size, leftIndent=self.indent + margin)
        return XPreformatted("\n".join(map(_escaped, lines)), style)

    def _table(self, node: SyntaxTreeNode) -> Flowable:
        rows = [row.children for part in node.children for row in part.children]
        body, head = self.style(leftIndent=0), self.style(leftIndent=0, fontName=pdf.BOLD_FONT)
        cells = [
            [self._cell(cell, body if at else head, bool(at)) for cell in row]
            for at, row in enumerate(rows)
        ]
        columns = [list(map(_words, column)) for column in zip(*rows, strict=True)]
        palette = self.paper.palette
        rules = [
            ("FONTNAME", (0, 0), (-1, -1), pdf.FONT),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("BACKGROUND", (0, 0), (-1, 0), palette.card),
            ("GRID", (0, 0), (-1, -1), 0.3, palette.faint_ink),
            *((f"{side}PADDING", (0, 0), (-1, -1), _PADDING) for side in ("LEFT", "RIGHT")),
            *((f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("TOP", "BOTTOM")),
        ]
        table = Table(cells, self._widths(columns), style=rules, repeatRows=1, hAlign="RIGHT")
        table.spaceBefore, table.spaceAfter = 2, 0.6 * self.size
        return table

    def _cell(self, node: SyntaxTreeNode, style: ParagraphStyle, to_fill_in: bool) -> Flowable:
        """An empty cell is tall enough to write in."""
        words = _markup(node)
        return Paragraph(words, style) if words else Spacer(0, 16 * to_fill_in)

    def _widths(self, columns: list[list[str]]) -> list[float]:
        """Each column gets its longest word, and the rest goes where lines would wrap."""

        def widest(texts: list[str]) -> float:
            widths = [pdf.text_width(text, self.size, bold=True) for text in texts]
            return max(widths, default=0) + 2 * _PADDING + 1

        least = [widest(" ".join(column).split()) for column in columns]
        spare = self._room - sum(least)
        if spare < 0:
            return [self._room / len(columns)] * len(columns)
        wishes = [
            max(widest(column), 0 if all(column[1:]) else low + 80) - low + 1
            for column, low in zip(columns, least, strict=True)
        ]
        return [low + spare * wish / sum(wishes) for low, wish in zip(least, wishes, strict=True)]


def _markup(node: SyntaxTreeNode, describe: bool = True) -> str:
    """Reportlab's markup for the words under a node. `describe` keeps the words of images."""
    match node.type:
        case "text":
            return _escaped(node.content)
        case "code_inline":
            return _code(node.content)
        case "softbreak":
            return " "
        case "hardbreak":
            return "<br/>"
        case "image" if not describe:
            return ""
    inner = "".join(_markup(child, describe) for child in node.children)
    return f"<{tag}>{inner}</{tag}>" if (tag := _TAGS.get(node.type)) else inner


def _code(text: str) -> str:
    code = _escaped(text).replace(" ", "&nbsp;" if len(text) <= _UNBROKEN_CODE else " ")
    return f'<font name="{pdf.CODE_FONT}" backColor="#eeeeee">{code}</font>'


def _escaped_lines(text: str) -> str:
    return "<br/>".join(map(_escaped, text.split("\n")))


def _words(node: SyntaxTreeNode) -> str:
    return "".join(each.content for each in node.walk() if each.type in ("text", "code_inline"))


def _escaped(text: str) -> str:
    return escape(pdf.printable(text), quote=False)
