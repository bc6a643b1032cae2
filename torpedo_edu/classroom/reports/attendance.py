"""Who on the class list has handed in. A doubtful match is reported, never guessed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from torpedo_edu.classroom.reports.roster import words_of


@dataclass(frozen=True)
class Attendance:
    """By the names that pupils gave. `strangers` are not listed, and map to similar names."""

    listed: tuple[str, ...]
    matched: Mapping[str, str]
    unsure: Mapping[str, tuple[str, ...]]
    strangers: Mapping[str, tuple[str, ...]]

    @property
    def missing(self) -> tuple[str, ...]:
        """Those on the list whom no hand-in could be from."""
        return tuple(name for name in self._unmatched if name not in self.perhaps)

    @property
    def perhaps(self) -> tuple[str, ...]:
        """Those who are missing, unless a doubtful hand-in is theirs."""
        doubtful = {name for names in self.unsure.values() for name in names}
        return tuple(name for name in self._unmatched if name in doubtful)

    @property
    def _unmatched(self) -> list[str]:
        present = set(self.matched.values())
        return [name for name in self.listed if name not in present]


def take_attendance(names: Sequence[str], roster: Sequence[str]) -> Attendance:
    """A name matches in any order of its words, or by some of them: “Anna”, “Anna K.”."""
    listed = [(entry, words_of(entry)) for entry in roster]
    fits, exact = {}, set()
    for name in names:
        given = words_of(name)
        same = tuple(entry for entry, words in listed if _same(given, words))
        fits[name] = same or tuple(entry for entry, words in listed if _part(given, words))
        exact |= {name} if same else set()
    claims = defaultdict(list)
    for name, entries in fits.items():
        if len(entries) == 1:
            claims[entries[0]].append(name)
    matched = {}
    for entry, claimants in claims.items():
        best = [name for name in claimants if name in exact] or claimants
        if len(best) == 1:
            matched[best[0]] = entry
    unsure = {name: entries for name, entries in fits.items() if entries and name not in matched}
    free = [(entry, words) for entry, words in listed if entry not in claims]
    strangers = {name: _similar(name, free) for name, entries in fits.items() if not entries}
    return Attendance(tuple(roster), matched, unsure, strangers)


def _same(given: list[str], listed: list[str]) -> bool:
    run_together = "".join(given) in ("".join(listed), "".join(reversed(listed)))
    return bool(given) and (run_together or sorted(given) == sorted(listed))


def _part(given: list[str], listed: list[str]) -> bool:
    return _within(given, listed) or _within(listed, given)


def _within(some: list[str], whole: list[str]) -> bool:
    """Beside a whole word, one or two letters may be an initial: Sz. is one in Hungarian."""
    extra, left = Counter(some) - Counter(whole), list((Counter(whole) - Counter(some)).elements())
    for initial in extra.elements():
        word = next((word for word in left if word.startswith(initial)), None)
        if len(initial) > 2 or word is None:
            return False
        left.remove(word)
    return any(len(word) > 1 for word in set(some) & set(whole))


def _similar(name: str, listed: list[tuple[str, list[str]]]) -> tuple[str, ...]:
    given = words_of(name)
    return tuple(
        entry
        for entry, words in listed
        if given and all(get_close_matches(word, words, 1, cutoff=0.72) for word in given)
    )[:3]
