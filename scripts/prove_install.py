"""Install the kit from a wheel (built through the sdist) and from a git URL, and use each command.

python scripts/prove_install.py        needs the dev tools: python start.py install dev

Each installation gets a new environment outside the clone, with only the declared dependencies.
The git URL gives what is committed; the wheel gives the files as they are now.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

CLONE = Path(__file__).resolve().parent.parent
PATIENCE = 300  # seconds
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, timeout=PATIENCE)
    said = (done.stdout + done.stderr).decode("utf-8", "replace")
    assert done.returncode == 0, f"{' '.join(map(str, command))}\n{said}"
    return said


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as response:
        return response.read()


@contextmanager
def serving(*command, cwd, until):
    """Run a server for the length of a `with` block; give the match that shows it is ready."""
    log = cwd / "server.log"
    with log.open("wb") as file:
        server = subprocess.Popen(command, cwd=cwd, stdout=file, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (ready := re.search(until, said := log.read_text("utf-8", "replace"))):
            assert server.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.1)
        yield ready
    finally:
        server.terminate()
        server.wait()


def prove_start(kit, python, home):
    command = [kit, "start", "work", "--lang", "hu", "--teacher", "--port", "0", "--no-browser"]
    with serving(*command, cwd=home, until=r"http://\S+token=\w+\s") as ready:
        address = ready[0].strip()
        assert json.loads(fetch(address.replace("/lab?", "/api/contents/hu?")))["content"]
        page = fetch(address).decode()
        assert "ipycanvas" in page and '"torpedoEdu": "teacher"' in page
        view = re.search(r'"load": "([^"]+)",[^{}]*"name": "torpedo-edu-view"', page)
        assert view and fetch(address.replace("?", f"/extensions/torpedo-edu-view/{view[1]}?"))
    assert list(home.glob("work/hu/pictures/*.svg"))
    run(kit, "doctor", "work", "--lang", "hu", cwd=home)


def prove_own_jupyter(kit, python, home):
    listed = run(kit.with_name("jupyter-labextension"), "list", cwd=home)
    assert re.search(r"torpedo-edu-view .*enabled.*OK", listed), listed


def prove_lessons(kit, python, home):
    script = "from torpedo_edu.course import lessons; print(len(list(lessons())))"
    assert int(run(python, "-c", script, cwd=home)) > 0
    run(kit, "lesson", "new", "my-lesson", cwd=home)
    run(kit, "lesson", "check", "my-lesson", cwd=home)
    run(kit, "lesson", "build", "my-lesson", "--out", "built", cwd=home)
    assert list(home.glob("built/**/*.ipynb"))


def prove_print(kit, python, home):
    run(kit, "print", "--out", "paper", "--lang", "es", "--students", "2", cwd=home)
    assert {path.read_bytes()[:5] for path in home.glob("paper/**/*.pdf")} == {b"%PDF-"}


def prove_class(kit, python, home):
    command = [kit, "class", "--data", "class", "--port", "0", "--json"]
    with serving(*command, cwd=home, until=r"\{.*\}\s") as ready:
        opened = json.loads(ready[0])
        script = "import sys, torpedo_edu.classroom as c; c.join(*sys.argv[1:]).open_match()"
        run(python, "-c", script, opened["url"], opened["code"], "Zoé", cwd=home)


def prove_report(kit, python, home):
    (home / "class").mkdir(exist_ok=True)
    (home / "roster.txt").write_text("Zoé\nIván\n", encoding="utf-8")
    run(kit, "report", "class", "--roster", "roster.txt", "--csv", "report.csv", cwd=home)
    assert "Iván" in (home / "report.csv").read_text(encoding="utf-8-sig")


def from_wheel(home):
    run(*UV, "build", "--sdist", "--out-dir", home, CLONE)
    run(*UV, "build", "--wheel", "--out-dir", home, *home.glob("*.tar.gz"))
    return next(home.glob("*.whl"))


def from_git(home):
    # A clone, because a worktree or a checkout with no branch has no HEAD for a URL to name.
    run("git", "clone", "--quiet", CLONE, home / "repository")
    return f"git+{(home / 'repository').as_uri()}"


def failures(source):
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "Ádám és Iñigo")
        home.mkdir()
        programs = home / "environment" / ("Scripts" if os.name == "nt" else "bin")
        run(*UV, "venv", "--python", sys.executable, programs.parent)
        run(*UV, "pip", "install", "--python", programs.parent, source(Path(scratch)), cwd=home)
        failed = 0
        for proof in (
            prove_own_jupyter,
            prove_start,
            prove_lessons,
            prove_print,
            prove_class,
            prove_report,
        ):
            try:
                proof(programs / "torpedo-edu", programs / "python", home)
                print(f"{source.__name__}: {proof.__name__}: passed")
            except (AssertionError, OSError) as error:
                print(f"{source.__name__}: {proof.__name__}: FAILED\n{error}")
                failed += 1
        return failed


if __name__ == "__main__":
    with ThreadPoolExecutor() as pool:
        sys.exit(1 if sum(pool.map(failures, [from_wheel, from_git])) else 0)
