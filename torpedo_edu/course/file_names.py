"""What a lesson's files are called. It needs no nbformat, which takes seconds to import."""

import re

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.notation import without_accents


def file_stem(lesson: Lesson, lang: str) -> str:
    """Its file name in this language, in plain letters that survive any zip file or console."""
    name = "-".join(re.findall(r"[a-z0-9]+", without_accents(lesson.prose[lang].file).lower()))
    number = f"{lesson.number:02}-" if lesson.number and name else ""
    return number + (name[:60] or lesson.id)


def notebook_name(lesson: Lesson, lang: str) -> str:
    """Such as "02-sorrend.ipynb"."""
    return f"{file_stem(lesson, lang)}.ipynb"
