"""The course: lessons, their tasks, and running and judging what students write."""

from torpedo_edu.course.catalogue import find_lesson, lessons
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.running import Outcome, run_code
from torpedo_edu.course.task import Task
from torpedo_edu.course.to_dice import to_dice
from torpedo_edu.course.verdict import Verdict

__all__ = ["Lesson", "Outcome", "Task", "Verdict", "find_lesson", "lessons", "run_code", "to_dice"]
