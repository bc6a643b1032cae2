"""The class tournament, as a pupil enters it and follows it."""

from functools import partial
from html import escape

from babel.numbers import format_decimal

from torpedo_edu.arena.referee import BotError, as_bot
from torpedo_edu.classroom import Entry, Leaderboard, Pupil, saved_seats
from torpedo_edu.classroom.protocol import MAX_BOT_NAME
from torpedo_edu.classroom.screens.leaderboard import leaderboard_html
from torpedo_edu.classroom.screens.pupil.tags import tag
from torpedo_edu.classroom.screens.pupil.wire import Wire
from torpedo_edu.classroom.seats import seat_of
from torpedo_edu.course.desk import the_desk
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.notation import excerpt
from torpedo_edu.submarines import Rules
from torpedo_edu.submarines.bots import Bot
from torpedo_edu.widgets.base.controls import Html, Status, column, row
from torpedo_edu.widgets.base.screen import Screen

REFRESH_SECONDS = 3


def enter_bot(bot: Bot | str, name: str | None = None) -> "ContestScreen":
    """Show the class tournament, with a button that enters this bot.

    Tries may be few, so running the cell uses none.
    """
    bot = as_bot(bot)
    return ContestScreen(
        bot, excerpt(name or getattr(bot, "__name__", "bot"), MAX_BOT_NAME)
    ).present()


class ContestScreen(Screen):
    """The leaderboard keeps itself up to date."""

    def __init__(self, bot: Bot, name: str) -> None:
        super().__init__("class-screen class-contest", "class-contest-status")
        self._bot, self._name, self._desk = bot, name, the_desk()
        self._desk.follow()
        self.away, self.board = Status("class-away"), Html(css="class-leaderboard")
        self.wire = Wire(self, lambda words: self.away.say(words, "bad"))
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
        if self.wire.send("entry", lambda: self._run(pupil), self._done, self._rest, patient=False):
            self._enter.disabled = True
            self.status.say(_("Your bot is shooting…"))
            self._watch()

    def close(self) -> None:
        if wire := getattr(self, "wire", None):
            wire.close()
        super().close()

    def _pupil(self) -> Pupil | None:
        student = self._desk.student
        seat = seat_of(student) if student else next(iter(saved_seats()), None)
        return Pupil.at(seat) if seat else None

    def _watch(self) -> None:
        self.wire.watch(self._look, self._show, rest=REFRESH_SECONDS)

    def _look(self, _last: object) -> tuple[str, Leaderboard | None]:
        if pupil := self._pupil():
            return pupil.snapshot().name, pupil.leaderboard()
        return "", None

    def _show(self, seen: tuple[str, Leaderboard | None]) -> None:
        me, board = seen
        advice = tag("p", _("Join the class first. Then you can enter your bot."))
        self.board.html = leaderboard_html(board, me) if board else advice

    def _run(self, pupil: Pupil) -> Entry | BotError:
        rounds = 0

        def after_round(finished: int, games: int) -> None:
            nonlocal rounds
            rounds += 1
            self.wire.stop_if_closed()
            self.wire.hand_over(partial(self._advance, rounds, finished, games))

        try:
            return pupil.enter(self._bot, self._name, after_round, self.wire.wait_out)
        except BotError as error:
            return error

    def _advance(self, rounds: int, finished: int, games: int) -> None:
        words = _("Shots: {shots}. Fleets sunk: {count} of {all}")
        words = escape(words.format(shots=rounds, count=finished, all=games))
        share = max(finished / games, rounds / Rules().size ** 2)
        self._progress.html = f'<label>{words}<progress value="{share:.2f}"></progress></label>'

    def _rest(self) -> None:
        self._enter.disabled, self._progress.html = False, ""

    def _done(self, result: Entry | BotError) -> None:
        self._rest()
        if isinstance(result, BotError):
            place = _("{name}, line {line}") if result.line else "{name}"
            place = place.format(name=self._name, line=result.line)
            return self.status.say(f"{place}: {result.message}", "bad")
        words = _("Your bot needed {mean} shots on average. Try number: {tries}.")
        mean = format_decimal(result.mean, "0.00", locale=self.language)
        self.status.say(words.format(mean=mean, tries=result.tries), "good")
