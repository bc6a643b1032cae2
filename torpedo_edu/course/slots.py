"""A small text that a pupil keeps, such as a draft or a saved game. Copies merge without loss."""

from collections.abc import Mapping

# For each writer, a stamp and the last text that they kept, or None once that was replaced.
Slot = Mapping[str, tuple[int, str | None]]


def versions(slot: Slot) -> list[str]:
    """Its text, and then those that were written on another computer at the same time."""
    live = sorted((stamp, text) for stamp, text in slot.values() if text is not None)
    return [text for _stamp, text in reversed(live)]


def rewritten(slot: Slot, writer: str, text: str, now: float, seen: int | None) -> Slot:
    """The new text comes first, whatever the clock says, and replaces the first `seen` versions."""
    stamp = max([int(now), *(stamp + 1 for stamp, _text in slot.values())])
    shown = versions(slot)[:seen]
    older = {who: (at, None if was in shown else was) for who, (at, was) in slot.items()}
    return older | {writer: (stamp, text)}


def joined(one: Slot, other: Slot) -> Slot:
    entries = sorted(
        [*one.items(), *other.items()],
        key=lambda entry: (entry[1][0], entry[1][1] is None, entry[1][1]),
    )
    return dict(entries)
