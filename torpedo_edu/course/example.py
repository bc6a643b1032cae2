"""The picture of a task that has no board: a run of its solution."""

import re

from torpedo_edu.course.console import CALL_PROMPT, Transcript
from torpedo_edu.course.judges import Judge
from torpedo_edu.course.judges.predictions import PredictionJudge
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.judges.talks import Talk, transcript_of
from torpedo_edu.guard.isolation import isolated
from torpedo_edu.language import _
from torpedo_edu.pictures.console import console_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture

# Code is written once for all languages, and how a question is put is left to the pupil.
_ANY_QUESTION = "? "


def example_picture(judge: Judge, palette: Palette) -> Picture:
    """A prediction shows only what is typed."""
    if isinstance(judge, PredictionJudge):
        typed = [(_ANY_QUESTION, each) for each in judge.typed]
        return console_picture([*typed, ("…", "")], _("What does it print?"), palette)
    assert isinstance(judge, PythonJudge)
    with isolated(numpy=False):
        case, names = judge.trial.first_case(), judge.trial.inherited({})
        assert isinstance(case, Talk)
        said = transcript_of(case.again(judge.solution, judge.setup, names))
    lines = _lines(said)
    for word in case.ear.words(said.text):
        local = case.ear.translated(word)
        lines = [
            (re.sub(rf"\b{re.escape(word)}\b", local.replace("\\", ""), shown), typed)
            for shown, typed in lines
        ]
    return console_picture(lines, _("For example"), palette)


def _lines(said: Transcript) -> list[tuple[str, str]]:
    lines: list[tuple[str, str]] = []
    for text, question in said.turns():
        lines += [(line, "") for line in text.splitlines()]
        if question and question.prompt == CALL_PROMPT:
            lines.append((f"{CALL_PROMPT}{question.answer}", ""))
        elif question:
            lines.append((_ANY_QUESTION, question.answer or ""))
    return lines
