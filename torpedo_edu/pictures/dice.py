"""The dice of Space Heroes, and programs made of them."""

from collections.abc import Iterable

from torpedo_edu.language import _
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import (
    Group,
    Line,
    Picture,
    Polygon,
    Rect,
    Shape,
    Text,
    beside,
)
from torpedo_edu.pictures.sprites import outline, pump
from torpedo_edu.spaceship import Die, Drift, Program
from torpedo_edu.spaceship.dice import parse_dice, parse_drift

DIE, GAP, PER_ROW = 48, 6, 10
_STRAIGHT = outline(0, -17, 13, -2, 5, -2, 5, 16, -5, 16, -5, -2, -13, -2)
_BENT = outline(
    -14, 16, -14, -2, -12, -7, -8, -10, -4, -11, 3, -11, 3, -18,
    17, -6, 3, 6, 3, -1, -2, -1, -4, 1, -4, 16
)  # fmt: skip


def die_picture(die: str, palette: Palette = SCREEN) -> Picture:
    """A movement die, with its letter in the corner. On paper only the symbol takes ink."""
    (face,) = parse_dice([die])
    colour: str = getattr(palette, face.name.lower())
    light = face is Die.LEFT and not palette.mono
    if palette.on_paper:
        body, symbol, small, edge = palette.paper, colour, palette.ink, palette.ink
    else:
        symbol = palette.ink if light else palette.paper
        body, small, edge = colour, symbol, None
    shapes: tuple[Shape, ...]
    if face is Die.FUEL:
        shapes = pump(symbol, body)
    elif face is Die.PROCEDURE:
        shapes = (Text(0, 0, face.letter, 32, symbol, bold=True),)
    else:
        side = -1 if face is Die.LEFT else 1
        arrow = _STRAIGHT if face is Die.FORWARD else tuple((x * side, y) for x, y in _BENT)
        letter = Text(side * 14, 14, face.letter, 12, small, bold=True)
        shapes = (Polygon(arrow, symbol, edge), letter)
    return _die(shapes, body, face.word, palette)


def drift_picture(face: str, palette: Palette = SCREEN) -> Picture:
    """A direction always has its arrow, and 0 a stroke and a word, so the Spanish O is no 0."""
    (drift,) = (face,) if isinstance(face, Drift) else parse_drift(face)
    ink, shapes = palette.ink, list[Shape]()
    if heading := drift.heading:
        (across, down), angle = heading.offset, 90 * "NESW".index(drift)
        arrow = Group((Polygon(outline(0, -21, 9, -10, -9, -10), ink),), angle=angle)
        size = 21 if len(drift.letter) == 1 else 17
        shapes += [arrow, Text(-across * 6, -down * 6, drift.letter, size, ink, bold=True)]
    elif drift is Drift.STAY:
        shapes += [Text(0, -5, "0", 24, ink, bold=True), Line(((-4, 2), (4, -12)), ink, 2)]
        shapes.append(Text(0, 14, _("stay"), 10, ink, bold=True))
    else:
        shapes.append(Text(0, 0, drift.letter, 21, ink, bold=True))
    words = heading.word if heading else _("stay") if drift is Drift.STAY else _("roll twice more")
    return _die(tuple(shapes), palette.paper if palette.on_paper else "#ffc9b8", words, palette)


def plain_die_picture(text: object, palette: Palette = SCREEN) -> Picture:
    """The letter die or the number die."""
    face = Text(0, 0, str(text), 28 if len(str(text)) < 2 else 20, palette.ink, bold=True)
    return _die((face,), palette.paper, str(text), palette)


def dice_picture(dice: str | Iterable[str], palette: Palette = SCREEN) -> Picture:
    """Movement dice in rows of ten."""
    faces = parse_dice(dice)
    return _rows([die_picture(die, palette) for die in faces], ", ".join(die.word for die in faces))


def program_picture(
    program: Program | str,
    *,
    slots: int | None = None,
    tray_slots: int | None = None,
    palette: Palette = SCREEN,
) -> Picture:
    """The slots, and under them the tray. Where a count is given, the empty places are drawn."""
    program = Program.parse(program)
    ship = _holder(program.slots, slots or (0 if program.slots else 1), palette)
    words = program.spelled or _("An empty program")
    if not program.tray and not tray_slots:
        return Picture(ship.width, ship.height, ship.shapes, words)
    sign = (Text(30, DIE / 2, "P =", 22, palette.procedure, bold=True),)
    plate = Rect(4, 6, 52, DIE - 12, palette.paper, radius=8)
    name = Picture(DIE + GAP, DIE, (Group((plate, *sign), -2),))
    tray = beside([name, _holder(program.tray, tray_slots or 0, palette)], 0)
    top = ship.height + GAP
    shapes = (ship.at(0, 0), tray.at(0, top))
    return Picture(max(ship.width, tray.width), top + tray.height, shapes, words)


def _holder(dice: tuple[Die, ...], places: int, palette: Palette) -> Picture:
    hole = Rect(2, 2, DIE - 4, DIE - 4, palette.paper, palette.faint_ink, 1, 9)
    empty = Picture(DIE, DIE, (hole,))
    row = _rows([die_picture(die, palette) for die in dice] + [empty] * (places - len(dice)), "")
    width, height = row.width + 10, row.height + 10
    card = palette.paper if palette.on_paper else palette.card
    plate = Rect(1, 1, width - 2, height - 2, card, palette.faint_ink, 1.5, 12)
    return Picture(width, height, (plate, row.at(5, 5)))


def _rows(dice: list[Picture], words: str) -> Picture:
    pitch = DIE + GAP
    shapes = tuple(
        die.at(at % PER_ROW * pitch, at // PER_ROW * pitch) for at, die in enumerate(dice)
    )
    columns, rows = max(1, min(len(dice), PER_ROW)), max(1, -(-len(dice) // PER_ROW))
    return Picture(columns * pitch - GAP, rows * pitch - GAP, shapes, words)


def _die(face: tuple[Shape, ...], colour: str, words: str, palette: Palette) -> Picture:
    body = Rect(1, 1, DIE - 2, DIE - 2, colour, palette.ink, 1.5, 9)
    return Picture(DIE, DIE, (body, Group(face, DIE / 2, DIE / 2)), words)
