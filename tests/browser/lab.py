"""A real JupyterLab, started by `torpedo-edu start`, and its notebooks in a real browser.

    with JupyterLab(folder, lang="hu") as lab:
        page = lab.notebook("from torpedo_edu import *", "game = play_torpedo(); game")
        page.locator(".torpedo-fire").click()        # all that a Playwright page can do
        page.click_canvas(".torpedo-target", 0.25, 0.75)
        page.pixel(".torpedo-target", 0.25, 0.75)    # (red, green, blue, alpha)
        page.value("1 + 1")                          # 2, worked out by the page's kernel
        page.screenshot(path="game.png")
        page = lab.home("Anna")                      # the pupil view, at her home screen
        page.enter("04-loops")

A script outside pytest needs the clone on its path: `from tests.browser.lab import JupyterLab`.
"""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.notebook_page import NotebookPage

PATIENCE = 180  # seconds
ADDRESS = re.compile(r"(http://127\.0\.0\.1:\d+)\S*token=(\w+)\s")
# This computer under a name, which to a browser is as insecure as a school's address.
SCHOOL = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]
TEST_SETTINGS = {
    "jupyter_server_config.json": {"LabApp": {"expose_app_in_browser": True}},
    "labconfig/default_setting_overrides.json": {
        "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True}
    },
}


class NoBrowserError(Exception):
    pass


def installed_browsers():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge"]
    yield from map(shutil.which, names)
    for name in ("Google Chrome", "Chromium", "Microsoft Edge"):
        yield f"/Applications/{name}.app/Contents/MacOS/{name}"
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if root := os.environ.get(variable):
            yield f"{root}/Google/Chrome/Application/chrome.exe"
            yield f"{root}/Microsoft/Edge/Application/msedge.exe"


@contextmanager
def Chromium():
    """The Chromium, Chrome or Edge of this computer, headless."""
    expect.set_options(timeout=PATIENCE * 1000 / 3)
    with sync_playwright() as playwright:
        candidates = [*installed_browsers(), playwright.chromium.executable_path]
        found = [path for path in candidates if path and Path(path).is_file()]
        if not found:
            raise NoBrowserError(
                "The browser tests need Chromium, Chrome or Edge. Install one, or run: "
                f"{sys.executable} -m playwright install chromium"
            )
        with playwright.chromium.launch(executable_path=found[0], args=SCHOOL) as browser:
            yield browser


class JupyterLab:
    """`folder` is the work folder. `address` is what the command printed, token and all."""

    def __init__(self, folder=None, lang="en", teacher=False, browser=None, environment=()):
        self.folder = folder and Path(folder).resolve()
        self.browser = browser
        self._options = ["--lang", lang, *(["--teacher"] if teacher else [])]
        self._environment = dict(environment)
        self._numbers = itertools.count(1)
        self._contexts = []

    def __enter__(self):
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self.folder = self.folder or scratch / "work"
            self._launch(scratch)
            stack.callback(self._stop)
            self.browser = self.browser or stack.enter_context(Chromium())
            stack.callback(self._close_contexts)
            self._await_address()
            self._first_layout = self.api("GET", "lab/api/workspaces/default")["data"]
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def notebook(self, *cells, run=True, **screen):
        """Write a notebook of these cells (code, or nbformat cells), and `open` it."""
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        name = f"test-{next(self._numbers)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        return self.open(name, run=run, **screen)

    def open(self, path, run=False, **screen):
        """Open a notebook of the work folder in a `new_page`, and wait for its kernel."""
        workspace = self._new_workspace()
        page = NotebookPage(self.new_page(**screen))
        tree = quote(Path(path).as_posix())
        page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{tree}?token={self.token}")
        page.wait_for_kernel()
        if run:
            page.run_all()
        return page

    def home(self, name=None, **screen):
        """The pupil view in a `new_page`: the home screen of `name`, or else its first screen."""
        workspace = self._new_workspace()
        page = NotebookPage(self.new_page(**screen))
        page.goto(f"{self.url}/lab/workspaces/{workspace}?token={self.token}")
        page.locator(".kit-front h1").wait_for()
        if name:
            page.give_name(name)
        return page

    def _new_workspace(self):
        workspace = f"test-{next(self._numbers)}"
        layout = {"data": self._first_layout, "metadata": {"id": workspace}}
        self.api("PUT", f"lab/api/workspaces/{workspace}", layout)
        return workspace

    def new_page(self, viewport=(1366, 768), touch=False, dark=False, scale=1, **options):
        """A blank Playwright page that shares nothing with the others."""
        context = self.browser.new_context(
            viewport={"width": viewport[0], "height": viewport[1]},
            has_touch=touch,
            color_scheme="dark" if dark else "light",
            device_scale_factor=scale,
            **options,
        )
        context.set_default_timeout(PATIENCE * 1000)
        self._contexts.append(context)
        return context.new_page()

    def close_notebooks(self):
        """Close every page, and shut every kernel down."""
        self._close_contexts()
        for session in self.api("GET", "api/sessions"):
            self.api("DELETE", f"api/sessions/{session['id']}")

    def api(self, method, path, body=None):
        request = Request(
            f"{self.url}/{path}",
            data=body and json.dumps(body).encode(),
            headers={"Authorization": f"token {self.token}"},
            method=method,
        )
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    @property
    def output(self):
        """All that the command has printed."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def send_signal(self, number):
        """Signal the command, and wait for its exit status."""
        self._server.send_signal(number)
        return self._server.wait(PATIENCE)

    def command(self):
        start = [sys.executable, "-m", "torpedo_edu", "start", self.folder]
        return [*start, *self._options, "--port", "0", "--no-browser"]

    def _launch(self, scratch):
        (scratch / "labconfig").mkdir()
        for name, content in TEST_SETTINGS.items():
            (scratch / name).write_text(json.dumps(content), encoding="utf-8")
        own = dict.fromkeys(["JUPYTER_CONFIG_PATH", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(scratch))
        self._log = scratch / "output.txt"
        with self._log.open("wb") as log:
            self._server = subprocess.Popen(
                self.command(),
                env=os.environ | own | {"PYTHONIOENCODING": "utf-8"} | self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def _await_address(self):
        deadline = time.monotonic() + PATIENCE
        while not (found := ADDRESS.search(self.output)):
            if self._server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{self.output}")
            time.sleep(0.1)
        self.address, self.url, self.token = found[0].strip(), found[1], found[2]

    def _close_contexts(self):
        while self._contexts:
            self._contexts.pop().close()

    def _stop(self):
        # Asked politely first: on Windows, terminate() would leave the kernels running.
        with suppress(OSError, AttributeError, subprocess.TimeoutExpired):
            self.api("POST", "api/shutdown")
            self._server.wait(30)
        self._server.kill()
        self._server.wait()
