"""The address and the code, large enough for the back row: as a page, and in a terminal."""

from base64 import b64encode
from hashlib import sha256
from html import escape

from torpedo_edu.classroom.protocol import invitation, spaced
from torpedo_edu.language import _, get_language

STYLE = """
body { margin: 0; min-height: 100vh; display: grid; place-content: center; text-align: center;
  background: #0b2545; color: #fff; font-family: system-ui, sans-serif }
h1 { margin: 0 0 2vh; font-size: min(4.5vw, 8vh) }
h2 { margin: 5vh 0 0; font-size: min(3vw, 5.5vh); font-weight: 400; color: #b9d6f2 }
p { margin: 0; font-size: min(3.5vw, 6vh); overflow-wrap: anywhere }
.address, .code { font-family: Consolas, Menlo, "DejaVu Sans Mono", monospace; font-weight: 700 }
.address { font-size: min(7.5vw, 15vh) }
.code { font-size: min(19vw, 34vh); line-height: 1.1; word-spacing: -.3em; color: #ffd60a }
.beside { display: flex; align-items: center; justify-content: center; gap: 4vw; margin-top: 2vh }
.beside:has(svg) .code { font-size: min(14vw, 26vh); white-space: nowrap }
svg { flex: none; width: min(32vw, 52vh); border-radius: 2vh }
"""
# A Refresh header would not do: on the QR code's address, which ends in #code=…, it loads nothing.
RELOAD = "setTimeout(() => location.reload(), 2000)"
RELOAD_DIGEST = f"'sha256-{b64encode(sha256(RELOAD.encode()).digest()).decode()}'"
# Five rows of dots a character.
FONT = {
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###", "4": "#.# #.# ### ..# ..#", "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###", "7": "### ..# ..# ..# ..#", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###", ".": ". . . . #", ":": ". # . # .",
    "A": ".##. #..# #### #..# #..#", "C": ".### #... #... #... .###",
    "E": "#### #... ###. #... ####", "F": "#### #... ###. #... #...",
    "H": "#..# #..# #### #..# #..#", "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#", "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#", "P": "###. #..# ###. #... #...",
    "R": "###. #..# ###. #.#. #..#", "T": "##### ..#.. ..#.. ..#.. ..#..",
    "V": "#...# #...# #...# .#.#. ..#..", "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#", "Y": "#...# .#.#. ..#.. ..#.. ..#..",
}  # fmt: skip


def projector_page(url: str, code: str | None, browsers: bool) -> str:
    """Without `code` it says where to get it. For `browsers`, it has a QR code."""
    address_label, code_label = escape(_("Server address")), escape(_("Class code"))
    shown, square = "<p>" + escape(_("Your teacher shows the code.")) + "</p>", ""
    if code:
        shown = f'<p class="code">{escape(spaced(code))}</p>'
    if code and browsers:
        from torpedo_edu.classroom.qr import qr_svg

        square = qr_svg(invitation(url, code))
    return _page(
        f'<h2>{address_label}</h2><p class="address">{escape(url.removeprefix("http://"))}</p>'
        f'<div class="beside"><div><h2>{code_label}</h2>{shown}</div>{square}</div>'
    )


def waiting_page(words: str) -> str:
    """For a pupil who comes while the site is being built."""
    return _page(f'<p role="status">{escape(words)}</p><script>{RELOAD}</script>')


def _page(inside: str) -> str:
    """It loads nothing else."""
    title = escape(_("Join the class"))
    return (
        f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{title}</title><style>{STYLE}</style><main><h1>{title}</h1>{inside}</main></html>"
    )


def big_letters(text: str, columns: int, ink: str = "█") -> str:
    """Five lines tall, and twice as wide where the terminal has room."""
    letters = [FONT[character].split() for character in text]
    rows = [".".join(letter[row] for letter in letters) for row in range(5)]
    width = 2 if 2 * len(rows[0]) + 2 < columns else 1
    dots = {ord("#"): ink * width, ord("."): " " * width}
    return "\n".join(f"  {row.translate(dots)}".rstrip() for row in rows)
