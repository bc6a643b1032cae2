"""Space Heroes on screen: the game, the companion of a game on the table, and their parts."""

from torpedo_edu.widgets.space.screens import play_space, play_table

__all__ = ["play_space", "play_table"]
