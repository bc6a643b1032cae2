"""A whole game on one computer, against a bot or a friend."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from torpedo_edu.arena.local_duel import KIND, LocalDuel, Preparation, two_names
from torpedo_edu.arena.opponents import Opponent, built_in
from torpedo_edu.arena.referee import BotError, take_shot
from torpedo_edu.arena.standpoint import Standpoint
from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.course import own_bot
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _, pgettext
from torpedo_edu.notation import check_switch
from torpedo_edu.pictures.sea_scenes import title_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.submarines import Duel, Fleet, Rules, Submarine, bots
from torpedo_edu.widgets.base.controls import set_visible
from torpedo_edu.widgets.base.placing import Placing
from torpedo_edu.widgets.base.shell import GameShell
from torpedo_edu.widgets.torpedo.battle import Battle
from torpedo_edu.widgets.torpedo.ending import Ending
from torpedo_edu.widgets.torpedo.menu import Cover, Menu, seat_name

# Long enough to see one's own shot land, and no longer.
PAUSE_SECONDS = 0.45


def play_torpedo(
    opponent: str | bots.Bot | None = None,
    fleet: Fleet | str | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    *,
    names: str | Sequence[str] = (),
    aid: bool = False,
    coach: bool = False,
) -> "TorpedoScreen":
    """Play Torpedo in a notebook.

    `opponent` is "friend", a bot's name such as "hunter", or your own function; without one, a
    start screen asks. With a `fleet` too, the battle begins at once. The same `seed` gives the same
    hidden fleet. `aid` and `coach` tick those two boxes from the start.
    """
    if not isinstance(rules, Rules | None):
        raise RuleError("bad_setting", _("Give Torpedo's rules like this: rules=Rules(size=8)."))
    check_switch("aid", aid)
    check_switch("coach", coach)
    chosen = None if opponent is None else Opponent.parse(opponent)
    placed = None if fleet is None else Fleet.parse(fleet, rules)
    rules = placed.rules if placed else rules or Rules()
    return TorpedoScreen(chosen, placed, seed, rules, two_names(names), aid, coach).present()


class TorpedoScreen(GameShell[LocalDuel]):
    """Leads from the menu through placing and the battle to the end. `part` is what shows now."""

    kind, prefix, back_icon = KIND, "torpedo", "undo"

    def __init__(
        self,
        opponent: Opponent | None,
        fleet: Fleet | None,
        seed: int | None,
        rules: Rules,
        names: tuple[str, str],
        aid: bool,
        coach: bool,
    ) -> None:
        self._seed = seed_or_new(seed)
        # Drawn first, so that rules with no room for the fleet are refused before anything shows.
        _hidden_fleet(self._seed, rules)
        super().__init__()
        self.rules = self._own_rules = rules  # a resumed game brings its rules, for that game only
        self.duel: Duel | None = None
        self.part: Any = None
        self._opponent, self._typed_names = opponent or Opponent.parse("hunter"), names
        self._given = [self._opponent] * self._opponent.own_function
        self._aid, self._coach = aid, coach
        # While the fleets are being placed: those that are ready, and the layout of the next.
        self._ready: list[Fleet] | None = None
        self._begun: dict[int, Submarine] = dict(enumerate(fleet or ()))
        if opponent is None:
            self.open_menu()
        elif fleet is None:
            self._place([])
        else:
            self._placed([fleet], wait=False)

    @property
    def names(self) -> tuple[str, str]:
        """What the screen calls the two players."""
        first, second = self._given_names()
        if self._opponent.bot:
            return first or pgettext("player", "You"), self._opponent.title
        first, second = first or seat_name(0), second or seat_name(1)
        return (first, second) if first != second else (f"{first} 1", f"{second} 2")

    def still(self) -> Picture:
        """The title: a saved notebook must show neither friend's fleet."""
        return title_picture(_("Torpedo"), 800, 150)

    def show_menu(self, back: list[Any], saved: Any) -> None:
        opponents, names = self._opponents(), self._given_names()
        chosen = self._opponent if self._opponent in opponents else Opponent.parse("hunter")
        self._turn_to(Menu(self, opponents, chosen, names, self.start, back, saved))

    def leave(self) -> Callable[[], object] | None:
        if isinstance(self.part, Placing):
            self._begun = self.part.begun
        if self.duel:
            return self._open_battle
        return None if self._ready is None else self._return_to_placing

    def start(self, opponent: Opponent, names: tuple[str, str]) -> None:
        """A new game. Each one after the first has another hidden fleet."""
        # The first player's layout goes on, against another opponent. The second friend's may not.
        if self.duel or self._ready or self.rules != self._own_rules:
            self.put_away()
        if self._ready is None:
            self.new_game()
        if isinstance(opponent.bot, own_bot.OwnBot):  # as in its lesson, each game runs it afresh
            opponent = replace(opponent, bot=replace(opponent.bot))
        self._opponent, self._typed_names = opponent, names
        self._place([])

    def put_away(self) -> None:
        if self.duel:
            self._seed = child_seed(self._seed, "next game")
        self.rules, self.duel, self._ready, self._begun = self._own_rules, None, None, {}
        self._typed_names = "", ""

    def show_game(self, played: LocalDuel) -> None:
        game, self._opponent, self._typed_names = played.duel, played.opponent, played.names
        self.rules = game.rules
        if isinstance(game, Duel):
            self.duel, self._ready, self._begun = game, None, {}
            self._open_battle()
        else:
            self.duel, self._seed = None, game.seed
            self._ready, self._begun = list(game.ready), dict(game.begun)
            self._return_to_placing()

    def parse(self, text: bytes) -> LocalDuel:
        return LocalDuel.from_json(text, self._opponents())

    def to_save(self) -> tuple[str, str] | None:
        if not self.duel and self._ready is None:
            return None
        begun = self.part.begun if isinstance(self.part, Placing) else self._begun
        game = self.duel or Preparation(self.rules, self._seed, tuple(self._ready or ()), begun)
        return LocalDuel(game, self._opponent, self._typed_names).to_json(), " - ".join(self.names)

    def finished(self) -> bool:
        return bool(self.duel and self.duel.over)

    def saved_words(self) -> str:
        return _("Saved as “{name}”. You can resume it from the menu.")

    def _opponents(self) -> list[Opponent]:
        """The ladder and the friend, the function that the cell gave, and the pupil's own bot."""
        found = built_in() + self._given
        if all(each.name != own_bot.NAME for each in found) and (
            code := own_bot.bot_code(self.logbook)
        ):
            found.append(Opponent(own_bot.NAME, own_bot.OwnBot(code, self.logbook.progress)))
        return found

    def _given_names(self) -> tuple[str, str]:
        return two_names([self._typed_names[0] or self.pupil, self._typed_names[1]])

    def _turn_to(self, part: Any, *others: Any) -> None:
        self.cancel("turn")
        if isinstance(self.part, Battle):
            self._aid, self._coach = self.part.aid, self.part.coach
        self.part = part
        self.show(part, *others)

    def _menu_button(self) -> Any:
        return self.button(_("Menu"), self.open_menu, "torpedo-to-menu", "bars")

    def _return_to_placing(self) -> None:
        if fleets := self._ready:
            self._turn_to(cover := Cover(self))
            cover.call(self.names[1], self.names[0], lambda: self._place(fleets))
        else:
            self._place([])

    def _place(self, fleets: list[Fleet]) -> None:
        self._ready = fleets
        title = _("Place your fleet, {name}").format(name=self.names[len(fleets)])
        placing = Placing(
            self,
            self.rules,
            lambda fleet: self._placed([*fleets, fleet]),
            begun=self._begun,
            title="" if self._opponent.bot else title,
            seed=child_seed(self._seed, "placing", len(fleets)),
            buttons=[self._menu_button()],
        )
        self._turn_to(placing)

    def _placed(self, fleets: list[Fleet], wait: bool = True) -> None:
        self._ready, self._begun = None, {}
        if self._opponent.bot:
            self.duel = Duel(fleets[0], _hidden_fleet(self._seed, self.rules), self._seed)
            self._open_battle(waiting=wait and self.animated)
        elif len(fleets) == 2:
            self.duel = Duel(fleets[0], fleets[1], self._seed)
            self._open_battle()
        else:
            self._ready = fleets
            self._return_to_placing()

    def _open_battle(self, waiting: bool = False) -> None:
        assert self.duel
        if self.duel.over:
            return self._end()
        if not self._opponent.bot:
            self._turn_to(cover := Cover(self))
            return self._call_next(cover)
        before = Standpoint.before_battle(self.duel.fleets[0], self.names[1])
        self._turn_to(self._battle(before if waiting else self._standpoint(0)))
        if waiting:
            self.after(PAUSE_SECONDS, lambda: self.part.show(self._standpoint(0)), "turn")
        elif self.duel.turn == 1:
            self._let_bot_shoot()

    def _battle(self, standpoint: Standpoint) -> Battle:
        buttons = [self.save_button(), self._menu_button()]
        return Battle(self, standpoint, self._fire, self._aid, self._coach, buttons)

    def _standpoint(self, player: int) -> Standpoint:
        assert self.duel
        name = "" if self._opponent.bot else self.names[player]
        return Standpoint.of(self.duel, player, self.names[1 - player], name)

    def _fire(self, cell: Cell) -> None:
        assert self.duel
        shooter = self.duel.turn
        self.duel.fire(cell)
        self.part.show(self._standpoint(0 if self._opponent.bot else shooter))
        if self.duel.over:
            self.pause(2 * PAUSE_SECONDS, self._end, "turn")
        elif not self._opponent.bot:
            self.part.offer(_("End my turn"), self._hand_over)
        elif shooter == 0:
            self.pause(PAUSE_SECONDS, self._let_bot_shoot, "turn")

    def _let_bot_shoot(self) -> None:
        assert self.duel and self._opponent.bot
        view, bot = self.duel.view(1), self._opponent.bot
        try:
            cell = take_shot(bot.function if isinstance(bot, own_bot.OwnBot) else bot, view)
        except BotError as error:
            place = _("{name}, line {line}") if error.line else "{name}"
            place = place.format(name=self.names[1], line=error.line)
            self.part.offer(
                _("Shoot at random for it"), lambda: self._fire(bots.random_shots(view))
            )
            self.status.say(f"{place}: {error.message}", "bad")
        else:
            self._fire(cell)

    def _hand_over(self) -> None:
        self.part.offer("", None)
        self.part.conceal()
        set_visible(self.part, False)
        self._call_next(self._cover)

    def _call_next(self, cover: Cover) -> None:
        assert self.duel
        player, self._cover = self.duel.turn, cover
        cover.call(self.names[player], self.names[1 - player], lambda: self._uncover(player))

    def _uncover(self, player: int) -> None:
        if isinstance(self.part, Battle):
            self.part.show(self._standpoint(player))
            set_visible(self.part, True)
        else:
            self._turn_to(self._battle(self._standpoint(player)), self._cover)

    def _end(self) -> None:
        assert self.duel
        again = self.button(
            _("Play again"),
            lambda: self.start(self._opponent, self._typed_names),
            "torpedo-again kit-primary kit-focus",
            "repeat",
        )
        player = 0 if self._opponent.bot else None
        buttons = [again, self._menu_button()]
        self._turn_to(Ending(self, self.duel, self.names, player, buttons=buttons))


def _hidden_fleet(seed: int, rules: Rules) -> Fleet:
    return Fleet.random(child_seed(seed, "hidden fleet"), rules)
