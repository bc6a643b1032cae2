"""Lessons and users' programs are written against these names, so they only ever grow.

After adding a name, an optional argument or a flag, pin it: python -m tests.test_public_names
"""

import argparse
import ast
import dataclasses
import importlib
import inspect
import json
from pathlib import Path

import pytest

from torpedo_edu import cli

PINNED = Path(__file__).with_name("public_names.json")
PACKAGES = ["", ".submarines", ".spaceship", ".course", ".classroom", ".classroom.reports"]
# Modules of which every name is public, under the paths that users know.
MODULES = [
    *(
        f".pictures.{name}"
        for name in ["arena_charts", "canvas", "dice", "display", "gauge", "lab_charts"]
    ),
    *(
        f".pictures.{name}"
        for name in ["palette", "pdf", "sea", "sea_pieces", "sea_scenes", "shapes"]
    ),
    *(f".pictures.{name}" for name in ["space", "space_end", "sprites", "svg"]),
    *(f".submarines.{name}" for name in ["berths", "results", "standings", "submarine"]),
    ".course.puzzles",
]
SOME_NAMES = {
    "torpedo_edu.submarines.bots": ["random_shots", "hunter", "density", "champion"],
    "torpedo_edu.mistakes": ["Problem"],
    "torpedo_edu.cli.lab_settings": ["write_lab_settings"],
    "torpedo_edu.cli.saved_notebooks": ["SavedNotebooks"],
    "torpedo_edu.cli.work_folder": ["default_work_folder", "fill_work_folder", "welcome_notebook"],
    "torpedo_edu.course.commands": [
        *("forward", "turn_left", "turn_right", "can_move", "asteroid_ahead"),
        *("position", "heading", "cargo", "COMMANDS", "clear_left", "clear_right", "on_earth"),
    ],
    "torpedo_edu.course.puzzles.conditions": ["WALL_CARDS"],
    "torpedo_edu.grid": ["Cell", "Heading", "board_cells"],
    "torpedo_edu.language": ["get_language", "language_code", "languages", "words", "_"],
    "torpedo_edu.pictures.arena_charts": ["Chart", "MAX_NUMBERED", "game_svg"],
    "torpedo_edu.pictures.lab_charts": ["MAX_BARS"],
    "torpedo_edu.pictures.space": ["fuel_picture"],
    "torpedo_edu.widgets.lab": ["open_lab"],
    "torpedo_edu.widgets.print_form": ["open_print_form"],
    "torpedo_edu.widgets.puzzles": ["open_puzzle"],
    "torpedo_edu.widgets.screen": ["set_animation"],
    "torpedo_edu.widgets.teacher": ["open_class"],
}
MADE_BY_USERS = {"Cell", "Duel", "Fleet", "Game", "Ocean", "Program", "Rules", "Ship", "World"}
MADE_BY_USERS |= {"Circle", "Group", "Line", "Palette", "Picture", "Polygon", "Rect", "Text"}
# Members that only the kit itself uses.
INNER = {"as_record", "from_record", "judge", "picture_name", "prose", "read", "scenes"}
INNER |= {"gap", "spare_room", "summary", "symptom", "too_crowded", "wordings"}


def parameters(function):
    """Such as "world, program, ship=, *, lang=". Default values are other tests' business."""
    words = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        words.append(stars + each.name + "=" * (each.default is not each.empty))
    return "(" + ", ".join(word for word in words if word != "self") + ")"


def describe(name, value):
    if not inspect.isclass(value):
        yield name, parameters(value) if inspect.isroutine(value) else "value"
        return
    yield name, parameters(value) if value.__name__ in MADE_BY_USERS else "value"
    ours = [base for base in value.__mro__ if base.__module__.startswith("torpedo_edu")]
    members = {member for base in ours for member in vars(base)}
    if dataclasses.is_dataclass(value):
        members |= {field.name for field in dataclasses.fields(value)}
    for base in ours:
        nodes = ast.walk(ast.parse(inspect.getsource(base)))
        stored = [n for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)]
        members |= {node.attr for node in stored if ast.unparse(node.value) == "self"}
    for member in sorted(each for each in members - INNER if not each.startswith("_")):
        found = getattr(value, member, None)
        called = inspect.isfunction(found) or inspect.ismethod(found)
        yield f"{name}.{member}", parameters(found) if called else "value"


