"""Short Python written as dice. The other way is `spaceship.python`."""

import ast
from typing import NoReturn

from torpedo_edu.course.commands import COMMANDS
from torpedo_edu.course.running import prepare, read, run_code
from torpedo_edu.errors import NotationError
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake, Problem
from torpedo_edu.mistakes.problem import Advice, problem_at
from torpedo_edu.mistakes.slips import command_names, first_slip
from torpedo_edu.spaceship import Die, Program, World
from torpedo_edu.spaceship.python import CALLS

MAX_DICE = 100
_MOVES = {name: die for die, name in CALLS.items() if die is not Die.PROCEDURE}


def to_dice(source: str) -> Program:
    """One die for each command. Loops are written out, and the first `def` is the tray.

    The tray cannot hold a P, so any later `def` is written out where it is called.
    """
    filename, source = prepare(source)
    try:
        tree = read(source, filename)
        if slip := first_slip(tree, dict.fromkeys(COMMANDS, ()), source):
            raise Mistake(problem_at(filename, *slip))
        table = _Table(filename)
        slots = table.dice(tree.body, top=True)
    except Mistake as mistake:
        raise NotationError(mistake.code, str(mistake.problem)) from None
    return Program(slots, table.tray)


class _Table:
    def __init__(self, filename: str) -> None:
        self.filename = filename
        self.tray: list[Die] = []
        self.procedures: dict[str, list[Die]] = {}

    def dice(self, body: list[ast.stmt], top: bool = False) -> list[Die]:
        found: list[Die] = []
        for statement in body:
            found += self._dice_of(statement, top)
            self._check_count(statement, len(found))
        return found

    def _dice_of(self, statement: ast.stmt, top: bool) -> list[Die]:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return []
            case ast.Expr(ast.Call(ast.Name(name), [], [])) if name in self.procedures:
                return self.procedures[name]
            case ast.Expr(ast.Call(ast.Name(name), [], [])) if (
                command_names().get(name, "") in _MOVES
            ):
                return [_MOVES[command_names()[name]]]
            case ast.Expr(ast.Call(ast.Name())) if problem := self._problem_of(statement):
                self._refuse(statement, problem.message, problem.code)
            case ast.For(ast.Name(), ast.Call(ast.Name("range"), limits, []), body, []):
                once, rounds = self.dice(body), self._rounds(statement, limits)
                self._check_count(statement, len(once) * rounds)
                return once * rounds
            case ast.FunctionDef(name, args, body, []) if top and not ast.unparse(args):
                dice = self.dice(body)
                if not self.procedures:
                    self.tray, dice = dice, [Die.PROCEDURE]
                self.procedures[name] = dice
                return []
            case ast.FunctionDef():
                message = _("The tray can only stand for a plain def with empty brackets.")
            case ast.If() | ast.While():
                message = _("Dice cannot look around or decide, so if and while have no dice.")
            case _:
                message = _(
                    "There is no die for this line. Dice can show forward(), turn_left(), "
                    "turn_right(), a for loop with range, and a def."
                )
        self._refuse(statement, message)

    def _problem_of(self, call: ast.stmt) -> Problem | None:
        """Why a plain call fails, such as a misspelling. Only harmless calls are tried."""
        match call:
            case ast.Expr(ast.Call(ast.Name(name), args, [])) if (
                name in COMMANDS or name not in run_code("").names["__builtins__"]
            ) and all(isinstance(arg, ast.Constant) for arg in args):
                own = dict.fromkeys(self.procedures, lambda: None)
                return run_code(ast.unparse(call), World(), names=own).problem
        return None

    def _rounds(self, loop: ast.stmt, limits: list[ast.expr]) -> int:
        try:
            return len(range(*map(ast.literal_eval, limits))[: MAX_DICE + 1])
        except (ValueError, TypeError):
            self._refuse(loop, _("For dice, a loop needs a plain whole number, like range(3)."))

    def _check_count(self, statement: ast.stmt, count: int) -> None:
        if count > MAX_DICE:
            message = _("This would take more than {limit} dice. Try a shorter program.")
            self._refuse(statement, message.format(limit=MAX_DICE))

    def _refuse(self, statement: ast.stmt, message: str, code: str = "not_dice") -> NoReturn:
        raise Mistake(problem_at(self.filename, statement.lineno, Advice(code, message)))
