"""Refereeing the class tournament.

A run shows its author the fleets. So each run meets them in another secret order, every run counts
as a try even if it is abandoned, and a mean that only knowing the fleets explains is flagged.
"""

import json
from functools import lru_cache
from math import sqrt
from random import Random
from statistics import fmean

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.classroom.protocol import MAX_BOT_NAME, Record
from torpedo_edu.classroom.server.room import Request, Room, bad_request
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.grid import cell_on_board
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.submarines import Fleet, Mark, Ocean

USUAL_GAMES, MAX_GAMES = 50, 200
MAX_TRIES = 1000
# About the standard deviation of the gap between two good bots' shots in one game.
SPREAD = 9.0
SUSPICIOUS_DEVIATIONS = 3.5


@lru_cache(maxsize=2)
def fleets(seed: int, games: int) -> tuple[Fleet, ...]:
    return tuple(Fleet.random(child_seed(seed, "fleet", game)) for game in range(games))


def present_round(room: Room) -> Record:
    if room.store.setting("round") is None:
        _begin(room, 1, USUAL_GAMES, None)
    return dict(room.store.setting("round"))


def new_round(room: Room, request: Request) -> None:
    games, tries = request.get("games", int), request.fields.get("tries")
    check_number("games", games, 1, MAX_GAMES)
    if tries is not None:
        check_number("tries", tries, 1, MAX_TRIES)
    _begin(room, present_round(room)["number"] + 1, games, tries)


def enter(room: Room, request: Request) -> Record:
    round_, pupil = present_round(room), request.caller
    tries = room.store.one("SELECT count(*) FROM entries WHERE pupil = ?", pupil)[0]
    if tries >= (round_["tries"] or MAX_TRIES):
        raise RuleError("no_tries_left", _("You have used all your tries in this tournament."))
    bot = "".join(filter(str.isprintable, excerpt(request.text("bot"), MAX_BOT_NAME)))
    room.store.run("UPDATE entries SET volleys = NULL WHERE pupil = ?", pupil)
    row = room.store.run(
        "INSERT INTO entries VALUES (NULL, ?, ?, ?, NULL, '')", pupil, round_["number"], bot
    )
    room.oceans.pop(pupil, None)
    return {"id": row.lastrowid, "games": round_["games"], "tries": tries + 1}


def volley(room: Room, request: Request) -> list[tuple[Mark, str | None] | None]:
    """One shot at each fleet that is still afloat."""
    entry, cells = request.number("entry"), request.get("cells", list)
    row = room.store.one(
        "SELECT volleys FROM entries WHERE id = ? AND pupil = ?", entry, request.caller
    )
    if row is None or row["volleys"] is None:
        message = _("This run is over, or the tournament has begun again. Enter your bot again.")
        raise RuleError("entry_closed", message)
    # Taken out while they change, so a refused or uncommitted volley leaves none that are wrong.
    known, oceans = room.oceans.pop(request.caller, (None, []))
    if known != (entry, row["volleys"]):
        oceans = _replay(present_round(room), entry, row["volleys"])
    if len(cells) != len(oceans):
        raise bad_request("cells")
    aims = [
        None if ocean.cleared else cell_on_board(cell, ocean.rules.size)
        for ocean, cell in zip(oceans, cells, strict=True)
    ]
    answers = [aim and _answer(ocean, aim) for ocean, aim in zip(oceans, aims, strict=True)]
    if all(ocean.cleared for ocean in oceans):
        mean = fmean(len(ocean.shots) for ocean in oceans)
        room.store.run("UPDATE entries SET volleys = NULL, mean = ? WHERE id = ?", mean, entry)
    else:
        volleys = row["volleys"] + json.dumps(aims) + "\n"
        room.store.run("UPDATE entries SET volleys = ? WHERE id = ?", volleys, entry)
        room.oceans[request.caller] = ((entry, volleys), oceans)
    return [answer or None for answer in answers]


def leaderboard(room: Room, request: Request) -> Record:
    round_ = present_round(room)
    rivals = round_["marks"] or {}
    margin = SUSPICIOUS_DEVIATIONS * SPREAD / sqrt(round_["games"])
    believable = min(rivals.values(), default=0) - margin
    runs: dict[str, list[tuple[float | None, str]]] = {}
    for name, mean, bot in room.store.run(
        "SELECT name, mean, bot FROM entries JOIN pupils ON pupil = pupils.id "
        "WHERE NOT removed ORDER BY entries.id"
    ):
        runs.setdefault(name, []).append((mean, bot))
    standings = []
    for name, tries in runs.items():
        if finished := [(mean, bot) for mean, bot in tries if mean is not None]:
            mean, bot = min(finished)
            standings.append(
                {"name": name, "bot": bot, "mean": mean, "tries": len(tries)}
                | {"first_mean": tries[0][0], "suspicious": mean < believable}
            )
    # A client of version 1 refuses a field that it does not know.
    unfinished = {name: sum(mean is None for mean, _bot in tries) for name, tries in runs.items()}
    more = {"unfinished": {name: count for name, count in unfinished.items() if count}}
    standings.sort(key=lambda row: (row["suspicious"], row["mean"], row["tries"]))
    return {
        "round": round_["number"],
        "games": round_["games"],
        "tries_allowed": round_["tries"],
        "standings": standings,
        "marks": rivals,
        "marks_ready": bool(rivals),
    } | (more if request.fields.get("unfinished") else {})


def keep_rival_scores(room: Room, number: int, scores: dict[str, float]) -> None:
    round_ = present_round(room)
    if round_["number"] == number:
        room.store.set("round", round_ | {"marks": scores})


def _begin(room: Room, number: int, games: int, tries: int | None) -> None:
    round_ = {"number": number, "games": games, "tries": tries, "marks": None}
    room.store.set("round", round_ | {"seed": seed_or_new(None)})
    room.store.run("DELETE FROM entries")


def _replay(round_: Record, entry: int, volleys: str) -> list[Ocean]:
    oceans = [Ocean(fleet, seed=0) for fleet in fleets(round_["seed"], round_["games"])]
    Random(child_seed(round_["seed"], "order", entry)).shuffle(oceans)
    for line in volleys.splitlines():
        for ocean, cell in zip(oceans, json.loads(line), strict=True):
            if cell:
                ocean.fire(cell)
    return oceans


def _answer(ocean: Ocean, cell: str) -> tuple[Mark, str | None]:
    mark = ocean.fire(cell)
    return mark, str(ocean.view.wrecks[-1]) if mark is Mark.SUNK else None
