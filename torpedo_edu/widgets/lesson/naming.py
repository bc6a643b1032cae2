"""Asks who is working: a button for each known name, and a box for a new one."""

from html import escape

from torpedo_edu.course.logbook import students
from torpedo_edu.language import _
from torpedo_edu.widgets.base.answer_box import AnswerBox
from torpedo_edu.widgets.base.controls import Html, row, set_visible
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.markup import button


class NamePlate:
    """`plate` says whose work this is, and `form` opens when that is unknown or wrong."""

    def __init__(self, screen: DeskScreen) -> None:
        self._screen, self._changing = screen, False
        self.plate = Html(css="course-plate", on_action=screen.guarded(self._toggle))
        self._known = Html(css="course-known", on_action=screen.guarded(self.choose))
        self.entry: AnswerBox = AnswerBox(
            _("That's me"), lambda: None, screen.guarded(lambda: self.choose(self.entry.text))
        )
        self.entry.ask(_("Your name"), _("Your name"))
        self.form = row(self.entry, self._known, css="course-naming")

    def choose(self, name: str) -> None:
        """Let this student work."""
        self._screen.say("")
        self._screen.desk.choose(name)
        self._changing = False
        self.entry.write("")
        self.refresh()

    def refresh(self) -> None:
        """Show the desk's student."""
        desk = self._screen.desk
        asking = desk.saving and (self._changing or not desk.student)
        if not desk.saving:
            html = "<b>" + escape(_("Solved edition: nothing is saved.")) + "</b>"
        elif desk.student:
            name = f'<b class="course-name">{escape(desk.student)}</b>'
            html = escape(_("Working here: {name}")).format(name=name)
            html += button("change", _("Not you?"), "user", pressed=self._changing)
        else:
            html = '<b class="course-ask">' + escape(_("Who is working here?")) + "</b>"
        self.plate.html = self._screen.asleep + html
        self._known.html = "".join(button(name, name) for name in students()) if asking else ""
        set_visible(self.form, asking)

    def _toggle(self, _action: str) -> None:
        self._changing = not self._changing
        self.refresh()
