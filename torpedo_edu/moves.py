"""Modules that have moved. Programs and lessons that import them by their old paths still work."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# A package takes its modules with it. `{}` stands for each of the names in front.
_MOVED = {
    "cli.arguments": "cli.console",
    "cli.lab_settings": "jupyter.lab.settings",
    "cli.saved_notebooks": "jupyter.lab.saved_notebooks",
    "course.building course.proofing": "authoring.{}",
    "course.paper.guide course.paper.source": "printables.handouts.{}",
    "course.paper.standards": "printables.handouts.guide",
    "course.paper.faults course.paper.worksheet": "printables.handouts.source",
    "course.paper": "authoring",
    "course.puzzles.lists course.puzzles.variables": "printables.puzzles.values",
    "course.puzzles.referees": "printables.puzzles.fleets",
    "course.puzzles": "printables.puzzles",
    "pictures.arena_charts": "arena.charts",
    "printables.order": "printables.checklist",
    "spaceship.best spaceship.missions spaceship.shortest": "spaceship.solver.{}",
    "spaceship.pilots spaceship.presets spaceship.tuning": "spaceship.simulation.{}",
    "submarines.arena": "arena.benchmarks",
    "submarines.berths submarines.coach submarines.odds submarines.sinking": "submarines.bots.{}",
    "submarines.referee submarines.results submarines.standings": "arena.{}",
    "widgets.classroom": "classroom.screens.pupil",
    "widgets.controls widgets.screen widgets.surface": "widgets.base.{}",
    "widgets.course": "widgets.lesson",
    "widgets.print_form": "printables.screens.print_form",
    "widgets.puzzles": "printables.screens.puzzle",
    "widgets.teacher": "classroom.screens.teacher",
}
MOVES = {
    f"torpedo_edu.{old}": "torpedo_edu." + new.format(old.rpartition(".")[2])
    for olds, new in _MOVED.items()
    for old in olds.split()
}


class OldPaths:
    """An import hook. An old path gives the very same module as the new one, never a copy."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        for old, new in MOVES.items():
            if name == old or name.startswith(f"{old}."):
                return ModuleSpec(name, self, loader_state=new + name.removeprefix(old))  # type: ignore[arg-type]
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, stand_in: ModuleType) -> None:
        spec = vars(stand_in)["__spec__"]
        sys.modules[spec.name] = import_module(spec.loader_state)


def keep_old_paths() -> None:
    """It must come first: Python's own finder would load a moved package's files a second time."""
    sys.meta_path.insert(0, OldPaths())
