"""The classroom: games between computers, the class tournament, and the teacher's view.

    zoe = join(url, code, "Zoé")        # later, rejoin() needs no typing
    match = zoe.open_match()            # or join_match, open_table, join_table, enter(bot)

    snapshot = None                     # a screen's loop, on a thread of its own
    while True:
        snapshot = zoe.snapshot(since=snapshot)     # returns as soon as something changes

    teacher = start_server(lan=True)    # or find_server()
    teacher.state().pupils

Calls block, and any thread may make them. A refusal is the usual NotationError or RuleError.
ServerAway comes within seconds when there is no answer; repeating the call is then safe.
"""

from typing import TYPE_CHECKING

from torpedo_edu.lazy import hand_on

if TYPE_CHECKING:
    from torpedo_edu.classroom.games import (
        Entry,
        Leaderboard,
        Match,
        MatchState,
        Standing,
        Table,
        TableState,
    )
    from torpedo_edu.classroom.protocol import ServerAway
    from torpedo_edu.classroom.pupil import Offer, Pupil, Snapshot, join, rejoin
    from torpedo_edu.classroom.seats import Seat, saved_seats
    from torpedo_edu.classroom.teacher import (
        ClassState,
        GameUnderWay,
        Member,
        Teacher,
        find_server,
        start_server,
    )

__all__ = [
    "ClassState",
    "Entry",
    "GameUnderWay",
    "Leaderboard",
    "Match",
    "MatchState",
    "Member",
    "Offer",
    "Pupil",
    "Seat",
    "ServerAway",
    "Snapshot",
    "Standing",
    "Table",
    "TableState",
    "Teacher",
    "find_server",
    "join",
    "rejoin",
    "saved_seats",
    "start_server",
]
# A browser's Python has no teacher's side, and a lesson there needs none of the games.
__getattr__ = hand_on(
    __name__,
    {
        "classroom.games": "Entry Leaderboard Match MatchState Standing Table TableState",
        "classroom.protocol": "ServerAway",
        "classroom.pupil": "Offer Pupil Snapshot join rejoin",
        "classroom.seats": "Seat saved_seats",
        "classroom.teacher": "ClassState GameUnderWay Member Teacher find_server start_server",
    },
)


def __dir__() -> list[str]:
    return __all__
