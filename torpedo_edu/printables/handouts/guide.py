"""The teacher's guide: the author's plan, to which the kit adds the keys and the standards."""

import re
from typing import NamedTuple

from torpedo_edu.course.judges.choices import ChoiceJudge
from torpedo_edu.course.judges.dice import DiceJudge
from torpedo_edu.course.judges.predictions import PredictionJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.markdown import table
from torpedo_edu.course.rubric import rubric_markdown
from torpedo_edu.course.standing import changes
from torpedo_edu.course.task import Task
from torpedo_edu.grid import Heading
from torpedo_edu.language import _, using_language
from torpedo_edu.printables.handouts.questions import OwnQuestion
from torpedo_edu.printables.handouts.source import USUAL_SEED, USUAL_VARIANTS, Worksheet
from torpedo_edu.printables.puzzles import Puzzle
from torpedo_edu.printables.supplies import USUAL_GROUP, USUAL_STUDENTS, preparation
from torpedo_edu.spaceship import Program
from torpedo_edu.submarines import Mark

CSTA_EDITION = 2017


class Guide(NamedTuple):
    """Its parts, as Markdown. `task_keys` has an entry for each of the notebook's tasks.

    `sheet_programs` are the worksheet's answers that have too many lines for a table's cell.
    """

    title: str
    plan: str
    standards: str
    sheet_key: str
    sheet_programs: list[str]
    task_keys: list[str]


def guide_of(
    lesson: Lesson,
    lang: str,
    seed: int = USUAL_SEED,
    variants: int = USUAL_VARIANTS,
    students: int = USUAL_STUDENTS,
    group: int = USUAL_GROUP,
) -> Guide:
    """The guide, with the key to the worksheets of that seed, and copies counted for that class."""
    written = (lesson.document("guide", lang) or "").strip()
    first, _break, rest = written.partition("\n")
    title, plan = (first[2:].strip(), rest) if first.startswith("# ") else ("", written)
    with using_language(lang):
        notes = filter(None, (changes(lesson), preparation(lesson, students, group)))
        sheet = Worksheet.of(lesson, lang)
        # More columns would not fit, and the printed key has them all.
        keys = sheet.keys(seed, min(variants, 3)) if sheet and sheet.spots else {}
        return Guide(
            title or lesson.title(lang),
            "\n\n".join([*notes, plan, *_rubrics(lesson)]),
            _standards(lesson),
            _sheet_key(keys),
            _sheet_programs(keys),
            [] if lesson.test else list(map(task_key, lesson.steps)),  # a test's key has them
        )


def guide_markdown(lesson: Lesson, lang: str) -> str:
    """The whole guide, with its `picture:` references as the author wrote them."""
    guide = guide_of(lesson, lang)
    with using_language(lang):
        tasks = [f"## {_('Key to the notebook')}", *guide.task_keys] if guide.task_keys else []
    sheet = [guide.sheet_key, *guide.sheet_programs]
    parts = [f"# {guide.title}", guide.plan, *sheet, *tasks, guide.standards]
    return "\n\n".join(part.strip() for part in parts if part) + "\n"


def _rubrics(lesson: Lesson) -> list[str]:
    tables = [(task, rubric_markdown(task.wording())) for task in lesson.steps]
    heading = "## " + _("Rubric: {task}")
    return [
        heading.format(task=f"{task.number} {_plain(task.title())}") + f"\n\n{rubric}"
        for task, rubric in tables
        if rubric
    ]


def _standards(lesson: Lesson) -> str:
    known = standards()
    lines = [f"- **{_plain(name)}** {known.get(name, '')}" for name in lesson.standards]
    title = _("CSTA standards ({year} edition)").format(year=CSTA_EDITION)
    return "\n".join([f"## {title}", "", *lines]) if lines else ""


def _sheet_key(variants: dict[str, list[Puzzle]]) -> str:
    if not variants:
        return ""
    rows = [["", *(_("Sheet {letter}").format(letter=letter) for letter in variants)]]
    rows.append(["---"] * len(rows[0]))
    for number, puzzles in enumerate(zip(*variants.values(), strict=True), 1):
        rows.append([str(number), *map(_key_entry, puzzles)])
    return f"## {_('Key to the worksheet')}\n\n{table(rows)}"


