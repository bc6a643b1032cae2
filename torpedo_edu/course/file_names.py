"""What built files are called, and where they lie. It needs no nbformat, which loads slowly."""

import re
from collections.abc import Sequence

from torpedo_edu.course.catalogue import kits_own
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.source import Place
from torpedo_edu.language import _
from torpedo_edu.notation import without_accents


def file_stem(lesson: Lesson, lang: str) -> str:
    """Its file name in this language, in plain letters that survive any zip file or console."""
    name = "-".join(re.findall(r"[a-z0-9]+", without_accents(lesson.prose[lang].file).lower()))
    number = f"{lesson.number:02}-" if lesson.number and name else ""
    return number + (name[:60] or lesson.id)


def notebook_name(lesson: Lesson, lang: str) -> str:
    """Such as "02-sorrend.ipynb"."""
    return f"{file_stem(lesson, lang)}.ipynb"


def notebook_paths(sources: Sequence[Lesson], lang: str) -> dict[str, str]:
    """By id, from the top of the built notebooks: those of these lessons, and the kit's own."""
    paths = {}
    for each in [*kits_own(), *sources]:
        if lang in each.languages:
            for_teacher = not each.steps and each.folder.parent.name == "teacher"
            paths[each.id] = f"{'teacher/' * for_teacher}{lang}/{notebook_name(each, lang)}"
    own = [(paths[each.id], each) for each in sources if lang in each.languages]
    for path, each in own:
        if sum(path == other for other, _lesson in own) > 1:
            message = _("Two lessons would both be built as {file}. Give one another title.")
            raise Place(each.prose[lang].path).fault(message.format(file=path))
    return paths
