"""The names on a class list, however a spreadsheet saved it."""

import codecs
import csv
import io
import re
import unicodedata
from pathlib import Path

from torpedo_edu.course.names import MAX_FULL_NAME, shown_name
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _, get_language
from torpedo_edu.notation import without_accents
from torpedo_edu.storage import read_limited

MAX_PUPILS = 1000
TITLE_ROWS = 15
# All in lower case and without accents, in English, Hungarian and Spanish.
NAME = (
    "(sur|fore|nick|first|last|full|given|family|student|pupil)?names?|pupils?|students?|child"
    "|(vezetek|kereszt|csalad|uto|bece|teljes|tanulo)?nev(e|ek)?|tanulok?|diak(ok)?"
    "|nombres?|apellidos?|apodo|alumn([oa]s?|ado)|estudiantes?"
)
BESIDE_NAME = (
    "first|last|middle|given|family|full|preferred|and|of|the|s|teljes|csaladi|es|a|as"
    "|y|de|del|la|primer|segundo|completo|pila|er|o"
)
OTHER_HEADING = "no|nr|n|number|id|e ?mail|class|sorszam|ssz|osztaly|num|numero|correo|grupo|curso"
TITLE = (
    "class|list|roster|register|school|year|grade|teacher|osztaly|(osztaly)?nevsor|iskola|tanev"
    "|clase|lista|listado|curso|grupo|colegio"
)
DATED = r"\d{4}|\d[\Wº]{0,3}[A-Ha-h]$|:"
TOTAL = "totals?|sum|osszesen|letszam"
MAX_BYTES = 500_000
MAX_COLUMNS = 500
# The separator shows within this many characters.
OPENING = 50_000
# Windows, MS-DOS and Macintosh, as Excel offers them. At a tie the earlier wins.
CENTRAL, WESTERN = ("cp1250", "cp852", "mac_latin2"), ("cp1252", "cp850", "mac_roman")
LETTERS = {"hu": "áéíóöőúüű", "es": "áéíóúüñºª"}
NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


def read_roster(path: Path) -> list[str]:
    """The names in a class list's file. A refusal names the file."""
    try:
        return parse_roster(read_limited(path, MAX_BYTES))
    except NotationError as error:
        raise NotationError(error.code, f"{path.name}: {error.message}") from None


def parse_roster(content: bytes) -> list[str]:
    """Each name whole, with its parts in the list's own order."""
    rows = read_sheet(content)
    if len(rows) > MAX_PUPILS + TITLE_ROWS:
        message = _("A class list may have at most {limit} rows.")
        raise NotationError("too_big", message.format(limit=MAX_PUPILS))
    if header := _header(rows):
        columns = _name_columns(header)
        rows = [row for row in rows[rows.index(header) :] if row != header]
        if sum(map(bool, header)) == 1:  # it may stand over “Ruiz Paz, Ana”, split at the comma
            columns = sorted({*columns, *_guess_columns(rows)})
    else:
        rows = _without_titles(rows)
        columns = _guess_columns(rows)
    names = [_name([row[column] for column in columns]) for row in rows if not _is_note(row)]
    if not any(names):
        message = _("No names were found. Put them in a column under the heading “Name”.")
        raise NotationError("no_names", message)
    return list(filter(None, names))


def words_of(text: str) -> list[str]:
    """Its words, without capitals, accents, digits or punctuation."""
    plain = re.sub(r"['’`´ºª\u00ad\u200b]", "", without_accents(text).casefold())
    return re.findall(r"[^\W\d_]+", plain)


def _header(rows: list[list[str]]) -> list[str] | None:
    """A title such as “Pupils” may stand just above the real headings."""
    first = next((n for n, row in enumerate(rows[:TITLE_ROWS]) if _name_columns(row)), None)
    if first is None:
        return None
    near = [row for row in rows[first : first + 4] if _name_columns(row)]
    return max(reversed(near), key=lambda row: sum(map(bool, row)))


def _name_columns(row: list[str]) -> list[int]:
    """Not “Mother's name” or “Student ID”, and not the title “Pupils 7a”."""
    return [
        column
        for column, cell in enumerate(row)
        if any(re.fullmatch(NAME, word) for word in words_of(cell))
        and all(re.fullmatch(f"{NAME}|{BESIDE_NAME}", word) for word in words_of(cell))
        and not re.search(r"[03-9]|\d\d", cell)
    ]


