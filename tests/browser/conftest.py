"""One real JupyterLab and one browser serve all browser tests. lab.py shows how to drive them.

def test_a_game_shows_a_canvas(lab):
    page = lab.notebook("from torpedo_edu import play_torpedo", "play_torpedo()")
    expect(page.locator("canvas").first).to_be_visible()
"""

import os

import pytest

from tests.browser.lab import Chromium, JupyterLab, NoBrowserError
from tests.browser.site import Site, built_site
from torpedo_edu.site import has_pieces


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


@pytest.fixture(scope="session")
def site_folder():
    """The browser edition, built from this clone. No test downloads its pieces."""
    if not has_pieces():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "The browser edition's pieces are missing. To get them: torpedo-edu site --out FOLDER"
        )
    return built_site()


@pytest.fixture
def site(site_folder, chromium):
    """The browser edition on a plain web server. site.py shows how to drive it."""
    with Site(site_folder, chromium) as served:
        yield served
