"""Seeds. The same seed gives the same game, on every computer."""

import hashlib
import secrets

from torpedo_edu.notation import check_number

MAX_SEED = 2**64


def seed_or_new(seed: int | None) -> int:
    """The given seed, or a fresh one that nobody can guess."""
    if seed is None:
        return secrets.randbits(53)  # the most that every JSON reader keeps exactly
    check_number("seed", seed, -MAX_SEED, MAX_SEED)
    return seed


def child_seed(seed: int, *purpose: str | int) -> int:
    """A seed for one purpose, which gives away neither its parent nor its siblings."""
    digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
    return int.from_bytes(digest[:8]) >> 11
