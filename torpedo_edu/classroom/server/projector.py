"""The address and the code, large enough for the back row: as a page, and in a terminal."""

from html import escape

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
"""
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


def projector_page(url: str, code: str | None) -> str:
    """A page that loads nothing else. Without `code` it says where to get it."""
    title = escape(_("Join the class"))
    address_label, code_label = escape(_("Server address")), escape(_("Class code"))
    shown = "<p>" + escape(_("Your teacher shows the code.")) + "</p>"
    if code:
        shown = f'<p class="code">{escape(code[:3])} {escape(code[3:])}</p>'
    return (
        f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{title}</title><style>{STYLE}</style><main><h1>{title}</h1>"
        f"<h2>{address_label}</h2>"
        f'<p class="address">{escape(url.removeprefix("http://"))}</p>'
        f"<h2>{code_label}</h2>{shown}</main></html>"
    )


def big_letters(text: str, columns: int, ink: str = "█") -> str:
    """Five lines tall, and twice as wide where the terminal has room."""
    letters = [FONT[character].split() for character in text]
    rows = [".".join(letter[row] for letter in letters) for row in range(5)]
    width = 2 if 2 * len(rows[0]) + 2 < columns else 1
    dots = {ord("#"): ink * width, ord("."): " " * width}
    return "\n".join(f"  {row.translate(dots)}".rstrip() for row in rows)
