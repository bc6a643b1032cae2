"""A pupil's missions, in the slots of their record."""

from contextlib import suppress
from dataclasses import replace

from torpedo_edu.course.logbook import Logbook
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.language import _
from torpedo_edu.spaceship import World
from torpedo_edu.spaceship.play.mission_code import read_proven, write_mission
from torpedo_edu.spaceship.play.own_mission import OwnMission

_DRAFT, _CHOSEN = "mission/draft", "mission/chosen"
# Each is followed by a world's code, and holds a mission's code; after a space, its maker's name.
_MADE, _GOT, _SOLVED = "mission/made/", "mission/got/", "mission/solved/"


class Missions:
    """The draft on their workbench, the missions that they have proved, and their classmates'."""

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook

    def draft(self) -> World | None:
        """It need not be solvable yet."""
        with suppress(KitError):
            return World.parse(self._logbook.kept(_DRAFT))
        return None

    def keep_draft(self, world: World) -> None:
        self._logbook.keep(_DRAFT, world.drawing())

    def made(self) -> list[OwnMission]:
        return list(self._all(_MADE))

    def proven(self, world: World | None) -> OwnMission | None:
        """This very world as a mission, if they have solved it."""
        return next((each for each in self.made() if each.world == world), None)

    def prove(self, mission: OwnMission) -> None:
        """Their shortest program counts."""
        before = self.proven(mission.world)
        if not before or mission.lines < before.lines:
            self._keep(_MADE, mission)

    def received(self) -> dict[OwnMission, str]:
        """With their makers' names, where the class told them."""
        return self._all(_GOT)

    def chosen(self) -> OwnMission | None:
        """The classmate's mission that they are working on."""
        with suppress(KitError):
            return read_proven(self._logbook.kept(_CHOSEN))
        return None

    def choose(self, mission: OwnMission | None, maker: str = "") -> None:
        if mission and self.proven(mission.world):
            raise RuleError("own_mission", _("This is your own mission. Try a classmate's!"))
        if mission:
            self._keep(_GOT, mission, maker or self.received().get(mission, ""))
        self._logbook.keep(_CHOSEN, write_mission(mission) if mission else "")

    def solved(self) -> set[World]:
        return {mission.world for mission in self._all(_SOLVED)}

    def solve(self, mission: OwnMission) -> None:
        self._keep(_SOLVED, mission)

    def _keep(self, prefix: str, mission: OwnMission, maker: str = "") -> None:
        slot = prefix + write_mission(replace(mission, lines=0))
        self._logbook.keep(slot, f"{write_mission(mission)} {maker}".strip())

    def _all(self, prefix: str) -> dict[OwnMission, str]:
        found, progress = {}, self._logbook.progress
        for slot in sorted(slot for slot in progress.slots if slot.startswith(prefix)):
            code, _space, maker = progress.kept(slot).partition(" ")
            with suppress(KitError):
                found[read_proven(code)] = maker
        return found
