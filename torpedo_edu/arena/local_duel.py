"""A game on this computer as a file: the duel, and who plays it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from operator import index
from typing import Any

from torpedo_edu.arena.opponents import FRIEND, Opponent
from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.language import _
from torpedo_edu.notation import MAX_NAME
from torpedo_edu.storage import dump_record, load_json, load_record, reading_record
from torpedo_edu.submarines import Duel, Fleet, Rules, Submarine, duel
from torpedo_edu.submarines.fleet import check_berth

KIND, VERSION = "torpedo", 2


@dataclass(frozen=True)
class Preparation:
    """A duel before its first shot: the first friend's fleet, once `ready`, and the next layout."""

    rules: Rules
    seed: int
    ready: tuple[Fleet, ...]
    begun: Mapping[int, Submarine]  # by berth

    def as_record(self) -> dict[str, object]:
        """Plain values for JSON. An empty text is a submarine that is still in the dock."""
        return {
            "rules": asdict(self.rules),
            "seed": self.seed,
            "ready": str(self.ready[0]) if self.ready else "",
            "begun": [str(self.begun.get(berth, "")) for berth in range(len(self.rules.fleet))],
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Preparation":
        """Read what `as_record` made, trusting none of it."""
        rules, begun = Rules(**record["rules"]), dict[int, Submarine]()
        for berth, (length, text) in enumerate(zip(rules.fleet, record["begun"], strict=True)):
            if text:
                check_berth(submarine := Submarine.parse(text), begun.values(), rules)
                if submarine.length != length:
                    raise ValueError
                begun[berth] = submarine
        ready = (Fleet.parse(record["ready"], rules),) if record["ready"] else ()
        return cls(rules, index(record["seed"]), ready, begun)


@dataclass(frozen=True)
class LocalDuel:
    """A duel and its players. The names are as typed, and may be empty."""

    duel: Duel | Preparation
    opponent: Opponent
    names: tuple[str, str] = ("", "")

    def to_json(self) -> str:
        """Of a student's function only the name is kept: a saved game never holds code."""
        record: dict[str, object] = {
            "opponent": self.opponent.name,
            "own_function": self.opponent.own_function,
            "names": self.names,
        }
        if isinstance(self.duel, Duel):
            record["duel"] = json.loads(self.duel.to_json())
        else:
            record["placing"] = self.duel.as_record()
        return dump_record(KIND, VERSION, record)

    @classmethod
    def from_json(cls, text: str | bytes, opponents: Iterable[Opponent]) -> "LocalDuel":
        """`opponents` holds the functions at hand. A bare saved `Duel` is one between friends."""
        loaded = load_json(text)
        if isinstance(loaded, dict) and loaded.get("format") == f"torpedo-edu/{duel.FORMAT}":
            return cls(Duel.from_json(text), Opponent(FRIEND))
        record = load_record(text, KIND, VERSION)
        with reading_record():
            name, own_function = excerpt(record["opponent"]), record["own_function"]
            names = two_names(list.copy(record["names"]))
            placing = Preparation.from_record(record["placing"]) if "placing" in record else None
            inner = "" if placing else json.dumps(record["duel"])
            known = None if own_function else Opponent.parse(name)
        resumed = placing or Duel.from_json(inner)
        if known:
            return cls(resumed, known, names)
        for opponent in opponents:
            if opponent.own_function and opponent.name == name:
                return cls(resumed, opponent, names)
        message = _(
            "This game was against the function {name}. "
            "Run play_torpedo(opponent={name}), press Menu, and resume it there."
        )
        raise NotationError("unknown_opponent", message.format(name=name))


def two_names(given: object) -> tuple[str, str]:
    """Two names of one line, from one name or a list of up to two."""
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list | tuple) or len(names) > 2:
        raise RuleError("bad_setting", _('Give one or two names, like names=["Ana", "Ben"].'))
    first, second, *_rest = (excerpt(name, MAX_NAME) for name in (*names, "", ""))
    return first, second
