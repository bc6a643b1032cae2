"""Refereeing Space Heroes. The seed, and with it the dice to come, never leaves the server."""

import json
from functools import lru_cache

from torpedo_edu.classroom.protocol import Record
from torpedo_edu.classroom.server.room import Request, Room, Sitting, game_over, not_your_turn
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship import Game, Rules

PATIENCE_SECONDS = 90
GRACE_SECONDS = 15
# Every move replays the game, so a very long one would slow the class down.
MAX_EXPECTED_TURNS = 100


def open_table(room: Room, request: Request) -> int:
    rules, ships = request.rules(Rules), request.fields.get("ships")
    check_number("ships", ships, 1, len(rules.starts))
    if rules.usual_turns > MAX_EXPECTED_TURNS:
        raise RuleError("bad_setting", _("This game would be too long. Start with less fuel."))
    record: Record = {"rules": rules.as_record(), "places": ships, "left": [], "game": None}
    table = room.open_game("table", request.caller, record)
    _start_if_full(room, table)
    return table.id


def join_table(room: Room, request: Request) -> int:
    table = room.game("table", request)
    if request.caller not in table.pupils:
        room.sit_down(table, request.caller)
        _start_if_full(room, table)
    elif request.caller in table.record["left"] and table.phase == "playing":
        table.record["left"].remove(request.caller)
        _tell(table, request.caller, "")
        room.save(table)
    return table.id


def start_table(room: Room, request: Request) -> None:
    table, seat = room.my_game("table", request)
    if table.phase == "open":
        if seat != 0:
            raise RuleError("not_the_opener", _("The player who opened the game starts it."))
        table.record["places"] = len(table.pupils)
        _start_if_full(room, table)


def roll(room: Room, request: Request) -> str:
    table, game = _my_move(room, request)
    game.roll()
    return _moved(room, table, game)


def fly(room: Room, request: Request) -> str:
    table, game = _my_move(room, request)
    game.fly(request.text("program"))
    return _moved(room, table, game)


def skip(room: Room, request: Request) -> None:
    table, game = _kept_waiting(room, request)
    _tell(table, table.pupils[game.turn], "skipped")
    _pass(game)
    _moved(room, table, game)


def drop(room: Room, request: Request) -> None:
    """The awaited ship passes from now on, until its pilot joins again."""
    table, game = _kept_waiting(room, request)
    _tell(table, table.pupils[game.turn], "dropped")
    give_up(room, table, game.turn)


def leave_table(room: Room, request: Request) -> None:
    table = room.game("table", request)
    if request.caller in table.pupils:
        give_up(room, table, table.pupils.index(request.caller))


def give_up(room: Room, table: Sitting, seat: int) -> None:
    pupil = table.pupils[seat]
    if table.phase == "open":
        table.pupils.remove(pupil)
        table.phase = "open" if table.pupils else "over"
        room.store.run("DELETE FROM players WHERE pupil = ? AND game = ?", pupil, table.id)
        room.lobby_changed = True
        room.save(table)
    elif table.phase == "playing" and pupil not in table.record["left"]:
        table.record["left"].append(pupil)
        _moved(room, table, _game(table))


def describe(room: Room, table: Sitting, seat: int) -> Record:
    record = table.record
    return {
        "id": table.id,
        "rules": record["rules"],
        "ships": record["places"],
        "seat": seat,
        "phase": table.phase,
        "names": [room.name(pupil) for pupil in table.pupils],
        "online": [room.online(pupil) for pupil in table.pupils],
        "left": [pupil in record["left"] for pupil in table.pupils],
        "my_turn": turn(table) == seat,
        "can_skip": _can_skip(room, table, seat),
        "game": record["game"] and _without_seed(record["game"]),
    }


def notice(table: Sitting, pupil: int) -> str:
    """Either "skipped" or "dropped", until that pupil is back."""
    return str(table.record.get("notices", {}).get(str(pupil), ""))


def winners(table: Sitting) -> tuple[int, ...] | None:
    """By seat. None if the game was never played to its end."""
    return table.record["game"] and _winners(json.dumps(table.record["game"]))


@lru_cache(maxsize=64)
def _winners(saved: str) -> tuple[int, ...] | None:
    game = Game.from_json(saved)
    return game.winners if game.over else None


def turn(table: Sitting) -> int | None:
    return moves(table) % len(table.pupils) if table.phase == "playing" else None


def moves(table: Sitting) -> int:
    return len(table.record["game"]["turns"]) if table.record["game"] else 0


def _start_if_full(room: Room, table: Sitting) -> None:
    if len(table.pupils) == table.record["places"]:
        room.lobby_changed = True
        _moved(room, table, Game(len(table.pupils), Rules(**table.record["rules"])))
    else:
        room.save(table)


def _game(table: Sitting) -> Game:
    if table.phase == "open":
        raise RuleError("not_started", _("The game begins when all the players are here."))
    if table.phase == "over":
        raise game_over()
    return Game.from_json(json.dumps(table.record["game"]))


def _my_move(room: Room, request: Request) -> tuple[Sitting, Game]:
    table, seat = room.my_game("table", request)
    game = _game(table)
    if game.turn != seat:
        raise not_your_turn(room.name(table.pupils[game.turn]))
    _tell(table, request.caller, "")
    return table, game


def _kept_waiting(room: Room, request: Request) -> tuple[Sitting, Game]:
    table, seat = room.my_game("table", request)
    game = _game(table)
    if not _can_skip(room, table, seat):
        raise RuleError("too_soon", _("Wait a little: this player still has time to move."))
    return table, game


def _tell(table: Sitting, pupil: int, what: str) -> None:
    table.record.setdefault("notices", {})[str(pupil)] = what


def _moved(room: Room, table: Sitting, game: Game) -> str:
    """Pass for the ships whose pilots have left. Returns the game as it was before those passes."""
    before = _without_seed(json.loads(game.to_json()))
    deserted = len(table.record["left"]) == len(table.pupils)
    while not deserted and not game.over and table.pupils[game.turn] in table.record["left"]:
        _pass(game)
    table.phase = "over" if game.over or deserted else "playing"
    table.record["game"] = json.loads(game.to_json())
    room.save(table)
    return before


def _pass(game: Game) -> None:
    if not game.rolled:
        game.roll()
    if not game.over:
        game.fly("")


def _can_skip(room: Room, table: Sitting, seat: int) -> bool:
    limit = table.record["rules"]["time_limit"]
    patience = limit + GRACE_SECONDS if limit else PATIENCE_SECONDS
    return turn(table) not in (None, seat) and room.idle(table) >= patience


def _without_seed(game: Record) -> str:
    return json.dumps(game | {"seed": 0})
