"""The games in a Jupyter that the user started, with none of the kit's settings."""

import importlib.util
import re
import socket
import sys
import time
from contextlib import suppress

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, JupyterLab
from tests.browser.notebook_page import NotebookPage


class UsersJupyter(JupyterLab):
    def __init__(self, program, folder, browser):
        own = {"JUPYTER_CONFIG_DIR": str(folder / "config")}
        super().__init__(folder, browser=browser, environment=own)
        self.program = program

    def command(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        options = ["--ip=127.0.0.1", f"--port={port}", "--no-browser", "--allow-root"]
        return [
            sys.executable,
            "-m",
            self.program,
            self.folder,
            *options,
            "--expose-app-in-browser",
        ]

    def visit(self, notebook):
        page = NotebookPage(self.new_page())
        # The server would ask the internet for these.
        page.route(re.compile("/lab/api/(news|update|extensions)"), lambda request: request.abort())
        page.goto(f"{self.url}/{notebook}?token={self.token}")
        page.wait_for_kernel()
        return page

    def _await_address(self):
        super()._await_address()
        # Unlike the kit, Jupyter prints its address a moment before it listens there.
        for _try in range(PATIENCE * 10):
            with suppress(OSError):
                return self.api("GET", "api/status")
            time.sleep(0.1)


@pytest.mark.parametrize(
    ("program", "route"), [("jupyterlab", "lab/tree"), ("notebook", "notebooks")]
)
def test_both_games_answer_clicks(chromium, tmp_path, program, route):
    if not importlib.util.find_spec(program):
        pytest.skip("Notebook 7 is not part of the kit: python scripts/try_versions.py notebook7")
    cells = [
        "from torpedo_edu import *\nfrom torpedo_edu.submarines import Fleet",
        "play_torpedo(opponent='hunter', fleet=Fleet.random(seed=1), seed=1)",
        "play_space(players=2, seed=1)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "games.ipynb")
    with UsersJupyter(program, tmp_path, chromium) as jupyter:
        page = jupyter.visit(f"{route}/games.ipynb")
        page.run_all()

        expect(page.locator(".torpedo-fire")).to_be_disabled()
        page.click_canvas(".torpedo-target", 0.5, 0.5)
        before = page.locator(".torpedo-status").inner_text()
        page.locator(".torpedo-fire").click()
        expect(page.locator(".torpedo-fire")).to_be_disabled()
        expect(page.locator(".torpedo-status")).not_to_have_text(before)
        assert page.pixel(".torpedo-target", 0.5, 0.5)[3] == 255

        page.locator(".space-roll").click()
        expect(page.locator(".space-die").first).to_be_visible()
        assert page.pixel(".space-board", 0.5, 0.5)[3] == 255
