"""The screens of the games and the lessons. Each entry point loads on first use."""

from torpedo_edu import SCREENS
from torpedo_edu.lazy import hand_on

__getattr__ = hand_on(__name__, SCREENS)
