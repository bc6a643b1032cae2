"""Puzzles about many games' scores. A score is the number of shots that a game took."""

from collections.abc import Sequence
from math import comb
from statistics import mean, median

from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Line, Picture, Rect, Shape, Text, stacked
from torpedo_edu.printables.puzzles import answers, figures
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial

_RARE = 0.05


def _score(chance: StableRandom) -> int:
    return 40 + chance.number(0, 25) + chance.number(0, 24)


def histogram_picture(
    lows: Sequence[int],
    tallest: int,
    palette: Palette,
    counts: Sequence[float] = (),
    width: int = 200,
) -> Picture:
    """Squared axes with a column for every ten scores, and any bars."""
    left, bottom, shapes = 18, 174, list[Shape]()
    across, up = (width - left) / len(lows), (bottom - 2) / tallest
    for at, count in enumerate(counts[: len(lows)]):
        height = up * max(0, min(count, tallest))
        shapes.append(
            Rect(left + at * across, bottom - height, across, height, palette.accent, palette.ink)
        )
    for at in range(tallest + 1):
        y = bottom - at * up
        shapes.append(Line(((left, y), (width, y)), palette.water_line, 0.5))
        shapes += [Text(left - 4, y + up / 2, str(at), 9, palette.ink, "end")] if at else []
    for at, low in enumerate(lows):
        x = left + (at + 1) * across
        shapes.append(Line(((x, 2), (x, bottom)), palette.water_line, 0.5))
        shapes.append(Text(x - across / 2, bottom + 9, f"{low}–{low + 9}", 9.5, palette.ink))
    shapes.append(Line(((left, 2), (left, bottom), (width, bottom)), palette.ink, 1.2))
    columns = answers.listed([f"{low}–{low + 9}" for low in lows])
    return Picture(width, bottom + 16, tuple(shapes), columns)


def histogram(level: int, chance: StableRandom) -> Puzzle:
    """Sort 8, 12 or 16 scores into five columns."""
    lows = range(40, 90, 10)
    while True:
        scores = [_score(chance) for _game in range(4 + 4 * level)]
        counts = [sum(low <= score < low + 10 for score in scores) for low in lows]
        if max(counts) <= 7:
            break

    def drawing(palette: Palette) -> Picture:
        told = figures.words(answers.listed(scores), palette, 118, bold=True)
        return figures.side_by_side([told, histogram_picture(lows, 7, palette)])

    def judge(answer: str) -> Trial:
        given, hint = answers.read_numbers(answer), _("Cross out each score as you count it.")
        return answers.in_order(given, counts, hint, lambda p: histogram_picture(lows, 7, p, given))

    return Puzzle(
        _("These games took this many shots. Shade one box for each, from the bottom up."),
        drawing,
        answers.listed(counts),
        judge,
        _("Type the height of each of the five columns, 0 for an empty one."),
        lambda palette: histogram_picture(lows, 7, palette, counts),
    )


def mean_median(level: int, chance: StableRandom) -> Puzzle:
    """Find the mean and the median of five scores, of six, or of seven with an outlier."""
    while True:
        scores = [chance.number(40, 62) for _game in range(4 + level)]
        if level == 3:
            scores[chance.number(0, 6)] = chance.number(92, 100)
        both = mean(scores), median(scores)
        if both[0] != both[1] and all(value == int(value) for value in both):
            break
    wanted = [int(value) for value in both]

    def drawing(palette: Palette) -> Picture:
        shown = figures.table([list(map(str, scores))], [44] * len(scores), palette, 30)
        labels = [_("In order:"), _("Mean:"), _("Median:")]
        return stacked([shown, figures.blanks(labels, palette, figures.CARD)], 6)

    hint = _("Mean: add up, then divide. Median: sort, then take the middle.")
    return Puzzle(
        _("A bot's games took this many shots. Find the mean and the median."),
        drawing,
        f"{_('Mean:')} {wanted[0]}, {_('Median:')} {wanted[1]}",
        answers.numbers_are(wanted, hint),
        _("Type the mean, then the median."),
    )


def telling_wins(games: int) -> int:
    """The fewest wins that either of two equal bots reaches less than one time in twenty."""

    def odds(wins: int) -> float:
        return 2 * sum(comb(games, more) for more in range(wins, games + 1)) / (1 << games)

    return next(wins for wins in range(games + 2) if odds(wins) < _RARE)


def luck_or_skill(level: int, chance: StableRandom) -> Puzzle:
    """Count two bots' wins over 6, 10 or 12 fleets, and judge them by a sign test."""
    games = (6, 10, 12)[level - 1]
    needed, verdict = telling_wins(games), chance.number(0, 2)
    lead = (
        chance.number(needed, games) if verdict < 2 else chance.number(games // 2 + 1, needed - 1)
    )
    wins = lead if (verdict if verdict < 2 else chance.number(0, 1)) == 0 else games - lead
    pairs = []
    for a_wins in chance.shuffled([True] * wins + [False] * (games - wins)):
        low = chance.number(42, 66)
        high = low + chance.number(1, 16)
        pairs.append((str(low), str(high)) if a_wins else (str(high), str(low)))
    options = [_("A is better."), _("B is better."), _("It may well be luck.")]

    def drawing(palette: Palette) -> Picture:
        rows = [["", *map(str, range(1, games + 1))]]
        rows += [[name, *row] for name, row in zip("AB", zip(*pairs, strict=True), strict=True)]
        table = figures.table(rows, [figures.CARD / (games + 1)] * (games + 1), palette, 26)
        return stacked([table, figures.choices(options, palette, figures.CARD)], 8)

    hint = _("Not yet. Circle the smaller number in each column, and count.")
    question = _(
        "Bots A and B hunt the same fleets, and fewer shots win. "
        "Luck alone seldom gives {wins} wins or more out of {games}. What can you say?"
    )
    asked, score = question.format(wins=needed, games=games), f"{wins}:{games - wins}"
    return answers.one_of(3, verdict, asked, drawing, hint, remark=f"{options[verdict]} {score}")
