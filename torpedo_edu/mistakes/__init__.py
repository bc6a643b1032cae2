"""A student's errors, explained in their language, and the guard that stops an endless program."""

from torpedo_edu.mistakes.explaining import explain
from torpedo_edu.mistakes.problem import Mistake, NeverEnds, Problem, problem_title

__all__ = ["Mistake", "NeverEnds", "Problem", "explain", "problem_title"]
