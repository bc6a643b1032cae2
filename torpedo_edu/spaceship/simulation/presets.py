"""Ready-made rules, measured with simulated pilots. scripts/derive_presets.py writes the table."""

import json
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _, languages, pgettext, using_language
from torpedo_edu.notation import check_number, tidy, without_accents
from torpedo_edu.spaceship.rules import Rules
from torpedo_edu.spaceship.simulation.tuning import affordable_games, settings
from torpedo_edu.spaceship.world import MAX_SHIPS

TABLE = Path(__file__).with_name("presets.json")
PRESETS = ("classic", "easy", "normal", "hard", "fair")
# How often beginner pilots should win the cooperative presets.
AIMS = {"easy": 0.85, "normal": 0.60, "hard": 0.35}


def preset(name: str, players: int = 2) -> Rules:
    """`classic` is the game as written, `fair` is competitive, and the others are cooperative."""
    return Rules(**_entry(name, players).get("rules", {}))


def preset_title(name: str) -> str:
    """A preset's name in the user's language."""
    titles = {
        "classic": pgettext("preset", "Classic"),
        "easy": pgettext("preset", "Easy"),
        "normal": pgettext("preset", "Normal"),
        "hard": pgettext("preset", "Hard"),
        "fair": pgettext("preset", "Fair race"),
    }
    return titles.get(name, name)


def suggested_target(rules: Rules, players: int) -> int:
    """A preset's own target; for other rules, the one that beginner pilots reach 6 times in 10."""
    rules = replace(rules, time_limit=None)
    if rules.target and any(rules == preset(name, players) for name in AIMS):
        return rules.target
    return _measured_target(replace(rules, target=None), players)


@lru_cache(maxsize=256)
def _measured_target(rules: Rules, players: int) -> int:
    check_number("players", players, 1, len(rules.starts))
    games = affordable_games(rules, players, turns=2000)
    measured = settings(rules, players, [rules.fuel], "beginner", games, seed=1)
    return min(measured, key=lambda each: abs(each.chance - AIMS["normal"])).target


def _entry(name: str, players: int) -> dict[str, Any]:
    """Empty for `classic`, and for `fair` with one seat: both are the rules as written."""
    check_number("players", players, 1, MAX_SHIPS)
    entry: dict[str, Any] = _table()["presets"].get(_key(name), {}).get(str(players), {})
    return entry


def _key(name: str) -> str:
    typed = without_accents(tidy(name))
    if typed in PRESETS:
        return typed
    for lang in languages():
        with using_language(lang):
            for key in PRESETS:
                if typed == without_accents(preset_title(key).lower()):
                    return key
    message = _("There is no preset called “{name}”. The presets are: {names}.")
    raise NotationError(
        "unknown_preset", message.format(name=excerpt(name), names=", ".join(PRESETS))
    )


@cache
def _table() -> Any:
    return json.loads(TABLE.read_text(encoding="utf-8"))
