"""Projects and tests as the teacher reads them, in HTML. No pupil's code is run."""

from contextlib import suppress
from html import escape

from torpedo_edu.classroom.reports.markbook import Entry, last_change
from torpedo_edu.classroom.reports.overview import Row, Work
from torpedo_edu.course import exam
from torpedo_edu.course.judges.choices import ChoiceJudge
from torpedo_edu.course.markdown import worded
from torpedo_edu.course.names import name_key
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.projects import program_so_far
from torpedo_edu.course.rubric import rubric_html
from torpedo_edu.course.task import Task
from torpedo_edu.errors import KitError
from torpedo_edu.language import _
from torpedo_edu.pictures.svg import to_svg


def score(work: Work, row: Row) -> int | None:
    """None unless it is a test, and they have begun it."""
    begun = any(task.key in row.progress.tasks for task in work.lesson.steps)
    return exam.score(work.lesson, row.progress) if work.lesson.test and begun else None


def is_finished(work: Work, row: Row) -> bool:
    """By the teacher's own note of who may carry on."""
    entry = row.marks.get(work.key)
    return exam.ending(work.key, row.progress) not in ("", entry and entry.marking.reopened)


def standing(work: Work, row: Row) -> str:
    """Such as "7/10", for a table. A test that is still open has dots after it."""
    points = score(work, row)
    if points is None:
        return ""
    return f"{points}/{len(work.lesson.steps)}" + "…" * (not is_finished(work, row))


def doubts(entry: Entry, row: Row) -> list[str]:
    """Why this mark may no longer fit."""
    renamed = name_key(entry.name) != name_key(row.name)
    changed = last_change(row.progress, entry.work) > entry.seen
    told = [_("given to {name}").format(name=entry.name)] * renamed
    return told + [_("changed since it was marked")] * changed if entry.marking.said else []


def new_lines(work: Work, code: str, progress: Progress) -> set[str]:
    """Those that a project's task added to the program that it carries on with."""
    if work.task is None or not getattr(work.task.judge, "continues", ""):
        return set()
    before = program_so_far(work.lesson, work.task, progress)
    old = {"", *map(str.strip, before.splitlines())}
    return {line for line in code.splitlines() if before and line.strip() not in old}


def heads(work: Work) -> str:
    """Of the columns that it adds to its lesson's table."""
    number = f" {work.task.number}" if work.task else ""
    titles = [_("Score")] * work.lesson.test + [_("Mark") + number]
    return "".join(f'<th scope="col" class="overview-wide">{escape(t)}</th>' for t in titles)


def cells(work: Work, row: Row, clickable: bool) -> str:
    """Under those `heads`. On a screen, the mark is a button that opens the work."""
    entry = row.marks.get(work.key)
    mark = escape(entry.marking.mark or "✉" * entry.marking.said) if entry else ""
    if entry and (notes := doubts(entry, row)):
        mark += f'<sup title="{escape(", ".join(notes))}">?</sup>'
    if clickable:
        label = escape(f"{_('Mark')}: {row.name}")
        action = escape(f"task {row.id} {(work.task or work.lesson.steps[0]).key}")
        mark = (
            f'<button type="button" title="{label}" data-action="{action}">{mark or "✎"}</button>'
        )
    texts = [standing(work, row)] * work.lesson.test + [mark]
    return "".join(f'<td class="overview-wide">{text}</td>' for text in texts)


def headings(work: Work) -> list[str]:
    """In the spreadsheet."""
    kinds = [_("Score")] * work.lesson.test + [_("Mark"), _("Comment")]
    return [f"{kind}: {work.title}" for kind in kinds]


def values(work: Work, row: Row) -> list[str | int]:
    """Under those `headings`."""
    points, entry = score(work, row), row.marks.get(work.key)
    scored: list[str | int] = ["" if points is None else points] * work.lesson.test
    if not entry:
        return [*scored, "", ""]
    notes = "".join(f" ({note})" for note in doubts(entry, row))
    return [*scored, entry.marking.mark, entry.marking.comment + notes]


def question(task: Task, progress: Progress) -> str:
    """What this pupil was asked in a test, and one right answer."""
    task = exam.variant_for(task, progress)
    judge, wording = task.judge, task.wording()
    picture = judge.scenes[0].picture() if judge.scenes else None
    code = getattr(judge, "code", "")
    words = "\n".join(filter(None, [wording.prompt, wording.named("variant").get(task.letter)]))
    parts = [
        f"<p>{worded(words)}</p>",
        f"<pre>{escape(code)}</pre>" * bool(code),
        f"<p><b>{escape(_('A right answer'))}</b></p>",
        f"<pre>{escape(in_words(task, task.solution, progress))}</pre>",
    ]
    drawn = to_svg(picture) if picture else ""
    return f'<div class="overview-asked"><div>{"".join(parts)}</div>{drawn}</div>'


def in_words(task: Task, answer: str, progress: Progress) -> str:
    """A choice as the pupil saw it, and any other answer as it is."""
    judge = exam.variant_for(task, progress).judge
    if not isinstance(judge, ChoiceJudge) or answer not in judge.choices:
        return answer
    words = task.wording().named("choice").get(answer, "")
    return f"{judge.letter(answer)}) {words}" + f"\n{judge.shows[answer]}".rstrip()


def project(task: Task, progress: Progress) -> str:
    """An open task's picture if its work has one, its checklist and its rubric."""
    assert task.checklist
    words, ticks = task.wording().named("check"), progress.kept(f"ticks/{task.key}").split()
    own = f" <small>{escape(_('the pupil ticks this'))}</small>"
    items = "".join(
        f"<li>{'☑' if name in ticks else '☐'} {worded(words.get(name, name))}"
        f"{own * (not item.by_kit)}</li>"
        for name, item in task.checklist.items.items()
    )
    drawn = ""
    with suppress(KitError):
        if draw := getattr(task.judge, "picture", None):
            drawn = to_svg(draw(progress.of(task.key).answer))
    asked = f'<div class="overview-asked"><ul>{items}</ul>{drawn}</div>'
    return asked + rubric_html(task.wording())
