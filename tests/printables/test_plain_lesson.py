"""An author's lesson with no board, on paper."""

import pytest

from tests.printables.test_worksheet_levels import text_of
from torpedo_edu.cli import main

TOML = """format = 2
[[task]]
id = "rest"
kind = "choice"
code = "print(17 % 5)"
choices = ["two", "three"]
solution = "two"
"""
TEXT = """# Pizza

## The rest

What does it print?

```task rest
choice two: 2
choice three: 3
wrong three: That is how often 5 fits.
```
"""


@pytest.fixture
def mine(tmp_path):
    files = {
        "101-pizza/lesson.toml": TOML,
        "101-pizza/en.md": TEXT,
        "101-pizza/en.worksheet.md": "![How many?](blank:short-lines/1)\n\n> Seventeen",
        "courses/club.toml": 'format = 1\ntitle = "Club"\n[[lesson]]\nid = "19-radio"\n'
        '[[lesson]]\nid = "101-pizza"',
    }
    for name, text in files.items():
        (path := tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return tmp_path / "mine"


def test_it_needs_no_picture_and_no_game_and_its_answer_is_only_in_the_key(mine, tmp_path):
    assert main(["lesson", "check", str(mine / "101-pizza"), "--quick"]) == 0
    assert main(["print", f"--lessons={mine}", f"--out={tmp_path / 'out'}"]) == 0
    made = {path.stem: text_of(path.read_bytes()) for path in tmp_path.glob("out/*")}
    assert [name for name in made if "torpedo" in name] == []
    assert [name for name in made if "Seventeen" in made[name]] == ["101-pizza-key"]


def test_a_course_is_printed_with_it_or_says_that_it_is_missing(mine, tmp_path, capsys):
    out = f"--out={tmp_path / 'out'}"
    assert main(["print", f"--course={mine / 'courses/club.toml'}", out]) == 0
    assert "101-pizza was not found" in capsys.readouterr().out
    assert main(["print", f"--lessons={mine}", "--course=club", out]) == 0
    assert "101-pizza-worksheet.pdf" in capsys.readouterr().out
