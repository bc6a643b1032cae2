from importlib import import_module

import pytest

from torpedo_edu.course.markdown import IMAGE, cells, references, worded
from torpedo_edu.course.prose import read_prose


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Use `a < b` **now**", "Use <code>a &lt; b</code> <b>now</b>"),
        ("`**x**`", "<code>**x**</code>"),
        ("a*b*c, __init__, _x_ and 2 ** 3 ** 4", "a*b*c, __init__, _x_ and 2 ** 3 ** 4"),
        ("<i>[a](b) &amp; \\n", "&lt;i&gt;[a](b) &amp;amp; \\n"),
        ("Try `this:\n\n    go()`  ", "Try `this:\n\n    go()`  "),
    ],
)
def test_a_hint_formats_code_and_bold_and_leaves_all_else_as_typed(text, html):
    assert worded(text) == html


def test_only_a_python_fence_becomes_a_cell_to_run():
    read = "```py\nread()\n\n\nthis()\n```\n````md\n```python\nshown()\n```\n````"
    found = cells(f"One\n\n\nTwo\n{read}\n```python\nif x:\n    run()\n```\nThree")
    assert [(is_code, source.strip()) for is_code, source in found] == [
        (False, "One"),
        (False, f"Two\n{read}"),
        (True, "if x:\n    run()"),
        (False, "Three"),
    ]


def test_a_picture_in_code_is_no_reference():
    text = "`![](a)`\n> ```\n> ![](b)\n> ```\n1. Step\n    ~~~\n    ![](c)\n    ~~~\n![](d)"
    assert list(references(IMAGE, text)) == [(9, "d")]


@pytest.mark.parametrize("before", ["", "~~~~~~\n", "- A list\n", "```py\n## no title\n```\n"])
@pytest.mark.parametrize("indent", ["", "  ", "\t"])
def test_a_task_is_found_however_it_is_indented_and_whatever_is_above(tmp_path, before, indent):
    task = "".join(f"{indent}{line}\n" for line in ("``` Task: go", "hint: Look.", "```"))
    (tmp_path / "en.md").write_bytes(f"# Lesson\n## Title\nDo it.\n{before}{task}".encode())
    wording = read_prose(tmp_path / "en.md").tasks["go"]
    assert (wording.title, wording.hints) == ("Title", ("Look.",))


def test_the_old_paper_package_still_offers_all_three_tools():
    paper = import_module("torpedo_edu.course.paper")
    assert all(map(callable, (paper.guide_markdown, paper.paper_faults, paper.slides_html)))
    assert import_module("torpedo_edu.course.paper.worksheet").Worksheet
