"""An input beyond each stated limit, and the code of its refusal.

`python -m tests.limits` tries them all under a memory cap, and prints what came of each as JSON.
"""

import itertools
import json
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.readers import SAMPLES, STORED, TYPED
from torpedo_edu import spaceship, submarines
from torpedo_edu.classroom.reports.handin_folder import read_handins
from torpedo_edu.classroom.reports.roster import read_roster
from torpedo_edu.course.lesson import read_lesson
from torpedo_edu.errors import KitError
from torpedo_edu.grid import Cell, parse_cells
from torpedo_edu.printables.checklist import Order
from torpedo_edu.widgets.base.saves import SavedGame

MEMORY_CAP = 1_000_000_000
TASK = '[[task]]\nid = "a"\nkind = "python"\nsolution = ""\n'


def typed_texts():
    for name, (read, good) in TYPED.items():
        limit, code = (20_000, "too_big") if name == "python" else (10_000, "too_long")
        yield f"{name}: too long", code, partial(read, good.ljust(limit + 1))
    yield "cells: endless", "too_long", partial(parse_cells, itertools.repeat("A1"))
    yield "ships: endless", "too_long", partial(spaceship.World, itertools.repeat("A1 east"))
    yield "cell: row", "not_a_cell", partial(Cell.parse, "A1000000")
    yield "world: rows", "world_too_big", partial(spaceship.World.parse, ">" + "\n." * 6)
    yield "name", "name_too_long", partial(TYPED["name"][0], "a" * 41)
    # Within the limit, these once made a regular expression backtrack for seconds.
    yield "cells: digits", "not_a_cell", partial(parse_cells, "1" * 10_000)
    yield "fleet: digits", "not_a_submarine", partial(submarines.Fleet.parse, "1" * 10_000)
    yield "address: spaces", "not_an_address", partial(TYPED["address"][0], f"a{' ' * 9_998}!")


def stored_files(folder):
    limits = {"progress": 2_000_000, "hand-in": 4_200_000, "seat": 10_000, "marks": 20_000_000}
    for name, read in STORED.items():
        text = (SAMPLES / name).read_text(encoding="utf-8")
        limit = limits.get(name.rpartition("-v")[0], 10**6)
        yield f"{name}: size", "too_big", partial(read, text.ljust(limit + 1))
        nested = '{"more": ' + "[" * 20 + "]" * 20 + "," + text[1:]
        yield f"{name}: 21 deep", "damaged_file", partial(read, nested)
        yield f"{name}: 9,000 deep", "damaged_file", partial(read, "[" * 9_000)
    game = json.loads((SAMPLES / "space-game-v1.json").read_bytes())
    turns = json.dumps(game | {"turns": game["turns"][:1] * 5_001})
    yield "space game: turns", "damaged_file", partial(spaceship.Game.from_json, turns)

    huge, rows, pile = folder / "huge", folder / "rows.csv", folder / "pile"
    with huge.open("wb") as file:
        # Windows would really write all those zeros.
        file.truncate(5_000_000 if sys.platform == "win32" else 2 * MEMORY_CAP)
    yield "saved game: huge", "too_big", partial(SavedGame(huge).read, submarines.Duel.from_json)
    yield "class list: huge", "too_big", partial(read_roster, huge)
    rows.write_bytes(b"Ana Ruiz\n" * 1_100)
    yield "class list: rows", "too_big", partial(read_roster, rows)
    rows.write_bytes(b"Ana," * 501)
    yield "class list: columns", "too_big", partial(read_roster, rows)
    pile.mkdir()
    for number in range(10_001):
        (pile / str(number)).touch()
    yield "hand-ins: files", "too_many_files", partial(read_handins, pile)


def lesson_folders(folder):
    for name, code, text in (
        ("size", "too_big", "#" * 200_000),
        ("tasks", "bad_lesson", TASK * 51),
        ("worlds", "bad_lesson", TASK + "worlds = [" + '"> *",' * 41 + "]"),
        ("pictures", "bad_lesson", "".join(f"picture.p{n}.size = 6\n" for n in range(101))),
        ("nested lists", "bad_lesson", "standards = " + "[" * 100_000),
        ("nested keys", "bad_lesson", "a." * 90_000 + "a = 1"),
    ):
        lesson = folder / name
        lesson.mkdir()
        (lesson / "en.md").write_bytes(b"# A\n" + b"## B\n```task a\n```\n" * (name == "worlds"))
        (lesson / "lesson.toml").write_bytes(f"format = 1\n{text}".encode())
        yield f"lesson: {name}", code, partial(read_lesson, lesson)


def settings():
    space = {"fuel": 99, "slots": 10, "procedure_slots": 5, "target": 999, "big_asteroids": 3}
    space |= {"dice": 20, "time_limit": 3600, "first_asteroids": 20}
    for make, highest in (
        (spaceship.Rules, space),
        (spaceship.Game, {"players": 4, "seed": 2**64}),
        (spaceship.simulate, {"games": 100_000}),
        (submarines.Rules, {"size": 26}),
        (submarines.arena_fleets, {"games": 100_000}),
        (Order, {"students": 1000, "variants": 8}),
    ):
        for name, limit in highest.items():
            yield f"{make.__name__}: {name}", "bad_setting", partial(make, **{name: limit + 1})


def impossible_fleets():
    def lay_out(*rules):
        return submarines.Fleet.random(1, submarines.Rules(*rules))

    yield "fleet: too long", "bad_setting", partial(lay_out, 4, (5,))
    yield "fleet: endless", "too_crowded", partial(lay_out, 26, itertools.repeat(1))
    yield "fleet: too many cells", "too_crowded", partial(lay_out, 6)
    # These have cells enough, and still cannot be laid out.
    yield "fleet: five singles on 4×4", "too_crowded", partial(lay_out, 4, (1,) * 5)
    yield "fleet: 170 singles on 26×26", "too_crowded", partial(lay_out, 26, (1,) * 170)
    yield "fleet: 25 fours on 10×10", "too_crowded", partial(lay_out, 10, (4,) * 25, True)


def try_all(folder):
    """By name: the code that is wanted, the code that came, and the seconds that it took."""
    results = {}
    groups = typed_texts(), stored_files(folder), lesson_folders(folder), settings()
    for name, wanted, attempt in itertools.chain(*groups, impossible_fleets()):
        start, code = time.process_time(), "accepted"
        try:
            attempt()
        except Exception as error:
            code = error.code if isinstance(error, KitError) else repr(error)
        results[name] = wanted, code, time.process_time() - start
    return results


def main():
    if sys.platform == "linux":  # Windows has no such cap, and macOS does not enforce it
        import resource

        in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY_CAP,) * 2)
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(try_all(Path(folder))))


if __name__ == "__main__":
    main()
