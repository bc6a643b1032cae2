"""Finds the definitions that a program borrows from others, so that it can stand by itself."""

import ast
import warnings
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple


class _Definition(NamedTuple):
    """A function `waits`: it looks its names up when it is called, and not where it stands."""

    text: str
    names: set[str]
    reads: set[str]
    waits: bool


def borrowed(code: str, sources: Iterable[str], given: Collection[str] = ()) -> str:
    """What `code` uses of the sources, which ran in this order. The `given` names need nothing."""
    known = [each for source in sources for each in _definitions(source)]
    tree = _tree(code)
    own = {*given, *(name for statement in tree.body for name in _defined(statement))}
    kept: set[int] = set()

    def bring(names: set[str], before: int) -> None:
        for name in names - own:
            places = [at for at, each in enumerate(known) if name in each.names]
            for at in ([at for at in places if at < before] or places)[-1:]:
                if at not in kept:
                    kept.add(at)
                    bring(known[at].reads, len(known) if known[at].waits else at)

    bring(_read(tree), len(known))
    return "\n\n".join(dict.fromkeys(known[at].text for at in sorted(kept)))


@lru_cache(maxsize=256)
def _definitions(source: str) -> list[_Definition]:
    """Each with the comments right above it. A pupil's own tries are left out."""
    lines, found = source.split("\n"), []
    for statement in _tree(source).body:
        if names := _defined(statement):
            first = statement.lineno - 1
            while first and lines[first - 1].startswith(("#", "@")):
                first -= 1
            text = "\n".join(lines[first : statement.end_lineno])
            waits = isinstance(statement, ast.FunctionDef | ast.ClassDef)
            found.append(_Definition(text, names, _read(statement), waits))
    return found


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(names) | ast.ImportFrom(names=names):
            return {(each.asname or each.name).partition(".")[0] for each in names}
        case ast.Assign(targets):
            return {name for target in targets for name in _stored(target)}
        case ast.AnnAssign(target):
            return _stored(target)
    return set()


def _read(tree: ast.AST) -> set[str]:
    """The names that it takes from outside. A function's parameters and variables are its own."""
    if isinstance(tree, ast.Name):
        return {tree.id} if isinstance(tree.ctx, ast.Load) else set()
    if isinstance(tree, ast.Global):
        return set(tree.names)
    names = {name for child in ast.iter_child_nodes(tree) for name in _read(child)}
    if isinstance(tree, ast.FunctionDef):
        nodes = list(ast.walk(tree))
        local = _stored(tree) | {n.arg for n in nodes if isinstance(n, ast.arg)}
        names -= local - {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
    return names


def _stored(tree: ast.AST) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}


def _tree(source: str) -> ast.Module:
    """A program that Python cannot read defines nothing, and borrows nothing."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.parse("")
