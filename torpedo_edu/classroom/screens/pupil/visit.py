"""A pupil's time in the class: it follows the server, and leads between the lobby and the games."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from itertools import zip_longest
from typing import Any, Protocol

from torpedo_edu import spaceship
from torpedo_edu.classroom import MatchState, Offer, Pupil, Snapshot, TableState
from torpedo_edu.classroom.reporting import hear_name
from torpedo_edu.classroom.screens.online import Confirmation, OnlineScreen
from torpedo_edu.folders import IN_BROWSER
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import badge_picture
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship.play.crews import Crew, CrewedGame
from torpedo_edu.spaceship.simulation.presets import PRESETS, preset, preset_title
from torpedo_edu.widgets.base.controls import (
    Html,
    action_button,
    column,
    dropdown,
    row,
    set_visible,
    tag,
)
from torpedo_edu.widgets.base.shell import title
from torpedo_edu.widgets.space.signs import verdict

GameKey = tuple[str, int]
Choice = tuple[str, Callable[[], object]]


class Place(Protocol):
    """The lobby, or a game."""

    def show(self, snapshot: Snapshot) -> None: ...

    def stop(self) -> None: ...


class Visit:
    """All that is shown comes from one job's snapshots, so it can never step back in time.

    `place_for` makes a game's place.
    """

    def __init__(
        self,
        screen: OnlineScreen,
        pupil: Pupil,
        place_for: Callable[["Visit", MatchState | TableState], Place],
        sign_out: Callable[..., object],
    ) -> None:
        self.screen, self.pupil = screen, pupil
        self._place_for, self._sign_out = place_for, sign_out
        self.snapshot: Snapshot | None = None
        self.place: Place | None = None
        self._shown: GameKey | None = None
        self._wanted: GameKey | None = None
        self.question = Confirmation(screen)
        self._plate, self._note = Html(css="class-plate"), Html(css="class-note", role="status")
        self._offered: tuple[Choice, ...] = ()
        self._offers = [
            screen.button("", partial(self._take, at), css)
            for at, css in enumerate(("class-take kit-primary", "class-take-other"))
        ]
        self._lobby = screen.button(_("Lobby"), self.open_lobby, "class-to-lobby", "bars")
        self._out = screen.button(_("Sign out"), sign_out, "class-out", "sign-out")
        self._bar = row(
            self._plate, self._note, *self._offers, self._lobby, self._out, css="class-bar"
        )
        self.open_lobby()
        screen.background.start("watch", self._follow)

    def turn_to(self, part: Any) -> None:
        self.question.drop()
        self.screen.show(self._bar, self.screen.away, part, self.question.box)

    def note(self, words: str, *choices: Choice) -> None:
        """News of the other players, with up to two buttons."""
        self._note.html, self._offered = escape(words), choices
        for button, choice in zip_longest(self._offers, choices):
            button.description = choice[0] if choice else ""
            set_visible(button, bool(choice))

    def _take(self, at: int) -> None:
        for _label, action in self._offered[at : at + 1]:
            action()

    def open_lobby(self) -> None:
        """A game that is left this way goes on, and the lobby lists it."""
        self._move_to(None)
        self._show()

    def go_to(self, kind: str, enter: Callable[[Pupil], int]) -> None:
        """Open or join a game on the server, and show it once a snapshot has it."""

        def entered(id: int) -> None:
            self._wanted = kind, id
            self._show()

        self.screen.send("enter", lambda: enter(self.pupil), entered)

    def stop(self) -> None:
        if self.place:
            self.place.stop()

    async def _follow(self) -> None:
        try:
            await self.screen.watch(self.pupil.news, self._hear)
        except Exception as error:
            self._sign_out(getattr(error, "code", "") == "removed")
            raise

    def _hear(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if not before or before.name != snapshot.name:
            hear_name(self.pupil.secret, snapshot.name)
        # A game that begins, or that was on before a restart, calls its player from the lobby.
        if not self._shown and not self._wanted:
            begun = _under_way(snapshot) - (_under_way(before) if before else set())
            self._wanted = max(begun, key=lambda game: game[1], default=None)
        elsewhere = (_under_way(before) if before else set()) - {self._shown}
        self._show()
        ended = [state for game in sorted(elsewhere) if (state := _state(snapshot, game))]
        if news := [_ending(each) for each in ended if each.phase == "over"]:
            self.screen.status.say("\n".join(news))

    def _show(self) -> None:
        snapshot = self.snapshot
        if snapshot and self._wanted and _state(snapshot, self._wanted):
            game, self._wanted = self._wanted, None
            if game != self._shown:
                self._move_to(game)
        name = escape(snapshot.name if snapshot else self.pupil.name)
        self._plate.html = f'<i class="fa fa-user" aria-hidden="true"></i> <b>{name}</b>'
        if snapshot and self._shown and not _state(snapshot, self._shown):
            self.open_lobby()
        elif snapshot and self.place:
            self.place.show(snapshot)

    def _move_to(self, game: GameKey | None) -> None:
        self.stop()
        self.note("")
        set_visible(self._lobby, game is not None)
        # On a shared device the top bar signs out, and takes the work away too.
        set_visible(self._out, game is None and not IN_BROWSER)
        state = _state(self.snapshot, game) if self.snapshot and game else None
        self._shown, self.place = game, self._place_for(self, state) if state else Lobby(self)


def _state(snapshot: Snapshot, game: GameKey) -> MatchState | TableState | None:
    return (snapshot.matches if game[0] == "match" else snapshot.tables).get(game[1])


def _under_way(snapshot: Snapshot) -> set[GameKey]:
    matches = [m for m in snapshot.matches.values() if m.phase in ("placing", "battle")]
    tables = [t for t in snapshot.tables.values() if t.phase == "playing" and not t.left[t.seat]]
    return {("match", each.id) for each in matches} | {("table", each.id) for each in tables}


def _ending(state: MatchState | TableState) -> str:
    """How a game ended, for a pupil who was not looking at it."""
    if isinstance(state, MatchState) and state.won is not None:
        if state.ending == "resigned":
            words = _("{name} has resigned.") if state.won else _("You have resigned.")
        else:
            words = _("You have beaten {name}!") if state.won else _("{name} has sunk your fleet.")
        return f"{_title('match')}: {words.format(name=state.opponent)}"
    if isinstance(state, TableState) and state.game and state.game.over:
        match = CrewedGame(state.game)
        match.seats = tuple(map(Crew, state.names))
        return f"{_title('table')}: {verdict(match, state.game)}"
    return _("A game that nobody went on with has ended.")


class Lobby:
    """Open a game, join somebody else's, or go back to one's own."""

    def __init__(self, visit: Visit) -> None:
        self._visit, screen = visit, visit.screen
        self.ships = dropdown(_("Players"), [2, 3, 4], "class-ships")
        presets = [(preset_title(name), name) for name in PRESETS]
        self.rules = dropdown(_("Rules"), presets, "class-rules")
        self.games = Html(css="class-games", on_action=screen.guarded(self.choose))
        duel = screen.button(_("Open a duel"), self.open_match, "class-open-match kit-primary")
        table = screen.button(_("Open a game"), self.open_table, "class-open-table kit-primary")
        cards = column(
            column(_heading("match"), duel, css="class-card"),
            column(_heading("table"), self.ships, self.rules, table, css="class-card"),
            css="class-new",
        )
        waiting = Html(tag("h3", _("Games to join")))
        page = column(
            title(_("Lobby"), _("Play with your classmates, each at your own computer.")),
            row(cards, column(waiting, self.games, css="class-card"), css="class-cards"),
            css="class-page class-lobby",
        )
        visit.turn_to(page)
        screen.status.say(_("Join a classmate's game, or open one of your own."))

    def show(self, snapshot: Snapshot) -> None:
        again = {each.rematch for each in snapshot.matches.values() if each.rematch_offered}
        offers = sorted(snapshot.lobby, key=lambda offer: offer.id not in again)
        lines = [*_my_games(snapshot), *(_offer(each, each.id in again) for each in offers)]
        empty = tag("p", _("Nobody is waiting. Be the first to open a game!"))
        self.games.html = f"<ul>{''.join(lines)}</ul>" if lines else empty

    def stop(self) -> None:
        """It has no timers."""

    def open_match(self) -> None:
        self._visit.go_to("match", lambda pupil: pupil.open_match().id)

    def open_table(self) -> None:
        ships, rules = self.ships.value, preset(self.rules.value, self.ships.value)
        self._visit.go_to("table", lambda pupil: pupil.open_table(ships, rules).id)

    def choose(self, game: str) -> None:
        """A click in the list, such as "match 7"."""
        kind, id = game.split()
        join = Pupil.join_match if kind == "match" else Pupil.join_table
        self._visit.go_to(kind, lambda pupil: join(pupil, id).id)


def _my_games(snapshot: Snapshot) -> Iterator[str]:
    back, turn = _("Back to the game"), _("Your turn!")
    for match in snapshot.matches.values():
        if match.phase != "over":
            names = [snapshot.name, match.opponent or "?"]
            yield _line("match", match.id, names, turn * match.my_turn, back, "class-mine")
    for table in snapshot.tables.values():
        if table.phase != "over":
            away = _("You were away, so the others played on.") * (table.id in snapshot.notices)
            detail = turn if table.my_turn else away
            yield _line("table", table.id, [*table.names], detail, back, "class-mine")


def _offer(offer: Offer, rematch: bool) -> str:
    if rematch:
        asks = _("{name} wants a rematch!").format(name=offer.names[0])
        return _line("match", offer.id, [asks], "", _("Rematch"), "class-offer class-mine")
    detail = ""
    if isinstance(offer.rules, spaceship.Rules):
        mode = _("Together, to a target") if offer.rules.target else _("Against each other")
        detail = f"{mode} · {len(offer.names)}/{offer.places}"
    return _line(offer.kind, offer.id, [*offer.names], detail, _("Join"), "class-offer")


def _line(kind: str, id: int, names: list[str], detail: str, verb: str, css: str) -> str:
    about = " · ".join(filter(None, (_title(kind), detail)))
    words = f"<span>{tag('b', ', '.join(names))}{tag('small', about)}</span>{tag('strong', verb)}"
    return f"<li>{action_button(f'{kind} {id}', _emblem(kind) + words, f'kit-button {css}')}</li>"


def _heading(kind: str) -> Html:
    return Html(f"<h3>{_emblem(kind)}{escape(_title(kind))}</h3>")


def _title(kind: str) -> str:
    return _("Torpedo") if kind == "match" else _("Space Heroes")


def _emblem(kind: str) -> str:
    picture = badge_picture(3, None) if kind == "match" else ship_picture().scaled(0.8)
    return f'<i class="class-emblem" aria-hidden="true">{to_svg(picture)}</i>'
