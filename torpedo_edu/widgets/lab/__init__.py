"""The difficulty lab: sliders for the rules of Space Heroes, and charts of what they give."""

from torpedo_edu.widgets.lab.screen import Lab, open_lab

__all__ = ["Lab", "open_lab"]
