"""What a teacher says of a pupil's work. It reaches the pupil as a slot of their record."""

import json
from dataclasses import asdict, dataclass
from html import escape

from torpedo_edu.course.logbook import Logbook
from torpedo_edu.course.progress import Progress
from torpedo_edu.errors import NotationError
from torpedo_edu.language import _

SLOTS = "mark/"
MAX_MARK, MAX_COMMENT = 20, 1000


@dataclass(frozen=True)
class Marking:
    """The `mark` is free text, as every country has its own. `reopened` undoes a test's ending."""

    mark: str = ""
    comment: str = ""
    reopened: str = ""

    @classmethod
    def typed(cls, mark: str, comment: str, reopened: str = "") -> "Marking":
        """Tidied, or a NotationError if either is too long."""
        mark, comment = _tidied(mark), "\n".join(map(_tidied, comment.strip().splitlines()))
        for text, limit in ((mark, MAX_MARK), (comment, MAX_COMMENT)):
            if len(text) > limit:
                message = _("A mark has at most {mark} characters, and a comment {comment}.")
                raise NotationError("too_long", message.format(mark=MAX_MARK, comment=MAX_COMMENT))
        return cls(mark, comment, reopened)

    @classmethod
    def of(cls, progress: Progress, work: str) -> "Marking":
        """As the pupil has it. `work` is an open task's key, or a test's id."""
        try:
            return cls.typed(**json.loads(progress.kept(SLOTS + work)))
        except (ValueError, TypeError, AttributeError, RecursionError):
            return cls()

    @classmethod
    def shown(cls, logbook: Logbook, work: str) -> str:
        """As HTML for the pupil, who has then seen it."""
        marking = cls.of(logbook.progress, work)
        if not marking.said:
            return ""
        logbook.keep(f"seen/{work}", marking.text())
        mark = f"<b>{escape(marking.mark)}</b>" * bool(marking.mark)
        words = f"<small>{escape(_('From your teacher'))}</small>{escape(marking.comment)}"
        return f'<div class="course-marking">{mark}<p>{words}</p></div>'

    @property
    def said(self) -> bool:
        """Whether there is anything to show."""
        return bool(self.mark or self.comment)

    def text(self) -> str:
        """For the slot."""
        return json.dumps(asdict(self), ensure_ascii=False) if self != Marking() else ""


def unseen(progress: Progress) -> set[str]:
    """The ids of the lessons in which a mark waits for the pupil."""
    works = [slot.removeprefix(SLOTS) for slot in progress.slots if slot.startswith(SLOTS)]
    return {
        work.partition("/")[0]
        for work in works
        if (marking := Marking.of(progress, work)).said
        and marking.text() != progress.kept(f"seen/{work}")
    }


def _tidied(line: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in line).split())
