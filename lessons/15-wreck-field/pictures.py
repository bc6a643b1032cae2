"""The three cards of the paper game."""

from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.printables.puzzles.mazes import three_cards


def cards(palette: Palette) -> Picture:
    return three_cards(palette).scaled(1.5)
