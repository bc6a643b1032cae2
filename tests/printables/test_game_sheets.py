"""The games' sheets, read back from their PDFs."""

import io
from collections import Counter
from functools import cache, partial
from itertools import pairwise

import pdfplumber
import pytest

from tests.printables.ink import assert_tidy, inked_pages
from torpedo_edu.language import using_language
from torpedo_edu.printables import dice_nets, rule_cards, space_cards, space_pieces
from torpedo_edu.printables.certificate import can_print, certificate, tidy_name
from torpedo_edu.printables.layout import sheet_pdf
from torpedo_edu.printables.paper import MM, Paper
from torpedo_edu.printables.torpedo_sheets import play_sheet
from torpedo_edu.spaceship import Die, Drift
from torpedo_edu.spaceship.simulation.presets import PRESETS, preset

SHEETS = {
    "play": play_sheet,
    "torpedo rules": rule_cards.torpedo_rules,
    "board": space_pieces.board,
    "ships": space_pieces.ship_cards,
    "tokens": space_pieces.tokens,
    "space rules": rule_cards.space_rules,
    "presets": space_cards.presets,
    "ordinary": space_cards.ordinary_dice,
    "rolls": partial(space_cards.ready_rolls, seed=0),
    "stickers": dice_nets.stickers,
    "nets": dice_nets.nets,
}
PAPERS = {"en": Paper("a4"), "hu": Paper("letter"), "es": Paper("a4", mono=True)}
LONG_NAME = "María de los Ángeles Núñez-Castañeda y Fernández de Córdoba Kőszegi-Szűcs"


@cache
def made(name, lang="en"):
    with using_language(lang):
        return sheet_pdf(SHEETS[name](PAPERS[lang].palette), PAPERS[lang], name)


@cache
def pages(name, lang="en"):
    return pdfplumber.open(io.BytesIO(made(name, lang))).pages


def squares(things):
    """How many squares there are of each side, in millimetres."""
    sides = [(round(each["width"] / MM, 1), round(each["height"] / MM, 1)) for each in things]
    return Counter(width for width, height in sides if width == height)


@pytest.mark.parametrize("lang", PAPERS)
@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_is_vectors_within_the_margins_and_no_words_overlap(name, lang):
    file = made(name, lang)
    assert file.count(b"/BaseFont") == file.count(b"/FontFile2") > 0
    inked = inked_pages(file)
    assert len(inked) == (2 if name == "nets" else 1)
    for page in inked:
        assert page.size == pytest.approx(PAPERS[lang].page, abs=0.01)
        assert_tidy(page)


@pytest.mark.parametrize("name", SHEETS)
def test_black_and_white_has_only_greys(name):
    inks = [ink for page in inked_pages(made(name, "es")) for ink in page.inks]
    assert {len(set(colour)) for ink in inks for colour in ink.colours} == {1}


@pytest.mark.parametrize(
    ("lang", "fixed", "house"),
    [
        ("en", "Fixed rules", "House rules"),
        ("hu", "Alapszabályok", "Házi szabályok"),
        ("es", "Reglas fijas", "Reglas de la casa"),
    ],
)
@pytest.mark.parametrize("name", ["torpedo rules", "space rules"])
def test_a_rule_card_keeps_fixed_and_house_rules_apart(name, lang, fixed, house):
    (page,) = pages(name, lang)
    assert page.search(fixed)[0]["x1"] < page.width / 2 < page.search(house)[0]["x0"]


def test_the_play_sheet_has_two_grids_and_the_marks_for_each_of_two_players():
    text = pages("play", "hu")[0].extract_text()
    assert text.count("A B C D E F G H I J") == 4
    assert text.count("nem talált talált süllyedt") == text.count("5 4 3 3 2 2 1") == 2


def nets_on(page):
    """Each net's side, its squares as (column, row) with their text, and its tabs' edges."""
    folds = [each for each in page.lines if each["dash"] and each["dash"][0]]
    side = max(max(each["width"], each["height"]) for each in folds)
    for rim in (each for each in page.curves if each["height"] > 4 * side):
        left, top, right, bottom = rim["x0"], rim["bottom"] - 4 * side, rim["x1"], rim["bottom"]
        corners = [((x - left) / side, (y - top) / side) for x, y in rim["pts"]]
        faces = {}
        for column in range(round((right - left) / side)):
            for row in range(4):
                if inside(column + 0.5, row + 0.5, corners):
                    x, y = left + column * side, top + row * side
                    face = page.within_bbox((x, y, x + side, min(y + side, bottom)))
                    faces[column, row] = "".join(char["text"] for char in face.chars)
        whole = [
            (at, (round(x), round(y)))
            for at, (x, y) in enumerate(corners)
            if abs(x - round(x)) + abs(y - round(y)) < 0.01
        ]
        tabs = [(a, b) for (first, a), (then, b) in pairwise(whole) if then - first > 1]
        yield side / MM, faces, tabs


def inside(x, y, corners):
    crossed = [
        (b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b)
        for (a, b), (c, d) in pairwise([*corners, corners[0]])
    ]
    return sum(crossed) % 2


