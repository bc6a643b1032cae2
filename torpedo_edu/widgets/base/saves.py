"""Where games wait: unfinished ones in the pupil's record, and those saved by hand as files."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from torpedo_edu.course.logbook import Logbook
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import read_limited, write_atomically

FOLDER = "saved-games"
MAX_LISTED = 50
MAX_UNFINISHED = 10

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


@dataclass(frozen=True)
class KeptGame:
    """An unfinished game in a pupil's record. It is listed and read like a `SavedGame`."""

    logbook: Logbook
    slot: str

    @property
    def name(self) -> str:
        """What the players see: when it began, and who played."""
        return self.slot.rpartition("/")[2]

    def read(self, parse: Callable[[bytes], Played]) -> Played:
        """What `parse` makes of it."""
        if text := self.logbook.kept(self.slot):
            return parse(text.encode())
        raise KitError("game_over", _("The game is over."))


class UnfinishedGames:
    """A pupil's games of one kind. Each has a slot, so that a new game replaces no other.

    The slot "game/KIND" names the one that was played last.
    """

    def __init__(self, logbook: Logbook, kind: str) -> None:
        self.logbook, self._last = logbook, f"game/{kind}"

    def all(self) -> list[KeptGame]:
        """Newest first."""
        slots = self.logbook.slots(f"{self._last}/")
        return [KeptGame(self.logbook, slot) for slot in reversed(slots)]

    def last(self) -> KeptGame | None:
        """The one to carry on with. None if the game that was played last is over."""
        slot = self.logbook.kept(self._last)
        return next((game for game in self.all() if game.slot == slot), None)

    def add(self, title: str) -> KeptGame:
        """A place for one more. The oldest makes room, once there are many."""
        games = self.all()
        for old in games[MAX_UNFINISHED - 1 :]:
            self.forget(old)
        places = (KeptGame(self.logbook, f"{self._last}/{name}") for name in _names(title))
        return next(place for place in places if place not in games)

    def keep(self, game: KeptGame, text: str) -> None:
        """Write it as it stands, and make it the last."""
        self.logbook.keep(game.slot, text)
        self.logbook.keep(self._last, game.slot)

    def forget(self, game: KeptGame) -> None:
        """It is over, or too old."""
        self.logbook.keep(game.slot, "")
        if self.logbook.kept(self._last) == game.slot:
            self.logbook.keep(self._last, "")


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
    return next(path for name in _names(title) if not (path := folder / f"{name}.json").exists())


def _names(title: str) -> Iterator[str]:
    words = " ".join(re.findall(r"[\w-]+", title))[:40]
    stem = f"{datetime.now():%Y-%m-%d %H.%M} {words}".strip()
    return (stem if number == 1 else f"{stem} ({number})" for number in count(1))
