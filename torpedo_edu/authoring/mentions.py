"""What a lesson names must exist: its standards, its constructs, and the tasks in its guide."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from torpedo_edu.course.judges.constructs import CONSTRUCTS
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import code_lines
from torpedo_edu.course.source import LessonError, Place, Settings, unknown
from torpedo_edu.errors import excerpt
from torpedo_edu.language import _, words

STANDARDS = Path(__file__).with_name("csta-2017.txt").read_text("utf-8").partition("\n")[2].split()
_NUMBER = r"\d{1,4}(?:\.\d{1,3})?"
# With no word for "task" beside it, 4.75 is likelier a mean than a task.
_MOST_BARE = 20


def mention_faults(lesson: Lesson, neighbours: Sequence[Lesson] = ()) -> Iterator[LessonError]:
    """A guide or slides may also name a task of one of the `neighbours`."""
    for name in lesson.standards:
        if name not in STANDARDS:
            place = Settings.read(lesson.folder / "lesson.toml").where("standards")
            message = _("“{name}” is not a CSTA standard of 2017. Their ids look like 1B-AP-10.")
            yield place.fault(message.format(name=excerpt(name)))
    for task in lesson.steps:
        for name in task.table.texts("teaches"):
            if name not in CONSTRUCTS:
                yield task.table.where("teaches").fault(unknown(name, list(CONSTRUCTS)))
    others = {each.number: len(each.steps) for each in neighbours if each.steps}
    for lang in lesson.written if lesson.steps else ():
        for document in ("guide", "slides"):
            lines = (lesson.document(document, lang) or "").split("\n")
            code = code_lines(lines)
            for at, line in enumerate(lines, 1):
                for name in () if at in code else _missing_tasks(line, lang, lesson, others):
                    message = _("There is no task {name}.").format(name=name)
                    yield Place(lesson.document_path(document, lang), at).fault(message)


def _missing_tasks(line: str, lang: str, lesson: Lesson, others: dict[int, int]) -> list[str]:
    said, counts = words(lang)["guides"], others | {lesson.number: len(lesson.steps)}
    task, joint = "|".join(said["task"]), "|".join([r"[,–—-]", *said["and"]])
    ids = re.findall(rf"(?i)\b(?:{task})\s+`([a-z][a-z0-9]*(?:-[a-z0-9]+)+)`", line)
    line = re.sub(r"`[^`]*`|\*", "", line)
    row = rf"{_NUMBER}(?:\.?\s*(?:{joint})\s*{_NUMBER})*"
    # Hungarian puts the number first, as an ordinal.
    form = (
        rf"(?<![\d.])({row})\.\s+(?:{task})" if said["number_first"] else rf"\b(?:{task})\s+({row})"
    )
    numbers = re.findall(_NUMBER, " ".join(re.findall(form, line, re.IGNORECASE)))
    bare = re.findall(rf"(?<![\d.,]){lesson.number}\.[1-9]\d?(?![\d%]|\.\d)", line)
    numbers += [each for each in bare if int(each.partition(".")[2]) <= _MOST_BARE]
    missing = [id for id in ids if id not in (each.id for each in lesson.steps)]
    for number in numbers:
        home, _dot, place = number.rpartition(".")
        if not 1 <= int(place) <= counts.get(int(home or lesson.number), 0):
            missing.append(number)
    return list(dict.fromkeys(missing))
