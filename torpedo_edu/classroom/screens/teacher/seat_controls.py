"""Under the pupil whose answers are open: rename them, remove them, or let them back in."""

from torpedo_edu.classroom import Member
from torpedo_edu.classroom.screens.online import Confirmation
from torpedo_edu.classroom.screens.teacher.server_status import Order
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import row, set_visible
from torpedo_edu.widgets.base.screen import Screen


class SeatControls:
    def __init__(self, screen: Screen, question: Confirmation, order: Order) -> None:
        self._question, self._order = question, order
        self._member: Member | None = None
        self.name = screen.text_box(_("Name"), "", self.rename, "teacher-new-name")
        self._remove = screen.button(_("Remove from the class"), self.remove, "teacher-remove")
        self.box = row(
            self.name,
            screen.button(_("Rename"), self.rename, "teacher-rename"),
            screen.button(_("Re-admit"), self.readmit, "teacher-readmit"),
            self._remove,
        )

    def follow(self, member: Member | None) -> None:
        """News of the same pupil leaves what the teacher is typing alone."""
        if (member and member.id) != (self._member and self._member.id):
            self.name.value = member.name if member else ""
            self._question.drop()
        self._member = member
        set_visible(self.box, member is not None)
        set_visible(self._remove, bool(member and not member.removed))

    def rename(self) -> None:
        if member := self._member:
            name = self.name.value
            success = _("The new name: {name}").format(name=name)
            self._order(lambda teacher: teacher.rename(member.id, name), success)

    def remove(self) -> None:
        if member := self._member:
            question = _("Remove {name}? Their games are resigned; their progress is kept.")
            success = _("Removed from the class: {name}").format(name=member.name)
            self._question.ask(
                question.format(name=member.name),
                lambda: self._order(lambda teacher: teacher.remove(member.id), success),
            )

    def readmit(self) -> None:
        if member := self._member:
            success = _("{name} may come back, for 15 minutes from another computer too.")
            self._order(
                lambda teacher: teacher.readmit(member.id), success.format(name=member.name)
            )
