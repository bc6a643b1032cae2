"""The kit's colours: for screens, for colour printers and for black and white."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Palette:
    """Every picture takes one. On paper the backgrounds are white, to save ink."""

    on_paper: bool = False
    mono: bool = False

    ink: str = "#14213d"
    faint_ink: str = "#55627a"
    paper: str = "#ffffff"
    card: str = "#eef3fa"
    frame: str = "#14213d"
    on_frame: str = "#ffffff"
    accent: str = "#ffc233"
    good: str = "#147c3b"
    bad: str = "#c81e1e"

    water: str = "#cdeafb"
    water_line: str = "#7fb4d9"
    hull: str = "#ffc233"
    miss: str = "#6b7280"
    hit: str = "#dc2020"

    space: str = "#0d1430"
    space_line: str = "#36437a"
    on_space: str = "#ffffff"
    rock: str = "#b9a58f"
    big_rock: str = "#e2603f"
    ocean: str = "#2f8fe0"
    land: str = "#4cc26b"
    ships: tuple[str, ...] = ("#38c6f4", "#ff8fb8", "#ffa23a", "#a5e656")

    forward: str = "#15803d"
    right: str = "#7e3ace"
    left: str = "#ffd21f"
    procedure: str = "#1d63d1"
    fuel: str = "#c81e1e"


SCREEN = Palette()

PAPER = replace(
    SCREEN,
    on_paper=True,
    frame="#ffffff",
    on_frame=SCREEN.ink,
    water="#ffffff",
    water_line="#5b93bd",
    space="#ffffff",
    space_line="#7b87b5",
    on_space=SCREEN.ink,
)

_BLACK, _DARK, _LIGHT, _WHITE = "#000000", "#555555", "#dddddd", "#ffffff"
MONO = Palette(
    on_paper=True,
    mono=True,
    ships=(_WHITE,) * 4,
    **dict.fromkeys(("ink", "on_frame", "on_space", "good", "bad", "hit"), _BLACK),
    **dict.fromkeys(("forward", "right", "left", "procedure", "fuel"), _BLACK),
    **dict.fromkeys(("faint_ink", "water_line", "space_line", "miss"), _DARK),
    **dict.fromkeys(("accent", "hull", "land"), _LIGHT),
    **dict.fromkeys(("rock", "big_rock"), "#707070"),
    **dict.fromkeys(("paper", "card", "frame", "water", "space", "ocean"), _WHITE),
)
