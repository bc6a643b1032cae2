"""Attacks a task: a solution with a beginner's mistake in it must not pass."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stderr
from dataclasses import dataclass

from torpedo_edu.authoring.memorising import Memory
from torpedo_edu.authoring.mutants import Mutant, dice_mutants, python_mutants, swapped_lines
from torpedo_edu.course.judges.guesses import gist, tokens
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.source import Place
from torpedo_edu.course.task import Task
from torpedo_edu.errors import KitError
from torpedo_edu.grid import Heading
from torpedo_edu.guard.budget import rationed
from torpedo_edu.language import _, using_language
from torpedo_edu.submarines import Mark

# Limits on steps, the last above the usual. A mutant gets one size more than the solution needs.
_RATIONS = (5_000, 20_000, 80_000, 320_000, 1_280_000, 5_120_000)


@dataclass(frozen=True)
class Attack:
    """How many mutants were tried, and what the author must see to, as "file:line: cause"."""

    tried: int = 0
    survivors: tuple[str, ...] = ()
    bad_marks: tuple[str, ...] = ()


def must_withstand(lesson: Lesson) -> bool:
    """Whether a survivor is a fault. In a lesson of format 1 it is only a warning."""
    return lesson.format > 1


def attack(task: Task) -> Attack:
    """With its variants. Nothing is tried where the solution itself fails."""
    results = [_attack(each) for each in (task, *task.variants)]
    return Attack(
        sum(each.tried for each in results),
        tuple(fault for each in results for fault in each.survivors),
        tuple(fault for each in results for fault in each.bad_marks),
    )


def _attack(task: Task) -> Attack:
    with redirect_stderr(io.StringIO()):  # a bot's games would each show their own progress
        if not _passes(task, task.solution):
            return Attack()
        tried = mutants(task)
        enough = (at for at, steps in enumerate(_RATIONS) if _passes(task, task.solution, steps))
        steps = _RATIONS[min(next(enough, len(_RATIONS)) + 1, len(_RATIONS) - 1)]
        passing = {_plain(each.key): each for each in tried if _passes(task, each.source, steps)}
    marks = task.table.table("equivalent")
    marked = {_plain(key) for key in marks.fields}
    survivors = [_survivor(task, each) for key, each in passing.items() if key not in marked]
    survivors += _giveaways(task)
    bad_marks = []
    for key in marks.fields:
        place = _line_with(task, marks.place, key.split('"')[0])
        if _plain(key) not in passing:
            message = _("No mistake “{key}” passes this task. Delete this mark.")
            bad_marks.append(place.fault(message.format(key=key)).message)
        elif not (isinstance(reason := marks.fields[key], str) and reason.strip("…. ")):
            message = _("Say in quotation marks why “{key}” is a right answer.")
            bad_marks.append(place.fault(message.format(key=key)).message)
    return Attack(len(tried), tuple(survivors), tuple(bad_marks))


def mutants(task: Task) -> list[Mutant]:
    """Each has a key of its own. An answer that is no program, such as a click, has none."""
    keys: Counter[str] = Counter()
    distinct: dict[str, Mutant] = {}
    for mutant in sorted(_all_mutants(task), key=lambda each: each.line):
        before, arrow, after = mutant.key.partition(" -> ")
        if mutant.source not in distinct and not (arrow and before == after):
            keys[mutant.key] += 1
            again = f" ({keys[mutant.key]})" if keys[mutant.key] > 1 else ""
            distinct[mutant.source] = mutant._replace(key=mutant.key + again)
    return list(distinct.values())


def _all_mutants(task: Task) -> Iterator[Mutant]:
    if task.checklist or hasattr(task.judge, "whose"):  # there is no one right answer to stray from
        return
    if task.kind == "dice":
        yield from dice_mutants(task.solution)
    if not isinstance(task.judge, PythonJudge):
        return
    memory = Memory(task.judge)
    yield from python_mutants(task.solution, memory.constants)
    yield from memory.mutants()
    if task.kind == "order":
        yield from swapped_lines(task.solution)


def _passes(task: Task, answer: str, steps: int = _RATIONS[-1]) -> bool:
    try:
        with rationed(steps):
            if isinstance(task.judge, PythonJudge):
                return task.judge.trial.passes(answer)
            return task.judge.judge(answer, {}).passed
    except KitError:
        return False


def _survivor(task: Task, mutant: Mutant) -> str:
    place, text = task.table.start_of("solution"), task.table.get("solution", str)
    if re.search("\"{3}|'{3}", task.table.lines[task.table.where("solution").line - 1]):
        blank = len(text) - len(text.lstrip("\n"))
        place = place._replace(line=place.line + blank + mutant.line - 1)
    message = _(
        "“{id}” still passes with a mistake ({mistake}): {key}\n"
        "  Add a case or inputs that show it; what it prints counts only with "
        "exact, says or values.\n"
        "  If it is a right answer, add this to the task:\n"
        "  {mark}"
    )
    mark = f'equivalent.{json.dumps(mutant.key, ensure_ascii=False)} = "…"'
    words = {"id": task.id, "mistake": mutant.mistake, "key": mutant.key, "mark": mark}
    return place.fault(message.format(**words)).message


def _giveaways(task: Task) -> Iterator[str]:
    """Feedback on a wrong prediction that spells out the right one, other than as `code`."""
    for lang, wording in task.wordings.items() if task.kind in ("predict", "call") else ():
        with using_language(lang):
            names = {each.value: each.word for each in (*Mark, *Heading)}
        is_output = getattr(task.judge, "question", "") == "output"
        answer = task.solution if is_output else names.get(task.solution, task.solution)
        right = [each for each in tokens(answer) if gist(each)]
        for name, text in wording.feedback.items():
            said = " ".join(each for each in tokens(re.sub(r"`.*?`", "|", text)) if gist(each))
            if right and f" {' '.join(right)} " in f" {said} ":
                message = _("“wrong {name}:” gives the answer away. Leave room for a second try.")
                yield wording.place.fault(message.format(name=name)).message


def _line_with(task: Task, start: Place, text: str) -> Place:
    lines = enumerate(task.table.lines[start.line - 1 :], start.line)
    return start._replace(line=next((at for at, line in lines if text in line), start.line))


def _plain(key: str) -> str:
    return "".join(key.replace('"', "'").split())
