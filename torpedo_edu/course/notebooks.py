"""Turns a lesson or a page into a notebook. The same source always gives the same bytes."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import nbformat
from nbformat import v4

from torpedo_edu.course import markdown
from torpedo_edu.course.file_names import file_stem, notebook_paths
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.prose import Wording
from torpedo_edu.course.source import unknown
from torpedo_edu.course.task import Task
from torpedo_edu.errors import NotationError
from torpedo_edu.language import _, using_language
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.svg import to_svg

LESSON_LIST = "<!-- list of lessons -->"
# A task's picture is scaled to fit these. It stands left of the words, as a card's board does.
BESIDE_WIDTH, BESIDE_HEIGHT = 600, 260
_BESIDE = ' align="left" style="margin-right: 24px"'
MAX_HEIGHT = 260
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def lesson_notebook(lesson: Lesson, lang: str) -> Any:
    """A clean copy of the student's notebook, to stand beside the built one."""
    return Writer(lesson, lang, lang, f"{lang}/pictures", notebook_paths([lesson], lang)).notebook()


def notebook_text(notebook: Any) -> str:
    """The file's content."""
    return str(nbformat.writes(notebook)) + "\n"


@dataclass
class Writer:
    """Writes one document. Folders and `links` are paths from the top of the built notebooks."""

    lesson: Lesson
    lang: str
    folder: str
    picture_folder: str
    links: dict[str, str]
    lesson_list: str = ""
    pictures: dict[str, str] = field(default_factory=dict)

    def notebook(self, solved: bool = False) -> Any:
        """The student's notebook or, with the solutions typed in, the teacher's."""
        with using_language(self.lang):
            cells = list(self._lesson_cells(solved) if self.lesson.steps else self._page_cells())
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"
            if cell.cell_type == "markdown":
                cell.metadata.update(editable=False, deletable=False)
        metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
        return v4.new_notebook(cells=cells, metadata=metadata)

    def markdown(self, text: str) -> str:
        """With its pictures drawn, and its links pointing at files."""
        text = markdown.PICTURE.sub(lambda found: self._image(found[2], found[1]), text)
        text = markdown.PAGE_LINK.sub(lambda found: f"]({self._link(found[1])})", text)
        # Left to itself, JupyterLab would centre the table on the page.
        table = f'<div style="display: inline-block">\n\n{self.lesson_list}\n\n</div>'
        return text.replace(LESSON_LIST, table).strip()

    def _page_cells(self) -> Iterator[Any]:
        cells = self._prose_cells(self.lesson.prose[self.lang].parts[0])
        for cell in [cell for cell in cells if cell.cell_type == "code"][:1]:
            choice = f'from torpedo_edu import open_page; open_page("{self.lang}")'
            cell.source = f"{choice}\n{cell.source}"
        yield from cells

    def _lesson_cells(self, solved: bool) -> Iterator[Any]:
        note = _("Start here: click this cell, then press Shift+Enter.")
        opening = f'open_lesson("{self.lesson.id}", "{self.lang}"{", solved=True" * solved})'
        yield _kept_cell(f"from torpedo_edu import open_lesson  # {note}\n{opening}")
        for part in self.lesson.prose[self.lang].parts:
            if isinstance(part, Wording):
                task = self.lesson.task(part.id)
                yield v4.new_markdown_cell(self._task_text(task, part, solved))
                body = task.solution if solved else cell_body(task)
                yield _kept_cell(f"%%task {task.id}\n{body}", task=task.key)
            else:
                yield from self._prose_cells(part)
        last = _kept_cell("finish_lesson()")
        if solved:
            passes = [f"✔ {task.number} {task.title()}\n" for task in self.lesson.steps]
            last.outputs = [v4.new_output("stream", name="stdout", text="".join(passes))]
            last.execution_count = 1  # nbval refuses outputs in a cell that never ran
            last.metadata.tags = ["nbval-check-output"]
        yield last

    def _prose_cells(self, text: str | Wording) -> list[Any]:
        return [
            v4.new_code_cell(source) if is_code else v4.new_markdown_cell(self.markdown(source))
            for is_code, source in markdown.cells(str(text))
        ]

    def _task_text(self, task: Task, wording: Wording, solved: bool) -> str:
        picture = self.lesson.picture(task.id, self.lang)
        height = min(BESIDE_HEIGHT, picture.height * BESIDE_WIDTH / picture.width)
        parts = [self._tag(task.id, picture, "", height, _BESIDE), self.markdown(wording.prompt)]
        if task.variants and solved:
            parts.append(wording.named("variant").get(task.letter, ""))
        elif task.variants:  # the card shows each pupil their own board and code
            parts = parts[not task.picture_name :]
        if (code := getattr(task.judge, "code", "")) and (solved or not task.variants):
            parts.append(f"```python\n{code}\n```")
        if solved:
            parts += [_teachers_notes(task, wording)]
        return "\n\n".join([f"## {task.number} {wording.title}", *filter(None, parts)])

    def _image(self, name: str, alt: str) -> str:
        with self.lesson.prose[self.lang].place_of(f"{name})").blamed():
            picture = self.lesson.picture(name, self.lang)
        return self._tag(name, picture, alt, MAX_HEIGHT if self.lesson.steps else picture.height)

    def _tag(self, name: str, picture: Picture, alt: str, height: float, more: str = "") -> str:
        file = re.sub(r"[^\w-]", "-", f"{self.lesson.id}-{name}", flags=re.ASCII)
        path = f"{self.picture_folder}/{file}.svg"
        self.pictures[path] = to_svg(picture) + "\n"
        width = round(picture.width * min(1, height / picture.height))
        words = escape(alt or picture.description)
        return f'<img src="{self._relative(path)}" width="{width}" alt="{words}"{more}>'

    def _link(self, name: str) -> str:
        with self.lesson.prose[self.lang].place_of(f"(page:{name})").blamed():
            if name not in self.links:
                raise NotationError("unknown_page", unknown(name, list(self.links)))
        return self._relative(self.links[name])

    def _relative(self, path: str) -> str:
        return posixpath.relpath(f"/{path}", f"/{self.folder}")


