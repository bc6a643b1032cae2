"""A lesson's slides, as one HTML file that needs no network and no other file."""

from dataclasses import replace
from html import escape
from pathlib import Path
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from torpedo_edu.chance import child_seed
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import to_html, tree
from torpedo_edu.language import _, using_language
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.printables.handouts.source import Part, Spot, Words, sections_of
from torpedo_edu.printables.puzzles import make_puzzle
from torpedo_edu.printables.puzzles.blanks import BLANKS

# Pictures are placed apart from the words, and a link would lead out of the one file.
_LEFT_OUT = ("image", "link_open", "link_close")
_FOLDER = Path(__file__).parent


class _Slide:
    """A heading, words, pictures beside or under them, and answers that wait for a click."""

    def __init__(self, lesson: Lesson, lang: str, number: int, parts: list[Part]) -> None:
        self.lesson, self.lang = lesson, lang
        self.heading, self.words = "", ""
        # Each picture, with the number of the answer that brings it, or 0.
        self.pictures: list[tuple[Picture, int]] = []
        self.answers = 0
        for at, part in enumerate(parts):
            if isinstance(part, Words):
                for block in tree(part.text):
                    self._block(block)
            elif part.is_puzzle:
                self._puzzle(part, child_seed(0, lesson.id, "slide", number, at))
            else:
                self.words += f"<p>{escape(part.caption)}</p>"
                self.pictures.append((BLANKS[part.kind].draw(part.number, SCREEN), 0))

    def _puzzle(self, spot: Spot, seed: int) -> None:
        puzzle = make_puzzle(spot.kind, spot.number, seed)
        self.words += f"<p>{escape(spot.caption or puzzle.question)}</p>"
        self.pictures.append((puzzle.picture(), 0))
        self._answer(f"<p>{escape(puzzle.full_key)}</p>")

    def _block(self, block: SyntaxTreeNode) -> None:
        hidden = block.type == "blockquote"
        for node in block.walk():
            if node.type == "image" and (address := str(node.attrs["src"])):
                picture = self.lesson.picture(unquote(address).removeprefix("picture:"), self.lang)
                picture = replace(picture, description=picture.description or node.content)
                self.pictures.append((picture, self.answers + 1 if hidden else 0))
        tokens = block.to_tokens()
        for token in tokens:
            if token.children:
                token.children = [child for child in token.children if child.type not in _LEFT_OUT]
        html = to_html(tokens[1:-1] if hidden else tokens)
        if block.type == "heading" and not self.heading and not self.words:
            self.heading = html
        elif hidden:
            self._answer(html)
        elif html.replace("<p>", "").replace("</p>", "").strip():
            self.words += html

    def _answer(self, html: str) -> None:
        self.answers += 1
        summary = "<summary>" + escape(_("Show the answer")) + "</summary>"
        self.words += f'<details data-answer="{self.answers}">{summary}<div>{html}</div></details>'

    def html(self) -> str:
        figures = "".join(
            f'<figure data-answer="{answer}" '
            f'style="flex:{100 * picture.width / picture.height:.0f}">{to_svg(picture)}</figure>'
            for picture, answer in self.pictures
        )
        breadth = sum(picture.width / picture.height for picture, _answer in self.pictures)
        layout = "under" if breadth > 2.6 else "wide" if breadth > 1.5 else "beside"
        title = " title" if self.heading.startswith("<h1") else ""
        words = f'<div class="words">{self.words}</div>' if self.words else ""
        figures = f'<div class="figures">{figures}</div>' if figures else ""
        body = f'<div class="body">{words}{figures}</div>' if words or figures else ""
        return f'<section class="{layout}{title}">{self.heading}{body}</section>'


def slides_html(lesson: Lesson, lang: str) -> str:
    """The whole page. A lesson without slides gets one, with its title."""
    title = lesson.title(lang)
    style, script = (
        (_FOLDER / name).read_text(encoding="utf-8") for name in ("slides.css", "slides.js")
    )
    with using_language(lang):
        written = sections_of(lesson, "slides", lang) or [[Words(f"# {title}", 1)]]
        slides = [_Slide(lesson, lang, at, parts).html() for at, parts in enumerate(written)]
        back, on, full = map(escape, (_("Previous slide"), _("Next slide"), _("Full screen")))
        advice = escape(_("Scroll down, or press “Trust HTML” to present with the arrow keys."))
    return "\n".join(
        [
            f'<!doctype html><html lang="{lang}"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<link rel="icon" href="data:,"><title>{escape(title)}</title>',
            f"<style>\n{style}</style></head><body><noscript>{advice}</noscript><main>",
            *slides,
            f'</main><nav><button id="back" title="{back}" aria-label="{back}">‹</button>',
            f'<output></output><button id="on" title="{on}" aria-label="{on}">›</button>',
            f'<button id="full">{full}</button></nav>',
            f"<script>\n{script}</script></body></html>\n",
        ]
    )
