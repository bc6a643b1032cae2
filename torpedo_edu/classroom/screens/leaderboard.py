"""The class tournament's leaderboard as markup, for the teacher's screen and the pupils'."""

from html import escape

from babel.numbers import format_decimal

from torpedo_edu.arena.opponents import built_in
from torpedo_edu.classroom.games import Leaderboard, Standing
from torpedo_edu.language import _, get_language, ngettext

MEDALS = {1: "gold", 2: "silver", 3: "bronze"}
ROWS_IN_A_COLUMN = 10


def leaderboard_html(board: Leaderboard, me: str = "", large: bool = False) -> str:
    """Pupils in order, with the built-in bots between them. `me` is picked out.

    `large` is for the projector: bigger letters, in up to three columns.
    """
    titles = {opponent.name: opponent.title for opponent in built_in()}
    rows = [(False, mean, _rival(titles.get(bot, bot), mean)) for bot, mean in board.marks.items()]
    fair = [each.mean for each in board.standings if not each.suspicious]
    for each in board.standings:
        place = 0 if each.suspicious else 1 + sum(mean < each.mean for mean in fair)
        rows.append((each.suspicious, each.mean, _standing(each, place, each.name == me)))
    rows.sort(key=lambda row: row[:2])
    columns = min(3, 1 + (len(rows) - 1) // ROWS_IN_A_COLUMN) if large and rows else 1
    title = _("Class tournament, round {number}").format(number=board.round)
    notes = "".join(f"<p>{escape(note)}</p>" for note in _notes(board))
    return (
        f'<div class="leaderboard{" leaderboard-large" * large} leaderboard-{columns}">'
        f"<h2>{escape(title)}</h2>{notes}<ul>{''.join(row[2] for row in rows)}</ul></div>"
    )


def _notes(board: Leaderboard) -> list[str]:
    fleets = ngettext(
        "Average shots on {count} fleet. Fewer is better.",
        "Average shots on {count} fleets. Fewer is better.",
        board.games,
    ).format(count=board.games)
    if board.tries_allowed:
        fleets += " " + _("Tries allowed: {count}.").format(count=board.tries_allowed)
    notes = [fleets]
    if not board.standings:
        notes.append(_("Nobody has entered a bot yet."))
    if not board.marks_ready:
        notes.append(_("The built-in bots are still playing."))
    if any(each.suspicious for each in board.standings):
        notes.append("? " + _("Too good to be true: does this bot know the fleets?"))
    return notes


def _standing(each: Standing, place: int, mine: bool) -> str:
    detail = each.bot
    if each.tries > 1:
        first = "–" if each.first_mean is None else _number(each.first_mean)
        words = _("tries: {count}, the first: {mean}")
        detail += " · " + words.format(count=each.tries, mean=first)
    css = f"leaderboard-{MEDALS.get(place, 'pupil')}" + " leaderboard-me" * mine
    return _row(css, str(place or "?"), each.name, detail, each.mean)


def _rival(title: str, mean: float) -> str:
    return _row("leaderboard-mark", "⚑", title, _("built-in bot to beat"), mean)


def _row(css: str, place: str, name: str, detail: str, mean: float) -> str:
    return (
        f'<li class="{css}" title="{escape(f"{name}: {detail}")}"><i>{place}</i>'
        f"<span><b>{escape(name)}</b> <small>{escape(detail)}</small></span>"
        f"<strong>{_number(mean)}</strong></li>"
    )


def _number(mean: float) -> str:
    return format_decimal(mean, "0.00", locale=get_language())
