"""Whatever a reader is given, it returns a value or raises our own error, which can be shown."""

import itertools
import re
from pathlib import Path

import pytest

from tests.readers import ODD_VALUES, SAMPLES, STORED, TYPED, spoilt_files, spoilt_texts
from torpedo_edu.errors import KitError, NotationError

ROOT = Path(__file__).parents[1]


def refusals(read, inputs, error=KitError):
    count = 0
    for each in inputs:
        try:
            read(each)
        except error as refusal:
            assert refusal.message.encode()
            count += 1
    return count


@pytest.mark.parametrize("name", TYPED)
def test_spoilt_text_is_read_or_refused(name):
    read, good = TYPED[name]
    read(good)
    assert refusals(read, spoilt_texts(good))


@pytest.mark.parametrize("name", TYPED)
def test_what_is_no_text_is_read_or_refused(name):
    read, good = TYPED[name]
    assert refusals(read, [*ODD_VALUES, good.encode(), [good, None], itertools.repeat("A1")])


@pytest.mark.parametrize("name", STORED)
def test_a_file_with_any_part_spoilt_opens_or_is_a_notation_error(name):
    STORED[name]((SAMPLES / name).read_text(encoding="utf-8"))
    assert refusals(STORED[name], spoilt_files(name), NotationError)


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("[!.]*")))
def test_a_sample_is_named_by_its_version_documented_and_opened_by_a_test(name):
    assert re.fullmatch(r"[a-z-]+-v\d+(\.\w+)?", name)
    assert f"`{name}`" in (ROOT / "docs/contributor/formats.md").read_text(encoding="utf-8")
    assert any(name.encode() in path.read_bytes() for path in ROOT.glob("tests/**/test_*.py"))
