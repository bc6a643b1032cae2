"""The "I can" statements for the teacher, as HTML: by class, and by pupil."""

from html import escape

from torpedo_edu.classroom.reports.markup import Name, panel
from torpedo_edu.classroom.reports.overview import Overview, Row
from torpedo_edu.course.standing import SIGNS, Level, Skill, level_words
from torpedo_edu.language import _

_CSS: dict[Level, str] = {"can": "solved", "partly": "tried", "not-yet": "blank"}


def by_class(overview: Overview, name: Name | None) -> str:
    """For each statement, how many have shown it and, with a `name`, who has not."""
    lines, total = [], len(overview.rows)
    for skill in overview.skills:
        at = {
            level: [row for row in overview.rows if skill.level(row.progress) == level]
            for level in SIGNS
        }
        can, partly = len(at["can"]), len(at["partly"])
        others = "".join(
            f"<span>{_sign(level)} {name(row)}</span>"
            for level in SIGNS
            for row in at[level]
            if name and level != "can"
        )
        shares = f"--can:{can / total:.0%};--partly:{(can + partly) / total:.0%}"
        lines.append(
            f'<tr><th scope="row">{_words(skill)}</th><td><b style="{shares}">{can} / {total}</b>'
            f"</td><td>{others}</td></tr>"
        )
    heads = (_("I can…"), level_words("can"), _("Still working on it"))
    head = "".join(f'<th scope="col">{escape(each)}</th>' for each in heads)
    legend = "".join(
        f"<span>{_sign(level)} {escape(level_words(level))}</span>" for level in list(SIGNS)[1:]
    )
    return (
        f'<table class="overview-skills"><thead><tr>{head}</tr></thead>'
        f'<tbody>{"".join(lines)}</tbody></table><p class="overview-legend">{legend}</p>'
    ) * bool(lines)


def by_pupil(overview: Overview, row: Row) -> str:
    """Those of the lessons that the class has begun."""
    items = [
        f"<li>{_sign(skill.level(row.progress))}<span>{_words(skill)}</span></li>"
        for skill in overview.skills
    ]
    return panel(_("I can…"), items, "", "overview-can") * bool(items)


def _words(skill: Skill) -> str:
    return f"{escape(skill.words)} <small>{skill.numbers}</small>"


def _sign(level: Level) -> str:
    named = f'role="img" aria-label="{escape(level_words(level))}"'
    return f'<i class="overview-sign overview-{_CSS[level]}" {named}>{SIGNS[level]}</i>'
