"""Advice for programs that Python cannot read.

Python's own words change between versions, so the advice goes by the line number and the text.
"""

import re
import unicodedata

from torpedo_edu.errors import excerpt
from torpedo_edu.language import _
from torpedo_edu.mistakes import gaps, signs
from torpedo_edu.mistakes.mending import mend
from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.scanning import STRING_OR_COMMENT, lone_brackets, without_texts
from torpedo_edu.mistakes.slips import blank_left
from torpedo_edu.mistakes.trial import LONGEST_LINE, margin, tree_of

Placed = tuple[int, Advice]


def syntax_advice(error: SyntaxError, source: str) -> Placed:
    """The line to look at, and what to do there."""
    source = source.rstrip(" \t\n") + "\n"
    lines = source.split("\n")[:-1]
    bare = [line[: 5 * LONGEST_LINE] for line in without_texts(source).split("\n")][: len(lines)]
    at = min(max(error.lineno or 1, 1), len(lines))
    if placed := _fence(bare) or _long_text(source, at) or _invisible(lines, bare, at):
        return placed
    if isinstance(error, IndentationError):
        return _indentation(error, bare, at)
    opening, closing = lone_brackets(bare)
    lone = opening or closing
    quoted = next((n for n, text in enumerate(bare[:at], 1) if re.search("[\"']", text)), None)
    # Python notices a missing sign late, and each version at another place.
    at = quoted or min(at, lone.line if lone else at)
    line, code = lines[at - 1][: 5 * LONGEST_LINE], bare[at - 1]
    if re.search(r"\b_{3,}\b", code):
        return at, blank_left()
    in_brackets = lone_brackets(bare[: at - 1])[0] is not None
    if tree_of(line) and not in_brackets:
        placed = _good_line(lines, bare, at)
        return placed or (at, gaps.other_gap(line, code) or _unreadable(error, line, at))
    if advice := gaps.plain_gap(line, code) or mend(source, at):
        return at, advice
    if advice := _lone_sign(line, code):
        return at, advice
    if lone and lone.line == at:
        return at, Advice("unmatched_bracket", signs.unpaired(opening, closing))
    if in_brackets or lone_brackets([code])[0]:
        for near in (at + 1, at - 1):
            if 0 < near <= len(lines) and (advice := mend(source, near, only_whole=True)):
                return near, advice
    return at, gaps.other_gap(line, code) or _unreadable(error, line, at)


def _fence(bare: list[str]) -> Placed | None:
    for at, line in enumerate(bare, 1):
        if re.fullmatch(r"\s*(?:`{3,}|~{3,})\s*\w*\s*", line):
            message = _("Delete every line with {fence} on it. They come from copying.")
            return at, Advice("odd_character", message.format(fence=line.strip()[:3]))
    return None


def _long_text(source: str, at: int) -> Placed | None:
    for found in STRING_OR_COMMENT.finditer(source):
        if found["open"] and (line := source.count("\n", 0, found.start()) + 1) <= at:
            message = _("This text is never closed. End it with three quotation marks: {quotes}")
            return line, Advice("unclosed_quote", message.format(quotes=found["open"]))
    return None


def _invisible(lines: list[str], bare: list[str], at: int) -> Placed | None:
    for sign in bare[at - 1]:
        if sign not in " \t" and unicodedata.category(sign)[0] in "CZ":
            message = _(
                "This line holds an invisible character, probably from copying and pasting. "
                "Delete it, and type an ordinary space if you need one. It is at the ?: {marked}"
            )
            marked = lines[at - 1][:LONGEST_LINE].replace(sign, "?")
            return at, Advice("odd_character", message.format(marked=marked))
    return None


def _good_line(lines: list[str], bare: list[str], at: int) -> Placed | None:
    if advice := gaps.misplaced(lines[at - 1], bare[at - 1]):
        return at, advice
    words = [(n, line.strip()[:4]) for n, line in enumerate(bare[:at], 1)]
    for number, word in reversed(words):
        if word == "try:" and (advice := gaps.misplaced(word, word)):
            return number, advice
    return None


def _lone_sign(line: str, bare: str) -> Advice | None:
    odd = signs.odd_signs(bare)
    if any(sign in signs.CURLY_QUOTES for sign in odd):
        return Advice("curly_quotes", _("Python needs straight quotation marks, not curly ones."))
    if re.search("[\"']", bare):
        message = _(
            "A text is never closed, or never opened. It needs a quotation mark at each end."
        )
        return Advice("unclosed_quote", f"{message} {_('Both must be on the same line.')}")
    if odd and (meant := signs.meant_sign(odd[0])):
        return Advice("odd_character", signs.type_instead(odd[0], meant))
    if odd:
        message = _(
            "Python does not know the sign {sign}. Delete it, or put it in quotation marks."
        )
        return Advice("odd_character", message.format(sign=odd[0]))
    for found in re.finditer(r"""\b[fF](?:"[^"]*"|'[^']*')""", line):
        if not tree_of(found[0]):
            message = _(
                "In an f-string, curly brackets come in pairs, with a name or a sum inside."
            )
            return Advice("unmatched_bracket", message)
    return None


def _indentation(error: SyntaxError, bare: list[str], at: int) -> tuple[int, Advice]:
    code = [(number, line) for number, line in enumerate(bare[:at], 1) if line.strip()]
    (at, line), above = code[-1] if code else (at, ""), code[-2][1] if code[1:] else ""
    margins = "".join(margin(text) for _number, text in code)
    deeper = len(margin(line)) > len(margin(above))
    if isinstance(error, TabError) or ("\t" in margins and " " in margins):
        message = _(
            "Some lines start with tabs and others with spaces. Delete the gap at the start "
            "of these lines, and type four spaces for each level."
        )
    elif above.rstrip().endswith(":") and not deeper:
        if above.split()[0] in ("for", "while"):
            message = _("Indent the lines that repeat: put four more spaces at their start.")
        else:
            message = _(
                "Indent the lines that belong to the line with the colon: "
                "put four more spaces at their start."
            )
    elif deeper and not above.rstrip().endswith(":"):
        message = _(
            "This line starts with too many spaces. Line it up with the line above. "
            "Only a line that ends with a colon is followed by indented lines."
        )
    elif line.rstrip().endswith(":") and margin(line) in [
        "",
        *(margin(text) for _number, text in code[:-1]),
    ]:
        message = _(
            "Nothing follows this colon. Under it, write at least one line "
            "that starts with four more spaces."
        )
    else:
        message = _(
            "This line does not line up with the lines above. "
            "Start each line with 0, 4 or 8 spaces: four for each level."
        )
    return at, Advice("indentation", message)


def _unreadable(error: SyntaxError, line: str, at: int) -> Advice:
    parts = [
        _(
            "Python cannot read this line. Compare it with an example, sign by sign: "
            "brackets, commas, quotation marks and the colon. If it is a note, start it with #."
        )
    ]
    if error.lineno == at and error.offset and len(line) <= LONGEST_LINE:
        marked = f"{line[: error.offset - 1]}▶{line[error.offset - 1 :]}".strip()
        parts.append(_("It got stuck at the ▶: {marked}").format(marked=marked))
    parts.append(_("Python's own words: {error}").format(error=excerpt(error.msg, 200)))
    return Advice("syntax", "\n".join(parts))
