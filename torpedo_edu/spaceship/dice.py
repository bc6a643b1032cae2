"""The faces of the movement and drift dice, and how to read them from text."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from itertools import islice

from torpedo_edu.errors import NotationError, excerpt
from torpedo_edu.grid import Heading
from torpedo_edu.language import _, by_precedence, get_language, languages, using_language, words
from torpedo_edu.notation import MAX_CHARACTERS, tidy, without_accents

_DRIFT_TOKEN = re.compile(r"\+\s*2|2\+?|[^\W\d_]+|[^\s,;.()\[\]'\"]")


class Die(StrEnum):
    """What a movement die shows. It equals its English letter."""

    FORWARD = "F"
    RIGHT = "R"
    LEFT = "L"
    PROCEDURE = "P"
    FUEL = "fuel"

    @property
    def word(self) -> str:
        """Its name in the user's language."""
        return str(words(get_language())["dice"][self][0])

    @property
    def letter(self) -> str:
        """Its letter in the user's language. Fuel has none, and is written out."""
        return str(words(get_language())["dice_letters"].get(self) or self.word)

    def __repr__(self) -> str:
        return repr(self.value)


class Drift(StrEnum):
    """What the big asteroids' die shows."""

    NORTH = "N"
    SOUTH = "S"
    EAST = "E"
    WEST = "W"
    STAY = "0"
    TWICE = "+2"

    @property
    def heading(self) -> Heading | None:
        """The way that it sends a big asteroid, if any."""
        return Heading.__members__.get(self.name)

    @property
    def letter(self) -> str:
        """What the face shows in the user's language."""
        return self.heading.letter if self.heading else self.value


def parse_dice(dice: str | Iterable[str]) -> tuple[Die, ...]:
    """Read movement dice, as letters or words of any of the kit's languages."""
    if isinstance(dice, list | tuple) and all(isinstance(die, Die) for die in dice):
        return tuple(dice)
    found: list[Die] = []
    # B is "left" in Hungarian and might be meant as "back", so letters keep to one language.
    alphabets = [words(lang)["dice_letters"] for lang in by_precedence(get_language())]
    for token in _token_pattern().findall(without_accents(_as_text(dice))):
        if die := _dice_words().get(" ".join(re.split(r"[\s_]+", token))):
            found.append(die)
            continue
        letters = token.upper()
        alphabets = [each for each in alphabets if set(letters) <= set(each.values())]
        if not alphabets:
            raise _unknown_die(letters)
        faces = {letter: Die(face) for face, letter in alphabets[0].items()}
        found += [faces[letter] for letter in letters]
    return tuple(found)


def parse_drift(drift: str | Iterable[str], lang: str | None = None) -> tuple[Drift, ...]:
    """Read drift dice such as "+2 N W". O is west, but in German. The digit 0 is stay.

    A screen gives the `lang` of the die that it shows: in Hungarian even a lone E is then refused.
    """
    names = []
    for token in _DRIFT_TOKEN.findall(_as_text(drift)):
        letters = re.findall("|".join(_compass_letters()), token)
        is_word = any(token in _compass(lang) for lang in languages())
        names += letters if "".join(letters) == token and not is_word else [token]
    with using_language(lang):
        faces = tuple(map(_drift_face, names))
    directions = [name for name, face in zip(names, faces, strict=True) if face.heading]
    _check_one_compass(directions, (lang,) if lang else languages())
    return faces


def spell(dice: Iterable[Die]) -> str:
    """The dice in the letters of the user's language."""
    return " ".join(die.letter for die in dice)


def _as_text(dice: object) -> str:
    if isinstance(dice, Iterable) and not isinstance(dice, str | bytes):
        return tidy(" ".join(map(_as_word, islice(dice, MAX_CHARACTERS))))
    return tidy(dice)


def _as_word(item: object) -> str:
    return excerpt(item) if isinstance(item, int) else tidy(item)


def _drift_face(name: str) -> Drift:
    if "2" in name or name == "0":
        return Drift.STAY if name == "0" else Drift.TWICE
    try:
        return Drift[Heading.parse(name).name]
    except NotationError:
        message = _("“{text}” is not on the drift die. Its faces are: {faces}.")
        raise _unknown_drift(message, name) from None


def _check_one_compass(names: list[str], spoken: tuple[str, ...]) -> None:
    """Among Hungarian directions, E and N are slips for É and Ny, not English east and north."""
    if any(name in _compass_letters() for name in names):
        known = [name if name in _compass_letters() else without_accents(name) for name in names]
        if not any(_compass(lang).issuperset(known) for lang in spoken):
            message = _(
                "“{text}” mixes the directions of two languages, so one could be misread. "
                "The faces are: {faces}."
            )
            raise _unknown_drift(message, " ".join(names))


@cache
def _compass(lang: str) -> set[str]:
    """A language's directions. The game's own die shows O for west, so English takes that too."""
    names = {
        without_accents(name).lower() for each in words(lang)["headings"].values() for name in each
    }
    letters = {letter.lower() for letter in words(lang)["heading_letters"].values()}
    return names | letters | ({"o"} if lang == "en" else set())


@cache
def _compass_letters() -> list[str]:
    """Longest first, so that Ny is not read as N."""
    alphabets = (words(lang)["heading_letters"].values() for lang in languages())
    return sorted({each.lower() for letters in alphabets for each in letters}, key=len)[::-1]


def _unknown_drift(message: str, typed: str) -> NotationError:
    faces = " ".join(face.letter for face in Drift)
    return NotationError("unknown_drift", message.format(text=excerpt(typed.upper()), faces=faces))


def _unknown_die(typed: str) -> NotationError:
    faces = ", ".join(f"{die.letter} ({die.word})" for die in Die if die is not Die.FUEL)
    letters = {letter for lang in languages() for letter in words(lang)["dice_letters"].values()}
    if set(typed) <= letters:
        message = _("“{text}” mixes in the letters of another language. The dice are: {faces}.")
    else:
        message = _("There is no die called “{text}”. The dice are: {faces}.")
    return NotationError("unknown_die", message.format(text=excerpt(typed), faces=faces))


@cache
def _dice_words() -> dict[str, Die]:
    return {
        without_accents(word).lower(): die
        for lang in languages()
        for die in Die
        for word in words(lang)["dice"][die]
    }


@cache
def _token_pattern() -> re.Pattern[str]:
    phrases = [word.replace(" ", r"[\s_]{1,3}") for word in _dice_words() if " " in word]
    return re.compile("|".join([*phrases, r"[^\W_]+", r"[^\s,;.|/+>_()\[\]'\"“”„‘’·-]"]))
