import errno
import os

import pytest

from torpedo_edu import NotationError
from torpedo_edu.storage import dump_record, load_record, write_atomically

SAVED = dump_record("thing", 1, {"name": "Zoé Győző"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_opens_as_editors_save_it(encoding):
    content = SAVED.replace("\n", "\r\n").encode(encoding)
    assert load_record(content, "thing", 1)["name"] == "Zoé Győző"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (SAVED[:-5], "damaged_file"),
        (SAVED.encode("cp1250"), "damaged_file"),
        ("[" * 100_000, "damaged_file"),
        ("[" * 30 + "]" * 30, "damaged_file"),
        ("9" * 10_000, "damaged_file"),
        (" " * 1_000_001, "too_big"),
        (dump_record("other", 1, {}), "wrong_format"),
        (dump_record("thing", 2, {}), "newer_version"),
    ],
    ids=lambda value: str(value)[:12].strip(),
)
def test_a_record_that_cannot_be_read_says_why(content, code):
    with pytest.raises(NotationError) as refusal:
        load_record(content, "thing", 1)
    assert refusal.value.code == code


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "saved.json"
    write_atomically(path, "old")

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, "new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [
        ("saved.json", b"old")
    ]
