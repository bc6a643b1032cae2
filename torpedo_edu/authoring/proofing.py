"""Proves a lesson before a class sees it."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import quote

from torpedo_edu.authoring.building import student_files, teacher_files
from torpedo_edu.authoring.questions import question_faults
from torpedo_edu.course.catalogue import load
from torpedo_edu.course.file_names import notebook_paths
from torpedo_edu.course.judges.namespace import starting_names
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import IMAGE, PAGE_LINK, PICTURE, cells, references
from torpedo_edu.course.projects import continued
from torpedo_edu.course.prose import Prose
from torpedo_edu.course.source import LessonError, Place, Settings, did_you_mean, unknown
from torpedo_edu.course.task import Task
from torpedo_edu.errors import KitError, excerpt
from torpedo_edu.language import _, get_language, languages
from torpedo_edu.printables.handouts import paper_faults
from torpedo_edu.printables.handouts.source import DOCUMENTS, picture_faults

LEAST_HINTS = 2


def faults(folder: Path, neighbours: Sequence[Lesson] = ()) -> list[str]:
    """Each as "file:line: cause". The lesson may link to its `neighbours`."""
    found: list[str] = []
    try:
        lesson = load(folder)
        found += map(str, _language_faults(lesson))
        found += map(str, _misnamed_files(lesson))
        course = [*(each for each in neighbours if each.id != lesson.id), lesson]
        links = {lang: notebook_paths(course, lang) for lang in lesson.languages}
        found += map(str, _link_faults(lesson, links))
        _try_setup(lesson)
        for task in lesson.steps:
            if "." in task.picture_name:
                place = task.table.where("picture")
                found += map(
                    str,
                    picture_faults(
                        lesson, lesson.language(), f"picture:{quote(task.picture_name)}", place
                    ),
                )
            found += map(str, _wording_faults(task, lesson.test))
            found += map(str, question_faults(task))
            for variant in (task, *task.variants):
                found += map(str, _answer_faults(variant))
            if getattr(task.judge, "continues", ""):
                continued(lesson, task)
        on_paper = paper_faults(lesson)
        found += on_paper
        for lang in lesson.languages:
            with Place(lesson.prose[lang].path).blamed():
                student_files(lesson, lang, links[lang])
                if not on_paper:  # the teacher's files would only repeat those faults
                    teacher_files(lesson, lang, links[lang])
    except KitError as error:
        found.append(error.message)
    return list(dict.fromkeys(found))


def _try_setup(lesson: Lesson) -> None:
    """Otherwise every task's solution would be blamed."""
    if lesson.setup:
        with Settings.read(lesson.folder / "lesson.toml").where("setup").blamed():
            starting_names(lesson.setup)


def _misnamed_files(lesson: Lesson) -> Iterator[LessonError]:
    """Such as guide.en.md, or en.guide.md.txt from Notepad, which would silently be left out."""
    documents = [f"{lang}.{name}.md" for lang in languages() for name in DOCUMENTS]
    known = [*(f"{lang}.md" for lang in languages()), *documents, "lesson.toml", "pictures.py"]
    for path in sorted(lesson.folder.iterdir()):
        if path.name in known or path.suffix.lower() not in (".md", ".txt", ".py"):
            continue
        words = set(re.findall(r"[a-z]+", path.name.lower())) - {"txt"}
        meant = [name for name in known if set(name.split(".")) == words]
        meant += get_close_matches(path.name, known, 1, 0.92)
        if meant and meant[0] not in {each.name for each in lesson.folder.iterdir()}:
            yield Place(path).fault(did_you_mean(path.name, meant[0]))


def _link_faults(lesson: Lesson, links: dict[str, dict[str, str]]) -> Iterator[LessonError]:
    for lang, prose in lesson.prose.items():
        for line, address in references(IMAGE, prose.text):
            if "." in address or not re.match(r"picture:\S", address):
                yield from picture_faults(lesson, lang, address, Place(prose.path, line))
        for line, name in references(PAGE_LINK, lesson.document("guide", lang) or ""):
            if name not in links[lang]:
                place = Place(lesson.document_path("guide", lang), line)
                raise place.fault(unknown(name, list(links[lang])))


def _language_faults(lesson: Lesson) -> Iterator[LessonError]:
    for path in sorted(lesson.folder.glob("*.md")):
        code = path.name.split(".")[0]
        if len(code) == 2 and code not in languages():
            message = _("The kit does not speak “{name}”. Choose one of these: {languages}.")
            yield Place(path).fault(message.format(name=code, languages=", ".join(languages())))
        elif code in languages() and code not in lesson.written:
            yield Place(lesson.folder / f"{code}.md").fault(
                _("This file is missing, or cannot be opened.")
            )
    for prose in lesson.prose.values():
        for other in lesson.prose.values():
            for name in sorted(_picture_names(other) - _picture_names(prose)):
                message = _("The picture “{name}” is missing from {file}.")
                place = other.place_of(f"(picture:{name})")
                yield place.fault(message.format(name=name, file=prose.path.name))
            if _code_cells(prose) < _code_cells(other):
                message = _("A code cell is missing from {file}.")
                yield other.place_of("```python").fault(message.format(file=prose.path.name))


def _picture_names(prose: Prose) -> set[str]:
    """Not files: one with words in it differs between the languages."""
    return {name for _alt, name in PICTURE.findall(prose.text) if "." not in name}


def _code_cells(prose: Prose) -> int:
    return sum(is_code for is_code, _source in cells(prose.text))


def _wording_faults(task: Task, in_test: bool) -> Iterator[LessonError]:
    wordings = task.wordings.values()
    least = 0 if in_test or task.kind == "choice" or task.checklist else LEAST_HINTS
    hints = max(least, *(len(wording.hints) for wording in wordings))
    cases = getattr(task.judge, "cases", ())
    feedback = [*task.wrong, *(case.feedback for case in cases if case.feedback)]
    for wording in wordings:
        place = wording.place
        if not wording.prompt:
            yield place.fault(_("Say under the heading what the student has to do."))
        if len(wording.hints) < hints:
            message = _("Hints here: {count}. This task needs {wanted}.")
            yield place.fault(message.format(count=len(wording.hints), wanted=hints))
        missing = [f"wrong {name}:" for name in feedback if name not in wording.feedback]
        missing *= not in_test
        if not wording.success and any(other.success for other in wordings):
            missing.append("success:")
        for line in missing:
            yield place.fault(_("“{field}” is missing.").format(field=line))
        for name in wording.feedback:
            if name not in feedback:
                yield place.fault(unknown(name, feedback))


def _answer_faults(task: Task) -> Iterator[LessonError]:
    lang, settings = get_language(), task.table
    solved = task.check(task.solution, lang)
    if solved.message.startswith(f"{task.place.path}:"):
        yield LessonError("bad_lesson", solved.message)  # it names its own line
    elif not solved.passed:
        message = _("The solution of “{id}” fails: {cause}")
        yield settings.where("solution").fault(message.format(id=task.id, cause=solved.message))
    if task.check(task.starter, lang).passed:
        yield settings.where("starter").fault(
            _("The starter of “{id}” passes already.").format(id=task.id)
        )
    for name, answer in task.wrong.items():
        verdict, place = task.check(answer, lang), settings.table("wrong").where(name)
        if verdict.passed:
            yield place.fault(_("The wrong answer “{name}” passes.").format(name=name))
        elif verdict.known_as != name:
            message = _("The wrong answer “{name}” gets the feedback of “{other}”: {cause}")
            cause = excerpt(verdict.message, 120)
            yield place.fault(message.format(name=name, other=verdict.known_as, cause=cause))
