"""A link as a QR code."""

from itertools import groupby

from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel

MARGIN = 3


def qr_rows(text: str) -> list[list[bool]]:
    """True is dark. Cameras need the light margin, which is included."""
    code = QRCode(None, QRErrorCorrectLevel.M)
    code.addData(text)
    code.make()
    size = code.getModuleCount()
    places = range(-MARGIN, size + MARGIN)
    return [
        [0 <= x < size and 0 <= y < size and bool(code.isDark(y, x)) for x in places]
        for y in places
    ]


def qr_svg(text: str) -> str:
    """It says nothing to a screen reader, as the link is always written beside it."""
    rows, strokes = qr_rows(text), []
    for y, row in enumerate(rows):
        strokes.append(f"M0 {y}.5")
        for dark, run in groupby(row):
            strokes.append(("h{}" if dark else "m{} 0").format(len(list(run))))
    return (
        f'<svg viewBox="0 0 {len(rows)} {len(rows)}" shape-rendering="crispEdges" '
        'aria-hidden="true"><rect width="100%" height="100%" fill="#fff"/>'
        f'<path stroke="#000" d="{"".join(strokes)}"/></svg>'
    )


def qr_blocks(text: str) -> str:
    """For a terminal, two rows a line. The light parts are drawn, as most terminals are dark."""
    rows = qr_rows(text)
    rows.append([True] * len(rows))
    return "\n".join(
        "  " + "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=False)
    )
