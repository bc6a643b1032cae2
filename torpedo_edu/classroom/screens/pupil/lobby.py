"""The list of games that a pupil can join, and the buttons that open another."""

from collections.abc import Iterator
from html import escape

from torpedo_edu import spaceship
from torpedo_edu.classroom import Offer, Pupil, Snapshot
from torpedo_edu.classroom.screens.online import game_title
from torpedo_edu.classroom.screens.pupil.visit import Visit
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import badge_picture
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship.simulation.presets import PRESETS, preset, preset_title
from torpedo_edu.widgets.base.controls import (
    Html,
    action_button,
    column,
    dropdown,
    row,
    tag,
)
from torpedo_edu.widgets.base.shell import title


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
    about = " · ".join(filter(None, (game_title(kind), detail)))
    words = f"<span>{tag('b', ', '.join(names))}{tag('small', about)}</span>{tag('strong', verb)}"
    return f"<li>{action_button(f'{kind} {id}', _emblem(kind) + words, f'kit-button {css}')}</li>"


def _heading(kind: str) -> Html:
    return Html(f"<h3>{_emblem(kind)}{escape(game_title(kind))}</h3>")


def _emblem(kind: str) -> str:
    picture = badge_picture(3, None) if kind == "match" else ship_picture().scaled(0.8)
    return f'<i class="class-emblem" aria-hidden="true">{to_svg(picture)}</i>'
