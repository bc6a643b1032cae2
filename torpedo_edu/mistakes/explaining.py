"""From any exception to the student's line and a message for a child."""

from dataclasses import replace

from torpedo_edu.errors import KitError
from torpedo_edu.guard.budget import NeverEnds
from torpedo_edu.guard.sources import line_of, source_of
from torpedo_edu.language import _
from torpedo_edu.mistakes.commas import stray_commas
from torpedo_edu.mistakes.crashes import crash_advice
from torpedo_edu.mistakes.problem import Advice, Mistake, Problem, problem_at
from torpedo_edu.mistakes.spot import Spot, spots
from torpedo_edu.mistakes.syntax import syntax_advice


def problem_of(error: BaseException, within: str | None) -> Problem:
    """The problem, at the student's innermost line, or at the line in `within` that led there."""
    if isinstance(error, Mistake):
        return error.problem
    if isinstance(error, SyntaxError) and (source := source_of(error.filename or "")):
        return problem_at(error.filename or "", *syntax_advice(error, source))
    trail = spots(error)
    spot = trail[-1] if trail else Spot()
    filename, line = spot.filename, spot.line
    if isinstance(error, KitError):
        advice = Advice(error.code, error.message)
    elif isinstance(error, NeverEnds):
        if error.line:
            filename, line = error.filename, error.line
        advice = _never_ends(line_of(filename, line))
    elif isinstance(error, RecursionError) and (repeated := _repeated(trail)):
        filename, line = repeated.filename, repeated.line
        message = _(
            "{name} keeps calling itself, so the program never stops. Move this call out of "
            "the def by removing the spaces before it, or add an if that ends the calls."
        )
        advice = Advice("never_ends", message.format(name=repeated.function))
    elif isinstance(error, TypeError) and "tuple" in str(error) and (comma := _comma(trail)):
        filename, line, advice = comma
    else:
        advice = crash_advice(error, spot)
    problem = problem_at(filename, line, advice)
    if within is None or filename == within or line is None:
        return problem
    note = _("The problem is in code from earlier, on this line: {code}")
    message = f"{note.format(code=problem.source_line.strip())}\n{problem.message}"
    line = next((each.line for each in reversed(trail) if each.filename == within), None)
    return replace(problem, line=line, source_line=line_of(within, line), message=message)


def _comma(trail: list[Spot]) -> tuple[str, int, Advice] | None:
    for spot in reversed(trail):
        for line, advice in stray_commas(spot.tree, spot.source, crashed=True):
            return spot.filename, line, advice
    return None


def _never_ends(source_line: str) -> Advice:
    if source_line.lstrip().startswith("while"):
        message = _(
            "The program never stops by itself: this loop's condition stays true. "
            "Something inside the loop must make it false, or leave the loop with break."
        )
    else:
        message = _(
            "The program never stops, or takes far too long: this part repeats too many times. "
            "Use a smaller number, and do not add to a list while you loop over it."
        )
    return Advice("never_ends", message)


def _repeated(trail: list[Spot]) -> Spot | None:
    """The call that closes the circle: the last new place before one comes round again."""
    seen = set()
    for at, spot in enumerate(trail):
        if (spot.filename, spot.function) in seen:
            return trail[at - 1]
        seen.add((spot.filename, spot.function))
    return None
