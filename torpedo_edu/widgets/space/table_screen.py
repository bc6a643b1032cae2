"""The companion of a game on the table, for the projector."""

from torpedo_edu.language import _
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.spaceship import Game, Rules
from torpedo_edu.spaceship.play.crews import Crew, CrewedGame, Players, seats_of
from torpedo_edu.spaceship.play.table_game import TableGame
from torpedo_edu.widgets.base.controls import row
from torpedo_edu.widgets.base.saves import SavedGame, resume_row, save_game
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.shell import title
from torpedo_edu.widgets.space.form import StartForm
from torpedo_edu.widgets.space.game_screen import rules_of
from torpedo_edu.widgets.space.table_pane import TablePane

KIND = "space-table"


class TableScreen(Screen):
    """`game` is the game as far as it has been entered, or None before the first."""

    def __init__(self, rules: Rules | None = None) -> None:
        super().__init__("space-screen space-table", "space-status")
        self._rules = rules
        self.pane: TablePane | None = None
        self._saved: SavedGame | None = None

    @property
    def game(self) -> Game | None:
        return self.pane.table.game if self.pane else None

    def show_start(self) -> None:
        """The form. The game so far waits behind it."""
        back = []
        if self.pane:
            self.pane.board.stop()
            table, seats = self.pane.table, self.pane.match.seats
            back.append(
                self.button(
                    _("Back to the game"),
                    lambda: self.follow(table, seats, self._saved),
                    "space-return",
                )
            )
            form = StartForm(self, table.game.rules, seats, on_table=True)
        else:
            form = StartForm(self, self._rules, on_table=True)

        def start() -> None:
            self.follow(TableGame.set_up(len(form.seats), form.rules), form.seats)

        self.form = form
        self.show(
            title(_("Space Heroes on the table"), _("You roll the real dice. The screen follows.")),
            form.widget,
            row(
                self.button(_("Start"), start, "space-start kit-primary", "rocket"),
                *back,
                self.animation_switch(),
                resume_row(self, KIND, self.resume),
            ),
        )
        self.status.say(_("Choose the players and the rules, then press Start."))

    def follow(
        self, table: TableGame, seats: tuple[Crew, ...], saved: SavedGame | None = None
    ) -> None:
        """Show a game, from wherever it stands."""
        self._saved, self.pane = saved, TablePane(self, table, seats, self.save, self.show_start)
        self.show(self.pane.widget)

    def save(self) -> None:
        """Write the game as far as its last whole roll or flight."""
        if self.pane:
            match = self.pane.match
            names = " ".join(seat.name for seat in match.seats)
            self._saved = save_game(KIND, match.to_json(), names, self._saved)
            words = _("Saved as “{name}”. Play on, or resume it later from the start screen.")
            self.status.say(words.format(name=self._saved.name), "good")

    def resume(self, saved: SavedGame) -> None:
        """Go on with a saved game."""
        match = saved.read(CrewedGame.from_json)
        self.follow(TableGame.retold(match.game), match.seats, saved)

    def still(self) -> Picture:
        return world_picture(self.pane.table.world if self.pane else None)


def play_table(players: Players | None = None, rules: Rules | str | None = None) -> TableScreen:
    """Follow a game on the table. `players`, a number or names, skips the start screen."""
    seats = () if players is None else seats_of(players)
    chosen = rules_of(rules, len(seats) or 2)
    table = TableGame.set_up(len(seats), chosen) if seats else None
    screen = TableScreen(chosen)
    if table:
        screen.follow(table, seats)
    else:
        screen.show_start()
    return screen.present()
