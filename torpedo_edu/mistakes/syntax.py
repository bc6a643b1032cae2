"""Advice for programs that Python cannot read."""

from torpedo_edu.mistakes.problem import Advice


def syntax_advice(error: SyntaxError, source: str) -> tuple[int, Advice]:
    return error.lineno or 1, Advice("syntax", error.msg)
