"""The lessons and pages that the view may open, and their notebooks."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from torpedo_edu.course.catalogue import TRAVELLING, in_order, kits_own, lesson_folders, readable
from torpedo_edu.course.file_names import notebook_name
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.sheets import Plain, plain
from torpedo_edu.folders import IN_BROWSER, bundled
from torpedo_edu.language import get_language, languages
from torpedo_edu.storage import write_atomically


@dataclass(frozen=True)
class Book:
    """A lesson or a page in one language, and the user's copy of its notebook."""

    lesson: Lesson
    lang: str
    file: Path

    def built(self) -> dict[str, Any]:
        """The notebook as `lesson build` writes it, whatever has become of the copy."""
        original = bundled("notebooks") / _home(self.lesson, self.lang) / self.file.name
        # A browser cannot write notebooks, so a site brings an author's with the kit's own.
        if self.lesson.folder.parent.name != TRAVELLING or IN_BROWSER:
            notebook = json.loads(original.read_bytes())
        else:
            from torpedo_edu.course.notebooks import lesson_notebook, notebook_text

            notebook = json.loads(notebook_text(lesson_notebook(self.lesson, self.lang)))
        cells = [cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]]
        return {**notebook, "cells": cells}

    def in_file(self) -> list[Plain]:
        """The copy's cells. One that is gone is made anew, and a damaged one is kept beside it."""
        with suppress(FileNotFoundError):
            try:
                notebook = json.loads(self.file.read_bytes())
                if notebook["nbformat"] == 4:
                    return plain(notebook["cells"])
            except (ValueError, LookupError, TypeError, AttributeError):
                pass
            names = (self.file.with_suffix(f".damaged-{number}") for number in count(1))
            self.file.rename(next(name for name in names if not name.exists()))
        write_atomically(self.file, json.dumps(self.built(), indent=1, ensure_ascii=False))
        return []


@dataclass(frozen=True)
class Shelf:
    """`root` holds a folder for each language. Only the kit's work folder may add lessons."""

    root: Path
    is_work_folder: bool

    def books(self, lang: str | None = None) -> dict[str, Book]:
        """By id, in order. A lesson that is not written in this language comes in another."""
        lang = lang or get_language()
        found = {each.id: self._book(each, lang) for each in kits_own() if lang in each.languages}
        for other in sorted(languages(), key=lang.__ne__) if self.is_work_folder else ():
            for each in readable(lesson_folders(self.root / other / TRAVELLING)):
                if other in each.languages and (other == lang or each.id not in found):
                    found[each.id] = self._book(each, other)
        return {id: found[id] for id in sorted(found, key=lambda id: in_order(Path(id)))}

    def recognise(self, path: str) -> Book | None:
        """The book that a file is the notebook of. A copy under another name is the user's own."""
        file = Path(os.path.normpath(self.root / path))
        named = [
            book
            for lang in sorted(languages(), key=get_language().__ne__)
            for book in self.books(lang).values()
            if book.file.name == file.name
        ]
        at_home = [book for book in named if book.file == file]
        for book in at_home or [b for b in named if b.lesson.folder.parent.name != TRAVELLING]:
            return self.safe(Book(book.lesson, book.lang, file))
        return None

    def safe(self, book: Book) -> Book | None:
        """Lessons that lie beside a notebook are loaded with it, and they may hold any code."""
        trusted = self.is_work_folder and book.file.parent == self.root / book.lang
        return book if trusted or not (book.file.parent / TRAVELLING).exists() else None

    def stock(self, teacher: bool) -> None:
        """Copy in the files of this language, if the kit was started in another."""
        source, lang = bundled("notebooks"), get_language()
        for part in [lang, *[f"teacher/{lang}"] * teacher]:
            if not (self.root / part / "pictures").is_dir():
                for original in filter(Path.is_file, (source / part).rglob("*.*")):
                    copy = self.root / original.relative_to(source)
                    if not os.path.lexists(copy):
                        write_atomically(copy, original.read_bytes())

    def _book(self, lesson: Lesson, lang: str) -> Book:
        return Book(lesson, lang, self.root / _home(lesson, lang) / notebook_name(lesson, lang))


def _home(lesson: Lesson, lang: str) -> str:
    return f"teacher/{lang}" if lesson.folder.parent.name == "teacher" else lang
