"""Whom one can play against on this computer."""

from dataclasses import dataclass

from torpedo_edu.arena.referee import as_bot
from torpedo_edu.errors import RuleError, excerpt
from torpedo_edu.language import _, languages, pgettext, using_language
from torpedo_edu.notation import without_accents
from torpedo_edu.submarines.bots import LADDER, Bot

FRIEND = "friend"


@dataclass(frozen=True)
class Opponent:
    """A friend, who has no bot; a bot of the ladder; or a student's own function."""

    name: str
    bot: Bot | None = None

    @classmethod
    def parse(cls, given: str | Bot) -> "Opponent":
        """From a function, a bot's name, "friend", or a title on the start screen."""
        if callable(given):
            return cls(excerpt(getattr(given, "__name__", type(given).__name__)), given)
        typed = without_accents(excerpt(given).lower())
        for lang in languages():
            with using_language(lang):
                for opponent in built_in():
                    if typed == without_accents(opponent.title.lower()):
                        return opponent
        try:
            return cls.parse(as_bot(typed))
        except RuleError:
            message = _(
                "“{value}” is not an opponent. Give your function's name, with no quotation marks "
                "and no brackets after it, or one of these: {names}."
            )
            names = ", ".join(f'"{opponent.name}"' for opponent in built_in())
            raise RuleError(
                "not_a_bot", message.format(value=excerpt(given), names=names)
            ) from None

    @property
    def own_function(self) -> bool:
        """Whether a student wrote it, even under the name of a bot of the ladder."""
        return self.bot is not None and LADDER.get(self.name) is not self.bot

    @property
    def title(self) -> str:
        """Its name on screen."""
        return self._words()[0]

    @property
    def habit(self) -> str:
        """How it plays, in a few words."""
        return self._words()[1]

    def _words(self) -> tuple[str, str]:
        known = {
            FRIEND: (pgettext("opponent", "Friend"), _("Two players on this computer")),
            "random_shots": (pgettext("opponent", "Rookie"), _("Shoots anywhere")),
            "hunter": (pgettext("opponent", "Hunter"), _("Follows up its hits")),
            "density": (pgettext("opponent", "Navigator"), _("Counts where you could hide")),
            "champion": (pgettext("opponent", "Champion"), _("Weighs up whole fleets")),
        }
        return (self.name, _("Your own function")) if self.own_function else known[self.name]


def built_in() -> list[Opponent]:
    """The ladder from its lowest rung, then the friend."""
    return [*(Opponent(name, bot) for name, bot in LADDER.items()), Opponent(FRIEND)]
