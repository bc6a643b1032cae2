"""The names on a class list, however a spreadsheet saved it."""

import re
from pathlib import Path
from typing import NamedTuple

from torpedo_edu.classroom.reports.spreadsheet import MAX_BYTES, read_sheets
from torpedo_edu.course.names import MAX_FULL_NAME, shown_name
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _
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
    "first|last|middle|given|family|full|preferred|and|of|the|s|teljes|csaladi|viselt|es|a|as"
    "|y|de|del|la|primer|segundo|completo|pila|er|o"
)
OTHER_HEADING = "no|nr|n|number|id|e ?mail|class|sorszam|ssz|osztaly|num|numero|correo|grupo|curso"
TITLE = (
    "class|list|roster|register|school|year|grade|teacher|osztaly|(osztaly)?nevsor|iskola|tanev"
    "|clase|lista|listado|curso|grupo|colegio"
)
DATED = r"\d{4}|\d[\Wº]{0,3}[A-Ha-h]$|:"
TOTAL = "totals?|sum|osszesen|letszam"
# A gradebook's own rows: one of these words, and otherwise only those beside them.
FIGURE = (
    "dates?|points?|scores?|average|avg|mean|median|totals?|sum|weight(ing)?|category|maximum"
    "|minimum|percent(age)?|deviation|count|datum|hatarido|pont(ok|szam)?|maxpont"
    "|(osztaly|csoport)?atlag|szoras|suly(ozas)?|osszesen|osszeg|letszam|szazalek|tema"
    "|fechas?|puntos|puntuacion|media(na)?|promedio|peso|ponderacion|categoria|porcentaje|suma"
)
BESIDE_FIGURE = (
    f"{NAME}|class|group|overall|due|possible|max|min|standard|of|the|out|fo|osztaly|csoport"
    "|maximalis|elerheto|de|del|la|clase|grupo|curso|nota|general|maxim[oa]s?|posibles|entrega"
)


class ClassList(NamedTuple):
    """`left_out` are rows that are no pupils. The `doubtful` may be none, and are in `names`."""

    names: list[str]
    left_out: list[str]
    doubtful: list[str]

    def remarks(self) -> list[tuple[str, list[str]]]:
        """Headings for the teacher, each with its rows."""
        return [
            (_("Rows of the class list that are not pupils"), self.left_out),
            (_("Counted as pupils, but perhaps none"), self.doubtful),
        ]


def read_class_list(path: Path) -> ClassList:
    """From a file. A refusal names it."""
    try:
        return _class_list(read_limited(path, MAX_BYTES))
    except NotationError as error:
        raise NotationError(error.code, f"{path.name}: {error.message}") from None


def read_roster(path: Path) -> list[str]:
    return read_class_list(path).names


def parse_roster(content: bytes) -> list[str]:
    """Each name whole, with its parts in the list's own order."""
    return _class_list(content).names


def _class_list(content: bytes) -> ClassList:
    """Of a workbook's sheets, the first with a heading over the names, or else the first."""
    sheets = list(filter(None, read_sheets(content)))
    rows = next(filter(_header, sheets), sheets[0] if sheets else [])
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
    found = _sorted_out([[row[column] for column in columns] for row in rows if not _is_note(row)])
    if not found.names:
        message = _("No names were found. Put them in a column under the heading “Name”.")
        raise NotationError("no_names", message)
    return found


def _sorted_out(rows: list[list[str]]) -> ClassList:
    """`rows` are the cells under the name's headings."""
    found = ClassList([], [], [])
    in_parts = 2 * sum(sum(map(bool, cells)) > 1 for cells in rows) > len(rows)
    for cells in rows:
        if not (name := _name(cells)):
            continue
        whole = in_parts and sum(map(bool, cells)) > 1
        if not whole and _is_figure(name):
            found.left_out.append(name)
            continue
        found.names.append(name)
        has_figure = any(re.fullmatch(FIGURE, word) for word in words_of(name))
        if not whole and (in_parts or has_figure):
            found.doubtful.append(name)
    return found


def _is_figure(text: str) -> bool:
    others = [word for word in words_of(text) if not re.fullmatch(FIGURE, word)]
    return others != words_of(text) and all(re.fullmatch(BESIDE_FIGURE, word) for word in others)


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
