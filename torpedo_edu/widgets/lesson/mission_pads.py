"""What a card has for designing a mission, for proving it, and for flying a classmate's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from torpedo_edu.course.judges.missions import DesignJudge, PilotJudge, lines_of, scene_of
from torpedo_edu.course.missions import Missions
from torpedo_edu.course.task import Task
from torpedo_edu.course.verdict import Verdict
from torpedo_edu.errors import KitError, RuleError
from torpedo_edu.language import _
from torpedo_edu.spaceship import Board, World
from torpedo_edu.spaceship.play.mission_code import read_proven, write_mission
from torpedo_edu.spaceship.play.own_mission import OwnMission
from torpedo_edu.widgets.base.background import Background
from torpedo_edu.widgets.base.controls import AnswerBox, Html, Status, tag
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.builder import Builder
from torpedo_edu.widgets.lesson.card import Card
from torpedo_edu.widgets.lesson.mission_shelf import MissionShelf, class_list
from torpedo_edu.widgets.lesson.pads import CodePad, Pad

# The other cards and the class hear of the draft when the clicks have stopped.
SETTLE_SECONDS = 0.5


def mission_pad(card: Card, task: Task) -> Pad:
    judge = task.judge
    if isinstance(judge, DesignJudge):
        return DesignPad(card, judge, task.key)
    assert isinstance(judge, PilotJudge)
    return (ProofPad if judge.whose == "own" else SwapPad)(card, judge)


def _missions(pad: Pad) -> Missions:
    return Missions(pad.card.desk.logbook)


def _bar(card: Card, on_action: Callable[[str], object]) -> Html:
    bar = Html(css="course-mission-bar", on_action=card.guarded(on_action))
    card.player.box.children += (bar,)
    return bar


class DesignPad(Pad):
    """Every design task works on the pupil's one draft, which is kept at each click."""

    def __init__(self, card: Card, judge: DesignJudge, key: str) -> None:
        advice = _("Choose a piece, then click the board. Click a ship to turn it.")
        super().__init__(card, judge.scenes[0], advice, _("Check"))
        self._judge, self._key = judge, key
        self.builder = Builder(card, self._change, for_mission=True)
        self.parts, self.bar = [self.builder.box], _bar(card, lambda _action: self.offer())
        self.shelf = MissionShelf(card, _("My missions"), lambda own: self.builder.use(own.world))

    def put(self, answer: str) -> None:
        """The draft is newer than the answer that was last checked."""
        if answer not in ("", self.card.desk.progress.of(self._key).answer):
            self.builder.use(self._judge.read(answer))

    def edited(self) -> None:
        self.card.calm()
        world = self._draft()
        self.scene, self.answer = scene_of(world), world.drawing()
        self.builder.open(world)
        self.card.say(self.advice)

    def refresh(self) -> None:
        if self._draft() != self.builder.world:
            self.builder.forget()
            self.edited()
        mine = markup.button("mine", _("My missions"), "folder-open")
        self.bar.html = mine * bool(_missions(self).made())

    def _draft(self) -> World:
        return _missions(self).draft() or self._judge.start

    def _change(self, world: World) -> None:
        _missions(self).keep_draft(world)
        self.edited()
        self.card.after(SETTLE_SECONDS, self.card.desk.changed, "settle")

    def offer(self) -> None:
        self.shelf.fill({each: _size(each) for each in _missions(self).made()})
        self.shelf.show(True)


class _PilotPad(CodePad):
    def __init__(self, card: Card, judge: PilotJudge) -> None:
        super().__init__(card, judge.scenes[0])
        self._judge, self._background = judge, Background(card.guarded)
        self.bar = _bar(card, lambda _action: self.press())
        self.scene = scene_of(self._world())

    def press(self) -> None:
        """The button under the board."""

    def refresh(self) -> None:
        if self._world() != self.scene.world:
            self.scene = scene_of(self._world())
            self.edited()

    def _world(self) -> World:
        raise NotImplementedError

    def _class(self) -> Any:
        return class_list(self.card.desk.progress)


