"""The class tournament on screen: entering a bot, and the leaderboard that the teacher sees too."""

import time
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import count

from babel.numbers import format_decimal

from torpedo_edu.arena.opponents import built_in
from torpedo_edu.arena.referee import BotError, as_bot
from torpedo_edu.classroom import Leaderboard, Pupil, ServerAway, saved_seats
from torpedo_edu.classroom.games import Standing
from torpedo_edu.classroom.protocol import MAX_BOT_NAME
from torpedo_edu.classroom.screens.online import RETRY_SECONDS, OnlineScreen
from torpedo_edu.classroom.seats import seat_of
from torpedo_edu.course.desk import the_desk
from torpedo_edu.course.own_bot import after_last_edit, home_of
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _, get_language, ngettext
from torpedo_edu.submarines import Rules
from torpedo_edu.submarines.bots import Bot
from torpedo_edu.widgets.base.background import blocking, relayed
from torpedo_edu.widgets.base.controls import Html, column, row, tag

REFRESH_SECONDS = 3
MEDALS = {1: "gold", 2: "silver", 3: "bronze"}
ROWS_IN_A_COLUMN = 10


def enter_bot(bot: Bot | str, name: str | None = None) -> "ContestScreen":
    """Show the class tournament, with a button that enters this bot.

    Tries may be few, so running the cell uses none. The button takes the bot as it is by then.
    """
    bot = as_bot(bot)
    name = excerpt(name or getattr(bot, "__name__", "bot"), MAX_BOT_NAME)
    return ContestScreen(bot, name).present()


class ContestScreen(OnlineScreen):
    """The leaderboard keeps itself up to date."""

    def __init__(self, bot: Bot, name: str) -> None:
        super().__init__("class-screen class-contest", "class-contest-status")
        self._bot, self._name, self._desk = bot, name, the_desk()
        self._home = home_of(bot)
        self._desk.follow()
        self.board = Html(css="class-leaderboard")
        self._progress = Html(css="class-progress")
        label = _("Enter the tournament: {bot}").format(bot=name)
        self._enter = self.button(label, self.enter, "class-enter kit-primary", "trophy")
        top = row(self._enter, self._progress)
        self.show(column(top, self.away, self.status, self.board, css="class-page"))
        self._watch()

    def enter(self) -> None:
        self._desk.follow()
        if not (pupil := self._pupil()):
            raise RuleError("no_seat", _("Join the class first. Then you can enter your bot."))
        if self.background.start("entry", partial(self._run, pupil)):
            self._enter.disabled = True
            self.status.say(_("Your bot is shooting…"))
            self._watch()

    def _pupil(self) -> Pupil | None:
        student = self._desk.student
        # Where no pupil is known, a seat can only come from a program's own `join`.
        unowned = [] if student or self._desk.pupils() else saved_seats()
        seat = seat_of(student) or next(iter(unowned), None)
        return Pupil.at(seat) if seat else None

    def _watch(self) -> None:
        self.background.start("watch", lambda: self.watch(self._look, self._show, REFRESH_SECONDS))

    async def _look(self, _last: object) -> tuple[str, Leaderboard | None]:
        if pupil := self._pupil():
            return (await pupil.news()).name, await pupil.standings()
        return "", None

    def _show(self, seen: tuple[str, Leaderboard | None]) -> None:
        me, board = seen
        advice = tag("p", _("Join the class first. Then you can enter your bot."))
        self.board.html = leaderboard_html(board, me) if board else advice

    async def _run(self, pupil: Pupil) -> None:
        advance, lost = relayed(partial(self._advance, count(1))), relayed(self.server_lost)

        def wait_out(error: ServerAway) -> None:
            lost(error)
            time.sleep(RETRY_SECONDS)

        try:
            bot = after_last_edit(self._bot, self._home, self._desk.logbook)
            entry = await blocking(pupil.enter, bot, self._name, advance, wait_out)
        except BotError as error:
            place = _("{name}, line {line}") if error.line else "{name}"
            place = place.format(name=self._name, line=error.line)
            said = [f"{place}: {error.message}", *getattr(error, "__notes__", ())]
            return self.status.say("\n".join(said), "bad")
        finally:
            self._enter.disabled, self._progress.html = False, ""
        words = _("Your bot needed {mean} shots on average. Try number: {tries}.")
        self.status.say(words.format(mean=_number(entry.mean), tries=entry.tries), "good")

    def _advance(self, counter: Iterator[int], finished: int, games: int) -> None:
        rounds = next(counter)
        words = _("Shots: {shots}. Fleets sunk: {count} of {all}")
        words = escape(words.format(shots=rounds, count=finished, all=games))
        share = max(finished / games, rounds / Rules().size ** 2)
        self._progress.html = f'<label>{words}<progress value="{share:.2f}"></progress></label>'


def leaderboard_html(board: Leaderboard, me: str = "", large: bool = False) -> str:
    """Pupils in order, with the built-in bots between them. `me` is picked out.

    `large` is for the projector: bigger letters, in up to three columns.
    """
    titles = {opponent.name: opponent.title for opponent in built_in()}
    rows = []
    for bot, mean in board.marks.items():
        line = _row("leaderboard-mark", "⚑", titles.get(bot, bot), _("built-in bot to beat"), mean)
        rows.append((False, mean, line))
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
    if board.unfinished:
        who = ", ".join(f"{name} ({count})" for name, count in board.unfinished.items())
        notes.append(_("Tries that have not finished, and count: {names}").format(names=who))
    elif not board.standings:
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


def _row(css: str, place: str, name: str, detail: str, mean: float) -> str:
    return (
        f'<li class="{css}" title="{escape(f"{name}: {detail}")}"><i>{place}</i>'
        f"<span><b>{escape(name)}</b> <small>{escape(detail)}</small></span>"
        f"<strong>{_number(mean)}</strong></li>"
    )


def _number(mean: float) -> str:
    return format_decimal(mean, "0.00", locale=get_language())
