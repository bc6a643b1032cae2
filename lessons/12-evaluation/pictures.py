from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Circle, Line, Picture, Rect, Shape, Text

WIDTH, HEIGHT, FLOOR = 320, 220, 190


def _card(shapes: list[Shape], numbers: str, palette: Palette) -> Picture:
    card = Rect(1, 1, WIDTH - 2, HEIGHT - 2, palette.paper, palette.water_line, 2, 10)
    return Picture(WIDTH, HEIGHT, (card, *shapes), numbers)


def _bars(rows: list[list[int]], labels: list[str], palette: Palette) -> Picture:
    """One group of bars for each label; each row of numbers has its own shade and letter."""
    pitch, top = (WIDTH - 30) / len(labels), max(map(max, rows))
    width = 0.8 * pitch / len(rows)
    shapes: list[Shape] = [Line(((12, FLOOR), (WIDTH - 12, FLOOR)), palette.ink, 2)]
    for place, label in enumerate(labels):
        shapes.append(Text(15 + pitch * (place + 0.5), FLOOR + 15, label, 12, palette.ink))
        for number, row in enumerate(rows):
            left, height = 15 + pitch * (place + 0.1) + width * number, 155 * row[place] / top
            fill, middle = (palette.hull, palette.water)[number], left + width / 2
            shapes.append(Rect(left, FLOOR - height, width, height, fill, palette.ink))
            shapes.append(Text(middle, FLOOR - height - 11, str(row[place]), 13, palette.ink))
            if rows[1:]:
                shapes.append(Text(middle, FLOOR - 12, "ab"[number], 13, palette.ink, bold=True))
    return _card(shapes, "; ".join(map(str, rows)), palette)


def five_games(palette: Palette = SCREEN) -> Picture:
    return _bars([[52, 61, 48, 75, 54]], list("12345"), palette)


def one_disaster(palette: Palette = SCREEN) -> Picture:
    return _bars([[50, 100, 47, 53, 45]], list("12345"), palette)


def columns(palette: Palette = SCREEN) -> Picture:
    return _bars([[1, 3, 1, 1]], ["40–49", "50–59", "60–69", "70–79"], palette)


def two_bots(palette: Palette = SCREEN) -> Picture:
    return _bars([[52, 61, 48, 57], [55, 58, 60, 57]], list("1234"), palette)


def intervals(palette: Palette = SCREEN) -> Picture:
    def x(shots: float) -> float:
        return 130 + 20 * shots

    shapes: list[Shape] = [Line(((x(0), 15), (x(0), FLOOR)), palette.ink, 2, (4, 5))]
    shapes.append(Text(x(0), FLOOR + 15, "0", 14, palette.ink, bold=True))
    for y, (low, high) in ((45, (2, 7)), (105, (-2, 4)), (165, (-5, -1))):
        shapes.append(Line(((x(low), y), (x(high), y)), palette.procedure, 5))
        shapes += [Circle(x(end), y, 6, palette.procedure) for end in (low, high)]
        shapes += [Text(x(end), y - 19, str(end), 14, palette.ink) for end in (low, high)]
    return _card(shapes, "2…7; -2…4; -5…-1", palette)
