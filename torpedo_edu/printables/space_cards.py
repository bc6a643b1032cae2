"""Space Heroes' cards: the table for ordinary dice, ready rolls, and the presets."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

from torpedo_edu.chance import child_seed
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures import sprites
from torpedo_edu.pictures.dice import die_picture, drift_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Circle, Group, Line, Picture, Polygon, Rect, Shape, Text
from torpedo_edu.pictures.space import asteroid_picture, big_asteroid_picture
from torpedo_edu.printables.dice_nets import dice_faces
from torpedo_edu.printables.layout import (
    HAIR,
    WIDTH,
    banner,
    centred,
    label,
    outlined,
    page,
    paragraph,
    twice,
)
from torpedo_edu.spaceship import Die, Drift, Rules
from torpedo_edu.spaceship.rules import CLASSIC
from torpedo_edu.spaceship.simulation.presets import PRESETS, preset, preset_title
from torpedo_edu.spaceship.world import MAX_SHIPS, SIZE

DECK = 24
_PAIRS = ((1, -1), (-1, 1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0))
Face = TypeVar("Face")


class ReadyRoll(NamedTuple):
    """All the dice of one turn."""

    dice: list[Die]
    asteroid: Cell
    drift: Drift


def deck(seed: int) -> list[ReadyRoll]:
    """Every face comes up equally often in a deck, so that no seed gives a lopsided one."""
    random = Random(child_seed(seed, "ready rolls"))

    def shuffled(faces: Sequence[Face], count: int = DECK) -> list[Face]:
        return random.sample([*faces] * (count // len(faces)), count)

    dice, sides = shuffled(CLASSIC.faces, DECK * CLASSIC.dice), range(1, SIZE + 1)
    cells = map(Cell, shuffled(sides), shuffled(sides))
    return [
        ReadyRoll(sorted(dice[at::DECK], key=list(Die).index), cell, drift)
        for at, (cell, drift) in enumerate(zip(cells, shuffled(list(Drift)), strict=True))
    ]


def ready_rolls(palette: Palette, seed: int) -> list[Picture]:
    """One deck, for a table with no dice at all."""
    hint = _(
        "No dice? Shuffle these cards, and draw one each turn. Write your program in the slots "
        "with a pencil. For the first asteroids, and for each drift, draw a card and read only "
        "that part."
    )
    shapes: list[Shape] = [
        banner(_("Space Heroes"), _("Ready rolls"), palette),
        paragraph(hint, 3, palette.ink, WIDTH).at(0, 12),
    ]
    width, height = (WIDTH - 0.4) / 3, 28
    for at, roll in enumerate(deck(seed)):
        card = (outlined(0, 0, width, height, palette), *_roll(roll, palette))
        shapes.append(Group(card, 0.2 + at % 3 * width, 25.5 + at // 3 * height))
    return [page(*shapes)]


def ordinary_dice(palette: Palette) -> list[Picture]:
    ink, pitch = palette.ink, 22
    hint = _(
        "Roll ten dice, or one die ten times, and look each up in the first row. "
        "Then roll once for the letter and once for the number. Drift is only for big asteroids."
    )
    shapes: list[Shape] = [
        banner(_("Space Heroes"), _("With ordinary dice"), palette),
        paragraph(hint, 3.3, ink, WIDTH).at(0, 13),
        label(0, 35, _("You rolled"), 4, ink, 48, "start", bold=True),
    ]
    shapes += [Group(_pips(at + 1, palette), 63 + at * pitch, 35) for at in range(6)]
    for row, (name, faces) in enumerate(dice_faces(palette).items()):
        y = 54 + 19 * row
        shapes += [
            Line(((0.3, y - 9.5), (WIDTH - 0.3, y - 9.5)), ink, HAIR if row else 0.5),
            label(0, y, name, 4, ink, 48, "start"),
            *(centred(face, 63 + at * pitch, y, 14) for at, face in enumerate(faces)),
        ]
    return [twice(shapes, palette)]


def presets(palette: Palette) -> list[Picture]:
    """Each preset's fuel, target and starts, for one to four ships."""
    ink, left, pitch = palette.ink, 50, 34
    shapes: list[Shape] = [banner(_("Space Heroes"), _("Choose your game"), palette)]
    for at in range(MAX_SHIPS):
        ships = _("Ships: {count}").format(count=at + 1)
        x = left + at * pitch
        shapes += [
            label(x + pitch / 2, 16, ships, 3.5, ink, pitch - 3, bold=True),
            Line(((x, 13), (x, 101)), palette.space_line, HAIR),
        ]
    for row, name in enumerate(PRESETS):
        top, together = 20 + 14.5 * row, preset(name).target is not None
        kind = _("collect the target together") if together else _("most asteroids wins")
        shapes += [
            Line(((0.3, top), (WIDTH - 0.3, top)), ink, HAIR if row else 0.5),
            label(0, top + 5, preset_title(name), 4.2, ink, left - 3, "start", bold=True),
            label(0, top + 10.3, kind, 2.9, palette.faint_ink, left - 3, "start"),
            *(
                Group(_setting(preset(name, at + 1), palette), left + (at + 0.5) * pitch, top + 7.2)
                for at in range(MAX_SHIPS)
            ),
        ]
    fair = _(
        "{name}: ships start on these cells, facing as the arrows do. Begin with {count} "
        "asteroids. When the fuel runs out, finish the round, so that all get equal turns."
    ).format(name=preset_title("fair"), count=preset("fair").first_asteroids)
    shapes += [
        paragraph(fair, 3.1, ink, WIDTH).at(0, 103),
        Line(((0.3, 101), (WIDTH - 0.3, 101)), ink, 0.5),
        Group(sprites.pump(palette.fuel, palette.paper), 3, 118, scale=0.17),
        label(8, 118, _("where the fuel marker starts"), 3.1, ink, 75, "start"),
        centred(asteroid_picture(palette), 93, 118, 6),
        label(98, 118, _("the target: asteroids to collect"), 3.1, ink, 85, "start"),
    ]
    return [twice(shapes, palette)]


