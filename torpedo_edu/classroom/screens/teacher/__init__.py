"""The teacher's screen: the class server, the class at a glance, and hand-ins."""

from torpedo_edu.classroom.screens.teacher.screen import ClassScreen, open_class

__all__ = ["ClassScreen", "open_class"]
