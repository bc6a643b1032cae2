"""Torpedo on screen.

`Battle` and `Ending`, like `base.placing.Placing`, draw from plain values and report to a callback,
so they serve any game; `game.py` joins them into one that is played on this computer.
"""

from torpedo_edu.widgets.torpedo.game import play_torpedo

__all__ = ["play_torpedo"]
