"""The settings of a game of Torpedo."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.notation import check_number, check_switch

MAX_SIZE = 26


@dataclass(frozen=True)
class Rules:
    """The board's size, the submarines' lengths (longest first), and whether they may touch."""

    size: int = 10
    fleet: tuple[int, ...] = (5, 4, 3, 3, 2, 2, 1)
    may_touch: bool = False

    def __post_init__(self) -> None:
        check_number("size", self.size, 4, MAX_SIZE)
        check_switch("may_touch", self.may_touch)
        listed = isinstance(self.fleet, Iterable) and not isinstance(self.fleet, str)
        lengths = list(islice(self.fleet, MAX_SIZE**2 + 1)) if listed else []
        if not lengths:
            raise RuleError(
                "bad_setting", _("The fleet is a list of lengths, such as (4, 3, 2, 1).")
            )
        for length in lengths:
            check_number(_("A submarine's length"), length, 1, self.size)
        object.__setattr__(self, "fleet", tuple(sorted(lengths, reverse=True)))
        if self.spare_room < 0:
            raise self.too_crowded()

    @property
    def gap(self) -> int:
        """How many cells of water must lie between two submarines."""
        return 0 if self.may_touch else 1

    @property
    def spare_room(self) -> int:
        """The cells left over when each submarine, and the board, has the gap on two sides."""
        needed = sum((length + self.gap) * (1 + self.gap) for length in self.fleet)
        return (self.size + self.gap) ** 2 - needed

    def too_crowded(self) -> RuleError:
        """The refusal of a fleet for which there is no room."""
        message = _(
            "No room was found for this fleet on a {size}×{size} board. "
            "Use a bigger board or fewer submarines."
        )
        return RuleError("too_crowded", message.format(size=self.size))


CLASSIC = Rules()


def rules_or_classic(rules: Rules | None) -> Rules:
    """The given rules, or the usual ones. Anything else is refused."""
    if not isinstance(rules, Rules | None):
        raise RuleError("bad_setting", _("Give the rules like this: rules=Rules(size=12)"))
    return rules or CLASSIC
