"""The paper side of a lesson: its worksheet and its teacher's guide, before they are laid out."""

from torpedo_edu.printables.handouts.guide import guide_markdown
from torpedo_edu.printables.handouts.source import paper_faults

__all__ = ["guide_markdown", "paper_faults"]
