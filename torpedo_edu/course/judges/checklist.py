"""Open tasks. The kit ticks what it can see for itself, and the pupil ticks the rest."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from torpedo_edu.course.judges import JUDGES, Judge
from torpedo_edu.course.judges.constructs import CONSTRUCTS, comments_in, length, mentions
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.prose import Wording
from torpedo_edu.course.running import tree_of
from torpedo_edu.course.scene import Scene, read_scene
from torpedo_edu.course.source import Settings, did_you_mean, unknown
from torpedo_edu.course.verdict import Verdict
from torpedo_edu.errors import KitError
from torpedo_edu.language import _

MAX_ITEMS = 10


class TextJudge:
    """A few sentences, which only the teacher can judge. `solution` is an example."""

    starter, shown = "", 1

    def __init__(self, table: Settings, setup: str) -> None:
        self.scenes: tuple[Scene, ...] = (read_scene(table),)
        self.code = table.get("code", str, "").strip("\n")
        self.solution = table.get("solution", str).strip()

    def measure(self, answer: str) -> dict[str, int]:
        return {"words": len(re.findall(r"\w+", answer))}

    def judge(self, answer: str, names: Mapping[str, Any]) -> Verdict:
        if not answer.strip():
            return Verdict("no_answer", _("There is no answer yet."))
        return Verdict(None, "")


@dataclass(frozen=True)
class Item:
    """All that it asks for must hold. `judge` is a small task of its own, on the same answer."""

    works: bool
    needs: tuple[str, ...]
    at_least: Mapping[str, int]
    judge: Judge | None

    @property
    def by_kit(self) -> bool:
        """Otherwise the pupil ticks it."""
        return bool(self.works or self.needs or self.at_least or self.judge)


def carried(table: Settings, setup: str) -> tuple[str, Judge]:
    """The kind of an open task's work, and its judge."""
    judges: dict[str, Callable[[Settings, str], Judge]] = {**JUDGES, "text": TextJudge}
    if (kind := table.get("carries", str, "python")) not in judges:
        raise table.where("carries").fault(unknown(kind, list(judges)))
    return kind, judges[kind](table, setup)


class Checklist:
    """`work` judges what the task carries. It may count things in an answer with `measure`."""

    def __init__(self, table: Settings, kind: str, work: Judge, setup: str) -> None:
        self._work, listed = work, table.table("checklist")
        if not 0 < len(listed.fields) <= MAX_ITEMS:
            message = _("List from 1 to {limit} things to tick, like this: {example}")
            example = "checklist.runs = { works = true }"
            raise listed.place.fault(message.format(limit=MAX_ITEMS, example=example))
        setup = getattr(work, "setup", setup)
        self.items = {name: self._item(listed.table(name), kind, setup) for name in listed.fields}

    def ticked(
        self,
        answer: str,
        verdict: Verdict,
        wording: Wording,
        judged: Callable[[Judge], Verdict],
        start: str = "",
    ) -> Verdict:
        """The work's verdict, which passes only with every tick that is the kit's to give."""
        counts, tree = self._measure(answer, start), _tree(answer)
        ticks = tuple(
            name
            for name, item in self.items.items()
            if item.by_kit
            and (verdict.passed or not item.works)
            and all(_has(answer, tree, construct) for construct in item.needs)
            and all(counts.get(what, 0) >= least for what, least in item.at_least.items())
            and (not item.judge or judged(item.judge).passed)
        )
        # At one cost for all, the latest work that passes is the best, and not the shortest.
        verdict = replace(verdict, ticks=ticks, cost=1)
        missing = [name for name, item in self.items.items() if item.by_kit and name not in ticks]
        if not verdict.passed:
            return verdict
        if not missing:
            return replace(verdict, message=_("Saved. Your teacher will read it."))
        item = wording.named("check").get(missing[0], missing[0])
        message = _("Saved. Next on the checklist: {item}").format(item=item)
        return replace(verdict, code="to_tick", message=message, symptom=tuple(missing))

    def _item(self, table: Settings, kind: str, setup: str) -> Item:
        works, needs = table.get("works", bool, False), table.texts("needs")
        for name in set(needs) - set(CONSTRUCTS):
            raise table.where("needs").fault(unknown(name, list(CONSTRUCTS)))
        least = table.table("at_least")
        known = self._measure(self._work.solution) if least.fields else {}
        counts = {name: least.count(name, 0, 1, 10_000) for name in known}
        least.finish()
        for key in table.fields.keys() - table.taken:
            for close in get_close_matches(key, table.taken, 1, 0.8):
                raise table.where(key).fault(did_you_mean(key, close))
        judge = None
        if kind in JUDGES and table.fields.keys() - table.taken:
            table = replace(table, fields={"solution": self._work.solution, **table.fields})
            judge = JUDGES[kind](table, setup)
            if isinstance(judge, PythonJudge) and isinstance(self._work, PythonJudge):
                judge.after, judge.needs = self._work.after, []
        table.finish()
        return Item(works, tuple(needs), {name: n for name, n in counts.items() if n}, judge)

    def _measure(self, answer: str, start: str = "") -> Mapping[str, int]:
        if not isinstance(self._work, PythonJudge):
            try:
                return dict(getattr(self._work, "measure", lambda _answer: {})(answer))
            except KitError:
                return {}
        start = start or self._work.starter
        tree, given = _tree(answer), set(ast.unparse(_tree(start)).split("\n"))
        return {
            "lines": length(tree),
            "new_lines": len(set(ast.unparse(tree).split("\n")) - given - {""}),
            "functions": sum(isinstance(node, ast.FunctionDef) for node in ast.walk(tree)),
            "comments": len(_comments(answer) - _comments(start)),
            **getattr(self._work, "measure", lambda _answer: {})(answer),
        }


def _has(answer: str, tree: ast.AST, construct: str) -> bool:
    return bool(_comments(answer)) if construct == "comment" else mentions(tree, construct, set())


def _tree(answer: str) -> ast.AST:
    """A program that Python cannot read has nothing in it yet."""
    try:
        return tree_of(answer)
    except (SyntaxError, ValueError, KitError):
        return ast.parse("")


def _comments(source: str) -> set[str]:
    return comments_in(source) - {_("Write your program here.")}
