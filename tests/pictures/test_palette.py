"""WCAG AA: 4.5 to 1 for text, and 3 to 1 for a mark that carries meaning."""

import pytest

from torpedo_edu.pictures.palette import MONO, PAPER, SCREEN

TEXT = [
    *((ink, ground) for ink in ("ink", "faint_ink") for ground in ("paper", "card", "water")),
    *((ink, ground) for ink in ("good", "bad", "procedure") for ground in ("paper", "card")),
    *(("paper", die) for die in ("forward", "right", "procedure", "fuel")),
    ("ink", "accent"),
    ("on_frame", "frame"),
    ("on_space", "space"),
]
# On a hull, a mark is seen against its own white edge.
MARKS = [(mark, ground) for mark in ("miss", "hit", "ink") for ground in ("water", "paper")]
MARKS += [("good", "water"), ("bad", "water"), ("procedure", "water"), ("ink", "hull")]
IN_SPACE = [SCREEN.rock, SCREEN.big_rock, SCREEN.ocean, SCREEN.accent, *SCREEN.ships]


def luminance(colour):
    parts = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_contrast_is_worked_out_as_wcag_defines_it():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#777777", "#ffffff") < 4.5 < contrast("#767676", "#ffffff")


@pytest.mark.parametrize("palette", [SCREEN, PAPER, MONO], ids=["screen", "paper", "mono"])
@pytest.mark.parametrize(("pairs", "least"), [(TEXT, 4.5), (MARKS, 3)], ids=["text", "marks"])
def test_colours_stand_out_from_their_ground(palette, pairs, least):
    ratios = {pair: contrast(*(getattr(palette, name) for name in pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


def test_pieces_stand_out_in_space_and_letters_on_light_pieces():
    assert min(contrast(piece, SCREEN.space) for piece in IN_SPACE) >= 3
    assert min(contrast(SCREEN.ink, ground) for ground in (SCREEN.left, *SCREEN.ships)) >= 4.5
