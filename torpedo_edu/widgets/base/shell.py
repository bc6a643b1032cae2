"""What the screen of every game does alike: start, save to the work folder, resume, and leave."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from html import escape
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.storage import read_limited, write_atomically
from torpedo_edu.widgets.base.controls import Html, dropdown, row
from torpedo_edu.widgets.base.screen import Screen

FOLDER = "saved-games"
MAX_LISTED = 50

Played = TypeVar("Played")


@dataclass(frozen=True)
class SavedGame:
    """One file. Listing never opens it, so a damaged one is no obstacle to the others."""

    path: Path

    @property
    def name(self) -> str:
        """What the players see: when it was first saved, and who played."""
        return self.path.stem

    def read(self, parse: Callable[[bytes], Played]) -> Played:
        """What `parse` makes of the file. A refusal names the file."""
        try:
            return parse(read_limited(self.path))
        except KitError as error:
            raise NotationError(error.code, f"{self.path.name}: {error.message}") from None
        except OSError as error:
            message = _("The saved game “{name}” cannot be opened ({cause}).")
            cause = error.strerror or type(error).__name__
            raise NotationError("unreadable", message.format(name=self.name, cause=cause)) from None


def saved_games(kind: str) -> list[SavedGame]:
    """The latest saved games of a kind, such as "torpedo", newest first."""
    files = (work_folder() / FOLDER / kind).glob("*")
    paths = [path for path in files if path.suffix.lower() == ".json"]
    newest_first = sorted(paths, key=_written, reverse=True)
    return [SavedGame(path) for path in newest_first if not path.name.startswith(".")][:MAX_LISTED]


def save_game(kind: str, text: str, title: str = "", over: SavedGame | None = None) -> SavedGame:
    """Write a game to a new file named after the time and the title, or `over` its earlier save."""
    try:
        saved = over or SavedGame(_fresh_path(work_folder() / FOLDER / kind, title))
        write_atomically(saved.path, text)
    except OSError as error:
        message = _("The game could not be saved ({cause}). You can play on, and try again.")
        cause = error.strerror or type(error).__name__
        raise KitError("not_saved", message.format(cause=cause)) from None
    return saved


def _written(path: Path) -> tuple[float, str]:
    try:
        return path.stat().st_mtime, path.name
    except OSError:
        return 0, path.name


def _fresh_path(folder: Path, title: str) -> Path:
    words = " ".join(re.findall(r"[\w-]+", title))[:40]
    stem = f"{datetime.now():%Y-%m-%d %H.%M} {words}".strip()
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}.json").exists())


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
        raise NotImplementedError

    def parse(self, text: bytes) -> Played:
        raise NotImplementedError

    def to_save(self) -> tuple[str, str] | None:
        """The game's text as it stands, and its players' names. None before it has begun."""
        raise NotImplementedError

    def saved_words(self) -> str:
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
            self._file = save_game(self.kind, *current, over=self._file)
            self.status.say(self.saved_words().format(name=self._file.name), "good")

    def save_button(self) -> Any:
        return self.button(_("Save"), self.save, f"{self.prefix}-save", "save")

    def resume(self, file: SavedGame) -> None:
        played = file.read(self.parse)
        self.new_game()  # if it fails half shown, it must not be saved over the last game
        self.show_game(played)
        self._file = file

    def _saved_games(self) -> Any:
        games = saved_games(self.kind)
        if not games:
            return row(css="kit-hidden")
        choice = dropdown(_("Saved games"), [(game.name, game) for game in games], "kit-saved")
        choice.style.description_width = "initial"
        choice.layout.width, choice.layout.max_width = "auto", "460px"
        go = self.button(
            _("Resume"), lambda: self.resume(choice.value), "kit-resume", "folder-open"
        )
        return row(choice, go)


def title(heading: str, line: str) -> Html:
    """The strip across the top of a start screen."""
    ships = "".join(to_svg(ship_picture(number, heading="east")) for number in range(4))
    words = f"<div><h2>{escape(heading)}</h2><p>{escape(line)}</p></div>"
    return Html(f'{words}<div aria-hidden="true">{ships}</div>', "space-title")
