import pytest

from torpedo_edu import play_torpedo


@pytest.fixture
def play(desk):
    """`play_torpedo` with no pauses, which saves into a folder of the test's own."""
    games = []

    def start(*arguments, seed=1, **options):
        games.append(play_torpedo(*arguments, seed=seed, **options))
        games[-1].animated = False
        return games[-1]

    yield start
    for game in games:
        game.close()
