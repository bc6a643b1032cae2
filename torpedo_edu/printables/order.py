"""What a teacher asks to have printed."""

from dataclasses import dataclass, field
from pathlib import Path

from torpedo_edu.chance import MAX_SEED
from torpedo_edu.language import _
from torpedo_edu.notation import check_number
from torpedo_edu.printables.certificate import tidy_name
from torpedo_edu.printables.handouts.source import USUAL_SEED, USUAL_VARIANTS
from torpedo_edu.printables.paper import Paper

USUAL_STUDENTS, MAX_STUDENTS = 28, 1000
# Several lessons want a board for each pair.
USUAL_GROUP, MAX_GROUP = 2, 8
MAX_VARIANTS = 8


@dataclass(frozen=True)
class Order:
    """`group` pupils share a Space Heroes board. `names` go on the certificates.

    `lesson` is a lesson's number or name, and `lessons` a folder to use in place of the kit's.
    """

    paper: Paper = field(default_factory=Paper)
    students: int = USUAL_STUDENTS
    group: int = USUAL_GROUP
    lesson: str | None = None
    lessons: Path | None = None
    seed: int = USUAL_SEED
    variants: int = USUAL_VARIANTS
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(filter(None, map(tidy_name, self.names))))
        check_number(_("The number of names"), len(self.names), 0, MAX_STUDENTS)
        check_number(_("The number of pupils"), self.students, 1, MAX_STUDENTS)
        check_number(_("The number of pupils at a board"), self.group, 1, MAX_GROUP)
        check_number(_("The number of variants"), self.variants, 1, MAX_VARIANTS)
        check_number("seed", self.seed, -MAX_SEED, MAX_SEED)

    @property
    def whole(self) -> bool:
        """Whether it is for the kit's whole course."""
        return self.lesson is None and self.lessons is None

    @property
    def pairs(self) -> int:
        """The odd pupil out plays the teacher."""
        return -(-self.students // 2)

    @property
    def boards(self) -> int:
        """How many games of Space Heroes go on at once."""
        return -(-self.students // self.group)
