"""Run a student's Python, and see what came of it."""

import ast
import builtins
import sys
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from torpedo_edu.course.commands import COMMANDS, ShipStopped, Voyage, voyage_under_way
from torpedo_edu.guard.budget import SECONDS, Budget, NeverEnds, outcome_of
from torpedo_edu.guard.isolation import Printout, mend_modules
from torpedo_edu.guard.rewriting import GUARD_NAMES, Guard
from torpedo_edu.guard.sources import remember
from torpedo_edu.language import _, get_language, using_language
from torpedo_edu.mistakes import Mistake, Problem, explain
from torpedo_edu.mistakes.problem import problem_at
from torpedo_edu.mistakes.slips import first_slip, parameters_of
from torpedo_edu.notation import as_text
from torpedo_edu.spaceship import Flight, World

MAX_SOURCE = 20_000
ENDLESS_STEPS_KEPT = 100


@dataclass
class Outcome:
    """What a program did. Calls to its functions add to the flight and the output."""

    names: dict[str, Any] = field(repr=False)
    _start: World | None = field(repr=False)
    _voyage: Voyage = field(repr=False)
    _lang: str = field(repr=False)
    console: Printout = field(default_factory=Printout, repr=False)
    problem: Problem | None = None
    error: BaseException | None = field(default=None, repr=False)

    @property
    def flight(self) -> Flight | None:
        """The ship's steps; None if there was no world."""
        return Flight(self._start, 0, tuple(self._voyage.steps)) if self._start else None

    @property
    def world(self) -> World | None:
        """The world after the flight."""
        return self._voyage.steps[-1].world if self._voyage.steps else self._start

    @property
    def lines(self) -> tuple[int, ...]:
        """The student's line for each step of the flight."""
        return tuple(self._voyage.lines)

    @property
    def output(self) -> str:
        """What was printed, cut short."""
        return self.console.text

    def call(self, function: Callable[..., Any] | str, *args: Any) -> Any:
        """Run a function, or the one of that name, in the steps that are left; or raise `Mistake`.

        If the ship is stopped on the way, the value is None.
        """
        with using_language(self._lang):
            budget = self._voyage.budget
            if budget.steps > budget.limit and not budget.halted:
                raise too_slow()
            found = self.function(function) if isinstance(function, str) else function
            return self._guarded(found, args, may_exit=False)

    def carry_on(self) -> None:
        """Let its functions be called, although the program was stopped at a question."""
        if self._voyage.budget.halted:
            self._voyage.budget = Budget(self._voyage.budget.seconds)

    def function(self, name: str) -> Callable[..., Any]:
        """The program's function of that name; or raise `Mistake`."""
        if callable(found := self.names.get(name)):
            return found  # type: ignore[no-any-return]
        message = _("The task needs a function called {name}. Start it with: def {name}(…):")
        raise Mistake(Problem("unknown_name", None, message.format(name=name)))

    def _guarded(self, function: Callable[..., Any], args: tuple[Any, ...], may_exit: bool) -> Any:
        voyage, budget = self._voyage, self._voyage.budget
        aboard, screen = voyage_under_way.set(voyage), (sys.stdout, sys.stderr)
        sys.stdout, sys.stderr = self.console, Printout(sys.stderr)
        try:
            # In a list, so that a function may return an exception as its value.
            failure = outcome_of(lambda: [function(*args)], budget)
        finally:
            sys.stdout, sys.stderr = screen
            voyage_under_way.reset(aboard)
            mend_modules()
        if isinstance(failure, list):
            return failure[0]
        if isinstance(failure, ShipStopped) or (may_exit and isinstance(failure, SystemExit)):
            return None
        if isinstance(failure, NeverEnds | RecursionError):
            del voyage.steps[ENDLESS_STEPS_KEPT:], voyage.lines[ENDLESS_STEPS_KEPT:]
        self.error = failure
        raise Mistake(explain(failure, within=voyage.filename)) from None


def run_code(
    source: str,
    world: World | None = None,
    lang: str | None = None,
    *,
    names: Mapping[str, Any] | None = None,
    seconds: float = SECONDS,
    console: Printout | None = None,
) -> Outcome:
    """Run `source` with the first ship of `world`. `names` gives extra globals to start with.

    `seconds` sets the limit: as many steps as an ordinary computer takes in that time.
    Only with a `Console` can it use `input()`.
    """
    with using_language(lang):
        filename, source = prepare(source)
        own = dict(names or {})
        # IPython takes exit and quit out of the builtins.
        known = vars(builtins) | COMMANDS | GUARD_NAMES | {"exit": sys.exit, "quit": sys.exit}
        namespace = own | {"__name__": "__main__", "__builtins__": known}
        voyage = Voyage(world, filename, Budget(seconds))
        outcome = Outcome(namespace, world, voyage, get_language(), console or Printout())
        functions = frozenset(
            (name, parameters_of(value))
            for name, value in (COMMANDS | own).items()
            if isinstance(value, FunctionType)
        )
        try:
            code = _compiled(source, filename, functions)
            outcome._guarded(exec, (code, namespace), may_exit=True)
        except Mistake as mistake:
            outcome.problem = mistake.problem
        return outcome


def too_slow() -> Mistake:
    """For code that does end, but has used up the steps for its check."""
    message = _(
        "Your code works too slowly to be checked. Look for a loop inside a loop, "
        "or for work that is done again and again."
    )
    return Mistake(Problem("too_slow", None, message))


def prepare(source: str) -> tuple[str, str]:
    """A file name for the source, and the source with plain line ends."""
    source = as_text(source).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return remember(source[:MAX_SOURCE]), source


def read(source: str, filename: str) -> ast.Module:
    """The syntax tree of a program that Python can compile; or raise `Mistake`."""
    too_long = _("This program is too long or too tangled to run. Make it shorter.")
    if len(source) > MAX_SOURCE:
        raise Mistake(Problem("too_big", None, too_long))
    try:
        with warnings.catch_warnings(action="ignore"):
            # Python 3.11 gives no line for a null character, but does for other invisible ones.
            readable = source.encode(errors="replace").decode().replace("\0", "\x01")
            compile(readable, filename, "exec", dont_inherit=True)
            return ast.parse(readable, filename)
    except SyntaxError as error:
        raise Mistake(explain(error)) from None
    except (RecursionError, MemoryError):
        raise Mistake(Problem("too_big", None, too_long)) from None


def tree_of(typed: str) -> ast.Module:
    """The same, for a program as it was typed."""
    filename, source = prepare(typed)
    return read(source, filename)


@lru_cache(maxsize=64)
def _compiled(
    source: str, filename: str, functions: frozenset[tuple[str, tuple[str, ...]]]
) -> CodeType:
    tree = read(source, filename)
    try:
        if slip := first_slip(tree, dict(functions), source):
            raise Mistake(problem_at(filename, *slip))
        with warnings.catch_warnings(action="ignore"):
            return compile(Guard().visit(tree), filename, "exec", dont_inherit=True)
    except (RecursionError, SyntaxError) as error:
        raise Mistake(explain(error, within=filename)) from None
