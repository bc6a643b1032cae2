"""Makes the ordinary cells of a lesson or a page safe and kind for a child."""

import ast
import builtins
import re
import sys
import textwrap
import tokenize
import warnings
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import replace
from difflib import get_close_matches
from types import FunctionType
from typing import TYPE_CHECKING, Any

from IPython.core.formatters import PlainTextFormatter
from IPython.core.getipython import get_ipython

from torpedo_edu.course.commands import COMMANDS
from torpedo_edu.course.running import prepare, read, tree_of
from torpedo_edu.guard.budget import OPEN_BUDGET
from torpedo_edu.guard.isolation import Printout, mend_modules
from torpedo_edu.guard.rewriting import GUARD_NAMES, Guard
from torpedo_edu.guard.sources import is_students
from torpedo_edu.language import _
from torpedo_edu.mistakes import Mistake, Problem, explain
from torpedo_edu.mistakes.problem import Advice, problem_at
from torpedo_edu.mistakes.slips import bound_names, first_slip

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

MAX_CELL_OUTPUT = 20_000
MAX_CELL_LINES = 300
_MAGIC_LINE = re.compile(r"\s*(?:%\s*){1,4}(task(?!s\b)|[a-z]+)[\s:_]*(.*)", re.IGNORECASE)
_BARE_TASK_LINE = re.compile(r"\s*task\s+([\w-]+)\s*$", re.IGNORECASE)
_WATCH = "_torpedo_edu_watch"


def watch_cells(shell: "InteractiveShell", free_play: Callable[[str], object]) -> None:
    """Guard every later cell. One that flies the ship outside a task goes to `free_play`."""
    if not hasattr(shell, _WATCH):
        setattr(shell, _WATCH, _Watch(shell))
    getattr(shell, _WATCH).free_play = free_play


def watch_any_kernel(free_play: Callable[[str], object]) -> None:
    """The same for the kernel that runs this code. Outside a notebook there is nothing to do."""
    if shell := get_ipython():
        watch_cells(shell, free_play)


class _ShortText(PlainTextFormatter):
    """Cuts a cell's value short, like a print."""

    def __call__(self, value: object) -> str | None:
        printout = Printout(None, MAX_CELL_OUTPUT, MAX_CELL_LINES)
        printout.write(super().__call__(value) or "")
        return printout.text or None