def cell_body(task: Task) -> str:
    """What stands under the %%task line before the student begins."""
    if task.kind == "python":
        return task.starter or "# " + _("Write your program here.") + "\n"
    return "# " + _("Run this cell (Shift+Enter), then answer below.")


def lesson_list(lessons: Sequence[Lesson], lang: str, teacher: bool) -> str:
    """A Markdown table of the lessons; for a teacher, with each one's guide, slides and key."""
    with using_language(lang):
        extras = [_("Guide"), _("Slides"), _("Solutions")] if teacher else []
        rows = [["", _("Lesson"), *extras], ["--:", *[":--"] * (1 + len(extras))]]
        for lesson in lessons:
            stem, title = file_stem(lesson, lang), lesson.title(lang).replace("|", "\\|")
            targets = [f"guides/{stem}.md", f"slides/{stem}.html", f"solutions/{stem}.ipynb"]
            links = [f"[{word}]({target})" for word, target in zip(extras, targets, strict=False)]
            notebook = f"[{title}]({f'../../{lang}/' * teacher}{stem}.ipynb)"
            rows.append([str(lesson.number or ""), notebook, *links])
    return markdown.table(rows)


def _teachers_notes(task: Task, wording: Wording) -> str:
    lines = [
        f"**{_('Hint {number}').format(number=n)}:** {h}" for n, h in enumerate(wording.hints, 1)
    ]
    lines += [f"**{_('A usual mistake')}:** {said}" for said in wording.feedback.values()]
    return "\n".join("> - " + line.replace("\n", "\n>\n>   ") for line in lines)


def _kept_cell(source: str, **metadata: str) -> Any:
    return v4.new_code_cell(source, metadata={"deletable": False, **metadata})
