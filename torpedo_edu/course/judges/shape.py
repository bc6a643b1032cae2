"""What a task asks of an answer that works: its constructs, its names and its length."""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from torpedo_edu.course.judges.constructs import comments_in, length, mentions, request_for
from torpedo_edu.course.judges.demands import Demands
from torpedo_edu.course.judges.namespace import KIT_NAMES, names_in
from torpedo_edu.course.judges.tampering import uses_construct, uses_name
from torpedo_edu.course.running import tree_of
from torpedo_edu.course.verdict import Verdict, sentences
from torpedo_edu.language import _

# An answer that has been tampered with often never ends.
TAMPERED_SECONDS = 0.05


@dataclass(frozen=True)
class Shape:
    """`verdicts(source, names, seconds)` tries a program on each of the task's cases."""

    task: Demands
    names: Mapping[str, Any]
    verdicts: Callable[..., Iterator[Verdict]]

    def _works(self, tampered: str, tools: Mapping[str, Any]) -> bool:
        verdicts = self.verdicts(tampered, {**self.names, **tools}, TAMPERED_SECONDS)
        return all(each.passed for each in verdicts)

    def _relies_on(self, source: str, construct: str) -> bool:
        return uses_construct(source, construct, self.task.asked, self._works)

    def _has(self, source: str, construct: str) -> bool:
        if construct == "comment":
            given = f"{self.task.starter} {_('Write your program here.')}"
            return any(comment not in given for comment in comments_in(source))
        if not mentions(ast.parse(source), construct, self.task.asked):
            return False
        # Where the cases do not even show the solution's use of it, its presence has to do.
        solution = self.task.solution
        return self._relies_on(source, construct) or not self._relies_on(solution, construct)

    def judge(self, answer: str, verdict: Verdict) -> Verdict:
        task, tree = self.task, tree_of(answer)
        if task.without_kit and (lent := _from_the_kit(answer, tree)):
            message = _(
                "It works here, but {name} belongs to this kit, and your program must also run "
                "at home without it. Do it without {name}."
            ).format(name=lent[0])
            return replace(verdict, code="needs_construct", message=message, symptom="kit")
        for construct in task.needs:
            if not self._has(answer, construct):
                idle = _("The one that you have makes no difference yet.")
                there = mentions(tree, construct, task.asked)
                message = sentences(_("It works!"), request_for(construct), idle if there else "")
                return replace(verdict, code="needs_construct", message=message, symptom=construct)
        for name in task.uses:
            if not uses_name(answer, [name], self._works):
                message = _("It works, but {name} makes no difference to it. Now use {name}.")
                message = message.format(name=name)
                return replace(verdict, code="needs_construct", message=message, symptom=name)
        if task.max_lines and length(tree) > task.max_lines:
            message = _("It works, but it has {count} lines. Make it {limit} or fewer.")
            message = message.format(count=length(tree), limit=task.max_lines)
            return replace(verdict, code="too_many_lines", message=message, symptom="long")
        verdict = replace(verdict, cost=verdict.cost or length(tree))
        if not task.star:
            return verdict
        par = length(ast.parse(task.solution))
        if length(tree) <= par:
            message = sentences(verdict.message, _("Short and neat: you earn a star!"))
            return replace(verdict, message=message, star=True)
        challenge = _("For a star, do it in {par} lines.").format(par=par)
        return replace(verdict, message=sentences(verdict.message, challenge))


def _from_the_kit(answer: str, tree: ast.AST) -> list[str]:
    nodes = list(ast.walk(tree))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    modules = [node.name for node in nodes if isinstance(node, ast.alias)]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    imported = {"torpedo_edu"} & {name.partition(".")[0] for name in modules}
    return sorted((names_in(answer) - own) & KIT_NAMES.keys() | imported)