class _Watch(ast.NodeTransformer):
    free_play: Callable[[str], object]

    def __init__(self, shell: "InteractiveShell") -> None:
        self.shell = shell
        self.source = ""
        self._streams = ExitStack()
        # As builtins they outlast %reset, and a variable called `cargo` is never overwritten.
        vars(builtins).update(COMMANDS | GUARD_NAMES)
        shell.input_transformers_cleanup.insert(0, mend_task_line)
        shell.input_transformers_cleanup.append(_refuse_odd_indents)
        shell.ast_transformers.append(self)
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)
        warnings.filterwarnings("ignore", "To exit: use")
        shell.set_custom_exc((BaseException,), self._show_error)
        formatters = shell.display_formatter.formatters  # type: ignore[union-attr]
        usual = formatters["text/plain"]
        formatters["text/plain"] = _ShortText(parent=usual.parent)
        formatters["text/plain"].type_printers = usual.type_printers

    def visit(self, node: ast.AST) -> ast.AST:
        """IPython passes each cell's tree through here. It must not raise, or it is dropped."""
        if not isinstance(node, ast.Module):
            return node
        names = COMMANDS | self.shell.user_ns
        try:
            # IPython would show what only the compiler finds, such as a stray return, its own way.
            with warnings.catch_warnings(action="ignore"):
                compile(node, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            if _flies(node, names):
                return _call_to("play", self.source)
            # Only commands: in a notebook, a function's bare name is a way to look at it.
            commands = {name: () for name in COMMANDS if names[name] is COMMANDS[name]}
            slip = first_slip(node, commands, self.source.lstrip("\n"))
            if slip and (slip[1].code == "blank_left" or not _is_bare_name(node)):
                return _call_to("refuse", self.source, slip[0], *slip[1])
            guarded: ast.AST = Guard().visit(node)
        except SyntaxError:
            return _call_to("reread")
        except (RecursionError, ValueError, TypeError):
            return node
        return guarded

    def play(self, source: str) -> None:
        self.free_play(source)

    def refuse(self, source: str, line: int | None, code: str, message: str) -> None:
        raise Mistake(problem_at(prepare(source.lstrip("\n"))[0], line, Advice(code, message)))

    def reread(self) -> None:
        tree_of(self.source.lstrip("\n"))

    def _before(self, info: Any) -> None:
        self.source = info.raw_cell
        self._after()
        for redirect, stream in ((redirect_stdout, sys.stdout), (redirect_stderr, sys.stderr)):
            self._streams.enter_context(redirect(Printout(stream, MAX_CELL_OUTPUT, MAX_CELL_LINES)))

    def _after(self, _result: object = None) -> None:
        self._streams.close()
        OPEN_BUDGET.renew()
        mend_modules()

    def _as_numbered_on_screen(self, problem: Problem) -> Problem:
        """IPython drops a cell's leading blank lines before it counts."""
        lines = [line.strip() for line in self.source.splitlines()]
        line = (problem.line or 0) + next((at for at, text in enumerate(lines) if text), 0)
        if problem.line and lines[line - 1 : line] == [problem.source_line.strip()]:
            return replace(problem, line=line)
        return problem

    def _show_error(
        self, _shell: object, kind: Any, error: BaseException, *_more: Any, **_options: Any
    ) -> None:
        self._after()
        if isinstance(error, KeyboardInterrupt):
            message = _("You stopped this cell. Run it again when you are ready.")
            error = Mistake(Problem("stopped", None, message))
        elif kind.__name__ != "UsageError":
            error = Mistake(self._as_numbered_on_screen(explain(error)))
        # The kernel sends this as the cell's error, so the cell still counts as failed.
        self.shell.showtraceback((Mistake if issubclass(kind, SyntaxError) else kind, error, None))


def _refuse_odd_indents(lines: list[str]) -> list[str]:
    """IPython stumbles on these before it parses the cell, where no handler is asked."""
    try:
        if lines and not lines[0].startswith("%%"):
            list(tokenize.generate_tokens(iter(lines).__next__))
    except IndentationError:
        return [ast.unparse(_call_to("reread")) + "\n"]
    except (tokenize.TokenError, SyntaxError, ValueError):
        pass
    return lines


def mend_task_line(lines: list[str]) -> list[str]:
    """Put a mistyped or displaced task line first, with all the cell's code under it.

    A displaced one leaves a blank line behind, so that the code keeps its line numbers.
    """
    found = [(at, name) for at, line in enumerate(lines) if (name := task_name(line)) is not None]
    if not found or _inside_text(lines[: found[0][0]]):
        return lines
    if len({name for _at, name in found}) > 1:
        return _refusal(_("This cell has more than one %%task line. Give each task its own cell."))
    if not found[0][1]:
        return _refusal(_("The task's name is missing after %%task."))
    places = [at for at, _name in found]
    body = ["\n" if at in places else line for at, line in enumerate(lines) if at or places[0]]
    if lines[places[0]][0] in " \t" and not _reads("".join(body)):
        dedented = textwrap.dedent("".join(body))
        body = dedented.splitlines(keepends=True) if _reads(dedented) else body
    # IPython refuses a cell magic with no body.
    return [f"%%task {found[0][1]}\n", *(body or ["\n"])]


def task_name(line: str) -> str | None:
    """The name on a line like "%task first", "%% Taks first" or "task first"; else None."""
    magic = _MAGIC_LINE.match(line)
    if magic and get_close_matches(magic[1].lower(), ["task"], cutoff=0.7):
        return magic[2].partition("#")[0].strip()
    bare = _BARE_TASK_LINE.match(line)
    return bare[1] if bare else None


def _inside_text(above: list[str]) -> bool:
    """Whether the next line is in a long string, or belongs to another cell magic."""
    text = "".join(above)
    return text.startswith("%%") or any(text.count(quotes) % 2 for quotes in ('"""', "'''"))


def _reads(source: str) -> bool:
    try:
        read(source, prepare(source)[0])
    except Mistake:
        return False
    return True


def _refusal(message: str) -> list[str]:
    return [ast.unparse(_call_to("refuse", "", None, "task_line", message)) + "\n"]


def _call_to(method: str, *values: object) -> ast.Module:
    return ast.parse(f"get_ipython().{_WATCH}.{method}(*{values!r})")


def _is_bare_name(tree: ast.Module) -> bool:
    last = tree.body[-1]
    return isinstance(last, ast.Expr) and isinstance(last.value, ast.Name)


def _flies(tree: ast.Module, names: dict[str, Any]) -> bool:
    """Whether running the cell would use the ship, directly or through the student's functions."""
    defs = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    own = bound_names(tree)
    waiting = [name for node in tree.body if node not in defs.values() for name in _calls(node)]
    waiting += [
        node.value.id
        for node in tree.body
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Name)
        if node.value.id in COMMANDS and node.value.id not in own
    ]
    seen = set()
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        value = names.get(name)
        if name in defs:
            waiting += _calls(defs[name])
        elif any(value is command for command in COMMANDS.values()):
            return True
        elif isinstance(value, FunctionType) and is_students(value.__code__.co_filename):
            waiting += value.__code__.co_names
    return False


def _calls(tree: ast.AST) -> list[str]:
    return [
        node.func.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    ]
