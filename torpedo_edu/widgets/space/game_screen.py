"""Space Heroes at one computer: the start screen, the game, saving and resuming."""

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.spaceship import Game, Rules
from torpedo_edu.spaceship.play.crews import CrewedGame, Pilots, Players, seats_of
from torpedo_edu.spaceship.simulation.presets import preset
from torpedo_edu.widgets.base.controls import row
from torpedo_edu.widgets.base.saves import SavedGame, resume_row, save_game
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.shell import title
from torpedo_edu.widgets.space.form import StartForm
from torpedo_edu.widgets.space.pane import GamePane

KIND = "space"


class SpaceScreen(Screen):
    """`game` is the game that is being played, or None before the first."""

    def __init__(self, seed: int | None = None, rules: Rules | None = None) -> None:
        self._seed, self._rules = seed_or_new(seed), rules
        super().__init__("space-screen", "space-status")
        self.pane: GamePane | None = None
        self._saved: SavedGame | None = None

    @property
    def game(self) -> Game | None:
        return self.pane.match.game if self.pane else None

    def show_start(self) -> None:
        """The form. An unfinished game waits behind it."""
        match, back = self.pane.match if self.pane else None, []
        if self.pane:
            self.pane.stop()
        if match and not match.game.over:
            back.append(
                self.button(
                    _("Back to the game"), lambda: self.play(match, self._saved), "space-return"
                )
            )
        form = self.form = (
            StartForm(self, match.game.rules, match.seats)
            if match
            else StartForm(self, self._rules)
        )

        def start() -> None:
            self.play(CrewedGame(Game(len(form.seats), form.rules, self._seed), form.seats))

        self.show(
            title(_("Space Heroes"), _("Program your ship with dice, and collect the asteroids.")),
            form.widget,
            row(
                self.button(_("Start"), start, "space-start kit-primary", "rocket"),
                *back,
                resume_row(self, KIND, self.resume),
            ),
        )
        self.status.say(_("Choose the players and the rules, then press Start."))

    def resume(self, saved: SavedGame) -> None:
        """Go on with a saved game. A student's pilot flies again if the last game had it too."""
        at_hand = self.pane.match.seats if self.pane else ()
        match = saved.read(lambda text: CrewedGame.from_json(text, at_hand))
        self.play(match, saved)
        if match.absent:
            words = _("A person flies in place of your function {name}, which is not in this game.")
            self.status.say(f"{words.format(name=match.absent[0])} {self.status.text}")

    def play(self, match: CrewedGame, saved: SavedGame | None = None) -> None:
        """Show a game, from wherever it stands."""
        if self.pane:
            self.pane.stop()
        self._saved, self._seed = saved, child_seed(match.game.seed, "again")

        def again() -> None:
            self.play(
                CrewedGame(Game(match.game.players, match.game.rules, self._seed), match.seats)
            )

        def save() -> None:
            names = " ".join(seat.name for seat in match.seats)
            self._saved = save_game(KIND, match.to_json(), names, self._saved)
            words = _("Saved as “{name}”. Play on, or resume it later from the start screen.")
            self.status.say(words.format(name=self._saved.name), "good")

        tools = [
            self.button(_("Save"), save, "space-save", "save"),
            self.button(_("New game"), self.show_start, "space-new"),
        ]
        endings = [
            self.button(_("Play again"), again, "space-again kit-primary", "redo"),
            self.button(_("Change players or rules"), self.show_start, "space-change"),
        ]
        self.pane = GamePane(self, match, tools, endings)
        self.pane.catch_up()
        self.show(self.pane.widget)

    def still(self) -> Picture:
        return world_picture(self.game.world if self.game else None)


def rules_of(rules: Rules | str | None, players: int) -> Rules | None:
    """Rules as they are, or from a preset's name."""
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
            names = players or [seat.name for seat in match.seats]
            match.seats = CrewedGame(match.game, seats_of(names, pilots)).seats
    elif players is not None or pilots:
        listed = len(pilots) if isinstance(pilots, list | tuple) else 2
        seats = seats_of(listed if players is None else players, pilots)
        match = CrewedGame(Game(len(seats), rules_of(rules, len(seats)), seed), seats)
    screen = SpaceScreen(seed, rules_of(rules, 2))
    if match:
        screen.play(match)
    else:
        screen.show_start()
    return screen.present()
