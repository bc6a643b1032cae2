"""The browser edition in a real browser, at an address like a school's: plain HTTP, in a subfolder.

    with Site(built_site()) as site:
        page = site.home("Anna")      # a NotebookPage, in a fresh browser profile
        page.enter("04-loops")

127.0.0.1 would count as secure, and hide all that a school's address lacks.
"""

import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from tests.browser.lab import PATIENCE, Chromium
from tests.browser.notebook_page import NotebookPage
from torpedo_edu.site import build_site, cache_folder
from torpedo_edu.site.manifest import fingerprint

SUBFOLDER = "/year 5/games/"


def built_site():
    """This clone's site in all languages, kept between runs."""
    out = cache_folder() / f"test-site-{fingerprint(__file__)}"
    out.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{out}.lock"):
        build_site(out)
    return out


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(SUBFOLDER.replace(" ", "%20"))
        self.server.asked.append(inside)
        return super().translate_path(inside) if inside != path else ""

    def log_message(self, *_line):
        pass


class Site:
    """Python's own plain web server. `url` is a class's link; `asked`, the paths."""

    def __init__(self, folder, browser=None):
        self.folder, self.browser = Path(folder), browser
        self._contexts = []

    def __enter__(self):
        with ExitStack() as stack:
            files = partial(_Files, directory=self.folder)
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), files))
            server.handle_error = lambda *_request: None  # a closed page cuts its downloads short
            self.asked = server.asked = []
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
            self.port = server.server_port
            self.url = f"http://school.test:{self.port}{SUBFOLDER}".replace(" ", "%20")
            if self.browser is None:
                self.browser = stack.enter_context(Chromium())
            stack.callback(self.close_pages)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def profile(self, viewport=(1366, 768), **options):
        """A browser profile that has stored nothing."""
        size = {"width": viewport[0], "height": viewport[1]}
        context = self.browser.new_context(viewport=size, **options)
        context.set_default_timeout(PATIENCE * 1000)
        self._contexts.append(context)
        return context

    def home(self, name=None, profile=None, **screen):
        """A new tab at the home screen of `name`, or else at the first screen."""
        page = NotebookPage((profile or self.profile(**screen)).new_page())
        page.goto(self.url)
        page.locator(".kit-front h1").wait_for()
        if name:
            page.give_name(name)
        return page

    def close_pages(self):
        while self._contexts:
            self._contexts.pop().close()
