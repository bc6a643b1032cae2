"""Refereeing Torpedo. Only `describe` decides what a player gets to see."""

from dataclasses import asdict

from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server.room import Request, Room, Sitting, game_over, not_your_turn
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.submarines import Duel, Fleet, Mark, Rules


def open_match(room: Room, request: Request) -> int:
    return _open(room, request.caller, asdict(request.rules(Rules)), invited=None)


def join_match(room: Room, request: Request) -> int:
    return _join(room, room.game("match", request), request.caller)


def place(room: Room, request: Request) -> None:
    match, seat = room.my_game("match", request)
    fleets = match.record["fleets"]
    fleet = str(Fleet.parse(request.text("fleet"), Rules(**match.record["rules"])))
    if match.phase == "over":
        raise game_over()
    if match.phase == "battle" and fleet != fleets[seat]:
        raise RuleError("battle_begun", _("The battle has begun, so the fleet stays where it is."))
    fleets[seat] = fleet
    if all(fleets):
        match.phase = "battle"
        _duel(room, match)  # built now, so that the first shot is as quick as the rest
    room.save(match)


def fire(room: Room, request: Request) -> Mark:
    match, seat = room.my_game("match", request)
    record, cell = match.record, request.text("cell")
    if match.phase == "over":
        raise game_over()
    if match.phase != "battle":
        raise RuleError("not_started", _("The battle begins when both fleets are placed."))
    duel = _duel(room, match)
    if duel.turn != seat:
        raise not_your_turn(room.name(match.pupils[duel.turn]))
    mark = duel.fire(cell)
    record["shots"].append((duel.shots[-1].cell, mark))
    if mark is Mark.SUNK:
        record["wrecks"][seat].append(str(duel.view(seat).wrecks[-1]))
    if duel.over:
        match.phase = "over"
        record.update(winner=duel.winner, ending="sunk")
    room.save(match)
    return mark


def resign(room: Room, request: Request) -> None:
    give_up(room, *room.my_game("match", request))


def give_up(room: Room, match: Sitting, seat: int) -> None:
    if match.phase == "over":
        return
    if match.phase == "open":
        match.record["ending"] = "cancelled"
        room.lobby_changed = True
    else:
        match.record.update(winner=1 - seat, ending="resigned")
    match.phase = "over"
    room.save(match)


def rematch(room: Room, request: Request) -> int:
    match, seat = room.my_game("match", request)
    if match.record["winner"] is None:
        raise RuleError("not_over", _("A rematch comes after the end of a game."))
    if following := _rematch_of(room, match):
        return _join(room, following, request.caller)
    offered = _open(room, request.caller, match.record["rules"], match.pupils[1 - seat])
    match.record["rematch"] = offered
    room.save(match)
    return offered


def describe(room: Room, match: Sitting, seat: int) -> Record:
    record = match.record
    opponent = match.pupils[1 - seat] if len(match.pupils) == 2 else record["invited"]
    following = _rematch_of(room, match)
    return {
        "id": match.id,
        "seat": seat,
        "phase": match.phase,
        **{key: record[key] for key in ("rules", "shots", "wrecks", "ending")},
        "opponent": opponent and room.name(opponent),
        "opponent_online": room.online(opponent),
        "opponent_placed": record["fleets"][1 - seat] is not None,
        "fleet": record["fleets"][seat],
        "opponent_fleet": record["fleets"][1 - seat] if match.phase == "over" else None,
        "my_turn": turn(match) == seat,
        "won": None if record["winner"] is None else record["winner"] == seat,
        "rematch": following and following.id,
        "rematch_offered": bool(following and match.pupils[seat] not in following.pupils),
    }


def winners(match: Sitting) -> tuple[int, ...] | None:
    """By seat. None if the match was called off."""
    return None if match.record["winner"] is None else (match.record["winner"],)


def turn(match: Sitting) -> int | None:
    return moves(match) % 2 if match.phase == "battle" else None


def moves(match: Sitting) -> int:
    return len(match.record["shots"])


def _duel(room: Room, match: Sitting) -> Duel:
    duel = room.duels.get(match.id)
    if duel is None or len(duel.shots) != moves(match):
        rules = Rules(**match.record["rules"])
        first, second = (Fleet.parse(fleet, rules) for fleet in match.record["fleets"])
        duel = room.duels[match.id] = Duel(first, second, seed=0)
        for cell, _mark in match.record["shots"]:
            duel.fire(cell)
    return duel


def _open(room: Room, pupil: int, rules: Record, invited: int | None) -> int:
    record: Record = {"rules": rules, "places": 2, "invited": invited, "fleets": [None, None]}
    record |= {"shots": [], "wrecks": [[], []], "winner": None, "ending": None, "rematch": None}
    match = room.open_game("match", pupil, record)
    room.save(match)
    return match.id


def _join(room: Room, match: Sitting, pupil: int) -> int:
    if pupil not in match.pupils:
        room.sit_down(match, pupil)
        match.phase = "placing"
        room.save(match)
    return match.id


def _rematch_of(room: Room, match: Sitting) -> Sitting | None:
    if match.record["rematch"] is None:
        return None
    (following,) = room.games("WHERE id = ?", match.record["rematch"])
    return None if following.record["ending"] == "cancelled" else following
