import pytest

from torpedo_edu import play_torpedo
from torpedo_edu.folders import FOLDER_VARIABLE


@pytest.fixture
def play(tmp_path, monkeypatch):
    """`play_torpedo` with no pauses, which saves into a folder of the test's own."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    games = []

    def start(*arguments, seed=1, **options):
        games.append(play_torpedo(*arguments, seed=seed, **options))
        games[-1].animated = False
        return games[-1]

    yield start
    for game in games:
        game.close()
