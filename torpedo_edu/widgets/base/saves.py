"""Saved games: files in the work folder, in one folder for each kind of game."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import read_limited, write_atomically

FOLDER = "saved-games"
MAX_LISTED = 50

Game = TypeVar("Game")


@dataclass(frozen=True)
class SavedGame:
    """One file. Listing never opens it, so a damaged one is no obstacle to the others."""

    path: Path

    @property
    def name(self) -> str:
        """What the players see: when it was first saved, and who played."""
        return self.path.stem

    def read(self, parse: Callable[[bytes], Game]) -> Game:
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
    paths = [path for path in _folder(kind).glob("*") if path.suffix.lower() == ".json"]
    newest_first = sorted(paths, key=_written, reverse=True)
    return [SavedGame(path) for path in newest_first if not path.name.startswith(".")][:MAX_LISTED]


def save_game(kind: str, text: str, title: str = "", over: SavedGame | None = None) -> SavedGame:
    """Write a game to a new file named after the time and the title, or `over` its earlier save."""
    try:
        saved = over or SavedGame(_fresh_path(kind, title))
        write_atomically(saved.path, text)
    except OSError as error:
        message = _("The game could not be saved ({cause}). You can play on, and try again.")
        cause = error.strerror or type(error).__name__
        raise KitError("not_saved", message.format(cause=cause)) from None
    return saved


def _folder(kind: str) -> Path:
    return work_folder() / FOLDER / kind


def _written(path: Path) -> tuple[float, str]:
    try:
        return path.stat().st_mtime, path.name
    except OSError:
        return 0, path.name


def _fresh_path(kind: str, title: str) -> Path:
    words = " ".join(re.findall(r"[\w-]+", title))[:40]
    stem = f"{datetime.now():%Y-%m-%d %H.%M} {words}".strip()
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(path for name in names if not (path := _folder(kind) / f"{name}.json").exists())