def own_names(module):
    """What a module defines or hands on, less what it only imports."""
    yield from getattr(module, "__all__", ())
    for node in ast.parse(inspect.getsource(module)).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        for part in (each for target in targets for each in getattr(target, "elts", [target])):
            name = getattr(part, "name", getattr(part, "id", "_"))
            if not name.startswith("_") and name in vars(module):
                yield name


def python_names():
    chosen = [(f"torpedo_edu{path}", None) for path in PACKAGES + MODULES]
    for path, names in [*chosen, *SOME_NAMES.items()]:
        module = importlib.import_module(path)
        whole = path.removeprefix("torpedo_edu") in MODULES
        for name in names or (own_names(module) if whole else module.__all__):
            yield from describe(f"{path}.{name}", getattr(module, name))


def flags(command, parser):
    """A command's positional arguments read as a signature, and so does each flag's value."""
    places = []
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for name, inner in action.choices.items():
                yield from flags(f"{command} {name}", inner)
        elif not action.option_strings:
            places.append(action.dest + "=" * (not action.required))
        elif action.required:
            places.append(action.option_strings[-1])
        for flag in set(action.option_strings) - {"-h", "--help"}:
            yield f"{command} {flag}", "switch" if action.nargs == 0 else "value"
            for choice in action.choices or ():
                yield f"{command} {flag} {choice}", "value"
    yield command, f"({', '.join(places)})"


def public_names():
    names = dict(python_names())
    for name, module in cli.MODULES.items():
        parser = argparse.ArgumentParser()
        importlib.import_module(f"torpedo_edu.cli.{module}").add_arguments(parser)
        names |= flags(f"torpedo-edu {name}", parser)
    return dict(sorted(names.items()))


def compatible(old, new):
    """Whether every call that suited the old signature suits the new one."""
    if not (old.startswith("(") and new.startswith("(")):
        return old == new
    before, after = (text[1:-1].replace(",", " ").split() for text in (old, new))
    places, places_now = _positional(before), _positional(after)
    optional = {word for word in before if word.endswith("=")}
    required = {word for word in after if not word.endswith("=") and not word.startswith("*")}
    return (
        places_now[: len(places)] == places
        and {word.rstrip("=") for word in before} - {"*"} <= {word.rstrip("=") for word in after}
        and optional <= set(after)
        and required <= set(before)
    )


def _positional(words):
    end = next((at for at, word in enumerate(words) if word.startswith("*")), len(words))
    return [word.rstrip("=") for word in words[:end]]


def test_no_public_name_or_flag_is_removed_or_changed():
    now, pinned = public_names(), json.loads(PINNED.read_text(encoding="utf-8"))
    broken = {
        name: f"{old} is now {now.get(name, 'gone')}"
        for name, old in pinned.items()
        if not compatible(old, now.get(name, "gone"))
    }
    assert pinned
    assert broken == {}


@pytest.mark.parametrize("new", ["(a, b=)", "(a, b=, c=)", "(a=, b=)", "(a, b=, *, c=)"])
def test_an_optional_argument_may_be_added(new):
    assert compatible("(a, b=)", new)


@pytest.mark.parametrize(
    "new",
    ["gone", "value", "(a)", "(a, b)", "(x, b=)", "(a, c=, b=)", "(a, *, b=)", "(a, b=, *, c)"],
)
def test_any_other_change_of_a_signature_is_caught(new):
    assert not compatible("(a, b=)", new)


if __name__ == "__main__":
    PINNED.write_text(json.dumps(public_names(), indent=0) + "\n", encoding="utf-8")
