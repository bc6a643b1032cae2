"""Versioned JSON records, and writing that a crash cannot leave half done."""

import json
import os
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from torpedo_edu.errors import KitError, NotationError, RuleError, excerpt
from torpedo_edu.language import _

MAX_RECORD_BYTES = 1_000_000
MAX_NESTING = 20
_swept: set[Path] = set()


def dump_record(
    kind: str, version: int, fields: Mapping[str, object], indent: int | None = 1
) -> str:
    """JSON text that says which format and version it is."""
    record = {"format": f"torpedo-edu/{kind}", "version": version, **fields}
    return json.dumps(record, ensure_ascii=False, indent=indent)


def load_record(
    text: str | bytes, kind: str, newest: int, limit: int = MAX_RECORD_BYTES
) -> dict[str, Any]:
    """Read what `dump_record` wrote, in any version up to `newest`."""
    record = load_json(text, limit)
    if not isinstance(record, dict) or record.get("format") != f"torpedo-edu/{kind}":
        message = _("This is another kind of file: its format should be “{kind}”.")
        raise NotationError("wrong_format", message.format(kind=f"torpedo-edu/{kind}"))
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise _damaged("version")
    if version > newest:
        message = _("A newer torpedo-edu saved this file. Update the kit to open it.")
        raise NotationError("newer_version", message)
    return record


def load_json(text: str | bytes, limit: int = MAX_RECORD_BYTES) -> Any:
    """Read JSON of bounded size and depth. Bytes may be UTF-8 or UTF-16, with or without a BOM."""
    if not isinstance(text, str | bytes):
        raise _damaged(excerpt(text))
    if len(text) > limit:
        message = _("This file is too big: the limit is {limit} kB.")
        raise NotationError("too_big", message.format(limit=limit // 1000))
    try:
        value = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        raise _damaged(_("line {line}").format(line=error.lineno)) from None
    except UnicodeError:
        raise _damaged(_("it is not saved as UTF-8")) from None
    except (ValueError, RecursionError):
        raise _damaged("JSON") from None
    level = [value]
    for _depth in range(MAX_NESTING):
        level = [inner for outer in level for inner in _contents(outer)]
        if not level:
            return value
    raise _damaged(_("more than {limit} levels deep").format(limit=MAX_NESTING))


@contextmanager
def reading_record() -> Iterator[None]:
    """Around code that rebuilds a value from a record: any misfit becomes one NotationError."""
    try:
        yield
    except KitError as error:
        raise _damaged(error.message.rstrip(".")) from None
    except KeyError as error:
        raise _damaged(_("“{field}” is missing").format(field=excerpt(error.args[0]))) from None
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError):
        raise _damaged(_("a value is of the wrong kind")) from None


def read_limited(path: Path, limit: int = MAX_RECORD_BYTES) -> bytes:
    """Up to one byte more than `limit`, so that `load_json` can refuse a huge file unread."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Afterwards the file is whole: the new content or, after a crash or a full disk, the old."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.parent not in _swept:
        _swept.add(path.parent)
        sweep(path.parent)
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    for _try in range(5):
        with suppress(FileNotFoundError):  # another program has just swept this folder
            return _write(path, data)
    return _write(path, data)


def sweep(folder: Path) -> None:
    """Delete the half-written files that kills have left. A writer that is alive begins again."""
    for draft in folder.glob(f".{'[0-9a-f]' * 12}.tmp"):
        with suppress(OSError):
            draft.unlink()


def unwritable(error: OSError) -> RuleError:
    """The words for a full disk or a locked folder."""
    message = _("The file could not be written: {cause}. Tell your teacher.")
    return RuleError("not_written", message.format(cause=error.strerror or error))


def _write(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for as long as a reader or a virus scanner has the old file open.
    for pause in (0.02, 0.1, 0.3):
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(path)


def _contents(value: object) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _damaged(cause: str) -> NotationError:
    message = _("This file is damaged and cannot be read ({cause}).")
    return NotationError("damaged_file", message.format(cause=cause))
