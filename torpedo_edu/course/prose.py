"""One language's Markdown file: the story, and each task's title, hints and feedback."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from torpedo_edu.course.source import Place, read_text
from torpedo_edu.language import _

PICTURE = re.compile(r"!\[([^\[\]\n]*)\]\(picture:([^()\s]+)\)")
PAGE_LINK = re.compile(r"\]\(page: ?([^()\s]+)\)")

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)---[ \t]*\n", re.DOTALL)
_TASK_FENCE = re.compile(r"``` ?task\b[\s:]*(.*)", re.IGNORECASE)
_ENTRY = re.compile(r"(hint|success|wrong[\s.]+[\w-]+)\s*:(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Wording:
    """What is said about one task. `prompt` is the Markdown between its heading and its cell."""

    id: str
    title: str
    prompt: str
    hints: tuple[str, ...]
    feedback: dict[str, str]
    success: str
    place: Place


@dataclass(frozen=True)
class Prose:
    """`parts` are stretches of Markdown and tasks, in order. `file` names the notebook."""

    title: str
    file: str
    parts: tuple[str | Wording, ...]
    text: str
    path: Path

    @property
    def tasks(self) -> dict[str, Wording]:
        """Each task's wording, by its id."""
        return {part.id: part for part in self.parts if isinstance(part, Wording)}

    def place_of(self, snippet: str) -> Place:
        """The first line that holds this text."""
        return Place(self.path, self.text.count("\n", 0, max(0, self.text.find(snippet))) + 1)


def read_prose(path: Path) -> Prose:
    """A task is a heading, its prompt, and a fence that starts "```task name"."""
    text = read_text(path)
    front = _FRONT_MATTER.match(text)
    file = re.search(r"^file:(.*)", front[1], re.MULTILINE) if front else None
    lines = list(enumerate(text.split("\n"), 1))[front[0].count("\n") if front else 0 :]
    title = re.fullmatch(r"#\s+(\S.*)", next((ln.strip() for _n, ln in lines if ln.strip()), ""))
    if not title:
        raise Place(path).fault(_("The file must start with its title, like this: # My lesson"))
    parts = tuple(_parts(path, iter(lines)))
    return Prose(title[1], file[1].strip(" \"'") if file else title[1], parts, text, path)


def _parts(path: Path, lines: Iterator[tuple[int, str]]) -> Iterator[str | Wording]:
    pending: list[str] = []
    heading, fence, seen = None, None, set()
    for number, line in lines:
        place = Place(path, number)
        if opening := _TASK_FENCE.fullmatch(line.strip()):
            if fence:
                break
            if heading is None:
                raise place.fault(_("A task needs a heading above it, like this: ## First flight"))
            if opening[1] in seen:
                raise place.fault(_("There are two tasks called “{id}”.").format(id=opening[1]))
            seen.add(opening[1])
            yield "\n".join(pending[:heading])
            yield _wording(opening[1], pending[heading:], _entries(place, lines), place)
            pending, heading = [], None
            continue
        if line.lstrip().startswith("```"):
            fence = None if fence else place
        if not fence and re.match(r"##+\s+\S", line):
            heading = len(pending)
        pending.append(line)
    if fence:
        raise fence.fault(_("This code is never closed with ```."))
    yield "\n".join(pending)


def _entries(opening: Place, lines: Iterator[tuple[int, str]]) -> list[tuple[str, str]]:
    entries: list[tuple[str, str]] = []
    for number, line in lines:
        if line.strip() == "```":
            return [(name, words.strip()) for name, words in entries]
        if entry := _ENTRY.match(line.strip()):
            entries.append((" ".join(entry[1].lower().replace(".", " ").split()), entry[2].strip()))
        elif entries and (line.startswith((" ", "\t")) or not line):
            # Two spaces carry a sentence on; what is indented further is code, on its own lines.
            code = line.expandtabs(4).startswith("    ")
            more = f"\n{line.expandtabs(4)}" if code else f" {line.strip()}"
            entries[-1] = (entries[-1][0], entries[-1][1] + more.rstrip())
        elif line.startswith(("#", "```")):
            break
        elif line.strip():
            message = _("Start this line with “hint:”, “success:” or “wrong name:”, or indent it.")
            raise opening._replace(line=number).fault(message)
    raise opening.fault(_("This task is never closed with ```."))


def _wording(id: str, lines: list[str], entries: list[tuple[str, str]], place: Place) -> Wording:
    return Wording(
        id=id,
        title=lines[0].lstrip("#").strip(),
        prompt="\n".join(lines[1:]).strip(),
        hints=tuple(words for name, words in entries if name == "hint" and words),
        feedback={name[6:]: words for name, words in entries if name.startswith("wrong") and words},
        success=dict(entries).get("success", ""),
        place=place,
    )
