from tests.widgets.lesson.conftest import kernel

__all__ = ["kernel"]
