"""Guards a bot or pilot that was defined elsewhere: in a script, a plain notebook, or by exec."""

import ast
import dis
import gc
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from types import CodeType, FrameType, FunctionType, GeneratorType, ModuleType
from typing import Any, cast

from torpedo_edu.chance import child_seed
from torpedo_edu.guard import limits
from torpedo_edu.guard.budget import running_budget
from torpedo_edu.guard.isolation import isolated, seed_global_chance
from torpedo_edu.guard.rewriting import GUARD_NAMES, Guard
from torpedo_edu.guard.sources import is_students, source_of

SECONDS_PER_TURN = 1.0
MAX_REACHED = 20_000
_LIBRARIES = sys.stdlib_module_names | {"numpy", "torpedo_edu"}
_HEAP_TYPE = 1 << 9


@contextmanager
def guarded(player: object, seed: int, turn: int) -> Iterator[None]:
    """All that a bot or pilot needs around it for a single turn."""
    with isolated():
        seed_global_chance(child_seed(seed, "global", turn))
        with adopted(player):
            yield


@contextmanager
def adopted(player: object) -> Iterator[None]:
    """Inside, the functions that `player` can reach are rewritten, or failing that traced."""
    functions, complete = _reached(player)
    originals = {function: function.__code__ for function in functions}
    for function, code in originals.items():
        cast(Any, function).__builtins__.update(GUARD_NAMES)
        function.__code__ = _rewritten(code) or code
    debugger = sys.gettrace()
    if traced := not complete or any(_is_bare(each.__code__) for each in functions):
        sys.settrace(_trace)
    try:
        yield
    finally:
        if traced:
            sys.settrace(debugger)
        for function, code in originals.items():
            function.__code__ = code


def _reached(player: object) -> tuple[list[FunctionType], bool]:
    """The pupil's functions that it refers to, and whether they are all that it can run."""
    functions, complete, waiting = [], True, [player]
    seen: dict[int, object] = {}
    while waiting and len(seen) < MAX_REACHED:
        if isinstance(value := waiting.pop(), str | int | float) or id(value) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, FunctionType):
            waiting += [value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)]
            if _is_own(value.__code__):
                functions.append(value)
                names, loads_code = _names(value.__code__)
                waiting += map(value.__globals__.get, names)
                complete = complete and not loads_code
        elif isinstance(value, ModuleType | type):
            if _is_pupils(value):
                waiting += [each for name, each in vars(value).items() if name != "__builtins__"]
                waiting += getattr(value, "__bases__", ())
        else:
            complete = complete and not isinstance(value, GeneratorType)
            waiting += gc.get_referents(value)
    return functions, complete and not waiting


def _is_pupils(value: ModuleType | type) -> bool:
    home = value.__module__ if isinstance(value, type) else value.__name__
    if home == "builtins":  # also the home of a class that exec has made
        return isinstance(value, type) and bool(value.__flags__ & _HEAP_TYPE)
    file = getattr(sys.modules.get(home), "__file__", None)
    return is_students(file) if file else home not in _LIBRARIES


def _is_own(code: CodeType) -> bool:
    name = code.co_filename
    return is_students(name) or (name.startswith("<") and not name.startswith("<frozen"))


def _is_bare(code: CodeType) -> bool:
    return "__step__" not in code.co_names and _is_own(code)


def _within(code: CodeType) -> list[CodeType]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [code, *(deeper for each in inner for deeper in _within(each))]


@lru_cache(maxsize=256)
def _names(code: CodeType) -> tuple[set[str], bool]:
    """The names that it uses, and whether it may load more of the pupil's code."""
    orders = [order for each in _within(code) for order in dis.get_instructions(each)]
    imports = {order.argval.split(".")[0] for order in orders if order.opname == "IMPORT_NAME"}
    names = {name for each in _within(code) for name in each.co_names}
    return names, bool(imports - _LIBRARIES or names & {"exec", "eval", "globals"})


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python 3.11 reports no line for `while True: pass`."""
    jumps = [order for order in dis.get_instructions(code) if order.opname == "JUMP_BACKWARD"]
    return sys.version_info < (3, 12) and any(jump.argval == jump.offset for jump in jumps)


def _rewritten(code: CodeType) -> CodeType | None:
    return _from_source(code, code.co_filename) if _is_bare(code) else None


@lru_cache(maxsize=256)
def _from_source(code: CodeType, filename: str) -> CodeType | None:
    """Its guarded twin, if its source is at hand and still compiles to the very same code."""
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        whole = ast.parse(source_of(filename))
        # A notebook compiles each statement alone, which gives other code than a script does.
        above = [each for each in whole.body if (each.end_lineno or 0) >= code.co_firstlineno]
        for tree in (whole, ast.Module(above[:1], [])):
            plain = _within(compile(tree, filename, "exec", dont_inherit=True))
            if code in plain:
                guarded = compile(Guard().visit(tree), filename, "exec", dont_inherit=True)
                return dict(zip(plain, _within(guarded), strict=True))[code]
    return None


def _trace(frame: FrameType, _event: str, _value: object) -> Callable[..., Any] | None:
    """Count the same steps as rewriting does: this call, and each jump back."""
    if not _is_bare(frame.f_code):
        return None
    budget, last = running_budget.get(), sys.maxsize
    for name in frame.f_code.co_names:
        if frame.f_globals.get(name) is limits.REAL_SLEEP:
            frame.f_globals[name] = time.sleep
    budget.loops.pop(frame.f_code, None)
    frame.f_trace_opcodes = closely = _jumps_to_itself(frame.f_code)

    def on_line(frame: FrameType, event: str, _value: object) -> None:
        nonlocal last
        if event != ("opcode" if closely else "line"):
            return
        before, last = last, frame.f_lasti
        if last <= before or budget.halted:
            budget.steps += 1
            try:
                if budget.steps > budget.check_at or time.perf_counter() > budget.look_at:
                    budget.check(frame, frame.f_lineno, before != sys.maxsize)
                    budget.time_loop(frame.f_code, frame, frame.f_lineno, 2 * budget.seconds)
            except BaseException:
                frame.f_trace = _Tripwire(on_line)
                raise

    return on_line


class _Tripwire(partial[None]):
    """Python drops a trace function that raises, and all tracing. Being dropped sets both again."""

    def __del__(self) -> None:
        sys._getframe(1).f_trace = self.func
        sys.settrace(_trace)
