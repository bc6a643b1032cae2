"""The signs of the codes that children copy by hand: a puzzle's, and a mission's."""

import re

from torpedo_edu.notation import tidy

# No vowels, so no words. There are 23, a prime, so a check can catch any one slip or swap.
ALPHABET = "23456789CDFHJKMNPRTVWXY"
_LOOK_ALIKES = str.maketrans("ZSGBUO0", "2568VDD")


def signs_of(typed: str) -> str:
    """In capitals, without spaces and dashes, and with each look-alike as the sign it is like."""
    return re.sub(r"[\W_]", "", tidy(typed)).upper().translate(_LOOK_ALIKES)
