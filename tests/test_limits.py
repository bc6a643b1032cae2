"""The limits of docs/contributor/formats.md. Their speed is in benchmarks/limits.py."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.readers import SAMPLES, TYPED
from torpedo_edu.submarines import Duel, Fleet, Rules


def test_an_input_beyond_each_limit_is_refused_under_a_memory_cap():
    command, root = [sys.executable, "-m", "tests.limits"], Path(__file__).parents[1]
    child = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, timeout=600, check=True)
    results = json.loads(child.stdout)
    assert results
    assert {name: code for name, (wanted, code, _time) in results.items() if code != wanted} == {}


@pytest.mark.parametrize("name", TYPED)
def test_text_of_the_greatest_length_is_read(name):
    read, good = TYPED[name]
    assert read(good.ljust(10_000)) == read(good)


def test_a_file_of_the_greatest_size_and_depth_is_read():
    text = (SAMPLES / "duel-v1.json").read_text(encoding="utf-8")
    fullest = ('{"more": ' + "[" * 19 + "]" * 19 + "," + text[1:]).ljust(1_000_000)
    assert Duel.from_json(fullest).to_json() == Duel.from_json(text).to_json()


@pytest.mark.parametrize(
    "rules",
    [Rules(7), Rules(4, (1,) * 4), Rules(9, (9,) * 5), Rules(6, (3,) * 12, may_touch=True)],
)
def test_tight_but_possible_rules_get_a_fleet(rules):
    assert len(Fleet.parse(str(Fleet.random(1, rules)), rules).cells) == sum(rules.fleet)
