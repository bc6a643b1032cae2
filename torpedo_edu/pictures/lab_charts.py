"""The difficulty lab's charts, labelled in the user's language."""

from collections import Counter
from collections.abc import Sequence
from io import StringIO
from math import ceil
from statistics import fmean

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from torpedo_edu.language import _
from torpedo_edu.pictures.chart import Chart
from torpedo_edu.pictures.lab_picture import MAX_BARS
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.spaceship.simulation.games import Simulation, margin, one_decimal

_SMALL = 9


def lab_figure(result: Simulation) -> Figure:
    """Game length, asteroids collected, the chance of each target, and each seat's wins."""
    figure = Chart(figsize=(6.8, 4.3), facecolor=SCREEN.paper)
    # Fixed margins: working out a layout would double the time that a slider takes.
    margins = {"left": 0.1, "right": 0.985, "top": 0.935, "bottom": 0.105}
    (length, haul), (targets, seats) = figure.subplots(
        2, 2, gridspec_kw=margins | {"hspace": 0.6, "wspace": 0.27}
    )
    _histogram(length, result.turns, SCREEN.ocean)
    _label(length, _("Game length"), _("Turns (average: {average})"), result.turns)
    _histogram(haul, result.collected, SCREEN.rock)
    _label(haul, _("Asteroids collected"), _("Asteroids (average: {average})"), result.collected)
    _targets(targets, result)
    _seats(seats, result)
    return figure


def inline_svg(figure: Figure) -> str:
    """The figure as an element for a web page, with its labels kept as text."""
    image = StringIO()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    svg = image.getvalue()
    # matplotlib's style sheet is for "*", and would apply to the whole page.
    return svg[svg.index("<svg") :].replace("*{stroke-linejoin", ".lab-charts *{stroke-linejoin")


def _histogram(axes: Axes, values: Sequence[int], colour: str) -> None:
    width = ceil((max(values) - min(values) + 1) / MAX_BARS)
    counts = Counter(value // width * width for value in values)
    shares = [count / len(values) for count in counts.values()]
    middles = [start + (width - 1) / 2 for start in counts]
    axes.bar(middles, shares, 0.85 * width, color=colour, edgecolor=SCREEN.ink, linewidth=0.5)
    axes.axvline(fmean(values), color=SCREEN.ink, linestyle="--", linewidth=1)
    axes.set_ylabel(_("Share of games"), fontsize=_SMALL)


def _targets(axes: Axes, result: Simulation) -> None:
    last = result.rules.target or max(result.collected) + 1
    targets = range(1, last + 1, ceil(last / (2 * MAX_BARS)))
    axes.plot(targets, list(map(result.chance_of, targets)), "o-", color=SCREEN.good, markersize=4)
    axes.set_ylim(-0.04, 1.04)
    axes.grid(color=SCREEN.card, linewidth=1.2)
    _label(axes, _("Chance to win together"), _("Target (asteroids)"))


def _seats(axes: Axes, result: Simulation) -> None:
    title = _("Who wins a race?")
    if result.players == 1 or result.rules.target is not None:
        note = _("A race needs two or more\nships, and no target.")
        axes.text(0.5, 0.5, note, ha="center", va="center", color=SCREEN.faint_ink)
        _label(axes, title, "")
        axes.set(xticks=[], yticks=[])
        return
    seats, shares = range(1, result.players + 1), result.seat_shares
    errors = [margin(share, result.games) for share in shares]
    bars = axes.bar(seats, shares, 0.6, color=SCREEN.ships, edgecolor=SCREEN.ink, yerr=errors)
    axes.bar_label(bars, [f"{share:.0%}" for share in shares], label_type="center", size=_SMALL)
    axes.axhline(1 / result.players, color=SCREEN.ink, linestyle="--", linewidth=1)
    _label(axes, title, _("Seat (dashed: an equal share)"))
    axes.set_xticks(seats)


def _label(axes: Axes, title: str, below: str, values: Sequence[int] = ()) -> None:
    axes.set_title(title, fontsize=_SMALL + 1, fontweight="bold", color=SCREEN.ink, y=1.0)
    average = one_decimal(fmean(values)) if values else ""
    axes.set_xlabel(below.format(average=average), fontsize=_SMALL, labelpad=2)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(labelsize=_SMALL)
    axes.spines[["top", "right"]].set_visible(False)
