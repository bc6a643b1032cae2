"""Every reader of typed text and of stored files, with a good input, and ways to spoil one."""

import json
import tempfile
from pathlib import Path

from torpedo_edu import spaceship, submarines
from torpedo_edu.arena.local_duel import LocalDuel
from torpedo_edu.classroom import protocol
from torpedo_edu.classroom.data_folder import NOTE, Note
from torpedo_edu.classroom.reports.markbook import read_entries
from torpedo_edu.classroom.reports.roster import parse_roster
from torpedo_edu.classroom.seats import Seat
from torpedo_edu.course import to_dice
from torpedo_edu.course.handin import read_handin
from torpedo_edu.course.names import parse_name
from torpedo_edu.course.progress import Progress
from torpedo_edu.grid import Cell, Heading, parse_cells
from torpedo_edu.printables.puzzles import puzzle_from_code
from torpedo_edu.spaceship.dice import parse_dice, parse_drift
from torpedo_edu.spaceship.play.crews import CrewedGame
from torpedo_edu.spaceship.play.table_game import CrewedTable

SAMPLES = Path(__file__).parent / "samples"


def read_note(text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, NOTE).write_bytes(text.encode(errors="surrogatepass"))
        return Note.read(Path(folder))


def read_roster(text):
    return parse_roster(text.encode(errors="surrogatepass"))


TYPED = {
    "cell": (Cell.parse, "B7"),
    "cells": (parse_cells, "B1, c1 C 2"),
    "heading": (Heading.parse, "east"),
    "submarine": (submarines.Submarine.parse, "A1-C1"),
    "fleet": (submarines.Fleet.parse, "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10"),
    "program": (spaceship.Program.parse, "P R P; P = F F"),
    "dice": (parse_dice, "F F F R R L P P fuel fuel"),
    "drift": (parse_drift, "+2 N W"),
    "ship": (spaceship.Ship.parse, "A1 east"),
    "world": (spaceship.World.parse, "> . ** @\n. v! * E"),
    "python": (to_dice, "for _ in range(2):\n    forward()\nturn_left()"),
    "puzzle code": (puzzle_from_code, "MYN-D6P"),
    "class code": (protocol.parse_code, "K7M 3XA"),
    "name": (parse_name, "Zoé"),
    "address": (protocol.parse_address, "http://127.0.0.1:8765/"),
}
STORED = {
    "duel-v1.json": submarines.Duel.from_json,
    "torpedo-v1.json": lambda text: LocalDuel.from_json(text, ()),
    "torpedo-v2.json": lambda text: LocalDuel.from_json(text, ()),
    "space-game-v1.json": spaceship.Game.from_json,
    "space-crew-v1.json": CrewedGame.from_json,
    "space-turn-v1.json": CrewedGame.from_json,
    "space-table-v1.json": CrewedTable.from_json,
    "progress-v1.json": Progress.from_json,
    "hand-in-v1.json": read_handin,
    "progress-v2.json": Progress.from_json,
    "marks-v1.json": read_entries,
    "seat-v2.json": Seat.from_json,
    "seat-v1.json": Seat.from_json,
    "class-server-v1.json": read_note,
}
ODD_TEXTS = ["", " ", "\0", "\ud800", "²", "٣", "İ", "ß", "\u202e", "{0}", "\n", "-", "9" * 5000]
ODD_VALUES = [None, True, -1, 0, 1.5, 10**400, float("nan"), float("inf"), [], [[]], [None], {}]


def spoilt_texts(text):
    """With an odd piece in each place."""
    for odd in ODD_TEXTS:
        yield odd
        yield from (text[:at] + odd + text[at + 1 :] for at in range(len(text) + 1))


def spoilt_values(value):
    """With one part, at any depth, left out or odd. In a list, the first and last are enough."""
    yield from ODD_VALUES + ODD_TEXTS
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: odd} for odd in spoilt_values(inner))
    elif isinstance(value, list) and value:
        yield from ([odd, *value[1:]] for odd in spoilt_values(value[0]))
        yield from ([*value[:-1], odd] for odd in spoilt_values(value[-1]) if value[1:])
        yield value * 2


def spoilt_files(name):
    return map(json.dumps, spoilt_values(json.loads((SAMPLES / name).read_bytes())))
