"""Whose work this is, and the question who is here."""

from html import escape

from torpedo_edu.course.catalogue import readable_lessons
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.task import bare
from torpedo_edu.course.verdict import listed
from torpedo_edu.errors import excerpt
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import AnswerBox, Html, row, set_visible, tag
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.markup import button


class NamePlate:
    """`plate` says whose work this is, and `form` opens when that is unknown or wrong."""

    def __init__(self, screen: DeskScreen) -> None:
        self._screen, self._changing = screen, False
        self.plate = Html(css="course-plate", on_action=screen.guarded(self.act))
        self._known = Html(css="course-known", on_action=screen.guarded(self.act))
        self.entry: AnswerBox = AnswerBox(
            _("That's me"), lambda: None, screen.guarded(lambda: self.choose(self.entry.text))
        )
        self.entry.ask(_("Your name"), _("Your name"))
        self.form = row(self.entry, self._known, css="course-naming")

    def choose(self, name: str) -> None:
        self.act(f"choose {name}")

    def act(self, action: str) -> None:
        """A button's action is a verb, and then a name or a key."""
        desk, (verb, _space, what) = self._screen.desk, action.partition(" ")
        self._screen.say("")
        if verb in ("mine", "not-mine"):
            desk.claim(what, verb == "mine")
        elif verb in ("choose", "resume"):
            (desk.choose if verb == "choose" else desk.resume)(what)
            self.entry.write("")
        elif verb == "add" and self._changing:
            desk.add(what)
        self._changing = verb == "change" and not self._changing
        self.refresh()

    def refresh(self) -> None:
        desk = self._screen.desk
        asking = desk.saving and (self._changing or not desk.student)
        if not desk.saving:
            html = tag("b", _("Solved edition: nothing is saved."))
        elif desk.student:
            name = tag("b", desk.student, "course-name")
            html = escape(_("Working here: {name}")).format(name=name)
            html += button("change", _("Not you?"), "user", pressed=self._changing)
        else:
            html = tag("b", _("Who is working here?"), "course-ask")
            html += tag("small", _("Until you say, your work is not saved under your name."))
        self.plate.html = self._screen.asleep + html
        self._known.html = self._names() if asking else self._question()
        set_visible(self.entry, asking)
        set_visible(self.form, asking or bool(self._known.html))

    def _names(self) -> str:
        desk = self._screen.desk
        html = "".join(button(f"resume {each.key}", each.name) for each in desk.pupils())
        if desk.student:
            html += button(
                f"add {desk.student}", _("I am another {name}").format(name=desk.student)
            )
        picks = (
            button(f"choose {name}", name, "", "course-quiet") for name in desk.suggested_names()
        )
        return html + tag("span", _("Or pick a name:")) + "".join(picks)

    def _question(self) -> str:
        for work in self._screen.desk.unclaimed():
            return (
                tag("b", whose_work(work))
                + button(f"mine {work.key}", _("Yes, it is mine"), "check", "course-mine")
                + button(
                    f"not-mine {work.key}", _("No, it is not mine"), "times", "course-not-mine"
                )
            )
        return ""


def whose_work(work: Progress) -> str:
    """The question to ask about one of `Desk.unclaimed`."""
    titles = {lesson.id: lesson.title() for lesson in readable_lessons()}
    lessons = listed((f"“{titles.get(id, id)}”" for id in work.lessons()), most=3)
    # A child knows their own code better than a lesson's title.
    drafts = (work.kept(slot) for slot in work.slots if slot.startswith("draft/"))
    lessons += next(
        (f" ({excerpt(' '.join(bare(each)), 50)})" for each in drafts if bare(each)), ""
    )
    return _("This work has no name on it: {lessons}. Is it yours?").format(lessons=lessons)
