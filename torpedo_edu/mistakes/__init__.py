"""A student's errors, explained in their language."""

from torpedo_edu.mistakes.explaining import explain
from torpedo_edu.mistakes.problem import Mistake, Problem, problem_title

__all__ = ["Mistake", "Problem", "explain", "problem_title"]