class ProofPad(_PilotPad):
    """A draft gets its code only when the pupil's own program has solved it."""

    def completed(self, answer: str) -> str:
        if self.card.desk.saving and not _missions(self).draft():
            raise RuleError("no_mission", _("Build your mission first: go back to that step."))
        return self._judge.stamped(answer, OwnMission(self._world()))

    def judged(self, answer: str, verdict: Verdict) -> None:
        if verdict.code in (None, "to_tick"):
            mission = self._judge.mission_of(answer)
            _missions(self).prove(replace(mission, lines=lines_of(answer)))

    def refresh(self) -> None:
        super().refresh()
        if mission := _missions(self).proven(self._world()):
            send = markup.button("send", _("Send to the class"), "paper-plane")
            code = markup.to_copy(write_mission(mission).replace("-", " "))
            self.bar.html = code + send * bool(self._class())
        else:
            self.bar.html = tag("p", _("Solve your mission, and its code appears here."))

    def press(self) -> None:
        mission, listed = _missions(self).proven(self._world()), self._class()

        async def send() -> None:
            await listed.send(mission)
            self.card.say(_("Your mission is on the class's list now."), "good")

        if mission and listed:
            self._background.start("send", send)

    def _world(self) -> World:
        """The solved edition has no pupil, and flies in the example."""
        start = World(board=Board()) if self.card.desk.saving else self._judge.example.world
        return _missions(self).draft() or start


class SwapPad(_PilotPad):
    """Until a classmate's mission is chosen, the task's own stands in."""

    def __init__(self, card: Card, judge: PilotJudge) -> None:
        super().__init__(card, judge)
        self._listed: dict[OwnMission, str] = {}
        self.news = Status()
        self.entry = AnswerBox(_("Open"), lambda: None, card.guarded(self._enter))
        self.entry.ask(_("A mission's code"), _("A mission's code"))
        self.shelf = MissionShelf(card, _("Choose a mission"), self.pick, self.entry, self.news)

    def completed(self, answer: str) -> str:
        return self._judge.stamped(answer, self._mission())

    def judged(self, answer: str, verdict: Verdict) -> None:
        if verdict.passed:
            _missions(self).solve(self._judge.mission_of(answer))

    def refresh(self) -> None:
        super().refresh()
        mission = self._mission()
        choose = markup.button("choose", _("Choose a mission"), "exchange", "kit-primary")
        self.bar.html = tag("p", self._labels().get(mission, "")) + choose

    def press(self) -> None:
        listed = self._class()

        async def fetch() -> None:
            try:
                self._listed = {each.mission: each.name for each in await listed.fetch()}
            except KitError as error:
                self.news.say(error.message, "bad")
            self.shelf.fill(self._labels())

        self._listed = {}
        self.news.say("")
        self.shelf.fill(self._labels())
        self.shelf.show(True)
        if listed:
            self._background.start("fetch", fetch)

    def pick(self, mission: OwnMission) -> None:
        example = mission == self._judge.example
        _missions(self).choose(None if example else mission, self._listed.get(mission, ""))
        self.shelf.show(False)
        self.card.desk.changed()

    def _enter(self) -> None:
        """A refusal is shown beside the box, which keeps the code for mending."""
        try:
            self.pick(read_proven(self.entry.text))
        except KitError as error:
            self.news.say(error.message, "bad")
        else:
            self.entry.write("")

    def _labels(self) -> dict[OwnMission, str]:
        missions = _missions(self)
        known = [*self._listed.items(), *missions.received().items()]
        makers: dict[World, tuple[OwnMission, str]] = {}
        for mission, maker in [*known, (self._judge.example, _("Mission control"))]:
            makers.setdefault(mission.world, (mission, maker or write_mission(mission)[:9] + "…"))
        solved = missions.solved()
        return {each: "✔ " * (world in solved) + name for world, (each, name) in makers.items()}

    def _mission(self) -> OwnMission:
        return _missions(self).chosen() or self._judge.example

    def _world(self) -> World:
        return self._mission().world


def _size(mission: OwnMission) -> str:
    return f"{mission.world.board.size} × {mission.world.board.size}"
