"""The tab that makes pupils' cards, and one pupil's secret. A projector never shows one unasked."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets

from torpedo_edu.classroom import Member, Teacher
from torpedo_edu.classroom.protocol import spaced
from torpedo_edu.classroom.screens.online import Confirmation, OnlineScreen
from torpedo_edu.classroom.screens.teacher.handins import download_link
from torpedo_edu.classroom.screens.teacher.server_status import ServerStatus
from torpedo_edu.language import _
from torpedo_edu.widgets.base.background import blocking
from torpedo_edu.widgets.base.controls import Html, column, dropdown, row, set_visible, tag


class Cards:
    """`box` is the tab, and `one` goes under the pupil whose answers are open."""

    def __init__(
        self,
        screen: OnlineScreen,
        question: Confirmation,
        server: Callable[[], ServerStatus | None],
    ) -> None:
        self._screen, self._question, self._server = screen, question, server
        self._member: Member | None = None
        label = _("Add a class list (.xlsx or CSV)")
        self.roster = ipywidgets.FileUpload(
            accept=".xlsx,.csv,.txt", description=label, tooltip=label
        )
        self.roster.observe(screen.guarded(self._uploaded), "value")
        self.paper = dropdown(_("Paper"), [("A4", "a4"), ("Letter", "letter")], "teacher-paper")
        make = screen.button(_("Make the cards"), self.make, "teacher-make-cards kit-primary")
        about = _(
            "A card has a pupil's name and their secret, which opens their work on any device. "
            "All who have joined have one. With a class list, the others get theirs too."
        )
        more = _("To see or renew one pupil's secret, click their name under Pupils.")
        self.link, self.secret = (
            Html(css="teacher-cards"),
            Html(css="teacher-secret", role="status"),
        )
        self.box = column(
            Html(tag("p", about) + tag("p", more)), row(self.paper, self.roster, make), self.link
        )
        show = screen.button(_("Show the secret"), self.show, "teacher-show-secret", "key")
        renew = screen.button(_("New secret"), self._ask_to_renew, "teacher-renew")
        self.one = row(show, renew, self.secret)

    def follow(self, member: Member | None) -> None:
        if (member and member.id) != (self._member and self._member.id):
            self.secret.html = ""
        self._member = member
        set_visible(self.one, bool(member and not member.removed))

    def make(self, roster: tuple[str, bytes] | None = None) -> None:
        """The PDF is only offered for download, so no file of secrets is left lying about.

        `roster` is a class list's name and content.
        """
        # ReportLab is slow to load, and most lessons print nothing.
        from torpedo_edu.classroom.cards import make_cards
        from torpedo_edu.printables.paper import Paper

        def draw(teacher: Teacher, paper: Paper) -> tuple[bytes, str]:
            if not roster:
                return make_cards(teacher, None, paper)
            with TemporaryDirectory() as folder:
                (file := Path(folder, Path(roster[0]).name)).write_bytes(roster[1])
                return make_cards(teacher, file, paper)

        async def make(teacher: Teacher) -> None:
            pdf, words = await blocking(draw, teacher, Paper(self.paper.value))
            label = _("Download the cards, and print them")
            self.link.html = download_link(_("cards.pdf"), "application/pdf", pdf, label)
            self._screen.status.say(words, "good")

        if server := self._server():
            self.link.html = ""
            self._screen.background.start(f"cards {bool(roster)}", lambda: make(server.teacher))

    def show(self, renew: bool = False) -> None:
        async def show(teacher: Teacher, pupil: int) -> None:
            if renew:
                self.link.html = ""
                await blocking(teacher.renew, pupil)
            for card in await blocking(teacher.cards):
                if self._member and card.id == pupil == self._member.id:
                    self.secret.html = tag("b", spaced(card.secret))

        if (server := self._server()) and (member := self._member):
            self._screen.background.start(
                f"secret {renew}", lambda: show(server.teacher, member.id)
            )

    def _uploaded(self, change: dict[str, Any]) -> None:
        for file in change["new"]:
            self.roster.value = ()
            self.make((file["name"], bytes(file["content"])))

    def _ask_to_renew(self) -> None:
        if self._member:
            question = _(
                "Give {name} a new secret? The old card stops working, and all their devices "
                "must sign in again. No work is lost."
            )
            name = self._member.name
            self._question.ask(question.format(name=name), lambda: self.show(renew=True))
