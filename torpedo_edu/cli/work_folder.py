"""A user's own copy of the notebooks."""

import hashlib
import logging
import os
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_documents_path

from torpedo_edu.course.harvest import harvest
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import KIT_FILES, bundled
from torpedo_edu.language import _, language_code, languages
from torpedo_edu.storage import dump_record, load_record, read_limited, sweep, write_atomically


def default_work_folder() -> Path:
    """In Documents, which schools keep when they reset a profile. An existing one stays."""
    # Not "torpedo-edu": that is what a clone is called.
    at_home, documents = Path.home() / "Torpedo", user_documents_path()
    # Windows has a Documents even while its drive is away. Then an error is better than a split.
    has_documents = os.name == "nt" or documents.is_dir()
    return documents / at_home.name if has_documents and not at_home.is_dir() else at_home


def fill_work_folder(
    folder: Path, lang: str, teacher: bool = False, source: Path | None = None
) -> list[Path]:
    """Copy in what is missing, and renew the copies that nobody has changed.

    A file that the user changed is never touched, and the work in it goes into a record. Returns
    those of them that the kit has a newer edition of, once for each edition.
    """
    source = source or bundled("notebooks")
    ledger = folder / KIT_FILES / "copies.json"
    copied = _read_ledger(ledger)
    outdated = []
    for original in _originals(source, language_code(lang), teacher):
        name = original.relative_to(source).as_posix()
        copy, content = folder / name, original.read_bytes()
        edition = _fingerprint(content)
        if not copy.exists() and not copy.is_symlink():
            write_atomically(copy, content)
        elif copied.get(name, edition) != edition and copy.is_file():
            present = _fingerprint(copy.read_bytes())
            if present == copied[name]:
                write_atomically(copy, content)
            elif present != edition:
                outdated.append(copy)
        copied[name] = edition
    write_atomically(ledger, dump_record("copies", 1, {"files": copied}))
    for notebook, name in harvest(folder).items():
        if name:
            words = _("The work in {file} is now in the record of {name}.")
        else:
            words = _("Nobody's name is on the work in {file}. Pupils will be asked whose it is.")
        logging.getLogger(__name__).warning(words.format(file=notebook.name, name=name))
    for kept in ("progress", "hand-ins", KIT_FILES, "saved-games", *languages()):
        for place, _folders, _files in os.walk(folder / kept):
            sweep(Path(place))
    return outdated


def welcome_notebook(folder: Path, lang: str, teacher: bool = False) -> Path | None:
    """The user's copy of the kit's first notebook by name."""
    source = bundled("notebooks")
    for part in reversed(_parts(lang, teacher)):
        if notebooks := sorted((source / part).glob("*.ipynb")):
            return folder / part / notebooks[0].name
    return None


def _parts(lang: str, teacher: bool) -> list[Path]:
    return [Path(lang), Path("teacher", lang)] if teacher else [Path(lang)]


def _originals(source: Path, lang: str, teacher: bool) -> Iterator[Path]:
    for part in _parts(lang, teacher):
        for path in sorted((source / part).rglob("*")):
            hidden = any(name.startswith(".") for name in path.relative_to(source).parts)
            if path.is_file() and not hidden:
                yield path


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_ledger(path: Path) -> dict[str, object]:
    """Which edition of each file was last offered. Without it, every file counts as the user's."""
    try:
        files = load_record(read_limited(path), "copies", 1).get("files")
    except (FileNotFoundError, NotationError):
        return {}
    return files if isinstance(files, dict) else {}
