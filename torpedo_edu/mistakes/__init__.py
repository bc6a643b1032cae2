"""A student's errors, explained in their language. The explanations load at the first error."""

from torpedo_edu.mistakes.problem import Mistake, Problem

__all__ = ["Mistake", "Problem", "explain", "problem_title"]


def explain(error: BaseException, within: str | None = None) -> Problem:
    """The problem, at the student's innermost line.

    With the file name `within`, a problem in another cell is put at the line that led there.
    """
    from torpedo_edu.mistakes.explaining import problem_of

    return problem_of(error, within)


def problem_title(code: str) -> str:
    """A few words for a verdict's code, for a teacher's table. An unknown code stays as it is."""
    from torpedo_edu.mistakes.titles import titles

    return titles().get(code, code)
