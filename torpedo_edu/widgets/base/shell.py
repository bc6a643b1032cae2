"""What the screen of every game does alike: start, keep each move, carry on, save, and leave."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any, Generic
from weakref import WeakSet

from torpedo_edu.course import desk
from torpedo_edu.course.logbook import Logbook
from torpedo_edu.language import _
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import Html, dropdown, family, row, set_visible, tag
from torpedo_edu.widgets.base.saves import (
    KeptGame,
    Played,
    SavedGame,
    UnfinishedGames,
    save_game,
    saved_games,
)
from torpedo_edu.widgets.base.screen import Arguments, Screen

# By then a move's picture is on the screen, so the disk never holds it up.
KEEP_AFTER_SECONDS = 0.15

_shells: "WeakSet[GameShell[Any]]" = WeakSet()


class GameShell(Screen, Generic[Played]):
    """A game's screen fills in the first seven methods, and never reads or writes a file itself.

    Whatever a guarded callback or a timer changes in `to_save()` is kept in the pupil's record.
    """

    kind: str  # the folder of its saved games, and the slot of its unfinished ones
    prefix: str  # of its CSS classes
    back_icon = ""

    def __init__(self, css: str = "") -> None:
        super().__init__(f"{self.prefix}-screen {css}", f"{self.prefix}-status")
        self._desk = desk.the_desk()
        self._desk.follow()
        self._take_pupil()
        self._offer = self._unfinished_note()
        _shells.add(self)

    def show_menu(self, back: list[Any], saved: Any) -> None:
        """Lay out the start screen: first the buttons `back`, if any, and the `saved` games."""
        raise NotImplementedError

    def leave(self) -> Callable[[], object] | None:
        """Stop what is showing. Gives the way back to it, if it can be taken up again."""
        raise NotImplementedError

    def put_away(self) -> None:
        """After `leave`, forget the game and its players: another pupil has sat down."""
        raise NotImplementedError

    def show_game(self, played: Played) -> None:
        raise NotImplementedError

    def parse(self, text: bytes) -> Played:
        raise NotImplementedError

    def to_save(self) -> tuple[str, str] | None:
        """The game's text as it stands, and its players' names. None before it has begun."""
        raise NotImplementedError

    def finished(self) -> bool:
        raise NotImplementedError

    def saved_words(self) -> str:
        return _("Saved as “{name}”. Play on, or resume it later from the start screen.")

    @property
    def logbook(self) -> Logbook:
        """Of the pupil whose game this is."""
        return self._games.logbook

    @property
    def pupil(self) -> str:
        """The name that the first player starts with. Empty if nobody has given one."""
        return self.logbook.student

    def open_menu(self) -> None:
        """The start screen. An unfinished game is the first thing on it."""
        self.keep()
        way, css, last = self.leave(), f"{self.prefix}-return", self._games.last()
        back = []
        if way and not self.finished() and (self._kept or not last):
            back, last = [self._carry_on(way, css)], self._kept
        else:
            back += [self._carry_on(partial(self.resume, last))] if last else []
            back += [self.button(_("Back to the game"), way, css, self.back_icon)] if way else []
        self._drop_offer()
        self.show_menu(back, self._other_games(last))

    def new_game(self) -> None:
        """Call this as another game begins, so that it is not saved over the last one."""
        self._file: SavedGame | None = None
        self._kept: KeptGame | None = None
        self._written: str | None = None  # None until the game has been seen as it opened

    def keep(self) -> None:
        """Write the game into the pupil's record now, if a move has been made."""
        self.cancel("keep")
        text, title = self.to_save() or ("", "")
        written, self._written = self._written, text
        if not text or written in (None, text):
            return
        if self._offer:
            set_visible(self._offer, False)
        if not self.finished():
            self._kept = self._kept or self._games.add(title)
            self._games.keep(self._kept, text)
        elif self._kept:
            self._games.forget(self._kept)
            self._kept = None
        for notice in self.logbook.take_notices():
            self.status.say(f"{self.status.text} {notice}", "bad")

    def save(self) -> None:
        """Write the game into the work folder. Saving it again replaces that file."""
        if current := self.to_save():
            self._file = save_game(self.kind, *current, over=self._file, logbook=self.logbook)
            self.status.say(self.saved_words().format(name=self._file.name), "good")

    def save_button(self) -> Any:
        return self.button(_("Save"), self.save, f"{self.prefix}-save", "save")

    def resume(self, file: SavedGame | KeptGame) -> None:
        played = file.read(self.parse)
        self.new_game()  # if it fails half shown, it must not be saved over the last game
        self._drop_offer()
        self.show_game(played)
        if isinstance(file, SavedGame):
            self._file = file
        else:
            self._kept, self._written = file, ""

    def show(self, *parts: Any) -> None:
        """A game that skipped the start screen offers the unfinished one until its first move."""
        super().show(*([self._offer] if self._offer else []), *parts)

    def guarded(self, action: Callable[Arguments, object]) -> Callable[Arguments, None]:
        def move(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
            if self._written is None:
                self.keep()
            try:
                action(*args, **kwargs)
            finally:
                self._keep_soon()

        keeping: object = self.keep
        return super().guarded(action if action == keeping else move)

    def close(self) -> None:
        if self in _shells:
            _shells.discard(self)
            self.guarded(self.keep)()
        super().close()

    def _keep_soon(self) -> None:
        if "keep" not in self._timers and self in _shells:
            self.after(KEEP_AFTER_SECONDS, self.keep, "keep")
            if not self._timers["keep"][1]:  # there is no kernel to ring it
                self.keep()

    def _take_pupil(self) -> None:
        self._owner, self._games = self._desk.key, UnfinishedGames(self._desk.logbook, self.kind)
        self.new_game()

    def _change_pupil(self) -> None:
        self.keep()
        self.leave()
        self.put_away()
        self._take_pupil()
        self.open_menu()

    def _carry_on(self, way: Callable[[], object], css: str = "") -> Any:
        return self.button(_("Carry on"), way, f"kit-carry-on kit-primary {css}", "play")

    def _unfinished_note(self) -> Any:
        if not (last := self._games.last()):
            return None
        words = _("You have an unfinished game. If you play this one, it waits in the menu.")
        carry_on = self._carry_on(partial(self.resume, last))
        return row(carry_on, Html(tag("p", words)), css="kit-unfinished")

    def _drop_offer(self) -> None:
        """If it was never shown, nothing else would close it."""
        offer, self._offer = self._offer, None
        if offer and offer not in self.children:
            for widget in list(family(offer)):
                widget.close()

    def _other_games(self, offered: KeptGame | None) -> Any:
        unfinished = _("Unfinished: {name}")
        saved = saved_games(self.kind, self.logbook)
        games: list[tuple[str, object]] = [(game.name, game) for game in saved]
        games += [(unfinished.format(name=g.name), g) for g in self._games.all() if g != offered]
        if not games:
            return row(css="kit-hidden")
        choice = dropdown(_("Saved games"), games, "kit-saved")
        choice.style.description_width = "initial"
        choice.layout.width, choice.layout.max_width = "auto", "460px"
        go = self.button(
            _("Resume"), lambda: self.resume(choice.value), "kit-resume", "folder-open"
        )
        return row(choice, go)


def _follow_the_desk(_logbook: object) -> None:
    for shell in list(_shells):
        if shell._owner != shell._desk.key:
            shell.guarded(shell._change_pupil)()


desk.listeners.append(_follow_the_desk)


def title(heading: str, line: str) -> Html:
    """The strip across the top of a start screen."""
    ships = "".join(to_svg(ship_picture(number, heading="east")) for number in range(4))
    words = f"<div><h2>{escape(heading)}</h2><p>{escape(line)}</p></div>"
    return Html(f'{words}<div aria-hidden="true">{ships}</div>', "space-title")
