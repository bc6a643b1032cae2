"""What the arena's and the lab's charts are drawn on."""

from io import BytesIO

from matplotlib.figure import Figure


class Chart(Figure):
    """A figure that shows itself in a notebook, once, with or without pyplot."""

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png", dpi=100)
        return image.getvalue()
