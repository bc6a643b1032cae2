"""Which known name a misspelt one stands for."""

from collections.abc import Iterable
from difflib import get_close_matches

from torpedo_edu.language import get_language, words
from torpedo_edu.mistakes.slips import command_names
from torpedo_edu.notation import without_accents

# Words that are spelt nothing like the one that was meant.
MEANT = {
    **dict.fromkeys(["igaz", "verdadero"], "True"),
    **dict.fromkeys(["hamis", "falso"], "False"),
    **dict.fromkeys(["null", "nil"], "None"),
    **dict.fromkeys(["move", "go", "ahead", "move_forward", "adelante", "menj"], "forward"),
    **dict.fromkeys(["kiir", "imprimir", "imprime", "say"], "print"),
    **dict.fromkeys(["add", "push"], "append"),
    "left": "turn_left",
    "right": "turn_right",
    "length": "len",
}


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that was most likely meant. Case, accents and _ count for nothing."""
    own = [names[0] for names in words(get_language())["commands"].values()]
    candidates = [each for each in known if not each.startswith("_") and each != name]
    # Of two spellings, the last stays: the one with accents, in the student's own language.
    candidates.sort(key=lambda each: (each in own, not each.isascii(), each in command_names()))
    plain = {_plain(each): each for each in candidates}
    if _plain(name) not in plain and MEANT.get(without_accents(name.lower())) in candidates:
        return MEANT[without_accents(name.lower())]
    found = get_close_matches(_plain(name), plain, 1, 0.74)
    return plain[found[0]] if found else None


def _plain(name: str) -> str:
    return without_accents(name).lower().replace("_", "")