def folded(faces):
    """Fold the paper: each square's outward direction, and where each of its corners lands."""

    def times(vector, factor):
        return tuple(factor * each for each in vector)

    frames = {min(faces): ((0, 0, 1), (1, 0, 0), (0, 1, 0))}
    for _round in faces:
        for (column, row), (out, right, down) in list(frames.items()):
            for way in (1, -1):
                if (column + way, row) in faces:
                    frames[column + way, row] = times(right, way), times(out, -way), down
                if (column, row + way) in faces:
                    frames[column, row + way] = times(down, way), right, times(out, -way)
    corners = {
        (column + x, row + y): tuple(
            o + (2 * x - 1) * r + (2 * y - 1) * d for o, r, d in zip(*frame, strict=True)
        )
        for (column, row), frame in frames.items()
        for x in (0, 1)
        for y in (0, 1)
    }
    return {place: frame[0] for place, frame in frames.items()}, corners


@pytest.mark.parametrize(
    ("lang", "movement", "drift"),
    [
        ("en", "F F R L P", "N S E W 0stay +2"),
        ("hu", "E E J B P", "É D K Ny 0marad +2"),
        ("es", "A A D I P", "N S E O 0quieto +2"),
    ],
)
def test_each_net_folds_into_a_cube_with_the_right_faces(lang, movement, drift):
    dice = []
    for _side, faces, tabs in (net for page in pages("nets", lang) for net in nets_on(page)):
        outward, corners = folded(faces)
        assert len(faces) == len(set(outward.values())) == 6
        # Five of a cube's twelve edges are folds, and each of the others needs one tab.
        assert len(tabs) == len({frozenset((corners[a], corners[b])) for a, b in tabs}) == 7
        dice.append(sorted(faces.values()))
        if "6" in faces.values():
            number = {outward[place]: int(text) for place, text in faces.items()}
            assert {number[x, y, z] + number[-x, -y, -z] for x, y, z in number} == {7}
    fuel_and_moves = ["", *sorted(movement.split())]
    assert dice == [*[fuel_and_moves] * 10, list("ABCDEF"), list("123456"), sorted(drift.split())]


def test_a_folded_die_fits_its_slot_and_a_sticker_an_ordinary_die():
    die, *_net = next(nets_on(pages("nets")[0]))
    ((slot, count),) = squares(pages("ships", "hu")[0].curves).most_common(1)
    assert count == 4 * (5 + 3)
    assert die >= 16 and die + 2 <= slot <= 22
    ((sticker, count),) = squares(pages("stickers")[0].rects).most_common(1)
    assert count == 2 * 13 * 6 and 12 <= sticker <= 14


def test_tokens_fit_the_boards_cells():
    letters = {word["text"]: word for word in pages("board")[0].extract_words()[3:9]}
    first, last = (letters[each]["x0"] + letters[each]["width"] / 2 for each in "AF")
    ((token, count),) = squares(pages("tokens", "hu")[0].rects).most_common(1)
    assert count == 90 and 18 <= token < (last - first) / 5 / MM - 4


def test_the_fuel_track_is_long_enough_for_every_preset():
    (page,) = pages("board")
    track = page.within_bbox((0, page.search("Fuel:")[0]["bottom"], page.width, page.height - 60))
    stops = sorted(int(word["text"]) for word in track.extract_words() if word["text"].isdigit())
    most = max(preset(name, players).fuel for name in PRESETS for players in range(1, 5))
    assert stops == list(range(len(stops))) and stops[-1] >= most


@pytest.mark.parametrize("name", ["easy", "normal", "hard"])
def test_the_presets_card_gives_the_games_own_numbers(name):
    (page,) = pages("presets")
    title = page.search(name.title())[0]
    row = page.crop((title["x0"] + 48 * MM, title["top"], page.width, title["top"] + 9 * MM))
    rules = [preset(name, players) for players in range(1, 5)]
    assert row.extract_text().split() == [
        str(n) for each in rules for n in (each.fuel, each.target)
    ]


def test_ready_rolls_follow_their_seed_and_are_as_fair_as_dice():
    rolls = space_cards.deck(5)
    assert rolls == space_cards.deck(5) != space_cards.deck(6)
    assert {len(roll.dice) for roll in rolls} == {10}
    faces = Counter(die for roll in rolls for die in roll.dice)
    assert faces == {**dict.fromkeys(Die, 40), Die.FORWARD: 80}
    assert Counter(roll.drift for roll in rolls) == dict.fromkeys(Drift, 4)
    assert Counter("".join(roll.asteroid for roll in rolls)) == dict.fromkeys("ABCDEF123456", 4)


def certificate_file(name, paper):
    paper = Paper(paper, landscape=True)
    return sheet_pdf([certificate(name, paper.palette)], paper, "")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["Zoé", LONG_NAME, "W" * 120, "<b>O'Neil & co", "Олена"])
def test_any_name_fits_its_certificate(name, paper):
    file = certificate_file(name, paper)
    assert name in " ".join(pdfplumber.open(io.BytesIO(file)).pages[0].extract_text().split())
    assert_tidy(*inked_pages(file))


@pytest.mark.parametrize("name", ["李明", "محمد"])
def test_a_name_that_would_come_out_wrong_leaves_the_line_blank(name):
    assert not can_print(name)
    assert certificate_file(name, "a4") == certificate_file("", "a4")


def test_a_name_from_a_mac_gets_whole_letters():
    assert tidy_name(" Szu\u030bcs\t \u200bZoe\u0301\n") == "Szűcs Zoé"
