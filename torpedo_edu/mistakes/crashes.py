"""Advice for errors that happen while a program runs."""

from torpedo_edu.mistakes.problem import Advice
from torpedo_edu.mistakes.scene import Scene


def crash_advice(error: BaseException, scene: Scene) -> Advice:
    return Advice("crashed", str(error))
