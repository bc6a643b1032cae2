"""A course's Python on one page. It holds what the core tasks use, so it suits any course."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from reportlab.platypus import Flowable, Table

from torpedo_edu.course.judges.constructs import CONSTRUCTS
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.teaching import code_of, uses
from torpedo_edu.language import _
from torpedo_edu.pictures import pdf
from torpedo_edu.printables.paper import Paper, heading, story_height, to_pdf
from torpedo_edu.printables.prose import Prose

_SIZES = (13, 12, 11, 10.5, 10, 9.5, 9, 8.5, 8)
_SENSORS = (
    "can_move()",
    "asteroid_ahead()",
    "cargo()",
    "clear_left()",
    "clear_right()",
    "on_earth()",
)
_PADDING = 6
_PYTHON = re.compile(r"\b(?:else|def|False)\b|//|=")


class Entry(NamedTuple):
    """It is shown if the course has one of the constructs, or pieces of code, in `signs`.

    A course in which no program reads input gets the example with a ship, where there is one.
    """

    signs: str
    meaning: str
    example: str
    with_ship: str = ""


def entries(lessons: Sequence[Lesson]) -> list[tuple[str, str]]:
    """Each meaning with its example; none if these lessons have no Python."""
    tasks = [task for lesson in lessons for task in lesson.core]
    constructs = {name for task in tasks for name in uses(task)}
    code = "\n".join(text for task in tasks for text in code_of(task))
    flying = "forward(" in code and "input" not in constructs

    def is_met(sign: str) -> bool:
        return sign in (constructs if sign in CONSTRUCTS else code)

    used = [name for name in _SENSORS if name in code]
    pairs = zip_longest(used[::2], used[1::2], fillvalue="")
    sensors = "\n".join(f"{one:<15}{other}".rstrip() for one, other in pairs)
    return [
        (each.meaning, each.with_ship if flying and each.with_ship else each.example)
        for each in _all_entries(sensors)
        if any(map(is_met, each.signs.split("|")))
    ]


def reference_pdf(lessons: Sequence[Lesson], course: str, paper: Paper) -> bytes:
    """In the largest type that keeps it to one page; large print takes as many as it needs."""
    title, shown = _("Python reference card"), entries(lessons)
    advice = _(
        "A line that ends in a colon is followed by indented lines. Capitals matter. "
        "Python skips whatever follows a #."
    )
    for size in (10.5,) if paper.large else _SIZES:
        prose = Prose(paper, size)
        story = [heading(title, paper, course), prose.plain(advice), _table(shown, prose)]
        if story_height(story, paper) < paper.height:
            break
    return to_pdf(story, paper, f"{course} · {title}")


def _table(shown: list[tuple[str, str]], prose: Prose) -> Flowable:
    paper, across = prose.paper, 1 if prose.paper.large else 2
    narrow = replace(prose, width=paper.width / across - 2 * _PADDING)
    cells = [
        [
            narrow.with_code(
                _PYTHON.sub(r"`\g<0>`", meaning),
                fontName=pdf.BOLD_FONT,
                fontSize=prose.size - 1.5,
                spaceAfter=2,
            ),
            *narrow.markdown(f"```\n{example}\n```"),
        ]
        for meaning, example in shown
    ]
    rows = list(zip_longest(*(cells[at::across] for at in range(across)), fillvalue=""))
    rules = [
        ("FONTNAME", (0, 0), (-1, -1), pdf.FONT),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("GRID", (0, 0), (-1, -1), 0.5, paper.palette.faint_ink),
    ]
    return Table(rows, [paper.width / across] * across, style=rules)


def _all_entries(sensors: str) -> list[Entry]:
    return [
        Entry(
            "forward(",
            _("Fly one cell, or turn on the spot."),
            "forward()\nturn_left()\nturn_right()",
        ),
        Entry(
            "print",
            _("Show something. Text goes in quotes."),
            'print("SOS", 3)   # SOS 3',
            'print("SOS")\nprint(cargo())',
        ),
        Entry(
            "variable",
            _("A variable keeps a value. Read = as “becomes”."),
            "shots = 0\nshots = shots + 1",
            "fuel = 11\nfuel = fuel - 2",
        ),
        Entry(
            "variable",
            _("Calculate. // divides, and drops the remainder."),
            "7 + 2   7 - 2   7 * 2   7 // 2\n# 9     5       14      3",
        ),
        Entry("input", _("Ask. The answer is always text."), 'call = input("? ")'),
        Entry("int", _("Turn text into a whole number."), 'depth = int("12")'),
        Entry("f-string", _("Fill gaps in a text."), 'print(f"{call}: {shots}")'),
        Entry("text method", _("Make a tidy copy of a text."), '" b7 ".strip().upper()   # "B7"'),
        Entry(
            "for",
            _("Repeat the indented lines a number of times."),
            "for step in range(3):\n    print(step)   # 0 1 2",
            "for step in range(3):\n    forward()",
        ),
        Entry(
            "for used in|for cell in",
            _("Repeat once for each item."),
            "for cell in sub:\n    print(cell)",
            "for used in rolls:\n    fuel = fuel - used",
        ),
        Entry(
            "nested loop",
            _("The inner loop runs in full each time."),
            "for sub in fleet:\n    for cell in sub:\n        print(cell)",
            "for side in range(4):\n    for step in range(2):\n        forward()\n    turn_right()",
        ),
        Entry(
            "while",
            _("Repeat for as long as something is true."),
            "while shots < 5:\n    shots = shots + 1",
            "while can_move():\n    forward()",
        ),
        Entry(
            "if",
            _("Choose. else runs if the answer is False."),
            'if call == "B7":\n    print("X")\nelse:\n    print("~")',
            "if can_move():\n    forward()\nelse:\n    turn_right()",
        ),
        Entry(
            "elif",
            _("Ask again, if the answers so far were False."),
            'if depth < 10:\n    print("<")\nelif depth > 10:\n    print(">")',
            "if clear_left():\n    turn_left()\nelif clear_right():\n    turn_right()",
        ),
        Entry(
            "comparison",
            _("Compare: equal, not equal, less, more."),
            "a == b   a != b   a < b   a > b",
        ),
        Entry(
            "not|and|or",
            _("Turn an answer round; need both; need either."),
            "not shots > 5\nrow > 0 and row < 11\nrow < 1 or row > 10",
            "not can_move()\ncan_move() and clear_left()\nclear_left() or clear_right()",
        ),
        Entry("can_move(|cargo(", _("Ask the ship's sensors."), sensors),
        Entry(
            "def",
            _("Teach a command with def, then call it."),
            'def ping():\n    print("PING")\nping()',
            "def hop():\n    forward()\n    forward()\nhop()",
        ),
        Entry(
            "parameter",
            _("A parameter stands for the value in the call."),
            'def fire(cell):\n    print(cell)\nfire("B7")',
            "def fly(cells):\n    for step in range(cells):\n        forward()\nfly(3)",
        ),
        Entry(
            "return",
            _("End a function, and give back its answer."),
            "def double(n):\n    return 2 * n",
        ),
        Entry(
            "append",
            _("A list keeps items in order, and can grow."),
            'sub = ["B2", "C2"]\nsub.append("D2")',
        ),
        Entry(
            "index",
            _("Look inside a list. Indexes start at 0."),
            'sub[0]        # "B2"\nlen(sub)      # 3\n"C2" in sub   # True',
        ),
        Entry(
            "dict",
            _("A dictionary finds a value by its key."),
            'score = {"A": 2}\nscore["B"] = 5\nscore["A"]   # 2',
        ),
        Entry("import", _("Choose by chance."), "import random\nrandom.randint(1, 6)"),
        Entry(
            "assert",
            _("A test: it raises the alarm if the claim is false."),
            "assert double(2) == 4",
        ),
        Entry(
            "sum(|sorted(",
            _("Sum up a list, or make an ordered copy."),
            "sum(a)  min(a)  max(a)  sorted(a)",
        ),
        Entry(
            "view.", _("A bot returns one cell. It sees these lists."), "view.untried    view.hits"
        ),
    ]
