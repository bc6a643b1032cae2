"""What every test can count on: English, repeatable property tests, and the shared cases."""

import asyncio
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from torpedo_edu import set_language

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
# pytest --hypothesis-profile=thorough
settings.register_profile(
    "thorough", settings.get_profile("quick"), max_examples=2000, derandomize=False
)
settings.load_profile("quick")


def load_cases(name):
    """The contents of tests/cases/NAME.json. Import this one to parametrize a test."""
    path = Path(__file__).parent / "cases" / f"{name.removesuffix('.json')}.json"
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def cases():
    """`cases("flights")` is the contents of tests/cases/flights.json."""
    return load_cases


@pytest.fixture(autouse=True)
def english():
    set_language("en")
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def own_event_loop(request):
    """Once a browser has started, Playwright's loop counts as running, in every later test."""
    playwrights = asyncio._get_running_loop()
    if playwrights is None or "chromium" in request.fixturenames:
        yield
        return
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(playwrights)