def _roll(roll: ReadyRoll, palette: Palette) -> list[Shape]:
    shapes: list[Shape] = [
        centred(die_picture(die, palette), 6.6 + at % 5 * 8.7, 9.5 + at // 5 * 9, 8.3)
        for at, die in enumerate(roll.dice)
    ]
    return [
        *shapes,
        centred(asteroid_picture(palette), 49.5, 9.5, 5),
        Text(55.8, 9.5, roll.asteroid, 4.2, palette.ink, bold=True),
        centred(big_asteroid_picture(palette), 49.3, 18.5, 4),
        centred(drift_picture(roll.drift, palette), 55.8, 18.5, 8.3),
    ]


def _pips(count: int, palette: Palette) -> tuple[Shape, ...]:
    places = [place for pair in _PAIRS[: count // 2] for place in pair] + [(0, 0)] * (count % 2)
    body = Rect(-7, -7, 14, 14, None, palette.ink, 0.45, 2.6)
    return body, *(Circle(3.6 * x, 3.6 * y, 1.25, palette.ink) for x, y in places)


def _setting(rules: Rules, palette: Palette) -> tuple[Shape, ...]:
    ink, x = palette.ink, -12 if rules.target else -4.5
    shapes: list[Shape] = [
        Group(sprites.pump(palette.fuel, palette.paper), x, 0, scale=0.17),
        Text(x + 3.4, 0, str(rules.fuel), 4.4, ink, "start", bold=True),
    ]
    if rules.target:
        shapes += [
            centred(asteroid_picture(palette), 3.5, 0, 6),
            Text(7, 0, str(rules.target), 4.4, ink, "start", bold=True),
        ]
    if rules.starts != CLASSIC.starts:
        for at, ship in enumerate(rules.starts):
            x, y = -14 + at % 2 * 15, 6.8 + at // 2 * 5
            across, down = ship.heading.offset
            tip = (1.4 * across, 1.4 * down)
            wings = [(-across + side * down, -down + side * across) for side in (-1.1, 1.1)]
            shapes += [
                Text(x, y, f"{at + 1}: {ship.cell}", 3, ink, "start"),
                Group((Polygon((tip, *wings), ink),), x + 10.8, y),
            ]
    return tuple(shapes)
