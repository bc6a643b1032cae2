"""All that a folder of hand-ins tells the teacher, and who on the class list has handed in."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from torpedo_edu.classroom.reports.handin_folder import HandinFolder, read_handins
from torpedo_edu.classroom.reports.markbook import Markbook
from torpedo_edu.classroom.reports.overview import Overview, lessons_in
from torpedo_edu.classroom.reports.roster import ClassList, read_class_list, words_of
from torpedo_edu.course.chosen import chosen_course
from torpedo_edu.course.courses import Course
from torpedo_edu.course.verdict import listed
from torpedo_edu.language import _

LIST_ENDINGS = (".xlsx", ".csv", ".tsv", ".txt")
# Looking for similar names is slow, and nobody reads more suggestions than these.
MOST_SUGGESTED = 50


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
    """A name matches in any order of its words, or by some of them: “Anna”, “Anna K.”.

    A doubtful match is reported, never guessed.
    """
    listed = [(entry, words_of(entry)) for entry in roster]
    by_word = defaultdict(list)
    for at, (_entry, words) in enumerate(listed):
        for word in {*words, "".join(words), "".join(reversed(words))}:
            by_word[word].append(at)
    fits, exact = {}, set()
    for name in names:
        given = words_of(name)
        places = {at for word in (*given, "".join(given)) for at in by_word[word]}
        alike = [listed[at] for at in sorted(places)]
        same = tuple(entry for entry, words in alike if _same(given, words))
        near = (entry for entry, words in alike if _within(given, words) or _within(words, given))
        fits[name] = same or tuple(near)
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
    unknown = [name for name, entries in fits.items() if not entries]
    strangers = {
        name: _similar(name, free * (at < MOST_SUGGESTED)) for at, name in enumerate(unknown)
    }
    return Attendance(tuple(roster), matched, unsure, strangers)


def _same(given: list[str], listed: list[str]) -> bool:
    run_together = "".join(given) in ("".join(listed), "".join(reversed(listed)))
    return bool(given) and (run_together or sorted(given) == sorted(listed))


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


@dataclass(frozen=True)
class Report:
    """`attendance` is None without a class list."""

    folder: Path
    roster: Path | None
    pile: HandinFolder  # released under this name
    overview: Overview
    attendance: Attendance | None
    class_list: ClassList | None = None

    @property
    def handins(self) -> HandinFolder:
        """The files that were read."""
        return self.pile

    def headline(self) -> str:
        """How much was read. The live class has pupils, and no files."""
        message = _("Pupils: {pupils}. Files read: {files}. Tasks solved: {solved}.")
        if self.handins.pupils and not self.handins.files:
            message = _("Pupils: {pupils}. Tasks solved: {solved}.")
        solved = sum(row.solved for row in self.overview.rows)
        return message.format(
            pupils=len(self.handins.pupils), files=self.handins.files, solved=solved
        )

    def remarks(self) -> list[tuple[str, list[str]]]:
        """What the teacher should look into: headings, each with its items."""
        remarks = _about_attendance(self.attendance) if self.attendance else []
        remarks += self.class_list.remarks() if self.class_list else []
        remarks += [
            (_("Skipped files"), [f"{file}: {cause}" for file, cause in self.handins.skipped]),
            (_("The same name more than once"), list(self.handins.doubts)),
            (_("Other files, not read"), [listed(self.handins.others)] * bool(self.handins.others)),
        ]
        return [(heading, items) for heading, items in remarks if items]


def make_report(
    folder: Path,
    roster: Path | None = None,
    ignore: Collection[Path] = (),
    course: Course | None = None,
    marks: Path | None = None,
) -> Report:
    """Read a folder of hand-ins and, if given, the class list.

    With no `course`, it follows the work folder's.
    The teacher's `marks` are usually the work folder's too.
    """
    roster = beside(roster, folder) if roster else None
    rows = read_class_list(roster) if roster else None
    handins = read_handins(folder, [*ignore, *filter(None, [roster])])
    attendance = (
        take_attendance([each.student for each in handins.pupils], rows.names) if rows else None
    )
    course = course or chosen_course()
    overview = Overview.of(handins.pupils, lessons_in(handins.pupils), course)
    return Report(folder, roster, handins, overview.marked(Markbook(marks)), attendance, rows)


def beside(roster: Path, folder: Path) -> Path:
    """The class list. If it is not where its name says, it may be among the hand-ins."""
    if roster.is_file() or not folder.is_dir():
        return roster
    typed = roster.name.lower()
    lists = (each for each in sorted(folder.iterdir()) if each.suffix.lower() in LIST_ENDINGS)
    return next((each for each in lists if typed in (each.name.lower(), each.stem.lower())), roster)


def _about_attendance(attendance: Attendance) -> list[tuple[str, list[str]]]:
    def perhaps(name: str, entries: tuple[str, ...]) -> str:
        words = _("{name} (perhaps {names})")
        return words.format(name=name, names=" / ".join(entries)) if entries else name

    everybody = not attendance.missing + attendance.perhaps
    count = _("{count} of {total} have handed in.").format(
        count=len(attendance.matched), total=len(attendance.listed)
    )
    return [
        (_("Class list"), [_("Everybody has handed in.") if everybody else count]),
        (_("Missing"), list(attendance.missing)),
        (_("Not sure who this is"), [perhaps(*each) for each in attendance.unsure.items()]),
        (_("Not on the class list"), [perhaps(*each) for each in attendance.strangers.items()]),
    ]
