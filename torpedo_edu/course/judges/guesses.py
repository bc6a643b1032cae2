"""Reads a guess in the pupil's own words: "fuel = 6", "three and E3", "the ship stops at C3".

Only words that are known to change nothing are passed over, so "not 6" and "5 or 6" never pass.
"""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import cache

from torpedo_edu.language import languages, words
from torpedo_edu.notation import tidy, without_accents

_NUMBER = r"-?[0-9]*\.?[0-9]+"
_TOKEN = re.compile(rf"""{_NUMBER}(?!\w)|\w+|!=|[^\w\s,;.:!¡=&"'`“”„‘’«»()\[\]{{}}]""")
_KINDS = {"number": _NUMBER, "cell": r"[a-z][0-9]{1,2}", "truth": "true|false", "word": r"\w+"}
# Fewer digits than this, run together, are more likely one number.
_DIGITS_IN_A_ROW = 3


def tokens(text: str) -> list[str]:
    """Its numbers, words and signs. Quotation marks, brackets, commas and capitals do not count."""
    return _TOKEN.findall(re.sub(r"(?<=\w)-(?=\w)", " ", without_accents(tidy(text))))


def gist(typed: str, keep: Collection[str] = ()) -> list[str]:
    """Its tokens, less idle words and with digits for number words. Those to `keep` stay."""
    meant = (each if each in keep else _meanings().get(each, each) for each in tokens(typed))
    return [each for each in meant if each]


def read_values(typed: str, right: Sequence[str], labels: Collection[str] = ()) -> list[str] | None:
    """The values that the pupil means, to compare with the `right` ones; None if that is unclear.

    One of the `labels` may stand beside a single value.
    """
    right, kinds = list(right), [_kind(each) for each in right]
    if right in (tokens(typed), tokens(re.sub(r"(?<=[0-9]),(?=[0-9])", ".", typed))):
        return right
    if "cell" in kinds:
        typed = re.sub(r"(?i)\b([a-j]) ([0-9]{1,2})\b", r"\1\2", typed)
    values = gist(typed, keep=right)
    if len(right) == 1:
        values = [each for each in values if each in right or each not in labels]
    one_by_one = len(right) >= _DIGITS_IN_A_ROW and all(len(each) == 1 for each in right)
    if values == right or (one_by_one and values == ["".join(right)]):
        return right
    if not values or _nearly(values, right):
        return None
    if len(values) == len(right):
        return values if [_kind(each) for each in values] == kinds else None
    # Too few or too many values are a wrong guess, unless something else was said with them.
    bare = values == tokens(typed) and "=" not in typed and set(map(_kind, values)) <= set(kinds)
    wordy = "word" in kinds and len(values) > len(right) and not set(values) <= set(right)
    return values if bare and not wordy else None


def _nearly(values: list[str], right: list[str]) -> bool:
    """Whether only spacing, signs, spelling or a ".0" keeps them apart."""
    run_together = [re.sub(r"[^\w-]", "", "".join(each)) for each in (values, right)]
    if run_together[0] and run_together[0] == run_together[1]:
        return True
    return len(values) == len(right) and all(map(_alike, values, right))


def _alike(value: str, right: str) -> bool:
    if _kind(value) == _kind(right) == "number":
        return float(value) == float(right)
    return value == right or (
        _kind(right) == "word" and bool(get_close_matches(value, [right], 1, 0.8))
    )


def _kind(token: str) -> str:
    return next((kind for kind, form in _KINDS.items() if re.fullmatch(form, token)), "sign")


@cache
def _meanings() -> dict[str, str]:
    meanings: dict[str, str] = {}
    for lang in languages():
        known = words(lang).get("guesses", {})
        meanings |= dict.fromkeys(tokens(known.get("idle", "")), "")
        meanings |= {word: str(n) for n, word in enumerate(tokens(known.get("numbers", "")))}
        for truth in ("true", "false"):
            meanings |= dict.fromkeys(tokens(known.get(truth, "")), truth)
    return meanings
