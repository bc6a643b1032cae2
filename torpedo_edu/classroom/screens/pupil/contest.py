"""The class tournament, as a pupil enters it and follows it."""

import time
from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import count

from babel.numbers import format_decimal

from torpedo_edu.arena.referee import BotError, as_bot
from torpedo_edu.classroom import Leaderboard, Pupil, ServerAway, saved_seats
from torpedo_edu.classroom.protocol import MAX_BOT_NAME
from torpedo_edu.classroom.screens.leaderboard import leaderboard_html
from torpedo_edu.classroom.screens.pupil.online import RETRY_SECONDS, OnlineScreen
from torpedo_edu.classroom.seats import seat_of
from torpedo_edu.course.desk import the_desk
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.notation import excerpt
from torpedo_edu.submarines import Rules
from torpedo_edu.submarines.bots import Bot
from torpedo_edu.widgets.base.background import blocking, relayed
from torpedo_edu.widgets.base.controls import Html, column, row, tag

REFRESH_SECONDS = 3


def enter_bot(bot: Bot | str, name: str | None = None) -> "ContestScreen":
    """Show the class tournament, with a button that enters this bot.

    Tries may be few, so running the cell uses none.
    """
    bot = as_bot(bot)
    return ContestScreen(
        bot, excerpt(name or getattr(bot, "__name__", "bot"), MAX_BOT_NAME)
    ).present()


class ContestScreen(OnlineScreen):
    """The leaderboard keeps itself up to date."""

    def __init__(self, bot: Bot, name: str) -> None:
        super().__init__("class-screen class-contest", "class-contest-status")
        self._bot, self._name, self._desk = bot, name, the_desk()
        self._desk.follow()
        self.board = Html(css="class-leaderboard")
        self._progress = Html(css="class-progress")
        label = _("Enter the tournament: {bot}").format(bot=name)
        self._enter = self.button(label, self.enter, "class-enter kit-primary", "trophy")
        top = row(self._enter, self._progress)
        self.show(column(top, self.away, self.status, self.board, css="class-page"))
        self._watch()

    def enter(self) -> None:
        """Run the bot against the server's fleets."""
        self._desk.follow()
        if not (pupil := self._pupil()):
            raise RuleError("no_seat", _("Join the class first. Then you can enter your bot."))
        if self.background.start("entry", partial(self._run, pupil)):
            self._enter.disabled = True
            self.status.say(_("Your bot is shooting…"))
            self._watch()

    def _pupil(self) -> Pupil | None:
        student = self._desk.student
        seat = seat_of(student) if student else next(iter(saved_seats()), None)
        return Pupil.at(seat) if seat else None

    def _watch(self) -> None:
        self.background.start("watch", lambda: self.watch(self._look, self._show, REFRESH_SECONDS))

    def _look(self, _last: object) -> tuple[str, Leaderboard | None]:
        if pupil := self._pupil():
            return pupil.snapshot().name, pupil.leaderboard()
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
            entry = await blocking(pupil.enter, self._bot, self._name, advance, wait_out)
        except BotError as error:
            place = _("{name}, line {line}") if error.line else "{name}"
            place = place.format(name=self._name, line=error.line)
            return self.status.say(f"{place}: {error.message}", "bad")
        finally:
            self._enter.disabled, self._progress.html = False, ""
        words = _("Your bot needed {mean} shots on average. Try number: {tries}.")
        mean = format_decimal(entry.mean, "0.00", locale=self.language)
        self.status.say(words.format(mean=mean, tries=entry.tries), "good")

    def _advance(self, counter: Iterator[int], finished: int, games: int) -> None:
        rounds = next(counter)
        words = _("Shots: {shots}. Fleets sunk: {count} of {all}")
        words = escape(words.format(shots=rounds, count=finished, all=games))
        share = max(finished / games, rounds / Rules().size ** 2)
        self._progress.html = f'<label>{words}<progress value="{share:.2f}"></progress></label>'
