"""Ways to mend quotation marks, brackets, f-strings and signs that only look like Python's."""

import keyword
import re
import unicodedata
from collections.abc import Collection, Iterator

from torpedo_edu.language import _
from torpedo_edu.mistakes.scanning import (
    NAME,
    PARTNERS,
    Attempt,
    Bracket,
    in_code,
    lone_brackets,
    without_texts,
)
from torpedo_edu.mistakes.trial import margin

CURLY_QUOTES = "“”„‟‘’‚«»‹›´`″′¨＂＇"
_QUOTES = f"\"'{CURLY_QUOTES}"
_LOOKALIKES = {
    **dict.fromkeys("–—−‐‑‒―", "-"),
    **dict.fromkeys("×·∙⋅•∗✕✖", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    **{"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "≡": "==", "←": "=", "➕": "+"},
    **{"¬": "not ", "∧": "and", "∨": "or", "∈": "in", "∉": "not in", "➖": "-", "∶": ":"},
    **{"。": ".", "、": ",", "【": "[", "】": "]", "√": "** 0.5"},
}
_POWER = "[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+"
_FRACTION = "[¼-¾⅐-⅞]"
_F_STRING = re.compile(r"""(?<!\w)[fF](["'])(.*?)\1(?!\w)""")


def sign_attempts(line: str, known: Collection[str]) -> Iterator[Attempt]:
    """In the order preferred. `known` are the names that the program may use."""
    yield from _quotes(line, known)
    yield from _f_strings(line)
    yield from _lookalikes(line)
    yield from _brackets(line, known)


def meant_sign(sign: str) -> str | None:
    """What to type for a sign from a word processor, a maths book or another keyboard."""
    plain = unicodedata.normalize("NFKC", sign)
    if re.fullmatch(_POWER, sign):
        return "** " + plain.replace("−", "-")
    if re.fullmatch(_FRACTION, sign):
        return plain.replace("⁄", " / ")
    if len(sign) == 1 and sign.isdecimal() and not sign.isascii():
        return str(int(sign))
    if plain != sign and plain.isascii() and plain.strip() and plain != "...":
        return plain
    return _LOOKALIKES.get(sign)


def odd_signs(bare: str) -> list[str]:
    """Those that Python takes only in a text or a note."""
    return [
        found[0]
        for found in re.finditer(rf"{_POWER}|[^\x00-\x7f]|[?$]", bare)
        if not f"a{found[0]}".isidentifier() or found[0].isdecimal() or found[0] == "·"
    ]


def type_instead(sign: str, meant: str) -> str:
    message = _("Python does not know the sign {sign}. Type {fixed} instead.")
    return message.format(sign=sign, fixed=meant.strip())


def _lookalikes(line: str) -> Iterator[Attempt]:
    reasons = []
    for sign in sorted(dict.fromkeys(odd_signs(without_texts(line))), key=len, reverse=True):
        if not (meant := meant_sign(sign)):
            continue
        reasons.append(type_instead(sign, meant))
        if re.fullmatch(_FRACTION, sign):
            line = in_code(rf"\b(\d+) ?{sign}", rf"(\1 + {meant})", line)
            line = in_code(rf"(?<=[/*%])( *){sign}|{sign}(?= *\*\*)", rf"\1({meant})", line)
        elif sign == "√":
            line = in_code(r"√ *([\w.]+|\([^()]*\))", r"\1 ** 0.5", line)
            continue
        line = in_code(re.escape(sign), " " * meant.startswith("** ") + meant, line)
    if reasons:
        yield Attempt(line, "odd_character", " ".join(reasons))


def _quotes(line: str, known: Collection[str]) -> Iterator[Attempt]:
    bare = without_texts(line)
    is_open = bool(re.search("[\"']", bare))
    if re.search(r"(?<![\w)\]]),,|(?<=[(=\[+]) *,,", bare) and re.search(f"[{_QUOTES}]", line):
        reason = _('Two commas are no quotation mark. Start and end the text with ".')
        yield Attempt(_requoted(re.sub(r",,(?=\S)", "„", line)), "curly_quotes", reason)
    if any(quote in (line if is_open else bare) for quote in CURLY_QUOTES):
        reason = _("Python needs straight quotation marks, not curly ones.")
        for fixed in (_requoted(line), _as_one_text(line)):
            yield Attempt(fixed, "curly_quotes", reason)
    if re.search(r"\w'\w|s' \w", line) and re.search(r"(?<!\w)f?'", line):
        reason = _("The apostrophe ends the text too early. Put the text in double quotes.")
        yield Attempt(_requoted(line), "unclosed_quote", reason)
        yield Attempt(_as_one_text(line), "unclosed_quote", reason)
    reason = _("The backslash swallows the sign after it. For a real backslash, type two.")
    if is_open:
        yield Attempt(re.sub(r"""(?<!\\)\\(?=["'])""", r"\\\\", line), "unclosed_quote", reason)
    if re.search(r"(?<!\\)\\[UuxN]", line):
        yield Attempt(re.sub(r"\\+", r"\\\\", line), "odd_character", reason)
    if is_open:
        reason = _("A text must end with the same quotation mark that it starts with.")
        for found in re.finditer(r"""''(?=\W|$)|(?<=\W)''|["']""", line):
            other = "'" if found[0] == '"' else '"'
            fixed = line[: found.start()] + other + line[found.end() :]
            if not re.search("[\"']", without_texts(fixed)):
                yield Attempt(_requoted(fixed), "unclosed_quote", reason, is_guess=True)
        reason = _("This quotation mark is doubled. One is enough.")
        yield Attempt(
            re.sub(r"""(?<=\w)(["'])\1|(["'])\2(?=\w)""", r"\1\2", line), "syntax", reason
        )
        reason = _(
            "A text is never closed, or never opened. It needs a quotation mark at each end."
        )
        quote = re.findall("[\"']", bare)[0]
        for fixed in _with_quote(line, quote):
            yield Attempt(fixed, "unclosed_quote", reason, is_guess=True)
    elif (inner := re.search(rf'"[^"]*"({NAME})[^"]*"[^"]*"', line)) and inner[1] not in known:
        reason = _("A quotation mark inside the text ends it. Use the other kind around the text.")
        yield Attempt(_as_one_text(line), "unclosed_quote", reason)
    yield from _unquoted(line, known)


def _unquoted(line: str, known: Collection[str]) -> Iterator[Attempt]:
    prose = r"[¡¿]?[^\W\d](?:[\w ,.:!?¡¿]|(?<=\w)'(?=\w))*"
    found = re.search(rf"\b(?:print|input) *\(({prose})\)+$|^\w+ *= *({prose})$", line)
    if not found or not re.search(r"\w +\w|[!?:]", words := found[1] or found[2]):
        return
    names = re.findall(NAME, words)
    strange = [name for name in names if name not in known and not keyword.iskeyword(name)]
    is_code = found[2] and (re.search(r"\d|\w\.\w", words) or len(strange) < len(names) - 1)
    if strange and names[0] not in known and not is_code:
        start, end = found.span(1 if found[1] else 2)
        reason = _("Text needs quotation marks around it.")
        yield Attempt(f'{line[:start]}"{words}"{line[end:]}', "missing_quotes", reason)


def _requoted(line: str) -> str:
    """Every text between double quotes. A mark between two letters is an apostrophe."""
    line = re.sub(r"(?<=\w)(?<!\b[fF])['’‘´`′](?=\w)", "\0", line)
    return re.sub(f"[{_QUOTES}]", '"', line).replace("\0", "'")


def _as_one_text(line: str) -> str:
    """All from the first quotation mark to the last."""
    found = re.fullmatch(f"([^{_QUOTES}]*)[{_QUOTES}](.*)[{_QUOTES}]([^{_QUOTES}]*)", line)
    if not found or re.search(
        rf"[{_QUOTES}] *[,+:;\])] *\S|[,+:(\[] *[{_QUOTES}] *$", found[2] + " "
    ):
        return line
    text = re.sub("[’‘´`′]", "'", found[2])
    quote = "'" if '"' in text else '"'
    return f"{found[1]}{quote}{text}{quote}{found[3]}"


def _f_strings(line: str) -> Iterator[Attempt]:
    reason = _("The f stands right before the quotation mark, with no gap.")
    yield Attempt(in_code(r'\b([fF]) +(?=")', r"\1", line), "syntax", reason)
    nested = re.sub(
        r'\{[^{}]*\["[^{}]*\}|\{[^{}]*\("[^{}]*\}', lambda got: got[0].replace('"', "'"), line
    )
    nested = re.sub(r"(?<=f')(.*\{[^{}]*[(\[])'([^{}']*)'", r'\1"\2"', nested)
    if re.search(r"\b[fF][\"']", line):
        reason = _("Inside the curly brackets, use the other kind of quotation mark.")
        yield Attempt(nested, "unclosed_quote", reason)
    for found in _F_STRING.finditer(line):
        before, text, after = line[: found.start(2)], found[2], line[found.end(2) :]
        value = rf"{NAME}(?:\.\w+|\([^(){{}}]*\)|\[[^][{{}}]*\])*+"
        value = rf"{value}(?: *[-+*/%]+ *[\w.]++)*+(?::[.\d]+\w?+)?+"
        closed = re.sub(rf"(?<!\{{)(\{{{value})(?![^{{]*\}})[)\]]?", r"\1}", text)
        yield Attempt(before + closed + after, "unmatched_bracket", never_closed("{"))
        opened = re.sub(rf"(^|\}})([^{{}}]*?)[(\[]?({value}\}})(?!\}})", r"\1\2{\3", text)
        yield Attempt(before + opened + after, "unmatched_bracket", never_opened("}"))


def never_closed(sign: str) -> str:
    message = _("The bracket {sign} is never closed. Close it with {partner}")
    return message.format(sign=sign, partner=PARTNERS[sign])


def never_opened(sign: str) -> str:
    return _("This {sign} has no opening bracket. Delete it, or add its partner.").format(sign=sign)


def unpaired(opening: Bracket | None, closing: Bracket | None) -> str:
    """What is wrong with the brackets that `lone_brackets` found."""
    if opening and closing and opening.line == closing.line:
        message = _(
            "{one} and {other} are no pair: {one} ends with {partner}. "
            "One of them is the wrong kind, or a bracket is missing."
        )
        return message.format(one=opening.sign, other=closing.sign, partner=PARTNERS[opening.sign])
    return never_closed(opening.sign) if opening else never_opened(closing.sign if closing else "")


def _brackets(line: str, known: Collection[str]) -> Iterator[Attempt]:
    bare = without_texts(line).rstrip()
    opening, closing = lone_brackets([bare])
    if re.search("[\"']", bare) or not (opening or closing) or bare.endswith(("[", "{")):
        return
    line, fixes = line[: len(bare)], []
    ends = [found.end() for found in re.finditer(r"\w+|\S", bare)]

    def put(sign: str, at: int, instead: bool = False) -> str:
        return line[:at] + sign + line[at + instead :]

    if opening and (closing or not bare.endswith(",")):
        fixes += [put(PARTNERS[opening.sign], at) for at in reversed(ends)]
        fixes.append(re.sub(":?$", r"))\g<0>", line, count=1))
        if bare[opening.column + 1 :].startswith("("):
            reason = _("A sign or a word is typed twice. One is enough.")
            yield Attempt(put("", opening.column, True), "unmatched_bracket", reason, is_guess=True)
    if closing:
        partner = next(key for key, value in PARTNERS.items() if value == closing.sign)
        # As in range3) and def flycells):
        for word in re.finditer(NAME, bare):
            cuts = range(1, len(word[0])) if word[0] not in known else ()
            ends += [word.start() + at for at in cuts if _splits(word[0], at, known)]
        fixes.append(put("", closing.column, True))
        for at in (0, *ends):
            is_call = re.search(r"\b(?:print|range|input|len)$", bare[:at])
            gap = "" if is_call else margin(line[at:])
            fixes.append(line[:at] + gap + partner + line[at:].lstrip())
        if opening:
            fixes.append(put(PARTNERS[opening.sign], closing.column, True))
            fixes.append(put(partner, opening.column, True))
    for fixed in fixes:
        yield Attempt(fixed, "unmatched_bracket", unpaired(opening, closing), is_guess=True)


def _splits(word: str, at: int, known: Collection[str]) -> bool:
    return ((at > 2 or word[at:].isdigit()) and word[:at] in known) or word[at:] in known


def _with_quote(line: str, quote: str) -> Iterator[str]:
    """A text starts at a word and ends after one, and never touches another text.

    Spaces beside a round bracket belong to the text, as in input("Name? ").
    """
    for found in re.finditer(r"(?:(?<=\() +)?(?:\w+|\S)(?: +(?=\)))?", line):
        for at, closes in ((found.start(), 0), (found.end(), 1)):
            if (
                line.count(quote, 0, at) % 2 == closes
                and quote not in line[max(at - 1, 0) : at + 1]
            ):
                yield line[:at] + quote + line[at:]
