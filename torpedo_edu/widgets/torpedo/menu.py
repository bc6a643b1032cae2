"""The start screen, and the cover between two players' turns."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets

from torpedo_edu.arena.local_duel import two_names
from torpedo_edu.arena.opponents import Opponent
from torpedo_edu.language import _
from torpedo_edu.pictures.sea import submarine_picture
from torpedo_edu.pictures.sea_scenes import title_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.submarines.bots import LADDER
from torpedo_edu.widgets.base.controls import Html, action_button, row, set_visible, tag
from torpedo_edu.widgets.base.screen import Screen


class Menu(ipywidgets.Box):  # type: ignore[misc]
    """Choose an opponent. Start calls `on_start` with it and the two names."""

    def __init__(
        self,
        screen: Screen,
        opponents: Sequence[Opponent],
        chosen: Opponent,
        names: tuple[str, str],
        on_start: Callable[[Opponent, tuple[str, str]], object],
        back: Sequence[Any],
        saved: Any,
    ) -> None:
        self.screen, self.opponents, self.chosen = screen, opponents, chosen
        choose = screen.guarded(lambda number: self.choose(opponents[int(number)]))
        self._cards = Html(css="torpedo-opponents", on_action=choose)
        fields = [
            ipywidgets.Text(name, description=seat_name(seat)) for seat, name in enumerate(names)
        ]
        self._names = row(*fields, css="torpedo-names")
        start = screen.button(
            _("Start"),
            lambda: on_start(self.chosen, two_names([field.value for field in fields])),
            "torpedo-start" if back else "torpedo-start kit-primary",
            "play",
        )
        parts = [
            Html(to_svg(title_picture(_("Torpedo"))), "torpedo-title"),
            row(*back, css="kit-centre" if back else "kit-hidden"),
            self._cards,
            row(self._names, start, screen.animation_switch(), css="torpedo-launch"),
            row(saved, css="kit-centre"),
        ]
        super().__init__(parts, _dom_classes=["kit-column", "torpedo-menu"])
        self.choose(chosen)

    def choose(self, opponent: Opponent) -> None:
        """Mark one card. Only friends need names."""
        self.chosen = opponent
        self._cards.html = "".join(
            _card(number, each, each == opponent) for number, each in enumerate(self.opponents)
        )
        set_visible(self._names, opponent.bot is None)
        self.screen.status.say(_("Choose an opponent, then press Start."))


class Cover(ipywidgets.Box):  # type: ignore[misc]
    """Stands in place of the grids while the computer changes hands."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._then: Callable[[], object] | None = None
        self._words = Html()
        # The keyboard lands on the words: on the button, a second Enter would show the fleet.
        css = "torpedo-uncover kit-primary kit-no-focus"
        button = screen.button(_("Show my side"), self.lift, css, "eye")
        super().__init__([self._words, button], _dom_classes=["kit-column", "torpedo-cover"])
        set_visible(self, False)

    def call(self, name: str, other: str, then: Callable[[], object]) -> None:
        """Ask for a player, and go on once they press the button."""
        self._then = then
        turn, away = _("Your turn, {name}!"), _("No peeking, {name}!")
        words = tag("h2", turn.format(name=name)) + tag("p", away.format(name=other))
        picture = to_svg(submarine_picture(3).scaled(3))
        self._words.html = f'{picture}<div class="kit-focus" tabindex="-1">{words}</div>'
        set_visible(self, True)
        message = _("Change places. Press the button when only {name} can see the screen.")
        self.screen.status.say(message.format(name=name))

    def lift(self) -> None:
        """Go on, once only."""
        then, self._then = self._then, None
        if then:
            set_visible(self, False)
            then()


def seat_name(seat: int) -> str:
    """What a player who gave no name is called."""
    return _("Player {number}").format(number=seat + 1)


def _card(number: int, opponent: Opponent, chosen: bool) -> str:
    if opponent.bot is None:
        emblem = to_svg(submarine_picture(1)) * 2
    elif opponent.own_function:
        emblem = "<code>def</code>"
    else:
        stars = list(LADDER).index(opponent.name) + 1
        emblem = "★" * stars + "☆" * (len(LADDER) - stars)
    words = f"<b>{escape(opponent.title)}</b><small>{escape(opponent.habit)}</small>"
    inside = f'<span aria-hidden="true">{emblem}</span>{words}'
    name = f'data-opponent="{escape(opponent.name)}"'
    return action_button(str(number), inside, "kit-button", name, pressed=chosen)
