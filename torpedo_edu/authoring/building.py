"""Writes the students' notebooks and the teacher's edition of a folder of lessons.

<lang>/                 the students' notebooks, and pictures/
teacher/<lang>/         the teacher's pages, and guides/, slides/ and solutions/
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from torpedo_edu.authoring.slides import slides_html
from torpedo_edu.course.catalogue import TRAVELLING, lesson_folders, readable
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.notebooks import (
    Writer,
    file_stem,
    lesson_list,
    notebook_name,
    notebook_text,
)
from torpedo_edu.course.source import Place
from torpedo_edu.folders import bundled
from torpedo_edu.language import _, languages
from torpedo_edu.printables.handouts import guide_markdown
from torpedo_edu.storage import write_atomically

Files = dict[str, bytes]


@dataclass(frozen=True)
class Edition:
    """One language's lessons and pages, and where each is built. The kit's own can be linked to."""

    lang: str
    lessons: list[Lesson]
    links: dict[str, str]

    @classmethod
    def of(cls, sources: Sequence[Lesson], lang: str) -> "Edition":
        own = [each for each in sources if lang in each.languages]
        links = {}
        for each in [*kits_own(), *own]:
            if lang in each.languages:
                links[each.id] = f"{_home(each, lang)}/{notebook_name(each, lang)}"
        paths = [links[each.id] for each in own]
        for each, path in zip(own, paths, strict=True):
            if paths.count(path) > 1:
                message = _("Two lessons would both be built as {file}. Give one another title.")
                raise Place(each.prose[lang].path).fault(message.format(file=path))
        return cls(lang, own, links)

    def files(self) -> Files:
        """Everything that is built in this language."""
        built: dict[str, str] = {}
        for each in self.lessons:
            built |= self.student_files(each)
            if each.steps:
                built |= self._teacher_files(each)
        return {path: text.encode() for path, text in built.items()}

    def student_files(self, source: Lesson) -> dict[str, str]:
        """One notebook, and its pictures."""
        home = _home(source, self.lang)
        course = [each for each in self.lessons if each.steps]
        listing = lesson_list(course, self.lang, teacher=home != self.lang)
        writer = Writer(source, self.lang, home, f"{home}/pictures", self.links, listing)
        return {self.links[source.id]: notebook_text(writer.notebook())} | writer.pictures

    def _teacher_files(self, lesson: Lesson) -> dict[str, str]:
        lang, stem, home = self.lang, file_stem(lesson, self.lang), f"teacher/{self.lang}"
        solved = Writer(lesson, lang, f"{home}/solutions", f"{lang}/pictures", self.links)
        guide = Writer(lesson, lang, f"{home}/guides", f"{home}/pictures", self.links)
        return {
            f"{home}/solutions/{stem}.ipynb": notebook_text(solved.notebook(solved=True)),
            f"{home}/guides/{stem}.md": guide.markdown(guide_markdown(lesson, lang)) + "\n",
            f"{home}/slides/{stem}.html": slides_html(lesson, lang),
        } | guide.pictures


def source_folders(folder: Path) -> list[Path]:
    """The lessons in a folder, then the pages in its pages/ and teacher/ folders."""
    pages = [path.parent for home in ("pages", "teacher") for path in folder.glob(f"{home}/*/*.md")]
    return lesson_folders(folder) + sorted(set(pages))


def kits_own() -> list[Lesson]:
    """The lessons and pages that come with the kit, but for any that an author is still mending."""
    return readable(source_folders(bundled("lessons")))


def built_files(sources: Sequence[Lesson]) -> Files:
    """The content of every file, by its path from the top of the built notebooks."""
    files: Files = {}
    for lang in languages():
        files |= Edition.of(sources, lang).files()
    for lesson in sources:
        if lesson.steps and lesson.folder.resolve().parent != bundled("lessons"):
            files |= dict(_travelling_copy(lesson))
    return files


def stale_files(files: Files, out: Path, whole: bool) -> list[Path]:
    """Those that differ or are missing; if `files` is the `whole` of `out`, also the rest."""
    stale = [out / name for name, content in files.items() if _content(out / name) != content]
    if whole:
        homes = [out / "teacher", *(out / lang for lang in languages())]
        found = [path for home in homes for path in home.rglob("*") if path.is_file()]
        built = [path for path in found if path.suffix in (".ipynb", ".svg", ".md", ".html")]
        names = {path: path.relative_to(out).as_posix() for path in built}
        stale += [path for path, name in names.items() if name not in files and "/." not in name]
    return sorted(stale)


def write_files(files: Files, out: Path, whole: bool) -> list[Path]:
    """Bring `out` up to date. A notebook that somebody has run is kept, and returned, renamed."""
    kept = []
    for path in stale_files(files, out, whole):
        content = files.get(path.relative_to(out).as_posix())
        if content is None and _was_run(path):
            continue
        if _was_run(path):
            names = (path.with_name(f"{path.stem}-old-{number}.ipynb") for number in count(1))
            kept.append(path.rename(next(name for name in names if not name.exists())))
        if content is None:
            path.unlink()
        else:
            write_atomically(path, content)
    return kept


def _home(source: Lesson, lang: str) -> str:
    return (
        f"teacher/{lang}" if not source.steps and source.folder.parent.name == "teacher" else lang
    )


def _travelling_copy(lesson: Lesson) -> Iterator[tuple[str, bytes]]:
    """What a notebook needs to check its tasks, on a computer that lacks the lesson's folder."""
    for lang in lesson.languages:
        for home in (lang, f"teacher/{lang}/solutions"):
            for name in ("lesson.toml", f"{lang}.md", "pictures.py"):
                if content := _content(lesson.folder / name):
                    yield f"{home}/{TRAVELLING}/{lesson.id}/{name}", content


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _was_run(path: Path) -> bool:
    if path.suffix != ".ipynb" or not path.is_file():
        return False
    try:
        cells = json.loads(path.read_bytes())["cells"]
        # A solved notebook is built with a count on its last cell, for nbval.
        counted = [
            cell for cell in cells if "nbval-check-output" not in cell["metadata"].get("tags", ())
        ]
        return any(cell.get("execution_count") for cell in counted)
    except (ValueError, LookupError, TypeError, AttributeError):
        return True
