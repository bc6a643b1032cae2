"""The difficulty lab's four charts as one picture. `lab_charts` has them for matplotlib."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from statistics import fmean

from torpedo_edu.language import _
from torpedo_edu.pictures.graphs import DASHED, SMALL, Axes, sheet
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Circle, Line, Picture, Text, beside, stacked
from torpedo_edu.spaceship.simulation.games import Simulation, margin, one_decimal

MAX_BARS = 30
_SIZE = 340, 215


def lab_picture(result: Simulation) -> Picture:
    """Game length, asteroids collected, the chance of each target, and each seat's wins."""
    turns, asteroids = _("Turns (average: {average})"), _("Asteroids (average: {average})")
    length = _histogram(result.turns, SCREEN.ocean, _("Game length"), turns)
    haul = _histogram(result.collected, SCREEN.rock, _("Asteroids collected"), asteroids)
    return stacked([beside([length, haul], 0), beside([_targets(result), _seats(result)], 0)], 0)


def _histogram(values: Sequence[int], colour: str, title: str, below: str) -> Picture:
    width, mean = ceil((max(values) - min(values) + 1) / MAX_BARS), fmean(values)
    counts = Counter(value // width * width for value in values)
    top = 1.08 * max(counts.values()) / len(values)
    axes = Axes(*_SIZE, (min(counts) - 0.9, max(counts) + width - 0.1), (0, top))
    shapes = axes.scale_up(_("Share of games"), percent=True)
    for start, games in counts.items():
        across = start - 0.5 + 0.08 * width, start - 0.5 + 0.92 * width
        shapes.append(axes.box(across, (0, games / len(values)), colour))
    shapes.append(axes.line((mean, 0), (mean, top), dash=DASHED))
    return axes.picture(title, below.format(average=one_decimal(mean)), shapes)


def _targets(result: Simulation) -> Picture:
    last = result.rules.target or max(result.collected) + 1
    targets = range(1, last + 1, ceil(last / (2 * MAX_BARS)))
    axes = Axes(*_SIZE, (0.5, last + 0.5), (0, 1))
    points = tuple(axes.at(target, result.chance_of(target)) for target in targets)
    shapes = [*axes.scale_up("", percent=True), Line(points, SCREEN.good, 2)]
    shapes += [Circle(x, y, 3.2, SCREEN.good) for x, y in points]
    return axes.picture(_("Chance to win together"), _("Target (asteroids)"), shapes)


def _seats(result: Simulation) -> Picture:
    title, (width, height) = _("Who wins a race?"), _SIZE
    if result.players == 1 or result.rules.target is not None:
        lines = _("A race needs two or more\nships, and no target.").splitlines()
        note = [
            Text(width / 2, height / 2 + 18 * at - 9, line, SMALL + 1, SCREEN.faint_ink)
            for at, line in enumerate(lines)
        ]
        return sheet(width, height, title, "", note)
    errors = [margin(share, result.games) for share in result.seat_shares]
    top = 1.15 * (max(result.seat_shares) + max(errors)) or 1
    axes = Axes(*_SIZE, (0.4, result.players + 0.6), (0, top))
    shapes = axes.scale_up("", percent=True)
    shapes.append(axes.line(*((x, min(top, 1 / result.players)) for x in axes.across), dash=DASHED))
    for seat, (share, error) in enumerate(zip(result.seat_shares, errors, strict=True), 1):
        shapes += [
            axes.box((seat - 0.3, seat + 0.3), (0, share), SCREEN.ships[seat - 1]),
            axes.line((seat, max(0, share - error)), (seat, share + error)),
            axes.text(seat, share + error + 0.07 * top, f"{share:.0%}"),
        ]
    return axes.picture(title, _("Seat (dashed: an equal share)"), shapes)
