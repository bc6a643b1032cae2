"""What a task or a picture shows, as an author describes it."""

from dataclasses import dataclass, replace

from torpedo_edu.course.source import Settings
from torpedo_edu.grid import Cell, cell_on_board, parse_cells
from torpedo_edu.pictures.dice import dice_picture, program_picture
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Picture, beside, stacked
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.spaceship import Die, Flight, Program, World, fly
from torpedo_edu.spaceship.board import ANY_BOARD
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.submarines import Fleet, Rules, Submarine, View
from torpedo_edu.submarines.ocean import shot_at
from torpedo_edu.submarines.rules import MAX_SIZE
from torpedo_edu.submarines.submarine import parse_submarines


@dataclass(frozen=True)
class Scene:
    """A board of either game (a `world`, or a sea of some `size`), dice, or both."""

    world: World | None = None
    goal: Cell | None = None
    flight: Flight | None = None
    program: Program | None = None
    dice: tuple[Die, ...] = ()
    size: int | None = None
    submarines: tuple[Submarine, ...] = ()
    view: View | None = None
    highlight: tuple[Cell, ...] = ()

    @property
    def board_size(self) -> int:
        """The side of its board, or 0 if it has none."""
        return self.world.board.size if self.world else self.size or 0

    def board(self, palette: Palette = SCREEN, selected: str | None = None) -> Picture | None:
        """The board alone."""
        if self.world:
            return world_picture(
                self.flight.world if self.flight else self.world,
                path=self.flight,
                goal=self.goal,
                selected=selected,
                highlight=self.highlight,
                palette=palette,
            )
        if self.size:
            from torpedo_edu.pictures.sea import grid_picture

            return grid_picture(
                self.size,
                self.submarines,
                self.view,
                selected=selected,
                highlight=self.highlight,
                palette=palette,
            )
        return None

    def picture(self, palette: Palette = SCREEN) -> Picture | None:
        """The board, with the dice under it."""
        board = self.board(palette)
        rows = [dice_picture(self.dice, palette=palette)] if self.dice else []
        rows += [program_picture(self.program, palette=palette)] if self.program else []
        if board:
            rows = [board, *(row.scaled(min(1, board.width / row.width)) for row in rows)]
        return stacked(rows, gap=8) if rows else None

    def flown(self, program: Program) -> "Scene":
        """The scene with this program's dice, and its trail."""
        return replace(
            self, program=program, dice=(), flight=fly(self.world, program) if self.world else None
        )


def read_scene(table: Settings) -> Scene:
    """The keys that tasks, their cases and pictures share."""
    world = table.parsed("world", World.parse)
    scene = Scene(
        world=world,
        goal=table.parsed("goal", (world.board if world else ANY_BOARD).open_cell),
        program=table.parsed("program", Program.parse),
        dice=table.parsed("roll", parse_dice) or (),
    )
    if any(key in table for key in ("size", "submarines", "hidden", "shots")):
        scene = _with_sea(scene, table)
    if table.get("flown", bool, False) and scene.program:
        scene = scene.flown(scene.program)
    highlight = table.parsed("highlight", lambda text: cells_on(text, scene.board_size or MAX_SIZE))
    return replace(scene, highlight=highlight or ())


def cells_on(text: str, size: int) -> tuple[Cell, ...]:
    """Read cells, all of which must lie on the board."""
    return tuple(cell_on_board(cell, size) for cell in parse_cells(text))


def gallery(pictures: list[Picture]) -> Picture:
    """Up to three pictures side by side."""
    return pictures[0] if len(pictures) == 1 else beside(each.scaled(0.7) for each in pictures[:3])


def _with_sea(scene: Scene, table: Settings) -> Scene:
    size = table.count("size", 10, 4, MAX_SIZE)
    shown = tuple(table.parsed("submarines", parse_submarines) or ())
    hidden = tuple(table.parsed("hidden", parse_submarines) or ())
    shots = table.parsed("shots", lambda text: cells_on(text, size)) or ()
    view = None
    if hidden or shots:
        with table.where("shots" if shots else "hidden").blamed():
            fleet = shown + hidden
            view = shot_at(Fleet(fleet, Rules(size, tuple(map(len, fleet)))), shots).view
    return replace(scene, size=size, submarines=shown, view=view)
