"""The arena's charts, labelled in the user's language."""

from math import isfinite
from string import ascii_uppercase

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from torpedo_edu.arena.chart_pictures import MAX_NUMBERED
from torpedo_edu.arena.chart_pictures import game_svg as game_svg
from torpedo_edu.arena.results import Result
from torpedo_edu.arena.standings import Standings
from torpedo_edu.arena.summary import decimal
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.pictures.chart import Chart
from torpedo_edu.pictures.palette import SCREEN


def histogram(result: Result) -> Figure:
    """How many games took how many shots. Failed games stand apart, hatched."""
    figure, axes = _chart(7.5, 3.8, _("{name}: shots needed to sink a fleet"), name=result.name)
    most, least = result.rules.size**2, sum(result.rules.fleet)
    step = max(1, round((most - least) / 40))
    edges = [edge + 0.5 for edge in range(most, least - step - 1, -step)][::-1]
    finished = [game.score for game in result.games if not game.code]
    axes.hist(finished, edges, color=SCREEN.ocean, edgecolor=SCREEN.paper)
    if failed := len(result.failures):
        style = {"color": SCREEN.paper, "edgecolor": SCREEN.bad, "hatch": "////"}
        axes.bar(most + 0.5 + step, failed, step, label=_("Failed games"), **style)  # type: ignore[arg-type]
    average = _("Average: {shots}").format(shots=decimal(result.mean, result.margin))
    axes.axvline(result.mean, color=SCREEN.ink, linestyle="--", label=average)
    axes.set(xlabel=_("Shots (fewer is better)"), ylabel=_("Games"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="best", frameon=False)
    return figure


def heat_map(result: Result, first: int | None = None) -> Figure:
    """In what share of its games the bot shot at each cell."""
    size, title = result.rules.size, _("{name}: where it shoots")
    if first is not None:
        check_number("first", first, 1, 1000)
        title = _("{name}: where its first {count} shots go")
    figure, axes = _chart(6.2, 5, title, name=result.name, count=first)
    heat, side = result.heat(first), range(1, size + 1)
    shares = [[heat[Cell(column, row)] for column in side] for row in side]
    _grid(axes, shares, "YlOrRd", max(heat.values()) or 1, _("Share of games with a shot here"))
    axes.set_xticks(range(size), ascii_uppercase[:size])
    axes.set_yticks(range(size), map(str, side))
    return figure


def win_matrix(standings: Standings) -> Figure:
    """How often the row's bot sank a fleet in fewer shots than the column's."""
    ranking = standings.ranking
    side = min(11, max(4.6, 2.2 + 0.55 * len(ranking)))
    figure, axes = _chart(side + 2, side, _("How often does the row's bot beat the column's?"))
    pairs = [[ours.compare(theirs) for theirs in ranking] for ours in ranking]
    shares = [
        [float("nan") if pair.first == pair.second else pair.win_share for pair in row]
        for row in pairs
    ]
    marks = [["*" * pair.may_be_luck for pair in row] for row in pairs]
    _grid(axes, shares, "RdBu", 1, _("Share of fleets sunk in fewer shots"), marks)
    names, places = [result.name for result in ranking], range(len(ranking))
    axes.set_xticks(places, names, rotation=35, ha="left", rotation_mode="anchor", parse_math=False)
    axes.set_yticks(places, names, parse_math=False)
    axes.set_xlabel(_("A draw counts as half. * The gap between the averages may be luck."))
    return figure


def averages(standings: Standings) -> Figure:
    """Each bot's average shots, with its 95% confidence interval."""
    ranking = standings.ranking
    figure, axes = _chart(7.5, 1.5 + 0.36 * len(ranking), _("Average shots"))
    means = [result.mean for result in ranking]
    margins = [result.margin if isfinite(result.margin) else 0 for result in ranking]
    bars = axes.barh(range(len(ranking)), means, 0.65, xerr=margins, capsize=4, color=SCREEN.ocean)
    axes.bar_label(bars, [decimal(result.mean, result.margin) for result in ranking], padding=6)
    axes.set_yticks(range(len(ranking)), [result.name for result in ranking], parse_math=False)
    axes.invert_yaxis()
    axes.margins(x=0.2)
    axes.set_xlabel(_("Shots (fewer is better)"))
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def _chart(width: float, height: float, title: str, **fields: object) -> tuple[Figure, Axes]:
    figure = Chart(figsize=(width, height), layout="constrained", facecolor=SCREEN.paper)
    figure.suptitle(title.format(**fields), fontweight="bold", color=SCREEN.ink, parse_math=False)
    return figure, figure.add_subplot()


def _grid(
    axes: Axes,
    shares: list[list[float]],
    colours: str,
    top: float,
    legend: str,
    marks: list[list[str]] | None = None,
) -> None:
    """Coloured squares, each with its percentage where there is room."""
    scale = colormaps[colours].with_extremes(bad=SCREEN.card)
    image = axes.imshow(shares, cmap=scale, vmin=0, vmax=top)
    axes.figure.colorbar(image, label=legend, format=PercentFormatter(1, 0), shrink=0.85)
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    for row, line in enumerate(shares):
        for column, share in enumerate(line):
            if not isfinite(share):
                continue
            red, green, blue, _alpha = scale(share / top)
            dark = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 < 0.18
            number = f"{share:.0%}" if marks else f"{share * 100:.0f}"
            text = number * (len(shares) <= MAX_NUMBERED) + (marks[row][column] if marks else "")
            colour = "white" if dark else "black"
            axes.text(column, row, text, ha="center", va="center", size=9, color=colour)
