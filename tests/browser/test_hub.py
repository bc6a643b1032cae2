"""The shipped JupyterHub configuration, run for real on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE
from tests.browser.notebook_page import NotebookPage
from tests.browser.pupils import JOIN, join, shoot, start_duel
from torpedo_edu.classroom import find_server
from torpedo_edu.cli.work_folder import welcome_notebook

CONFIG = Path(__file__).parents[2] / "deploy" / "jupyterhub" / "jupyterhub_config.py"
ADVICE = (
    'This test needs Linux or macOS, `pip install ".[hub]"` and configurable-http-proxy: '
    "see docs/administrator/jupyterhub.md"
)


def free_ports(count):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


class Hub:
    """Only the ports differ from what is shipped, and the page lets the test reach JupyterLab."""

    def __init__(self, folder, browser):
        self.folder, self._browser, self._contexts = folder, browser, []
        public, api, inner, class_port = free_ports(4)
        self.url = f"http://127.0.0.1:{public}"
        settings = {"LabApp": {"expose_app_in_browser": True}}
        (folder / "lab").mkdir()
        (folder / "lab" / "jupyter_server_config.json").write_text(json.dumps(settings), "utf-8")
        command = [sys.executable, "-m", "jupyterhub", "-f", CONFIG]
        command += [f"--JupyterHub.bind_url={self.url}", f"--JupyterHub.hub_port={inner}"]
        command += [f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{api}"]
        command += ["--Spawner.env_keep=PATH", "--Spawner.env_keep=JUPYTER_CONFIG_PATH"]
        own = {
            "TORPEDO_EDU_CLASS_PORT": str(class_port),
            "JUPYTER_CONFIG_PATH": str(folder / "lab"),
        }
        with (folder / "log.txt").open("wb") as log:
            self.process = psutil.Popen(
                command, cwd=folder, env=os.environ | own, stdout=log, stderr=subprocess.STDOUT
            )

    def await_start(self):
        deadline, data = time.monotonic() + PATIENCE, self.work_folder("teacher") / "class-data"
        while "JupyterHub is now running" not in self.log or not find_server(data):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.2)
        self.code = find_server(data).code

    @property
    def log(self):
        return (self.folder / "log.txt").read_text("utf-8", "replace")

    def work_folder(self, user):
        return self.folder / "homes" / user / "Torpedo"

    def log_in(self, user, lang, cell=JOIN):
        """It starts the user's server, which then opens a notebook of this one cell."""
        self.work_folder(user).mkdir(parents=True, exist_ok=True)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
        nbformat.write(notebook, self.work_folder(user) / "test.ipynb")
        self._contexts.append(self._browser.new_context(viewport={"width": 1366, "height": 768}))
        self._contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = NotebookPage(self._contexts[-1].new_page())
        page.goto(f"{self.url}/hub/user-redirect/lab/tree/test.ipynb")
        page.locator("#username_input").fill(user)
        password = (self.folder / "pupils-password.txt").read_text("utf-8").strip()
        page.locator("#password_input").fill(password)
        page.locator("#login_submit").click()
        page.locator("select[name=lang]").select_option(lang)
        page.locator("#spawn_form [type=submit]").click()
        return page

    def memory(self):
        """Each of the hub's programs, with its resident and its unshared memory in MiB."""
        kinds = ("ipykernel_launcher", "pupil_server", "http-proxy", "class-data", "jupyterhub")
        for process in [self.process, *self.process.children(recursive=True)]:
            with suppress(psutil.Error):
                used, command = process.memory_full_info(), " ".join(process.cmdline())
                kind = next((kind for kind in kinds if kind in command), command)
                yield f"{kind}: {used.rss >> 20} MiB, {used.uss >> 20} unshared"

    def stop(self):
        for context in self._contexts:
            context.close()
        if self.process.poll() is None:
            family = [self.process, *self.process.children(recursive=True)]
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()


@pytest.fixture
def hub(chromium, tmp_path):
    if os.name == "nt" or not (find_spec("jupyterhub") and shutil.which("configurable-http-proxy")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(ADVICE)
    hub = Hub(tmp_path, chromium)
    try:
        hub.await_start()
        yield hub
    finally:
        hub.stop()


@pytest.mark.slow
def test_two_users_log_in_get_the_kit_in_their_language_and_start_a_duel_and_a_lesson(hub):
    users = {"zoe": "hu", "ivan": "es"}
    zoe, ivan = pages = [hub.log_in(user, lang) for user, lang in users.items()]
    for page in pages:
        page.wait_for_kernel()
        page.run_all()
    for user, lang in users.items():
        welcome = welcome_notebook(hub.work_folder(user), lang)
        assert welcome.is_file()
        assert not (hub.work_folder(user) / "teacher").exists()
    expect(zoe.locator("#jp-MainMenu")).to_contain_text("Fájl")
    expect(ivan.locator("#jp-MainMenu")).to_contain_text("Archivo")

    join(zoe, hub.code, "Zoé")
    join(ivan, hub.code, "Iván")
    start_duel(zoe, ivan)
    expect(zoe.locator(".torpedo-fire")).to_have_text("Tűz!")
    shoot(zoe, "B7")
    expect(ivan.locator(".torpedo-status")).to_contain_text("Zoé: ")
    expect(ivan.locator(".torpedo-status")).to_contain_text("B7")
    print("", *hub.memory(), sep="\n")

    zoe.goto(f"{hub.url}/user/zoe/")
    zoe.locator(".kit-pupil", has_text="Zoé").click()
    expect(zoe.locator(".kit-front h1")).to_have_text("Szia, Zoé!")
    zoe.enter("02-sequence")
    zoe.locator(".course-hint:visible").click()
    expect(zoe.locator(".course-slip:visible")).to_be_visible()
