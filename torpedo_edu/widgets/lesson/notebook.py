"""What a lesson notebook calls: `open_lesson`, `%%task` and `finish_lesson`."""

from functools import lru_cache
from typing import Any

import torpedo_edu
from torpedo_edu.course import Lesson, Task, Verdict, find_lesson, to_dice
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.judges.namespace import starting_names
from torpedo_edu.course.progress import passed_answers
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.jupyter.kernel import Kernel, Source, this_kernel
from torpedo_edu.jupyter.lost_lines import find_lost_lines
from torpedo_edu.language import _, set_language
from torpedo_edu.mistakes import Mistake, Problem
from torpedo_edu.spaceship import Program, Ship, World, python
from torpedo_edu.widgets.lesson.journey import LessonBar, taught
from torpedo_edu.widgets.lesson.lost_lines import TaskFinder
from torpedo_edu.widgets.lesson.task_card import FlightCard, TaskCard, starter_of


def to_python(program: Program | str) -> str:
    """Dice as Python. As a cell's last value it shows line by line."""
    return Source(python.to_python(program))


def _on_call(name: str) -> Any:
    """A screen's entry point, loaded only if it is called."""

    def call(*args: Any, **options: Any) -> Any:
        return getattr(torpedo_edu, name)(*args, **options)

    call.__name__ = call.__qualname__ = name
    return call


class Notebook:
    """The kit's part in one kernel. `world` is where a cell without a task line flies."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.names = kernel, kernel.names
        self.lesson: Lesson | None = None
        self.world: World | None = None
        self.verdicts: dict[str, Verdict] = {}
        self._finder: TaskFinder | None = None
        self.cards: dict[str, TaskCard] = {}
        self.card_kind = TaskCard
        kernel.hand_over(self.task, self.fly)
        screens = ("free_play", "practice", "progress_map", "play_torpedo", "play_space")
        self._kit = {name: _on_call(name) for name in screens} | {
            each.__name__: each
            for each in (finish_lesson, to_dice, to_python, World, Ship, Program)
        }
        self.names.give(self._kit)

    def open(self, lesson: Lesson, solved: bool) -> None:
        """Make this the lesson that `%%task` looks in."""
        the_desk().keep(not solved)
        lesson = lesson if solved else taught(lesson, the_desk().progress)
        self.lesson, self._finder = lesson, TaskFinder(lesson, self.check)
        find_lost_lines(self._finder)
        self.names.give(self._kit | starting_names(lesson.setup))

    def task(self, line: str, cell: str) -> None:
        """%%task NAME: check the answer in this cell, or take it by clicking."""
        try:
            task, typed = self.opened().task(line.strip()), cell.rstrip()
        except KitError as error:
            # With a line number, the student would be shown the call that IPython made of it.
            raise Mistake(Problem(error.code, None, error.message)) from None
        desk = the_desk()
        desk.follow()
        if desk.saving and desk.follows:
            from torpedo_edu.course.shared_cells import take_turn

            own, objection = take_turn(desk, task, typed)
            if objection:
                if own != typed:
                    self.kernel.replace_cell(f"%%task {task.id}\n{own}")
                return self.show(task, "").say(objection)
        before = self.cards.get(task.key)
        if before and before.wants_starter and before.pad.answer == typed:
            typed = before.starter
            self.kernel.replace_cell(f"%%task {task.id}\n{typed}")
        self.show(task, typed)

    def show(self, task: Task, typed: str) -> TaskCard:
        """Present a card, which judges `typed` if that is an answer."""
        kind = self.card_kind
        if self.opened().test and the_desk().saving:
            from torpedo_edu.widgets.lesson.exam_cards import exam_card

            kind = exam_card(kind)
        card = kind(self.opened(), task, typed, lambda answer: self.check(task, answer))
        self.cards[task.key] = card.present()
        return card

    def finish(self, kind: Any) -> None:
        """Present the lesson's last card."""
        if self.opened().test:
            from torpedo_edu.widgets.lesson.exam_end import exam_end

            kind = exam_end(kind)
        kind(self.opened()).present()

    def fly(self, source: str) -> None:
        """Run a cell that uses the ship and has no task line."""
        if self._finder:
            self._finder.ask(flies=True)
        world = self.world or saved_world()
        FlightCard(source, world, self.names, in_lesson=self.lesson is not None).present()

    def opened(self) -> Lesson:
        """The lesson, or an error that says how to open it."""
        if self.lesson is None:
            message = _(
                "Run the lesson's first cell first: go to the top, click the cell with open_lesson "
                "and press Shift+Enter. Your saved work is safe."
            )
            raise RuleError("no_lesson", message)
        return self.lesson

    def check(self, task: Task, answer: str) -> Verdict:
        """Judge an answer, and keep what it defines. Nothing is saved."""
        passed = passed_answers(the_desk().progress)
        start = starter_of(self.opened(), task) * bool(task.checklist)
        verdict = task.check(answer, None, self.names.own(task.key), passed, start)
        self.verdicts[task.key] = verdict
        self.names.join(verdict.names, task.key)
        return verdict


def saved_world() -> World:
    """The world that was last built in free play, or one to begin with."""
    try:
        return World.parse(the_desk().logbook.kept("world"))
    except KitError:
        return World(["A1 east"], "C1 C3 E4 B5")


_notebook_of = lru_cache(maxsize=1)(Notebook)


def this_notebook() -> Notebook:
    """From the first call on, the kernel's cells are guarded and know the ship's commands."""
    return _notebook_of(this_kernel())


def load_ipython_extension(_shell: object) -> None:
    """IPython calls this when `%%task` is used before any lesson is open."""
    this_notebook()


def open_lesson(id: str, lang: str | None = None, solved: bool = False) -> None:
    """Begin a lesson. The `solved` edition saves nothing and asks for no name."""
    if lang is not None:
        set_language(lang)
    notebook = this_notebook()
    notebook.open(find_lesson(id), solved)
    the_desk().follow()
    LessonBar(notebook.opened()).present()


def finish_lesson() -> None:
    """Show how the lesson went, and offer to hand it in."""
    notebook = this_notebook()
    lesson = notebook.opened()
    if the_desk().saving:
        the_desk().follow()
        from torpedo_edu.widgets.lesson.finish import FinishCard

        notebook.finish(FinishCard)
        return
    lines = []
    for task in lesson.steps:
        verdict, title = notebook.verdicts.get(task.key), f"{task.number} {task.title()}"
        if verdict is None:
            # No failure: a notebook made before the lesson grew has no cell for its new tasks.
            lines.append(f"○ {title}: {_('not run')}")
        else:
            message = " ".join(verdict.message.split())
            lines.append(f"✔ {title}" if verdict.passed else f"✖ {title}: {message}")
    print("\n".join(lines))
