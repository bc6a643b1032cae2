"""One language's Markdown file: the story, and each task's title, hints and feedback."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from torpedo_edu.course import markdown
from torpedo_edu.course.source import Place, read_text
from torpedo_edu.language import _

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)---[ \t]*\n", re.DOTALL)
_TASK = re.compile(r"task\b[\s:]*(.*)", re.IGNORECASE)
_ENTRY = re.compile(r"(?i)(hint|success|rubric|(?:wrong|choice|check|variant)[\s.]+[\w-]+)\s*:(.*)")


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
    entries: tuple[tuple[str, str], ...] = ()

    def named(self, word: str) -> dict[str, str]:
        """The fence's lines such as "choice NAME:" or "check NAME:", by name."""
        return {n.split()[1]: words for n, words in self.entries if n.startswith(f"{word} ")}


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

    @property
    def code_cells(self) -> list[str]:
        """The sources of those that stand between the tasks."""
        texts = (part for part in self.parts if isinstance(part, str))
        return [code.strip() for text in texts for runs, code in markdown.cells(text) if runs]

    def place_of(self, snippet: str) -> Place:
        """The first line that holds this text."""
        return Place(self.path, self.text.count("\n", 0, max(0, self.text.find(snippet))) + 1)


def read_prose(path: Path) -> Prose:
    """A task is a heading, its prompt, and a fence that starts "```task name"."""
    text = read_text(path)
    front = _FRONT_MATTER.match(text)
    file = re.search(r"^file:(.*)", front[1], re.MULTILINE) if front else None
    skipped = front[0].count("\n") if front else 0
    lines = text.split("\n")[skipped:]
    title = re.fullmatch(r"#\s+(\S.*)", next(filter(None, map(str.strip, lines)), ""))
    if not title:
        raise Place(path).fault(_("The file must start with its title, like this: # My lesson"))
    parts = tuple(_parts(lines, Place(path, skipped + 1)))
    return Prose(title[1], file[1].strip(" \"'") if file else title[1], parts, text, path)


def _parts(lines: list[str], first: Place) -> Iterator[str | Wording]:
    done, heading, seen = 0, None, set()
    # Only backticks fence code here: a row of tildes must not hide the tasks below it.
    for block in markdown.outline([line.replace("~~~", "---") for line in lines]):
        if block.is_heading and re.match(r"##+\s+\S", lines[block.start]):
            heading = block.start
        if not block.ticks or block.quoted:
            continue
        place = first._replace(line=first.line + block.start)
        inside = lines[block.start + 1 : block.end]
        if not (task := _TASK.fullmatch(block.info)):
            # Left open, it runs to the end of the file, or takes the next fence's end for its own.
            fenced = [line.strip() for line in inside if line.lstrip().startswith(block.ticks)]
            if not fenced or fenced[0].strip("`"):
                raise place.fault(_("This code is never closed with ```."))
            continue
        if heading is None:
            raise place.fault(_("A task needs a heading above it, like this: ## First flight"))
        if task[1] in seen:
            raise place.fault(_("There are two tasks called “{id}”.").format(id=task[1]))
        seen.add(task[1])
        yield "\n".join(lines[done:heading])
        yield _wording(task[1], lines[heading : block.start], _entries(place, inside), place)
        done, heading = block.end, None
    yield "\n".join(lines[done:])


def _entries(opening: Place, lines: list[str]) -> list[tuple[str, str]]:
    entries: list[tuple[str, str]] = []
    for number, line in enumerate(lines, opening.line + 1):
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
            message = _(
                "Start this line with “hint:”, “success:”, “wrong name:” or “choice name:”, "
                "or indent it."
            )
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
        entries=tuple(entries),
    )
