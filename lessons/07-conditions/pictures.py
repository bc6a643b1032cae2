"""The if-card of the paper game."""

from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables.puzzles.conditions import WALL_CARDS


def if_card(palette: Palette) -> Picture:
    return WALL_CARDS[0].picture(palette).scaled(1.5)
