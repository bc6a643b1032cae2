"""Missions to choose from, laid over a card's board; and the way to the class's list."""

from collections.abc import Callable, Mapping
from html import escape
from importlib import import_module
from typing import Any

from torpedo_edu.course.progress import Progress
from torpedo_edu.folders import seats_folder
from torpedo_edu.language import _
from torpedo_edu.pictures.mission import thumbnail
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship.play.own_mission import OwnMission
from torpedo_edu.widgets.base.controls import Html, action_button, column, set_visible, tag
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.markup import button


class MissionShelf:
    """`above` are parts between its heading and its missions."""

    def __init__(
        self, card: Card, title: str, on_pick: Callable[[OwnMission], object], *above: Any
    ) -> None:
        self._card, self._on_pick = card, on_pick
        self._missions: list[OwnMission] = []
        top = tag("h3", title) + button("close", _("Close"), "times")
        self._list = Html(css="course-missions", on_action=card.guarded(self.act))
        head = Html(top, "course-shelf-top", on_action=card.guarded(self.act))
        self.box = column(head, *above, self._list, css="course-shelf")
        card.player.box.children += (self.box,)
        set_visible(self.box, False)

    def fill(self, labels: Mapping[OwnMission, str]) -> None:
        """A mission keeps its number, so that a late click cannot pick another."""
        self._missions += [each for each in labels if each not in self._missions]
        self._list.html = "".join(
            action_button(
                f"mission:{self._missions.index(mission)}",
                f'<i aria-hidden="true">{to_svg(thumbnail(mission.world))}</i>{escape(label)}',
                "",
            )
            for mission, label in labels.items()
        )

    def show(self, visible: bool) -> None:
        set_visible(self.box, visible)
        (self._card.add_class if visible else self._card.remove_class)("course-choosing")

    def act(self, action: str) -> None:
        if action.startswith("mission:"):
            self._on_pick(self._missions[int(action.partition(":")[2])])
        self.show(False)


def class_list(progress: Progress) -> Any:
    """The `ClassMissions` of a pupil who has a seat in a class, or None."""
    if not any(seats_folder().glob("*.json")):
        return None
    # Lessons need no classroom, so it is loaded by name.
    return import_module("torpedo_edu.classroom.missions").ClassMissions.of(progress)
