"""What went wrong in a student's program, as a value and as an error."""

from dataclasses import dataclass
from typing import NamedTuple

from torpedo_edu.errors import KitError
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


class NeverEnds(BaseException):
    """Stops a program whose time is up. It is no `Exception`, so few handlers catch it."""

    def __init__(self, filename: str = "", line: int | None = None) -> None:
        super().__init__(filename, line)
        self.filename = filename
        self.line = line


def problem_title(code: str) -> str:
    """A few words for a problem's code, for a teacher's table. An unknown code stays as it is."""
    return {
        "bad_arguments": _("Wrong values in a call's brackets"),
        "bad_name": _("A name that Python does not allow"),
        "bad_value": _("A value that cannot be used"),
        "blank_left": _("A blank is not filled in"),
        "crashed": _("Another error while running"),
        "curly_quotes": _("Curly quotation marks"),
        "divide_by_zero": _("Division by zero"),
        "exit": _("The program quits"),
        "indentation": _("Indentation"),
        "misplaced": _("A keyword in the wrong place"),
        "missing_brackets": _("Missing brackets"),
        "missing_colon": _("Missing colon"),
        "missing_comma": _("Missing comma"),
        "missing_quotes": _("Missing quotation marks"),
        "misspelt": _("A misspelt name"),
        "name_taken": _("A function's name used for a value"),
        "never_ends": _("The program never stops"),
        "no_input": _("Waiting for typed input"),
        "no_ship": _("A ship command with no ship"),
        "no_such_item": _("No such item"),
        "no_value": _("A missing return value"),
        "not_called": _("A command named but not called"),
        "not_set_yet": _("A name used before it is set"),
        "odd_character": _("A character that Python cannot read"),
        "syntax": _("A line that Python cannot read"),
        "test_failed": _("An assert that is not true"),
        "too_big": _("A number or list that is too big"),
        "too_slow": _("The program is too slow"),
        "unclosed_quote": _("An unclosed quotation mark"),
        "unknown_attribute": _("An unknown name after a dot"),
        "unknown_module": _("An unknown import"),
        "unknown_name": _("An unknown name"),
        "unmatched_bracket": _("A bracket with no partner"),
        "wrong_symbol": _("One symbol for another"),
        "wrong_type": _("The wrong sort of value"),
    }.get(code, code)
