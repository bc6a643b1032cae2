"""Space Heroes at one computer, and the companion of a game on the table, for the projector."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.spaceship import Game, Rules
from torpedo_edu.spaceship.play.crews import Crew, CrewedGame, Pilots, Players, seats_of
from torpedo_edu.spaceship.play.table_game import CrewedTable, TableGame
from torpedo_edu.spaceship.simulation.presets import preset
from torpedo_edu.widgets.base.controls import Html, row, set_visible
from torpedo_edu.widgets.base.saves import KeptGame, SavedGame
from torpedo_edu.widgets.base.shell import GameShell, title
from torpedo_edu.widgets.space.form import StartForm
from torpedo_edu.widgets.space.pane import GamePane
from torpedo_edu.widgets.space.table_pane import TablePane

Match = TypeVar("Match", bound=CrewedGame)


class CrewScreen(GameShell[Match]):
    """What the two share: the start form, and the saved game."""

    prefix = "space"
    match_type: type[Match]
    pane: GamePane | TablePane | None = None

    def __init__(self, rules: Rules | None = None, css: str = "") -> None:
        super().__init__(css)
        self._rules = rules

    @property
    def game(self) -> Game | None:
        """The game as far as it has come, or None before the first."""
        return self.pane.match.game if self.pane else None

    def start(self, seats: tuple[Crew, ...], rules: Rules | None) -> None:
        raise NotImplementedError

    def finished(self) -> bool:
        return bool(self.game and self.game.over)

    def put_away(self) -> None:
        self.pane = None

    def with_pupil(self, seats: tuple[Crew, ...]) -> tuple[Crew, ...]:
        """The pupil flies the first ship, unless it has a name or a pilot."""
        return (seats_of([self.pupil]) + seats[1:]) if seats[0] == Crew() else seats

    def show_form(self, heading: Html, back: list[Any], saved: Any, on_table: bool = False) -> None:
        """The start screen, filled in as the last game was."""
        last = self.pane.match if self.pane else None
        rules, seats = (last.game.rules, last.seats) if last else (self._rules, (Crew(), Crew()))
        form = self.form = StartForm(self, rules, self.with_pupil(seats), on_table)
        css = "space-start" + " kit-primary" * (not back)
        start = self.button(_("Start"), lambda: self.start(form.seats, form.rules), css, "rocket")
        waiting = row(*back, saved, css="space-waiting")
        set_visible(waiting, bool(back or saved.children))
        switches = [self.animation_switch()] if on_table else []
        self.show(heading, waiting, form.widget, row(start, *switches, *self.ways_out()))
        self.status.say(_("Choose the players and the rules, then press Start."))

    def parse(self, text: bytes) -> Match:
        """A student's pilot flies again if the last game had it too."""
        return self.match_type.from_json(text, self.pane.match.seats if self.pane else ())

    def to_save(self) -> tuple[str, str] | None:
        match = self.pane.match if self.pane else None
        return (match.to_json(), " ".join(match.names)) if match else None

    def tools(self) -> list[Any]:
        return [self.save_button(), self.button(_("New game"), self.open_menu, "space-new")]

    def ways_out(self) -> list[Any]:
        """Buttons that lead back to a screen that this one stands in for."""
        return []


