"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def fences(page):
    return re.findall(r"^(`{3,4})(\w*)[^\n]*\n(.*?)^\1$", page.read_text("utf-8"), re.M | re.S)


def examples(page):
    return [code for _fence, language, code in fences(page) if language == "python"]


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_the_examples_run_and_their_assertions_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, name(page), "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files(page):
    prose = re.sub(r"^(`{3,4}).*?^\1$|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)
    targets = re.findall(r"""(?:\]\(|src=")(?!\w+:)([^)#"]+)""", prose)
    assert [each for each in targets if not (page.parent / unquote(each)).exists()] == []
