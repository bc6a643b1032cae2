"""The short code printed beside a puzzle: five characters of data, and one that checks them.

Codes live on paper for years. A change to what any code draws needs a new VERSION.
"""

from typing import NamedTuple

from torpedo_edu.codes import ALPHABET, signs_of
from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.language import _

VERSION = 1
LEVELS = 3
SEEDS = 8000
_VERSIONS, _KINDS, _LENGTH = 4, 64, 6
# Multiplying by this makes the codes of like puzzles look unlike.
_STIR, _RANGE = 2_718_281, len(ALPHABET) ** (_LENGTH - 1)


class Recipe(NamedTuple):
    """What a code holds. `kind` is the kind's place in the list of kinds."""

    kind: int
    level: int
    seed: int


def write_code(recipe: Recipe, version: int = VERSION) -> str:
    """The code as it is printed, such as "K7M-3XP"."""
    number = (recipe.seed * LEVELS + recipe.level - 1) * _KINDS + recipe.kind
    number = (number * _VERSIONS + version - 1) * _STIR % _RANGE
    digits = [number // len(ALPHABET) ** place % len(ALPHABET) for place in range(_LENGTH - 1)]
    code = "".join(ALPHABET[digit] for digit in [*digits, _check(digits)])
    return f"{code[:3]}-{code[3:]}"


def read_code(text: str) -> Recipe:
    """Read a code in any case, with or without spaces and dashes."""
    typed = signs_of(text)
    if len(typed) != _LENGTH:
        message = _("A puzzle's code has 6 letters and digits. You typed {count}.")
        raise NotationError("code_length", message.format(count=len(typed)))
    if strangers := [sign for sign in typed if sign not in ALPHABET]:
        message = _("No code has “{text}” in it. Look at your sheet again.")
        raise NotationError("code_character", message.format(text=strangers[0]))
    *digits, check = map(ALPHABET.index, typed)
    number = sum(digit * len(ALPHABET) ** place for place, digit in enumerate(digits))
    number, version = divmod(number * pow(_STIR, -1, _RANGE) % _RANGE, _VERSIONS)
    number, kind = divmod(number, _KINDS)
    seed, level = divmod(number, LEVELS)
    if check != _check(digits) or seed >= SEEDS:
        message = _("No puzzle has the code “{text}”. Compare it with your sheet, sign by sign.")
        raise NotationError("code_mistyped", message.format(text=excerpt(text).upper()))
    if version + 1 != VERSION:
        raise from_a_newer_kit()
    return Recipe(kind, level + 1, seed)


def from_a_newer_kit() -> NotationError:
    """The refusal of a code that is well formed and yet unknown."""
    message = _("This code is mistyped, or the sheet was printed by a newer version of the kit.")
    return NotationError("code_unknown", message)


def _check(digits: list[int]) -> int:
    return sum(weight * digit for weight, digit in enumerate(digits, 2)) % len(ALPHABET)
