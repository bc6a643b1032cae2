"""A game from the arena, shot by shot."""

from ipywidgets import HTML, VBox

from torpedo_edu.arena.results import BotGame
from torpedo_edu.widgets.torpedo.replay import replay


def game_replay(game: BotGame) -> VBox:
    """The replay screen, under the game's score or the reason why the bot failed."""
    return VBox([HTML(game.sheet().html()), replay(game.fleet, game.shots)])
