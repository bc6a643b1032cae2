"""A test's task in other forms, for neighbours."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from string import ascii_lowercase

from torpedo_edu.course.source import Settings
from torpedo_edu.course.task import Task
from torpedo_edu.language import _

MAX_VARIANTS = 8
# A notebook has one heading, one picture and one cell for all of a task's variants.
_SHARED = ("id", "kind", "picture", "stretch", "variant", "checklist")
_NOT_HANDED_ON = ("variant", "wrong", "equivalent")


def with_variants(read: Callable[[Settings], Task], table: Settings) -> Task:
    """The table itself is variant a."""
    tables = list(_tables(table))
    task = read(table)
    others = zip(ascii_lowercase[1:], map(read, tables), strict=False)
    return replace(task, variants=tuple(replace(each, letter=letter) for letter, each in others))


def _tables(task: Settings) -> Iterator[Settings]:
    """Each [[task.variant]] has the task's keys, but for those that it gives itself."""
    tables = task.tables("variant")
    if len(tables) >= MAX_VARIANTS:
        message = _("A task has at most {limit} variants.").format(limit=MAX_VARIANTS)
        raise tables[MAX_VARIANTS - 1].place.fault(message)
    common = {key: value for key, value in task.fields.items() if key not in _NOT_HANDED_ON}
    for table in tables:
        for key in filter(
            table.__contains__, _SHARED + ("starter",) * (common.get("kind") == "python")
        ):
            raise table.where(key).fault(_("A variant cannot change “{field}”.").format(field=key))
        yield replace(table, fields=common | table.fields)
