"""The lobby: open a game, join somebody else's, or go back to one's own."""

from collections.abc import Iterator
from html import escape

import ipywidgets

from torpedo_edu import spaceship
from torpedo_edu.classroom import Offer, Snapshot
from torpedo_edu.classroom.screens.pupil.visit import Visit
from torpedo_edu.language import _
from torpedo_edu.pictures.sea_scenes import badge_picture
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship.simulation.presets import PRESETS, preset, preset_title
from torpedo_edu.widgets.base.controls import Html, column, row, tag
from torpedo_edu.widgets.base.shell import title


class Lobby:
    """Its list follows the server."""

    def __init__(self, visit: Visit) -> None:
        self._visit, screen = visit, visit.screen
        self.ships = ipywidgets.Dropdown(
            options=[2, 3, 4], description=_("Players"), _dom_classes=["class-ships"]
        )
        self.rules = ipywidgets.Dropdown(
            options=[(preset_title(name), name) for name in PRESETS],
            description=_("Rules"),
            _dom_classes=["class-rules"],
        )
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
        lines = [*_my_games(snapshot), *map(_offer, snapshot.lobby)]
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
        if kind == "match":
            self._visit.go_to("match", lambda pupil: pupil.join_match(id).id)
        else:
            self._visit.go_to("table", lambda pupil: pupil.join_table(id).id)


def _my_games(snapshot: Snapshot) -> Iterator[str]:
    back = _("Back to the game")
    for match in snapshot.matches.values():
        if match.phase != "over":
            names = [snapshot.name, match.opponent or "?"]
            yield _line("match", match.id, names, _turn(match.my_turn), back, "class-mine")
    for table in snapshot.tables.values():
        if table.phase != "over":
            yield _line("table", table.id, [*table.names], _turn(table.my_turn), back, "class-mine")


def _turn(mine: bool) -> str:
    return _("Your turn!") if mine else ""


def _offer(offer: Offer) -> str:
    detail = ""
    if isinstance(offer.rules, spaceship.Rules):
        mode = _("Together, to a target") if offer.rules.target else _("Against each other")
        detail = f"{mode} · {len(offer.names)}/{offer.places}"
    return _line(offer.kind, offer.id, [*offer.names], detail, _("Join"), "class-offer")


def _line(kind: str, id: int, names: list[str], detail: str, verb: str, css: str) -> str:
    about = " · ".join(filter(None, (_title(kind), detail)))
    return (
        f'<li><button class="kit-button {css}" data-action="{kind} {id}">{_emblem(kind)}'
        f"<span><b>{escape(', '.join(names))}</b><small>{escape(about)}</small></span>"
        f"<strong>{escape(verb)}</strong></button></li>"
    )


def _heading(kind: str) -> Html:
    return Html(f"<h3>{_emblem(kind)}{escape(_title(kind))}</h3>")


def _title(kind: str) -> str:
    return _("Torpedo") if kind == "match" else _("Space Heroes")


def _emblem(kind: str) -> str:
    picture = badge_picture(3, None) if kind == "match" else ship_picture().scaled(0.8)
    return f'<i class="class-emblem" aria-hidden="true">{to_svg(picture)}</i>'
