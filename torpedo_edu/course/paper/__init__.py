"""The paper side of a lesson: its worksheet, its teacher's guide and its slides."""

from torpedo_edu.course.paper.faults import paper_faults
from torpedo_edu.course.paper.guide import guide_markdown
from torpedo_edu.course.paper.slides import slides_html

__all__ = ["guide_markdown", "paper_faults", "slides_html"]