def _key_entry(puzzle: Puzzle) -> str:
    if isinstance(puzzle, OwnQuestion):
        program = "↓" if "\n" in puzzle.program else puzzle.program and f"`{puzzle.program}`"
        return f"{puzzle.key} {program}".strip().replace("|", r"\|")
    remark = f" ({_plain(puzzle.remark)})" if puzzle.remark else ""
    key = f"`{puzzle.key}`" if puzzle.key_is_code else f"**{_plain(puzzle.key)}**"
    return f"`{puzzle.code}` · {key}{remark}"


def _sheet_programs(variants: dict[str, list[Puzzle]]) -> list[str]:
    sheets: dict[tuple[int, str], list[str]] = {}
    for letter, puzzles in variants.items():
        for number, puzzle in enumerate(puzzles, 1):
            if isinstance(puzzle, OwnQuestion) and "\n" in puzzle.program:
                sheets.setdefault((number, puzzle.program), []).append(letter)
    return [
        f"**{number} ({', '.join(letters)})**\n\n{_fenced(program)}"
        for (number, program), letters in sorted(sheets.items(), key=lambda each: each[0][0])
    ]


def _fenced(code: str) -> str:
    ticks = "`" * max([2, *map(len, re.findall("`+", code))]) + "`"
    return f"{ticks}python\n{code}\n{ticks}"


def task_key(task: Task, number: str = "") -> str:
    """Its name and one right answer, as Markdown. `number` replaces the task's own."""
    name, solution = f"**{number or task.number} {_plain(task.title())}**", _solution(task)
    colon = "" if name.endswith(("?**", "!**")) else ":"
    if task.kind == "text":  # its example is in one language only
        return f"{name}{colon} " + _("Answers will differ.")
    if "\n" in solution or "`" in solution:
        return f"{name}\n\n{_fenced(solution)}"
    return f"{name}{colon} `{solution}`" if solution else name


def _solution(task: Task) -> str:
    """As the teacher's pupils would give it: with their letters for dice, and their own words."""
    if isinstance(task.judge, DiceJudge):
        return Program.parse(task.solution).spelled
    if isinstance(task.judge, PredictionJudge) and task.judge.question == "heading":
        return Heading(task.solution).word
    if isinstance(task.judge, ChoiceJudge):
        return task.judge.letter(task.solution)
    if task.kind == "call":
        return Mark(task.solution).word
    return task.solution.strip("\n").rstrip()


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&])", r"\\\1", text)


def standards() -> dict[str, str]:
    """The CSTA K-12 standards that the course meets, by id, summed up in our own words."""
    return {
        "1A-AP-10": _("Build programs from sequences and simple loops."),
        "1A-AP-11": _("Break a solution into an exact sequence of instructions."),
        "1B-AP-08": _("Compare ways to do one task, and choose the best."),
        "1B-AP-09": _("Keep data in variables, and change it."),
        "1B-AP-10": _("Build programs from sequences, events, loops and conditions."),
        "1B-AP-11": _("Break a problem into smaller parts."),
        "1B-AP-12": _("Change a program that exists, or reuse its parts, to make something new."),
        "1B-AP-15": _("Test a program, and find and fix its faults."),
        "1B-AP-16": _("Take turns at different roles when working with others on a program."),
        "2-AP-10": _("Set out an algorithm as a flowchart or as pseudocode."),
        "2-AP-12": _("Combine loops and conditions, and improve the program step by step."),
        "2-AP-13": _("Split a problem into parts that can be designed and checked alone."),
        "2-AP-14": _("Write procedures with parameters, so that code can be used again."),
        "2-AP-17": _("Test a program methodically, with a range of cases."),
        "2-DA-08": _(
            "Collect data with a computer, and turn it into something more useful and reliable."
        ),
        "2-DA-09": _("Improve a model in the light of the data that it gives."),
        "3A-AP-14": _("Use lists in place of many single variables."),
        "3B-AP-09": _("Program an opponent that plays a game or solves a problem."),
    }
