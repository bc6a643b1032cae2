"""The rules in a child's words, with the fixed ones apart from those that a class may change."""

from collections.abc import Sequence

from torpedo_edu.language import _
from torpedo_edu.pictures import sea_pieces, space, sprites
from torpedo_edu.pictures.dice import (
    dice_picture,
    drift_picture,
    plain_die_picture,
    program_picture,
)
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.sea import mark_picture
from torpedo_edu.pictures.shapes import (
    Circle,
    Group,
    Line,
    Picture,
    Rect,
    Shape,
    Text,
    beside,
    stacked,
)
from torpedo_edu.printables.layout import (
    HALF,
    HEIGHT,
    WIDTH,
    banner,
    centred,
    label,
    page,
    paragraph,
    twice,
)
from torpedo_edu.submarines import Mark

Rule = tuple[Picture, str]
_TOP, _HEAD, _GUTTER, _PICTURE = 13, 11, 4, 21
_TYPE_SIZES = [size / 10 for size in range(38, 26, -1)]


def torpedo_rules(palette: Palette) -> list[Picture]:
    """Two cards to a page."""
    miss, hit, sunk = (mark_picture(mark, palette) for mark in (Mark.MISS, Mark.HIT, Mark.SUNK))
    call = _sea(palette).plus(Group(sea_pieces.sight_shapes(palette), 80, 48, scale=1.5))
    water = sea_pieces.mark_shapes(Mark.MISS, palette)
    fixed = [
        (_sea(palette, (0, 0, 5), (0, 2, 3), (4, 2, 1)), _(
            "Play in pairs. Secretly draw seven submarines on your left grid: "
            "5, 4, 3, 3, 2, 2 and 1 cells long."
        )),
        (_sea(palette, (0, 0, 3), (3, 1, 2)).plus(_no(96, 32, palette)), _(
            "Submarines must not touch, not even at a corner. "
            "They may lie along the edge, but never over it."
        )),
        (call, _(
            "When both are ready, whoever opened the game shoots first. Take turns: "
            "name one cell, and say “Fire!”"
        )),
        (beside([miss, hit, sunk], 0), _(
            "The answer is miss (triangle), hit (dot) or sunk (X in an outline). "
            "Mark your shots on the right, and the other's on the left."
        )),
        (_wreck(palette), _("Sink the whole of the other fleet first, and you win!")),
    ]  # fmt: skip
    house = [
        (_sea(palette, (1, 1, 3)), _("Submarines are straight: across or down.")),
        (_wreck(palette), _(
            "When one sinks, put an X on all its cells, and one outline around it."
        )),
        (beside([hit], 0), _("A hit gives no extra shot.")),
        (_sea(palette).plus(Group(water, 80, 48), _no(80, 48, palette)), _(
            "A cell that you have tried, or one off the grid, does not count. Name another."
        )),
        (_wreck(palette).plus(Group(water, 144, 16)), _(
            "You may shoot next to a sunk submarine. But can anything be there?"
        )),
    ]  # fmt: skip
    return [twice(_card(_("Torpedo"), fixed, house, HALF, 0.58, palette), palette)]


def space_rules(palette: Palette) -> list[Picture]:
    """One card to a page."""
    ship, rock = space.ship_picture(0, palette, "east"), space.asteroid_picture(palette)
    big, earth = space.big_asteroid_picture(palette), space.earth_picture(palette)
    other, empty = space.ship_picture(1, palette, "west"), Picture(space.CELL, space.CELL, ())
    cell = beside([plain_die_picture(each, palette) for each in ("C", 3)], 4)
    bang = Picture(
        space.CELL, space.CELL, (Group((sprites.burst(12, palette.bad, palette.paper),), 58, 29),)
    )

    def dice(*rows: str) -> Picture:
        return stacked([dice_picture(row, palette) for row in rows], 6)

    fixed = [
        (_sky(palette, ship, rock), _(
            "Collect asteroids: medicine needs their esporum! Each player or team has one ship."
        )),
        (cell, _(
            "To set up, roll the letter and number dice once for each ship, and put an asteroid "
            "there. The fuel marker starts at 11."
        )),
        (_step(1, dice("F R", "L P"), palette), _(
            "On your turn, roll all the dice. The arrows mean forward, turn right and turn left. "
            "P is a procedure."
        )),
        (_step(2, stacked([cell, rock], 0), palette), _(
            "Put a new asteroid where the letter and number dice say."
        )),
        (_step(3, dice("fuel"), palette), _(
            "Move the fuel marker down by one for each fuel die. At 0 the game ends."
        )),
        (_step(4, program_picture("F R", slots=2, palette=palette), palette), _(
            "Put up to five of the other dice in your slots. You may agree on a time limit."
        )),
        (_step(5, _sky(palette, ship, rock), palette), _(
            "Fly! The slots run from left to right. Collect the asteroids that you pass over."
        )),
        (_sky(palette, ship, other).plus(*bang.shapes), _(
            "Would you leave the board, or run into a ship? Then you stop at once."
        )),
        (beside([rock] * 3, 0), _(
            "Play together, for a number of asteroids that you agree on first. "
            "Or race: the most asteroids wins."
        )),
        (beside([big, drift_picture("N", palette)], 4), _(
            "With big asteroids: each drifts by the drift die. 0 is stay; +2 is two more rolls. "
            "A ship that one hits collects nothing until it has passed through Earth."
        )),
    ]  # fmt: skip
    house = [
        (dice("F F R", "L P fuel"), _("These are the six faces of a movement die.")),
        (_sky(palette, ship, empty), _(
            "One to four ships start in the corners. Forward is one cell. "
            "A turn is a quarter turn on the spot."
        )),
        (program_picture("P P; P = F", palette=palette), _(
            "The tray holds three dice of the same roll, but no P. Each P in your slots runs "
            "the whole tray."
        )),
        (_sky(palette, empty, ship).plus(Group(bang.shapes, 54)), _(
            "After a stop, skip the rest of the program. Empty slots are a pass. "
            "Earth stops nobody."
        )),
        (_sky(palette, ship, rock.plus(rock.at(16, 16, 0.75))), _(
            "Entering a cell, take all its asteroids. One that appears under you stays there."
        )),
        (dice("fuel"), _(
            "All share the fuel. At 0, nobody flies any more. Together, you must reach the target "
            "before that. In a race, a tie is a shared win."
        )),
        (_sky(palette, big, empty), _(
            "Roll for up to three big asteroids; again if the cell has a ship, Earth or a big one. "
            "They drift after each flight, never off the board."
        )),
        (_sky(palette, ship, earth), _(
            "Flying into a big asteroid damages you too, but you keep your cargo. "
            "Earth repairs you at once, and there you are safe."
        )),
    ]  # fmt: skip
    return [page(*_card(_("Space Heroes"), fixed, house, HEIGHT, 0.54, palette))]


