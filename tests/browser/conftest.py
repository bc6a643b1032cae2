"""One real JupyterLab and one browser serve all browser tests. lab.py shows how to drive them.

def test_a_game_shows_a_canvas(lab):
    page = lab.notebook("from torpedo_edu import play_torpedo", "play_torpedo()")
    expect(page.locator("canvas").first).to_be_visible()
"""

import os

import pytest

from tests.browser.lab import Chromium, JupyterLab, NoBrowserError


@pytest.fixture(scope="session")
def chromium():
    """Playwright's Browser, for a test that needs no JupyterLab or one of its own."""
    try:
        with Chromium() as browser:
            yield browser
    except NoBrowserError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def running_lab(chromium, tmp_path_factory):
    with JupyterLab(tmp_path_factory.mktemp("work"), browser=chromium) as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    """The JupyterLab, in English. Its pages and kernels are closed after each test."""
    yield running_lab
    running_lab.close_notebooks()
