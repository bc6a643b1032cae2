"""The JupyterLab that `torpedo-edu start` opens."""

import json
import signal
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.lab import JupyterLab
from torpedo_edu.jupyter.lab.saved_notebooks import WIDGET

COUNTER = """
import ipywidgets, threading
button = ipywidgets.Button(description="fresh")
button.on_click(lambda _: setattr(button, "description", threading.current_thread().name))
picture = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="9"></svg>'
display(button._repr_mimebundle_() | {"image/svg+xml": picture}, raw=True)
"""


def test_nothing_is_served_without_the_token(lab):
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"{lab.url}/api/contents")


def test_a_widget_lives_through_a_reload_and_becomes_its_picture_after_a_restart(lab):
    page = lab.notebook(COUNTER)
    page.get_by_role("button", name="fresh").click()
    clicked = page.get_by_role("button", name="MainThread")
    expect(clicked).to_be_visible()
    page.reload()
    expect(clicked).to_be_visible()
    page.restart_kernel()
    page.reload()
    expect(page.output(0).locator(".jp-RenderedSVG img")).to_be_visible()


@pytest.mark.slow
def test_next_week_on_another_computer_in_hungarian(chromium, tmp_path):
    """One start of the kit, checked all over, as each start takes a while."""
    work, own = tmp_path / "Zoé és $HOME", tmp_path / "own-jupyter"
    own_files = {
        own / "kernels/python3/kernel.json": {"argv": ["false"], "display_name": "Other"},
        own / "jupyter_server_config.json": {"ServerApp": {"disable_check_xsrf": "nonsense"}},
    }
    for path, content in own_files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content), encoding="utf-8")
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="9"></svg>'
    dead = {WIDGET: {"model_id": "gone", "version_major": 2}, "image/svg+xml": picture}
    cells = [
        nbformat.v4.new_markdown_cell("Küldetés", metadata={"editable": False}),
        nbformat.v4.new_code_cell("", outputs=[nbformat.v4.new_output("display_data", dead)]),
    ]
    environment = {"JUPYTER_CONFIG_DIR": str(own), "JUPYTER_PATH": str(own)}
    environment |= {"LC_ALL": "C", "PYTHONUTF8": "0"}

    with JupyterLab(work, "hu", browser=chromium, environment=environment) as lab:
        page = lab.notebook(*cells, run=False)
        expect(page.output(1).locator(".jp-RenderedSVG img")).to_be_visible()
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)

        page.get_by_text("Küldetés").last.dblclick()
        expect(page.cell(0).locator(".jp-RenderedMarkdown")).to_be_visible()
        room = page.locator(".jp-WindowedPanel-outer").bounding_box()
        assert room["width"] > 1300 and room["height"] > 660

        page.get_by_role("menuitem", name="Futtatás").click()
        expect(page.get_by_text("Minden cella futtatása", exact=True)).to_be_visible()

        imports = "import sys, torpedo_edu.folders as f, torpedo_edu.language as l"
        seen = page.value("sys.executable, str(f.work_folder()), l.get_language()", imports)
        assert seen == (sys.executable, str(work), "hu")

        assert page.requests
        inside = (lab.url, "blob:", "data:")
        assert [url for url in page.requests if not url.startswith(inside)] == []
        # The server would fetch these on the page's behalf.
        fetching = ("api/news", "api/update", "api/extensions")
        assert [url for url in page.requests if any(name in url for name in fetching)] == []

        if sys.platform != "win32":
            kernel = page.value("os.getpid()", "import os")
            assert lab.send_signal(signal.SIGINT) == 0
            assert not psutil.pid_exists(kernel)
        assert "Traceback" not in lab.output
    assert {path for path in own.rglob("*") if path.is_file()} == set(own_files)


def test_code_is_kept_in_its_notebook_alone_and_no_start_up_file_runs(chromium, tmp_path):
    work, own = tmp_path / "work", tmp_path / "own-ipython"
    start_up = own / "profile_default/startup/mine.py"
    start_up.parent.mkdir(parents=True)
    start_up.write_text("intruder = 1", encoding="utf-8")
    environment = {"IPYTHONDIR": str(own), "PYTHONSTARTUP": str(start_up)}

    with JupyterLab(work, browser=chromium, environment=environment) as lab:
        page = lab.notebook("my_own_answer = 42")
        page.save()
        assert page.value("'intruder' in globals()") is False
        assert page.value("get_ipython().history_manager.enabled") is False
        (notebook,) = [session["path"] for session in lab.api("GET", "api/sessions")]
        lab.api("POST", f"api/contents/{notebook}/checkpoints")

    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if b"my_own_answer" in path.read_bytes()] == [work / notebook]
