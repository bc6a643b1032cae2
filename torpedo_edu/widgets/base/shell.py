"""What the screen of every game does alike: start, save, resume, and back to the menu."""

from collections.abc import Callable
from html import escape
from typing import Any, Generic, Protocol, TypeVar

import ipywidgets

from torpedo_edu.language import _
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import Html, row
from torpedo_edu.widgets.base.saves import SavedGame, save_game, saved_games
from torpedo_edu.widgets.base.screen import Screen


class Savable(Protocol):
    def to_json(self) -> str: ...


Played = TypeVar("Played", bound=Savable)


class GameShell(Screen, Generic[Played]):
    """A game's screen fills in the first five methods, and never reads or writes a file itself."""

    kind: str  # the folder of its saved games
    prefix: str  # of its CSS classes
    back_icon = ""

    def __init__(self, css: str = "") -> None:
        super().__init__(f"{self.prefix}-screen {css}", f"{self.prefix}-status")
        self._file: SavedGame | None = None

    def show_menu(self, back: list[Any], saved: Any) -> None:
        """Lay out the start screen, with the button `back`, if any, and the `saved` games."""
        raise NotImplementedError

    def leave(self) -> Callable[[], object] | None:
        """Stop what is showing. Gives the way back to it, if it can be taken up again."""
        raise NotImplementedError

    def show_game(self, played: Played) -> None:
        """Show a game, from wherever it stands."""
        raise NotImplementedError

    def parse(self, text: bytes) -> Played:
        """The game in a saved text."""
        raise NotImplementedError

    def to_save(self) -> tuple[Played, str] | None:
        """The game as it stands, and its players' names. None before it has begun."""
        raise NotImplementedError

    def saved_words(self) -> str:
        """What a player is told after saving."""
        return _("Saved as “{name}”. Play on, or resume it later from the start screen.")

    def open_menu(self) -> None:
        """The start screen. An unfinished game waits behind it."""
        label, css, way = _("Back to the game"), f"{self.prefix}-return", self.leave()
        back = [self.button(label, way, css, self.back_icon)] if way else []
        self.show_menu(back, self._saved_games())

    def new_game(self) -> None:
        """Call this as another game begins, so that it is not saved over the last one."""
        self._file = None

    def save(self) -> None:
        """Write the game into the work folder. Saving it again replaces that file."""
        if current := self.to_save():
            played, names = current
            self._file = save_game(self.kind, played.to_json(), names, self._file)
            self.status.say(self.saved_words().format(name=self._file.name), "good")

    def save_button(self) -> Any:
        return self.button(_("Save"), self.save, f"{self.prefix}-save", "save")

    def resume(self, file: SavedGame) -> None:
        """Go on with a saved game."""
        played = file.read(self.parse)
        self.new_game()  # if it fails half shown, it must not be saved over the last game
        self.show_game(played)
        self._file = file

    def _saved_games(self) -> Any:
        games = saved_games(self.kind)
        if not games:
            return row(css="kit-hidden")
        choice = ipywidgets.Dropdown(
            options=[(game.name, game) for game in games],
            description=_("Saved games"),
            style={"description_width": "initial"},
            layout={"width": "auto", "max_width": "460px"},
            _dom_classes=["kit-saved"],
        )
        go = self.button(
            _("Resume"), lambda: self.resume(choice.value), "kit-resume", "folder-open"
        )
        return row(choice, go)


def title(heading: str, line: str) -> Html:
    """The strip across the top of a start screen."""
    ships = "".join(to_svg(ship_picture(number, heading="east")) for number in range(4))
    words = f"<div><h2>{escape(heading)}</h2><p>{escape(line)}</p></div>"
    return Html(f'{words}<div aria-hidden="true">{ships}</div>', "space-title")
