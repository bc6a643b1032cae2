"""The rows of a spreadsheet: an Excel workbook, or CSV in any encoding and with any separator."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import Any

from torpedo_edu.errors import NotationError
from torpedo_edu.language import _, get_language

Rows = list[list[str]]
MAX_BYTES = 500_000
MAX_COLUMNS = 500
# The separator shows within this many characters.
OPENING = 50_000
# Windows, MS-DOS and Macintosh, as Excel offers them. At a tie the earlier wins.
CENTRAL, WESTERN = ("cp1250", "cp852", "mac_latin2"), ("cp1252", "cp850", "mac_roman")
LETTERS = {"hu": "áéíóöőúüű", "es": "áéíóúüñºª"}
ZIP = b"PK\x03\x04"
MAX_UNPACKED, MAX_SHEETS, MAX_ROWS = 20_000_000, 20, 3000
NOT_TEXT = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


def read_sheets(content: bytes) -> list[Rows]:
    """Each sheet's rows that hold anything, all equally long. The sheet left open comes first."""
    if content.startswith(NOT_TEXT):
        raise _not_text()
    if len(content) > MAX_BYTES:
        raise _too_big()
    sheets = _workbook(content) if content.startswith(ZIP) else [_text_sheet(content)]
    return list(map(_evened, sheets))


def _workbook(content: bytes) -> list[Rows]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            if sum(each.file_size for each in packed.infolist()) > MAX_UNPACKED:
                raise _too_big()
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not book.active)
            return [_cells(sheet) for sheet in shown[:MAX_SHEETS]]
    except NotationError:
        raise
    except Exception:  # a damaged workbook raises errors of a dozen kinds
        raise _not_text() from None


def _cells(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # exporting programs state them wrongly
    rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS)
    return _filled(
        ["" if cell is None else unicodedata.normalize("NFC", str(cell)) for cell in row]
        for row in rows
    )


def _text_sheet(content: bytes) -> Rows:
    text = unicodedata.normalize("NFC", _decoded(content)).replace("\ufeff", "").rstrip("\x1a\0")
    if re.search(r"[\x00-\x08]", text) or text.lstrip().startswith(("<?xml", "<html", "<!")):
        raise _not_text()
    text = re.sub(r"\r\n?", "\n", text)
    if declared := re.match(r'"?sep=([^"\n])"?.*\n', text, re.I):
        text = text[declared.end() :]
    return _rows(text, declared[1] if declared else _separator(text[:OPENING]))


def _evened(rows: Rows) -> Rows:
    if any(any(row[MAX_COLUMNS:]) for row in rows):
        message = _("A class list may have at most {limit} columns.")
        raise NotationError("too_big", message.format(limit=MAX_COLUMNS))
    rows = [row[:MAX_COLUMNS] for row in rows]
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_BYTES:
        raise _not_text()
    return [row + [""] * (width - len(row)) for row in rows]


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    if content.count(0) > len(content) / 4:
        little = content[1::2].count(0) > content[::2].count(0)
        return content.decode("utf-16-le" if little else "utf-16-be", "replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        pairs = (CENTRAL, WESTERN) if get_language() == "hu" else (WESTERN, CENTRAL)
        pages = [page for pair in zip(*pairs, strict=True) for page in pair]
        return max((content.decode(page, "replace") for page in pages), key=_likelihood)


def _likelihood(text: str) -> int:
    """One byte is ő or õ, another ń or ñ: the reading that looks most like names wins."""
    own, known = LETTERS.get(get_language(), ""), "".join(LETTERS.values())
    score = -4 * text.count("őe")  # Simões
    for found in re.finditer(r"[^\x00-\x7f]", text):
        letter, before = found[0], text[found.start() - 1 : found.start()]
        inside_a_word = before.isalpha() and text[found.end() : found.end() + 1].isalpha()
        if letter in "\xa0’–" or (letter in "„“”«»" and not inside_a_word):
            score += 1
        elif not letter.isalpha() or (letter.isupper() and before.islower()):
            score -= 4
        else:
            score += 1 + 2 * (letter.lower() in known) + (letter.lower() in own)
    return score


def _separator(text: str) -> str:
    """The comma comes last, as Spanish lists write “García López, María” in one cell."""
    for separator in "\t;|":
        rows = _rows(text, separator)
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows) > 0:
            return separator
    return ","


def _rows(text: str, separator: str) -> Rows:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError):
        raise _not_text() from None
    return _filled(rows)


def _filled(rows: Iterable[list[str]]) -> Rows:
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip(" \t\xa0;,")]


def _too_big() -> NotationError:
    message = _("This file is too big: the limit is {limit} kB.")
    return NotationError("too_big", message.format(limit=MAX_BYTES // 1000))


def _not_text() -> NotationError:
    message = _(
        "This is not an .xlsx, CSV or text file. Open it in your spreadsheet program, choose "
        "File, Save As, CSV, and use that file."
    )
    return NotationError("not_csv", message)
