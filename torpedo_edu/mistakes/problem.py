"""What went wrong in a student's program, as a value and as an error."""

from dataclasses import dataclass
from typing import NamedTuple

from torpedo_edu.errors import KitError
from torpedo_edu.guard.sources import line_of
from torpedo_edu.language import _


class Advice(NamedTuple):
    """A language-free code, and the cause and the fix in the student's language."""

    code: str
    message: str


@dataclass(frozen=True)
class Problem:
    """Advice, with the student's line that it is about. `str()` shows all of it."""

    code: str
    line: int | None
    message: str
    source_line: str = ""

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        where = _("Line {line}: {code}").format(line=self.line, code=self.source_line.strip())
        return f"{where}\n{self.message}"


class Mistake(KitError):
    """A student's program failed, for the reason in `problem`."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.code, problem.message)
        self.problem = problem

    def _render_traceback_(self) -> list[str]:
        return [str(self.problem)]


def problem_at(filename: str, line: int | None, advice: Advice) -> Problem:
    """The advice, placed on a line of a known source."""
    return Problem(advice.code, line, advice.message, line_of(filename, line))