def _without_titles(rows: list[list[str]]) -> list[list[str]]:
    """In doubt a row stays: a title among the missing is seen, and a lost pupil is not."""
    start = 0
    while start < min(len(rows) - 1, TITLE_ROWS) and _is_title(rows[start], rows[start + 1 :]):
        start += 1
    return rows[start:]


def _is_title(row: list[str], below: list[list[str]]) -> bool:
    filled, middle = [column for column, cell in enumerate(row) if cell], below[len(below) // 2]
    text = " ".join(row).strip()
    if not re.search(r"\d", text) and any(
        re.fullmatch(OTHER_HEADING, " ".join(words_of(row[column])))
        and re.search(r"[\d@]", middle[column])
        for column in filled
    ):
        return True
    if len(filled) > 1 and len(filled) >= sum(map(bool, middle)):
        return False
    above_numbers = len(filled) == 1 and not words_of(middle[filled[0]]) and middle[filled[0]] != ""
    dated = re.search(DATED, text) and not re.search(DATED, middle[filled[0]])
    return bool(above_numbers or dated or any(re.fullmatch(TITLE, w) for w in words_of(text)))


def _guess_columns(rows: list[list[str]]) -> list[int]:
    """With no headings: the columns of words that differ from pupil to pupil."""
    columns = []
    for column, cells in enumerate(zip(*rows, strict=True)):
        names = [name for cell in cells if _looks_like_name(name := _unnumbered(cell))]
        varied = len(rows) < 4 or len(set(names)) > max(2, len(rows) / 4)
        if 2 * len(names) >= len(rows) and varied:
            columns.append(column)
    sample = [rows[0][column] for column in columns]
    whole = sum(len(words_of(cell)) > 1 for cell in sample)
    if len(columns) > 3 or (len(columns) == 3 and whole > 1):
        message = _("Which of these are the pupil's name: {cells}? Write “Name” above each.")
        cells_shown = ", ".join(f"“{excerpt(cell, 20)}”" for cell in sample[:6])
        raise NotationError("unclear_columns", message.format(cells=cells_shown))
    return columns


def _looks_like_name(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 1 and not re.search(r"[@/:]|\d.*\d|^\d", cell)


def _is_note(row: list[str]) -> bool:
    first = next(filter(None, row))
    remark = re.match(r"#\s+\D", first)  # but #N/A is a failed formula in a pupil's row
    return bool(
        remark or re.fullmatch(f"({TOTAL})( fo| de)?( ({NAME}))?", " ".join(words_of(first)))
    )


def _name(cells: list[str]) -> str:
    if any("\n" in cell for cell in cells) and sum(cell.count("\n") for cell in cells) > 1:
        message = _("A quotation mark is not closed near “{text}”.")
        raise NotationError("unclosed_quote", message.format(text=excerpt(" ".join(cells))))
    parts = [_unnumbered(cell) for cell in cells if words_of(cell)]
    # A list may give the whole name beside its parts.
    whole = [p for p in parts if all({*words_of(o)} <= {*words_of(p)} for o in parts)]
    return shown_name(" ".join(whole[:1] if len(parts) > 2 and whole else parts))[:MAX_FULL_NAME]


def _unnumbered(cell: str) -> str:
    return re.sub(r"^\d{1,3}(\s*[.)-]+\s*|\s+)(?=[^\W\d]{2})", "", cell.strip(";,"))


def read_sheet(content: bytes) -> list[list[str]]:
    """The rows that hold anything, all equally long."""
    if content.startswith(NOT_TEXT):
        raise _not_text()
    if len(content) > MAX_BYTES:
        message = _("This file is too big: the limit is {limit} kB.")
        raise NotationError("too_big", message.format(limit=MAX_BYTES // 1000))
    text = unicodedata.normalize("NFC", _decoded(content)).replace("\ufeff", "").rstrip("\x1a\0")
    if re.search(r"[\x00-\x08]", text) or text.lstrip().startswith(("<?xml", "<html", "<!")):
        raise _not_text()
    text = re.sub(r"\r\n?", "\n", text)
    if declared := re.match(r'"?sep=([^"\n])"?.*\n', text, re.I):
        text = text[declared.end() :]
    rows = _rows(text, declared[1] if declared else _separator(text[:OPENING]))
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


def _rows(text: str, separator: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError):
        raise _not_text() from None
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip(" \t\xa0;,")]


def _not_text() -> NotationError:
    message = _(
        "This is not a CSV or text file. Open it in your spreadsheet program, choose "
        "File, Save As, CSV, and use that file."
    )
    return NotationError("not_csv", message)
