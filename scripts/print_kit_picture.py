"""Make docs/pictures/print-kit.png, a spread of the kit's pages in its three languages.

python scripts/print_kit_picture.py
"""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

from torpedo_edu.course.catalogue import find_lesson
from torpedo_edu.language import using_language
from torpedo_edu.pictures.palette import PAPER, SCREEN
from torpedo_edu.printables import dice_nets, rule_cards, space_pieces
from torpedo_edu.printables.layout import sheet_pdf
from torpedo_edu.printables.lesson_sheets import worksheet_pdf
from torpedo_edu.printables.paper import Paper
from torpedo_edu.printables.torpedo_sheets import play_sheet

TARGET = Path(__file__).resolve().parent.parent / "docs" / "pictures" / "print-kit.png"
WIDTH, HEIGHT, PAGE = 1400, 1000, 322
SHARP = 2  # drawn this much larger, then shrunk
TILTS = (2.5, -1.5, 1.5, -2.5, -2, 1.5, -1.5, 2)
SHEETS = (
    (play_sheet, "hu"),
    (space_pieces.board, "en"),
    (space_pieces.ship_cards, "es"),
    (dice_nets.nets, "en"),
    (rule_cards.torpedo_rules, "en"),
    (space_pieces.tokens, "hu"),
    (rule_cards.space_rules, "es"),
)


def print_kit_picture() -> Image.Image:
    """Eight sheets, lying a little askew on a dark table."""
    files = []
    for draw, lang in SHEETS:
        with using_language(lang):
            files.append(sheet_pdf(draw(PAPER), Paper(), ""))
    files.insert(6, worksheet_pdf(find_lesson("02-sequence"), "en"))
    table = Image.new("RGB", (WIDTH * SHARP, HEIGHT * SHARP), SCREEN.space_line)
    for at, (file, tilt) in enumerate(zip(files, TILTS, strict=True)):
        page = pypdfium2.PdfDocument(file)[0]
        sheet = page.render(PAGE * SHARP / page.get_width()).to_pil().convert("RGBA")
        sheet = sheet.crop((-40, -40, sheet.width + 40, sheet.height + 40))
        sheet = sheet.rotate(tilt, Image.Resampling.BICUBIC, expand=True)
        x = (190 + 340 * (at % 4)) * SHARP - sheet.width // 2
        y = (258 + 484 * (at // 4)) * SHARP - sheet.height // 2
        shadow = sheet.getchannel("A").filter(ImageFilter.GaussianBlur(10))
        table.paste(SCREEN.ink, (x + 6, y + 10), shadow)
        table.paste(sheet, (x, y), sheet)
    small = table.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
    return small.quantize(128, Image.Quantize.FASTOCTREE)


if __name__ == "__main__":
    TARGET.parent.mkdir(exist_ok=True)
    print_kit_picture().save(TARGET, optimize=True)
    print(f"{TARGET}: {TARGET.stat().st_size // 1000} kB")
