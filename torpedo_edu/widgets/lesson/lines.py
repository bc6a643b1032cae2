"""Shuffled lines of Python, put in order by dragging, by their arrows, or by the keyboard."""

from html import escape

from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, action_button
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.pads import Pad

_WAYS = {"ArrowUp": -1, "ArrowDown": 1, "up": -1, "down": 1}


class LinesPad(Pad):
    """Lines are known by their first place, so that a late click cannot move another."""

    def __init__(self, card: Card, scene: Scene) -> None:
        advice = _("Drag the lines into order, or move them with the arrows. Then press Check.")
        super().__init__(card, scene, advice, _("Check"))
        self._lines: list[str] = []
        self._order: list[int] = []
        self._list = Html(
            css="course-lines",
            on_action=card.guarded(lambda action: self.move(action, action.split(":")[0])),
            on_key=card.guarded(self.move),
            on_drop=card.guarded(lambda action, place: self.drop(action, int(place))),
        )
        self.parts = [self._list]

    def put(self, answer: str) -> None:
        self._lines = answer.splitlines()
        self._order = list(range(len(self._lines)))
        self.answer = answer
        self._draw()

    def move(self, action: str, way: str) -> None:
        """Move the line of "line:2" one place "up" or "down"."""
        if way in _WAYS:
            self.drop(action, self._order.index(int(action.split(":")[1])) + _WAYS[way])

    def drop(self, action: str, place: int) -> None:
        """Put the line of "line:2" in this place."""
        line = int(action.split(":")[1])
        self._order.remove(line)
        self._order.insert(max(0, place), line)
        self.answer = "\n".join(self._lines[each] for each in self._order)
        self.edited()

    def light(self, run: Run, index: int | None) -> None:
        self._draw(run.lines[index] if index is not None and index < len(run.lines) else None)

    def _draw(self, lit: int | None = None) -> None:
        rows = []
        for place, line in enumerate(self._order):
            arrows = "".join(
                action_button(f"{way}:{line}", sign, "", 'tabindex="-1"', label)
                for way, label, sign in (("up", _("Move up"), "▲"), ("down", _("Move down"), "▼"))
            )
            code = escape(self._lines[line])
            code = action_button(f"line:{line}", code, "course-line", "data-drag")
            css, number = "course-lit" * (place + 1 == lit), f"<span>{place + 1}</span>"
            rows.append(f'<li data-drop="{place}" class="{css}">{number}{code}{arrows}</li>')
        self._list.html = f"<ol>{''.join(rows)}</ol>"
