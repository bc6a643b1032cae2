import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("game", "values", "other"),
    [
        ("submarines", "Fleet.random(1), Ocean(Fleet.random(1)).view", "spaceship"),
        ("spaceship", "World(), fly(World(), 'F'), Program.parse('F')", "submarines"),
    ],
)
def test_showing_one_games_values_does_not_load_the_other_game(game, values, other):
    names = "Fleet, Ocean" if game == "submarines" else "Program, World, fly"
    program = (
        f"import sys; from torpedo_edu.{game} import {names}\n"
        f"assert all('<svg' in value._repr_svg_() for value in ({values}))\n"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    loaded = done.stdout.decode().split()
    assert f"torpedo_edu.{game}" in loaded
    assert f"torpedo_edu.{other}" not in loaded
