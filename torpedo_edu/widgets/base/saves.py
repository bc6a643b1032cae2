"""Where games wait: in the pupil's record, and those saved by hand as files too."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from torpedo_edu.course.logbook import Logbook
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.folders import IN_BROWSER, work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import read_limited, write_atomically

FOLDER = "saved-games"
MAX_LISTED = 50
MAX_UNFINISHED = 10

Played = TypeVar("Played")


@dataclass(frozen=True)
class SavedGame:
    """One file, or its `text` from the pupil's record. A damaged one is no obstacle to others."""

    path: Path
    text: str = field(default="", compare=False, repr=False)

    @property
    def name(self) -> str:
        """What the players see: when it was first saved, and who played."""
        return self.path.stem

    def read(self, parse: Callable[[bytes], Played]) -> Played:
        """What `parse` makes of the file. A refusal names the file."""
        try:
            return parse(self.text.encode() or read_limited(self.path))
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


def saved_games(kind: str, logbook: Logbook | None = None) -> list[SavedGame]:
    """The latest saved games of a kind, such as "torpedo": the pupil's own, then the folder's."""
    folder = work_folder() / FOLDER / kind
    paths = [path for path in folder.glob("[!.]*") if path.suffix.lower() == ".json"]
    games = _own_games(folder, logbook)
    games += map(SavedGame, sorted(paths, key=_written, reverse=True))
    return list(dict.fromkeys(games))[:MAX_LISTED]


def save_game(
    kind: str,
    text: str,
    title: str = "",
    over: SavedGame | None = None,
    logbook: Logbook | None = None,
) -> SavedGame:
    """Write a game to a new file named after the time and the title, or `over` its earlier save.

    A pupil's record gets it too, so that it follows them. In a browser, it goes only there.
    """
    folder = work_folder() / FOLDER / kind
    try:
        own = _own_games(folder, logbook)
        saved = SavedGame(over.path if over else _fresh_path(folder, title, own))
        if logbook and logbook.student:
            for old in [each for each in own if each != saved][MAX_LISTED - 1 :]:
                logbook.keep(f"saved/{kind}/{old.name}", "")
            logbook.keep(f"saved/{kind}/{saved.name}", text)
        if not (IN_BROWSER and logbook and logbook.student):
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


def _own_games(folder: Path, logbook: Logbook | None) -> list[SavedGame]:
    """Newest first. A record may come from anywhere, so no name in it may lead out of `folder`."""
    record, prefix = logbook.progress if logbook else Progress(), f"saved/{folder.name}/"
    return [
        SavedGame(folder / f"{name}.json", text)
        for slot in sorted(record.slots, reverse=True)
        if re.fullmatch(r"[\w .()-]+", name := slot.removeprefix(prefix)) and name != slot
        if (text := record.kept(slot))
    ]


def _fresh_path(folder: Path, title: str, taken: list[SavedGame]) -> Path:
    paths = (folder / f"{name}.json" for name in _names(title))
    return next(path for path in paths if not path.exists() and SavedGame(path) not in taken)


def _names(title: str) -> Iterator[str]:
    words = " ".join(re.findall(r"[\w-]+", title))[:40]
    stem = f"{datetime.now():%Y-%m-%d %H.%M} {words}".strip()
    return (stem if number == 1 else f"{stem} ({number})" for number in count(1))
