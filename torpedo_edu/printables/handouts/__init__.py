"""The paper side of a lesson: its worksheet and its teacher's guide, before they are laid out."""

from torpedo_edu.printables.handouts.faults import paper_faults
from torpedo_edu.printables.handouts.guide import guide_markdown

__all__ = ["guide_markdown", "paper_faults"]