class SpaceScreen(CrewScreen[CrewedGame]):
    """The computer rolls the dice."""

    kind = "space"
    match_type = CrewedGame
    pane: GamePane | None

    def __init__(self, seed: int | None = None, rules: Rules | None = None) -> None:
        self._seed = seed_or_new(seed)
        super().__init__(rules)

    def show_menu(self, back: list[Any], saved: Any) -> None:
        line = _("Program your ship with dice, and collect the asteroids.")
        self.show_form(title(_("Space Heroes"), line), back, saved)

    def leave(self) -> Callable[[], object] | None:
        if not self.pane:
            return None
        self.pane.stop()
        return None if self.pane.match.game.over else partial(self.show_game, self.pane.match)

    def start(self, seats: tuple[Crew, ...], rules: Rules | None) -> None:
        self.show_game(CrewedGame(Game(len(seats), rules, self._seed), seats))
        self.new_game()

    def show_game(self, played: CrewedGame) -> None:
        self.leave()
        self._seed = child_seed(played.game.seed, "again")
        again = partial(self.start, played.seats, played.game.rules)
        endings = [
            self.button(_("Play again"), again, "space-again kit-primary", "redo"),
            self.button(_("Change players or rules"), self.open_menu, "space-change"),
        ]
        self.pane = GamePane(
            self, played, self.tools() + self.ways_out(), endings + self.ways_out()
        )
        self.pane.catch_up()
        self.show(self.pane.widget)

    def resume(self, file: SavedGame | KeptGame) -> None:
        super().resume(file)
        if self.pane and (absent := self.pane.match.absent):
            words = _("A person flies in place of your function {name}, which is not in this game.")
            self.status.say(f"{words.format(name=absent[0])} {self.status.text}")

    def still(self) -> Picture:
        return world_picture(self.game.world if self.game else None)


class TableScreen(CrewScreen[CrewedTable]):
    """The players roll real dice."""

    kind = "space-table"
    match_type = CrewedTable
    pane: TablePane | None

    def show_menu(self, back: list[Any], saved: Any) -> None:
        line = _("You roll the real dice. The screen follows.")
        heading = title(_("Space Heroes on the table"), line)
        self.show_form(heading, back, saved, on_table=True)

    def leave(self) -> Callable[[], object] | None:
        if not self.pane:
            return None
        self.pane.board.stop()
        return partial(self.show_game, self.pane.match)

    def start(self, seats: tuple[Crew, ...], rules: Rules | None) -> None:
        table = TableGame.set_up(len(seats), rules)
        self.show_game(CrewedTable(table.game, seats, table))
        self.new_game()

    def show_game(self, played: CrewedTable) -> None:
        """Ask what the table has to tell next."""
        self.pane = TablePane(self, played, *self.tools())
        self.show(self.pane.widget)

    def still(self) -> Picture:
        return world_picture(self.pane.table.world if self.pane else None)


def rules_of(rules: Rules | str | None, players: int) -> Rules | None:
    if rules is None or isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        message = _("These are not rules of Space Heroes. Take Rules from torpedo_edu.spaceship.")
        raise RuleError("bad_setting", message)
    return preset(rules, players)


def play_space(
    players: Players | None = None,
    seed: int | None = None,
    rules: Rules | str | None = None,
    *,
    pilots: Pilots | None = None,
    game: Game | str | None = None,
) -> SpaceScreen:
    """Play Space Heroes. With `players`, a number or names, the start screen is skipped.

    `rules` may be a preset's name. `pilots` gives seats to the computer: `[None, "beginner"]`.
    `game` is a Game, or a saved one's text, to go on with.
    """
    match = None
    if game is not None:
        match = CrewedGame(game) if isinstance(game, Game) else CrewedGame.from_json(game)
        if players is not None or pilots:
            names = players or match.names
            match.seats = CrewedGame(match.game, seats_of(names, pilots)).seats
    elif players is not None or pilots:
        listed = len(pilots) if isinstance(pilots, list | tuple) else 2
        seats = seats_of(listed if players is None else players, pilots)
        match = CrewedGame(Game(len(seats), rules_of(rules, len(seats)), seed), seats)
    screen = SpaceScreen(seed, rules_of(rules, 2))
    if match:
        if game is None:
            match.seats = screen.with_pupil(match.seats)
        screen.show_game(match)
    else:
        screen.open_menu()
    return screen.present()


def play_table(players: Players | None = None, rules: Rules | str | None = None) -> TableScreen:
    """Follow a game on the table. `players`, a number or names, skips the start screen."""
    seats = () if players is None else seats_of(players)
    chosen = rules_of(rules, len(seats) or 2)
    table = TableGame.set_up(len(seats), chosen) if seats else None
    screen = TableScreen(chosen, "space-table")
    if table:
        screen.show_game(CrewedTable(table.game, screen.with_pupil(seats), table))
    else:
        screen.open_menu()
    return screen.present()