def _card(
    game: str, fixed: list[Rule], house: list[Rule], height: float, share: float, palette: Palette
) -> list[Shape]:
    """Two columns, in the largest type that fits both. `share` of the width is the fixed rules'."""
    ink, left, room = palette.ink, WIDTH * share, height - _TOP - _HEAD - 2
    columns = [
        (fixed, 0.3, left - _GUTTER / 2, _("Fixed rules"), _("These make the game what it is.")),
        (house, left + _GUTTER / 2, WIDTH - left - _GUTTER / 2 - 0.3, _("House rules"),
         _("Your class may change these.")),
    ]  # fmt: skip
    for size in _TYPE_SIZES:
        set_out = [
            [paragraph(text, size, ink, width - _PICTURE - 8) for _picture, text in rules]
            for rules, _x, width, *_words in columns
        ]
        if all(sum(_heights(texts)) <= room for texts in set_out):
            break
    shapes: list[Shape] = [banner(game, _("Rule card"), palette)]
    for (rules, x, width, title, remark), texts in zip(columns, set_out, strict=True):
        foot, right = height - 0.3, x + width
        if rules is fixed:
            shapes.append(Rect(x, _TOP, width, foot - _TOP, None, ink, 0.5, 2.5))
        else:
            corners = (x, _TOP), (right, _TOP), (right, foot), (x, foot), (x, _TOP)
            shapes.append(Line(corners, palette.faint_ink, 0.35, (1.6, 1.4)))
        shapes += [
            label(x + 3, _TOP + 4.2, title, 4.2, ink, width - 6, "start", bold=True),
            label(x + 3, _TOP + 8.7, remark, 2.9, palette.faint_ink, width - 6, "start"),
        ]
        heights, top = _heights(texts), float(_TOP + _HEAD + 1)
        for (picture, _text), text, least in zip(rules, texts, heights, strict=True):
            row = least + (room - sum(heights)) / len(rules)
            # No lone die or mark grows to the width of a whole scene.
            across = min(_PICTURE, picture.width * 0.22)
            shapes += [
                Line(((x + 3, top), (right - 3, top)), palette.space_line, 0.1),
                centred(picture, x + 3 + _PICTURE / 2, top + row / 2, across, row - 2),
                text.at(x + _PICTURE + 5.5, top + (row - text.height) / 2),
            ]
            top += row
    return shapes


def _heights(texts: Sequence[Picture]) -> list[float]:
    return [max(text.height, 12) + 3.5 for text in texts]


def _grid(across: int, down: int, cell: float, ink: str) -> list[Shape]:
    places = [(x * cell, y * cell) for x in range(across) for y in range(down)]
    return [Rect(x, y, cell, cell, None, ink) for x, y in places]


def _sea(palette: Palette, *submarines: tuple[int, int, int]) -> Picture:
    """A patch of five cells by three. A submarine is its first column, its row and its length."""
    cell = sea_pieces.UNIT
    shapes = _grid(5, 3, cell, palette.water_line) + [
        Group(sea_pieces.submarine_shapes(long, palette), (x + long / 2) * cell, (y + 0.5) * cell)
        for x, y, long in submarines
    ]
    return Picture(5 * cell, 3 * cell, tuple(shapes))


def _wreck(palette: Palette) -> Picture:
    cross, cell = sea_pieces.mark_shapes(Mark.SUNK, palette), sea_pieces.UNIT
    crosses = [Group(cross, at * cell) for at in (-1, 0, 1)]
    wreck = Group((*sea_pieces.outline_shapes(3, palette), *crosses), 2.5 * cell, 1.5 * cell)
    return _sea(palette).plus(wreck)


def _no(x: float, y: float, palette: Palette) -> Shape:
    slash = Line(((-14, 14), (14, -14)), palette.bad, 3.5)
    return Group((Circle(0, 0, 20, None, palette.bad, 3.5), slash), x, y)


def _sky(palette: Palette, *pieces: Picture) -> Picture:
    return beside(pieces, 0).plus(*_grid(len(pieces), 1, space.CELL, palette.space_line))


def _step(number: int, picture: Picture, palette: Palette) -> Picture:
    """One of a turn's five steps."""
    badge = (
        Circle(17, 50, 17, palette.accent),
        Text(17, 50, str(number), 22, palette.ink, bold=True),
    )
    return Picture(130, 100, (*badge, centred(picture, 85, 50, min(90, picture.width * 1.2))))
