"""Puzzles about if-cards: one question, a die for yes and a die for no."""

from dataclasses import dataclass

from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, Rect, Text, beside, stacked
from torpedo_edu.printables.puzzles import answers, figures, routes
from torpedo_edu.printables.puzzles.puzzle import Puzzle, StableRandom, Trial
from torpedo_edu.printables.puzzles.routes import F, L, R
from torpedo_edu.spaceship import Die, Flight, Step, World
from torpedo_edu.spaceship.flight import in_the_way, move
from torpedo_edu.spaceship.world import EARTH, SIZE

CARD_WIDTH, CARD_HEIGHT = 112, 118


@dataclass(frozen=True)
class IfCard:
    """It asks whether the ship can move, or else whether an asteroid is ahead."""

    asks_asteroid: bool
    yes: Die | None
    no: Die | None

    def flight(self, world: World, times: int) -> Flight:
        """Follow the card that many times, or until the ship is stopped."""
        steps: list[Step] = []
        now = world
        while len(steps) < times and not (steps and steps[-1].stopped):
            seen = now.ships[0].ahead in now.asteroids
            holds = seen if self.asks_asteroid else not in_the_way(now)
            steps.append(move(now, (self.yes if holds else self.no) or F))
            now = steps[-1].world
        return Flight(world, 0, tuple(steps))

    def picture(self, palette: Palette) -> Picture:
        """The card. A die that is None is left for the pupil to draw."""
        question = _("Is an asteroid ahead?") if self.asks_asteroid else _("Can the ship move?")
        asked = figures.words(question, palette, CARD_WIDTH - 12, bold=True)
        frame = Rect(1, 1, CARD_WIDTH - 2, CARD_HEIGHT - 2, palette.paper, palette.ink, 1.2, 8)
        picture = Picture(CARD_WIDTH, CARD_HEIGHT, (frame, asked.at(7, 7)))
        said = [question]
        for y, label, die in ((52, _("If yes:"), self.yes), (84, _("If not:"), self.no)):
            text = Text(7, y + 14, label, figures.TYPE, palette.ink, "start")
            empty = Rect(76, y, 40, 29, None, palette.faint_ink, 0.8, 5)
            face = figures.dice([die], palette, pitch=30).at(76, y) if die else empty
            picture = picture.plus(text, face)
            said += [label, die.word if die else ""]
        return Picture(CARD_WIDTH, CARD_HEIGHT, picture.shapes, " ".join(said))


WALL_CARDS = (IfCard(False, F, R), IfCard(False, F, L))
ROCK_CARDS = (IfCard(True, F, R), IfCard(True, F, L))


def _board(world: World, palette: Palette) -> Picture:
    return figures.space(world, palette, side=figures.SMALL_BOARD)


def _routes(flights: tuple[Flight, ...], palette: Palette) -> Picture:
    return beside([figures.flown(flight, palette) for flight in flights], 6)


def _world_for(card: IfCard, chance: StableRandom, times: int, second_ship: bool) -> World:
    """A world in which the card says both yes and no."""
    while True:
        ships = [routes.any_ship(chance) for _ship in range(1 + second_ship)]
        if len({ship.cell for ship in ships}) < len(ships):
            continue
        rocks = []
        if card.asks_asteroid:
            rocks = [ships[0].cell]
            for _rock in range(3):
                rocks.append(chance.pick(rocks[-1].neighbours(SIZE)))
        taken = {EARTH, *(ship.cell for ship in ships)}
        world = World(ships, sorted(set(rocks) - taken))
        flight = card.flight(world, times)
        dice = [step.die for step in flight.steps]
        blocked = any(in_the_way(step.world) == "ship" for step in flight.steps[:-1])
        if 2 <= dice.count(F) < times and dice[-1] is F and blocked == second_ship:
            return world


def follow_cards(level: int, chance: StableRandom) -> Puzzle:
    """Follow one card in three worlds. Level 2 has a ship in the way, and 3 asks for asteroids."""
    card, times = chance.pick(ROCK_CARDS if level == 3 else WALL_CARDS), 3 + level
    worlds = [_world_for(card, chance, times, level == 2 and at > 0) for at in range(3)]
    flights = tuple(card.flight(world, times) for world in worlds)
    ends = [flight.world.ships[0].cell for flight in flights]

    def drawing(palette: Palette) -> Picture:
        repeat = _("Repeat {count} times:").format(count=times)
        told = [figures.words(repeat, palette, 150, bold=True), card.picture(palette)]
        line = figures.blanks(routes.pose_labels()[:1], palette, figures.SMALL_BOARD)
        boards = [stacked([_board(world, palette), line], 0) for world in worlds]
        return figures.side_by_side([stacked(told, 6), *boards], 12)

    def judge(answer: str) -> Trial:
        hint = _("Ask the question again before every die. A turn counts as one time.")
        trial = answers.in_order(answers.read_cells(answer, SIZE), ends, hint)
        return Trial(trial.passed, trial.message, flights)

    return Puzzle(
        _("Ship 1 follows the same card in three worlds. Draw its routes. Where does it end?"),
        drawing,
        answers.listed(ends),
        judge,
        answers.how_to_type_cells(),
        lambda palette: _routes(flights, palette),
    )


def choose_card(level: int, chance: StableRandom) -> Puzzle:
    times = 3 + level
    while True:
        best = chance.pick(WALL_CARDS + ROCK_CARDS * (level == 3))
        others = chance.some([card for card in WALL_CARDS + ROCK_CARDS if card != best], 2)
        cards = chance.shuffled([best, *others])
        starts = [_world_for(best, chance, times, level == 2 and at > 0) for at in range(2)]
        worlds = [
            world if best.asks_asteroid else routes.strewn(best.flight(world, times))
            for world in starts
        ]
        flights = [tuple(card.flight(world, times) for world in worlds) for card in cards]
        clears = [not any(flight.world.asteroids for flight in pair) for pair in flights]
        if clears == [card == best for card in cards]:
            break

    def drawing(palette: Palette) -> Picture:
        offered = figures.numbered([card.picture(palette) for card in cards], palette, 3)
        return beside([*offered, *(_board(world, palette) for world in worlds)], 5)

    def judge(choice: int) -> Trial:
        worst = min(map(routes.collects_all, flights[choice]), key=lambda trial: trial.passed)
        return Trial(worst.passed, worst.message, flights[choice])

    key = cards.index(best)
    question = _(
        "Ship 1 follows a card {count} times. Which one collects everything in both worlds?"
    )
    return answers.one_of(
        3, key, question.format(count=times), drawing, judge, lambda p: _routes(flights[key], p)
    )
