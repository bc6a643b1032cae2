"""The charts of `charts` as the kit's own pictures, for a browser, which has no matplotlib."""

from collections import Counter
from math import isfinite
from string import ascii_uppercase

from torpedo_edu.arena.results import BotGame, Result
from torpedo_edu.arena.standings import Standings
from torpedo_edu.arena.summary import decimal
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.pictures.graphs import DASHED, SMALL, Axes, shades, sheet, square, text_width
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.sea import shots_picture
from torpedo_edu.pictures.shapes import Group, Picture, Shape, Text
from torpedo_edu.pictures.svg import to_svg

_HEAT = shades("#fffbd0", "#fdb24a", "#e0261f", "#7d0a26")
_WINS = shades("#a5162b", "#f7f7f7", "#1c5ea3")
# Beyond this many rows, a grid has no room for a number in each square.
MAX_NUMBERED = 14


def game_svg(game: BotGame) -> str:
    """The board at the end of a bot's game, with the fleet shown."""
    return to_svg(shots_picture(game.fleet, game.shots))


def histogram(result: Result) -> Picture:
    """How many games took how many shots. Failed games stand apart."""
    most, least = result.rules.size**2, sum(result.rules.fleet)
    step = max(1, round((most - least) / 40))
    counts = Counter((most - game.score) // step for game in result.games if not game.code)
    failed = len(result.failures)
    top = 1.25 * max([failed, *counts.values()])
    axes = Axes(720, 370, (least - step - 0.5, most + 2 * step + 1), (0, top))
    shapes = axes.scale_up(_("Games"))
    for place, games in counts.items():
        right = most + 0.5 - place * step
        shapes.append(axes.box((right - step, right), (0, games), SCREEN.ocean))
    if failed:
        shapes.append(
            axes.box((most + 1 + step / 2, most + 1 + 1.5 * step), (0, failed), SCREEN.bad)
        )
        x, y = axes.at(least, 0.88 * top)
        shapes.append(
            Text(x, y, f"{_('Failed games')}: {failed}", SMALL, SCREEN.bad, "start", True)
        )
    average = _("Average: {shots}").format(shots=decimal(result.mean, result.margin))
    x, y = axes.at(result.mean, 0.97 * top)
    shapes.append(axes.line((result.mean, 0), (result.mean, top), dash=DASHED))
    on_left = x > axes.width / 2
    shapes.append(
        Text(
            x + (-8 if on_left else 8), y, average, SMALL, SCREEN.ink, "end" if on_left else "start"
        )
    )
    title = _("{name}: shots needed to sink a fleet").format(name=result.name)
    return axes.picture(title, _("Shots (fewer is better)"), shapes)


def heat_map(result: Result, first: int | None = None) -> Picture:
    """In what share of its games the bot shot at each cell."""
    size, title = result.rules.size, _("{name}: where it shoots")
    if first is not None:
        check_number("first", first, 1, 1000)
        title = _("{name}: where its first {count} shots go")
    heat, side, shapes = result.heat(first), 400 / size, list[Shape]()
    hottest = max(heat.values()) or 1
    for row in range(size):
        middle = (row + 0.5) * side
        shapes.append(Text(50 + middle, 44, ascii_uppercase[row], SMALL, SCREEN.ink))
        shapes.append(Text(42, 56 + middle, str(row + 1), SMALL, SCREEN.ink, "end"))
        for column in range(size):
            share = heat[Cell(column + 1, row + 1)]
            number = f"{share * 100:.0f}" * (size <= MAX_NUMBERED)
            shapes += square(
                50 + column * side, 56 + row * side, side, _HEAT(share / hottest), number
            )
    legend = f"{_('Share of games with a shot here')} (%)"
    return sheet(490, 488, title.format(name=result.name, count=first), legend, shapes)


def win_matrix(standings: Standings) -> Picture:
    """How often the row's bot sank a fleet in fewer shots than the column's."""
    ranking = standings.ranking
    room, side = text_width([each.name for each in ranking]), max(18, min(64, 640 / len(ranking)))
    width = max(560, side * len(ranking) + 1.8 * room)
    left, top = (width - side * len(ranking) + 0.2 * room) / 2, 44 + 0.6 * room
    shapes: list[Shape] = []
    for row, ours in enumerate(ranking):
        middle = (row + 0.5) * side
        slanted = Text(0, 0, ours.name, SMALL, SCREEN.ink, "start")
        shapes.append(Group((slanted,), left + middle, top - 10, -35))
        shapes.append(Text(left - 8, top + middle, ours.name, SMALL, SCREEN.ink, "end"))
        for column, theirs in enumerate(ranking):
            pair, colour, text = ours.compare(theirs), SCREEN.card, ""
            if row != column:
                colour = _WINS(pair.win_share)
                text = (
                    f"{pair.win_share:.0%}" * (len(ranking) <= MAX_NUMBERED)
                    + "*" * pair.may_be_luck
                )
            shapes += square(left + column * side, top + row * side, side, colour, text)
    title = _("How often does the row's bot beat the column's?")
    below = _("A draw counts as half. * The gap between the averages may be luck.")
    return sheet(width, top + side * len(ranking) + 34, title, below, shapes)


def averages(standings: Standings) -> Picture:
    """Each bot's average shots, with its 95% confidence interval."""
    ranking = standings.ranking
    margins = [each.margin if isfinite(each.margin) else 0 for each in ranking]
    reach = max(each.mean + margin for each, margin in zip(ranking, margins, strict=True))
    room = text_width([each.name for each in ranking])
    axes = Axes(720, 84 + 36 * len(ranking), (0, 1.3 * reach), (0, len(ranking)), room)
    shapes: list[Shape] = []
    for place, (result, margin) in enumerate(zip(ranking, margins, strict=True)):
        y, mean = len(ranking) - place - 0.5, result.mean
        x, middle = axes.at(mean + margin, y)
        shapes += [
            axes.box((0, mean), (y - 0.32, y + 0.32), SCREEN.ocean),
            axes.line((max(0, mean - margin), y), (mean + margin, y)),
            Text(room - 8, middle, result.name, SMALL, SCREEN.ink, "end"),
            Text(x + 8, middle, decimal(mean, result.margin), SMALL, SCREEN.ink, "start"),
        ]
    return axes.picture(_("Average shots"), _("Shots (fewer is better)"), shapes)
