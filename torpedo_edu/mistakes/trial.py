"""A mended line is tried in the student's own program before it is offered."""

import ast
import re
import warnings

from torpedo_edu.language import _
from torpedo_edu.mistakes.problem import Advice

LONGEST_LINE = 200
_SETTINGS = ["{}", "{}\n pass", "if 1: pass\n{}\n pass", "try: pass\n{}\n pass"]


def fault_in(source: str) -> SyntaxError | None:
    """What stops Python from compiling the program."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<trial>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError()
    return None


def tree_of(line: str) -> ast.Module | None:
    """The line as Python reads it, given fitting lines around it; None if it cannot."""
    for setting in [*_SETTINGS, "{}\n pass\nfinally: pass"]:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(setting.format(line.strip()))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def margin(line: str) -> str:
    """The gap at its start."""
    return line[: len(line) - len(line.lstrip())]


def with_line(source: str, at: int, fixed: str) -> str:
    """The program with other text on line `at`, indented as before."""
    lines = source.split("\n")
    lines[at - 1] = margin(lines[at - 1]) + fixed
    return "\n".join(lines)


def writing(advice: Advice, fixed: str) -> Advice:
    """The advice, ending with the whole line to write. Only for a line that has been tried."""
    order = _("Write: {fixed}").format(fixed=fixed)
    return Advice(advice.code, f"{advice.message}\n{order}")


def offer(advice: Advice, source: str, at: int | None, fixed: str) -> Advice:
    """The advice, with `fixed` for line `at` if the program compiles with it."""
    fits = at is not None and at <= source.count("\n") + 1 and 0 < len(fixed) <= LONGEST_LINE
    if at and fits and (tried := with_line(source, at, fixed.strip())) != source:
        return advice if fault_in(tried) else writing(advice, fixed.strip())
    return advice


def offer_for(advice: Advice, source: str, node: ast.expr | ast.stmt, text: str) -> Advice:
    """The same, for other text in the place of one piece of a line."""
    line = "".join(source.split("\n")[node.lineno - 1 : node.lineno]).encode()
    if node.lineno != node.end_lineno or "\n" in text:
        return advice
    fixed = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
    return offer(advice, source, node.lineno, fixed.decode(errors="replace"))


def text_of(source: str, node: ast.AST) -> str:
    """A piece of the program, as the student typed it."""
    return re.sub(r"\s*\n\s*", " ", ast.get_source_segment(source, node) or ast.unparse(node))
