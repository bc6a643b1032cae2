"""The teacher's tab of the class's missions."""

from contextlib import suppress
from functools import partial
from html import escape

from torpedo_edu.classroom.missions import ClassMissions, Listed
from torpedo_edu.classroom.protocol import ServerAway
from torpedo_edu.classroom.screens.online import Confirmation, OnlineScreen
from torpedo_edu.classroom.screens.teacher.server_status import Order
from torpedo_edu.classroom.teacher import Teacher
from torpedo_edu.language import _
from torpedo_edu.pictures.mission import thumbnail
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship.play.mission_code import write_mission
from torpedo_edu.widgets.base.controls import Html, action_button, set_visible, tag


class MissionsTab:
    """Each mission with its maker, its code, and a button that removes it."""

    def __init__(self, screen: OnlineScreen, question: Confirmation, order: Order) -> None:
        self._screen, self._question, self._order = screen, question, order
        self._listed: list[Listed] | None = None
        self.box = Html(css="teacher-missions", on_action=screen.guarded(self.ask_to_remove))

    def follow(self, teacher: Teacher | None) -> None:
        """Fetch the list again or, with None, go out of sight."""

        async def fetch(missions: ClassMissions) -> None:
            with suppress(ServerAway):  # the screen says so already
                self._show(await missions.fetch())

        set_visible(self.box, teacher is not None)
        if teacher:
            self._screen.background.start("missions", partial(fetch, teacher.missions))

    def ask_to_remove(self, id: str) -> None:
        def remove() -> None:
            done = _("The mission is off the list.")
            self._order(lambda teacher: teacher.missions.remove(int(id)), done)

        for each in self._listed or ():
            if each.id == int(id):
                question = _("Remove the mission of {name}? It cannot be sent again.")
                self._question.ask(question.format(name=each.name), remove)

    def _show(self, listed: list[Listed]) -> None:
        if listed != self._listed:
            none = _("No missions yet. Pupils send theirs from Missions, or in lesson 16.")
            self._listed, self.box.html = listed, "".join(map(_entry, listed)) or tag("p", none)


def _entry(listed: Listed) -> str:
    label = _("Remove the mission of {name}").format(name=listed.name)
    remove = action_button(str(listed.id), escape(_("Remove")), "kit-button", label=label)
    words = tag("b", listed.name) + tag("code", write_mission(listed.mission).replace("-", " "))
    return f"<div>{to_svg(thumbnail(listed.mission.world))}<p>{words}{remove}</p></div>"
