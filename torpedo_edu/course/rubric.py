"""A project's rubric: for each thing that counts, what three levels of work look like."""

from html import escape

from torpedo_edu.course.markdown import table, worded
from torpedo_edu.course.prose import Wording
from torpedo_edu.language import _

LEVELS = 3


def rubric_rows(wording: Wording) -> list[list[str]]:
    """From the lines `rubric: What counts | a start | good | excellent`."""
    lines = [words for name, words in wording.entries if name == "rubric"]
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def _headings() -> list[str]:
    return [_("What counts"), _("A start"), _("Good"), _("Excellent")]


def rubric_markdown(wording: Wording) -> str:
    """A table, or "" if the task has no rubric."""
    rows = [[f"**{what}**", *levels] for what, *levels in rubric_rows(wording)]
    return table([_headings(), ["---"] * (LEVELS + 1), *rows]) if rows else ""


def rubric_html(wording: Wording) -> str:
    """Likewise."""
    top = "".join(f'<th scope="col">{escape(each)}</th>' for each in _headings())
    rows = "".join(
        f'<tr><th scope="row">{worded(what)}</th>'
        + "".join(f"<td>{worded(level)}</td>" for level in levels)
        + "</tr>"
        for what, *levels in rubric_rows(wording)
    )
    return f'<table class="course-rubric"><tr>{top}</tr>{rows}</table>' if rows else ""
