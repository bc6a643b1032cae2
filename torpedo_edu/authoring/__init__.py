"""The curriculum author's tools: a new lesson, its check, its notebooks and its slides."""

from torpedo_edu.authoring.slides import slides_html
from torpedo_edu.printables.handouts import guide_markdown, paper_faults

__all__ = ["guide_markdown", "paper_faults", "slides_html"]
