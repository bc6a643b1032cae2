"""Asks a bot for its shots, and turns whatever goes wrong into a message for its author."""

from contextlib import nullcontext
from dataclasses import dataclass
from difflib import get_close_matches
from inspect import signature
from traceback import walk_tb

from torpedo_edu.chance import child_seed
from torpedo_edu.errors import KitError, NotationError, RuleError, excerpt
from torpedo_edu.grid import Cell, cell_on_board
from torpedo_edu.guard.adopting import SECONDS_PER_TURN, guarded
from torpedo_edu.guard.budget import Budget, NeverEnds, outcome_of
from torpedo_edu.guard.isolation import seed_global_chance
from torpedo_edu.guard.sources import is_students
from torpedo_edu.language import _
from torpedo_edu.mistakes import explain
from torpedo_edu.submarines.bots import LADDER, Bot
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.ocean import Ocean
from torpedo_edu.submarines.view import View

NEVER_ENDS = "never_ends"


class BotError(KitError):
    """A bot gave no legal shot. `line` is the line of its code, where one is to blame."""

    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        super().__init__(code, message)
        self.line = line


@dataclass(frozen=True)
class Attempt:
    """A bot's game against one fleet: its legal shots, and any error that ended it early."""

    shots: tuple[Cell, ...]
    error: BotError | None
    steps: int


def as_bot(given: Bot | str) -> Bot:
    """The function itself, or the built-in bot of that name."""
    if callable(given):
        return given
    if isinstance(given, str) and (near := get_close_matches(given.lower()[:40], LADDER, 1, 0.9)):
        return LADDER[near[0]]
    message = _(
        "“{value}” is not a bot. Give your function's name, with no quotation marks and no "
        "brackets after it, or one of these: {names}."
    )
    raise RuleError("not_a_bot", message.format(value=excerpt(given), names=", ".join(LADDER)))


def take_shot(bot: Bot | str, view: View) -> Cell:
    """The bot's shot, which is sure to be legal. Otherwise a BotError."""
    bot = as_bot(bot)
    with nullcontext() if bot in LADDER.values() else guarded(bot, view.seed, len(view.marks)):
        shot = outcome_of(lambda: _legal(bot(view), view), Budget(SECONDS_PER_TURN))
    if isinstance(shot, BaseException):
        raise _explained(bot, shot)
    return shot


def attempt(bot: Bot, fleet: Fleet, seed: int, was_stuck: bool = False) -> Attempt:
    """Let the bot shoot until the fleet is sunk. Call it inside `isolated` and `adopted`."""
    ocean, budget = Ocean(fleet, seed), Budget(SECONDS_PER_TURN / (10 if was_stuck else 1))

    def play() -> int:
        steps = 0
        while not ocean.cleared:
            view = ocean.view
            cell = _legal(bot(view), view)
            if budget.halted:
                break
            ocean.fire(cell)
            steps += budget.renew()
        return steps

    seed_global_chance(child_seed(seed, "global"))
    if isinstance(steps := outcome_of(play, budget), BaseException):
        return Attempt(ocean.shots, _explained(bot, steps), 0)
    return Attempt(ocean.shots, None, steps)


def _legal(answer: object, view: View) -> Cell:
    cell = answer if type(answer) is Cell else _read(answer)
    if cell in view.marks:
        message = _("The bot shot at {cell} again. Choose from view.untried: those cells are new.")
        raise BotError("already_shot", message.format(cell=cell))
    if not cell.on_board(view.rules.size):
        try:
            cell_on_board(cell, view.size)
        except RuleError as error:
            raise BotError(error.code, error.message) from None
    return cell


def _read(answer: object) -> Cell:
    if answer is None:
        message = _(
            "The bot returned nothing. Every way through the function must end with "
            "return and a cell, such as: return view.untried[0]"
        )
        raise BotError("no_cell", message)
    try:
        if isinstance(answer, str):
            return Cell.parse(answer)
    except NotationError:
        pass
    message = _('The bot returned {value}, which is not a cell. Return one cell, such as "B7".')
    raise BotError("not_a_cell", message.format(value=excerpt(repr(answer))))


def _explained(bot: Bot, error: BaseException) -> BotError:
    if isinstance(error, BotError):
        return BotError(error.code, error.message, error.line)
    if isinstance(error, NeverEnds):
        message = _(
            "The bot thought for too long and chose no cell. "
            "Look for a loop that never ends: can its condition ever become false?"
        )
        return BotError(NEVER_ENDS, message, error.line or _own_line(error))
    if isinstance(error, TypeError) and not _takes_a_view(bot):
        message = _(
            "A bot takes exactly one thing, the view. Begin it like this: def my_bot(view):"
        )
        return BotError("bot_arguments", message)
    problem = explain(error)
    line = problem.line or _own_line(error)
    return BotError(problem.code, problem.message, line)


def _takes_a_view(bot: Bot) -> bool:
    try:
        signature(bot).bind(None)
    except TypeError:
        return False
    except ValueError:  # some built-in functions keep their signature to themselves
        pass
    return True


def _own_line(error: BaseException) -> int | None:
    """The student's innermost line, even in code made by `exec`."""
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if is_students(frame.f_code.co_filename) or frame.f_code.co_filename == "<string>":
            return line
    return None
