"""The class's list of missions, as a pupil or the teacher reaches it."""

from dataclasses import dataclass

from torpedo_edu.classroom.connection import Connection
from torpedo_edu.classroom.seats import seat_of
from torpedo_edu.course.progress import Progress
from torpedo_edu.spaceship.play.mission_code import read_proven, write_mission
from torpedo_edu.spaceship.play.own_mission import OwnMission


@dataclass(frozen=True)
class Listed:
    """A mission on the list, and its maker."""

    id: int
    name: str
    mission: OwnMission


class ClassMissions:
    """Pupils send and fetch; the teacher fetches and removes."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @classmethod
    def of(cls, pupil: Progress) -> "ClassMissions | None":
        """None for a pupil who has no seat in a class."""
        seat = seat_of(pupil)
        return cls(Connection(seat.url, seat.secret)) if seat else None

    async def fetch(self) -> list[Listed]:
        """Everybody else's."""
        rows = await self._connection.ask_later("missions")
        return [Listed(row["id"], row["name"], read_proven(row["code"])) for row in rows]

    async def send(self, mission: OwnMission) -> None:
        """Put it in place of this pupil's earlier one."""
        await self._connection.ask_later("send_mission", code=write_mission(mission))

    def remove(self, id: int) -> None:
        """Take it off the list for good."""
        self._connection.ask("remove_mission", mission=id)
