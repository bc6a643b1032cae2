"""What a tournament found."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from torpedo_edu.arena.results import Comparison, Result, charts
from torpedo_edu.arena.summary import Shown, Summary, decimal
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _, ngettext
from torpedo_edu.submarines.bots import Bot


@dataclass(frozen=True, repr=False)
class Standings(Shown):
    """The bots' results on the same fleets, in the order in which the bots were given."""

    results: tuple[Result, ...]

    @property
    def ranking(self) -> list[Result]:
        """The results from the fewest shots to the most."""
        return sorted(self.results, key=lambda result: (result.mean, len(result.failures)))

    def __getitem__(self, bot: int | str | Bot) -> Result:
        """One bot's result, by its name, its function or its place in the list given."""
        if isinstance(bot, int):
            return self.results[bot]
        name = getattr(bot, "__name__", bot)
        for result in self.results:
            if result.name == name:
                return result
        message = _("“{name}” is not in this tournament. These are: {names}.")
        names = ", ".join(result.name for result in self.results)
        raise RuleError("not_a_bot", message.format(name=excerpt(name), names=names))

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def compare(self, first: int | str | Bot, second: int | str | Bot) -> Comparison:
        """Set two of the bots side by side, fleet by fleet."""
        return self[first].compare(self[second])

    def plot(self) -> Any:
        """The win matrix: how often each bot sank a fleet sooner than each other one."""
        return charts().win_matrix(self)

    def plot_shots(self) -> Any:
        """Each bot's average, with its confidence interval."""
        return charts().averages(self)

    def summary(self) -> Summary:
        ranking, games = self.ranking, len(self.results[0].games)
        title = ngettext("Tournament on {count} fleet", "Tournament on {count} fleets", games)
        header = (_("Bot"), _("Average shots"), _("Failed games"), _("Lead over the next"))
        leads = [_lead(ahead.compare(behind)) for ahead, behind in pairwise(ranking)]
        means = [result.mean for result in ranking]
        rows = tuple(
            (
                f"{means.index(result.mean) + 1}. {result.name}",
                decimal(result.mean, result.margin),
                str(len(result.failures)),
                lead,
            )
            for result, lead in zip(ranking, [*leads, ""], strict=True)
        )
        notes = [_("Fewer shots is better. ± shows how far off a number may be (95% confidence).")]
        notes += [" ".join(each.failure_notes()[:2]) for each in ranking if each.failures]
        return Summary(title.format(count=games), header, rows, tuple(notes))


def _lead(comparison: Comparison) -> str:
    lead = decimal(comparison.saved, comparison.margin)
    return _("{lead}: may be luck").format(lead=lead) if comparison.may_be_luck else lead
