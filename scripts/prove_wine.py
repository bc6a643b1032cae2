"""The kit on Windows's Python, under Wine: installed from a USB stick, with no network.

python scripts/prove_wine.py FOLDER [STEP ...]

It runs on Linux, and needs the dev tools, micromamba, Chromium, and Debian's wine, wine64,
gcc-mingw-w64-x86-64 and iproute2. FOLDER keeps what each step makes, so a step can be repeated.
Only the first two steps have a network. Wine shows no firewall, antivirus or roaming profile.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.browser.lab import ADDRESS, Chromium
from tests.browser.notebook_page import NotebookPage
from tests.browser.site import Site
from tests.browser.test_steps import answer
from torpedo_edu.classroom import join
from torpedo_edu.cli import usb
from torpedo_edu.course import find_lesson

INSIDE = "TORPEDO_EDU_OWN_NETWORK"
PYTHON = "3.11"  # 3.12 crashes in Wine 8
PATIENCE, BUILDING = 120, 600  # seconds
# Wheels built with Rust ask for this function, which Wine 8 lacks.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T n) {
    return SystemFunction036(to, n);
}
"""


class Computer:
    """A Wine prefix. Nothing of this computer's settings for pip or Python reaches it."""

    def __init__(self, folder):
        self.folder, self.drive = folder, folder / "wine/drive_c"
        self.stick, self.kit = folder / "stick", self.drive / "Ádám és Iñigo/torpedo-edu"
        self.python = self.drive / "Python/python.exe"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "USER": "teacher",
            "TORPEDO_EDU_LANG": "en",
            "WINEPREFIX": str(folder / "wine"),
            "WINEPATH": r"C:\Python",
            "WINEDEBUG": "-all",
            # NumPy needs the real C runtime. The menu builder would write outside the prefix.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winemenubuilder.exe,mscoree,mshtml=",
        }

    def open(self, *command):
        """Wine's Python needs pipes for its input and output."""
        here = self.kit if self.kit.is_dir() else self.folder
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen(
            ["wine", *command], cwd=here, env=self.environment, stderr=subprocess.STDOUT, **streams
        )

    def run(self, *command):
        with self.open(*command) as program:
            program.stdin.close()
            for line in program.stdout:
                print("   ", line.decode("cp1252", "replace").rstrip(), flush=True)
        assert program.returncode == 0, command

    @contextmanager
    def serving(self, *command, until):
        """Leaves it running, and gives the match of the first words that it is ready."""
        with self.open(*command) as program:
            try:
                program.stdin.close()
                for line in program.stdout:
                    print("   ", said := line.decode("cp1252", "replace"), end="", flush=True)
                    if found := re.search(until, said):
                        break
                assert found, command
                Thread(target=program.stdout.read, daemon=True).start()
                yield found
            finally:
                self.shut_down()

    def start_py(self, *arguments):
        self.run(self.python, "start.py", *arguments)

    def shut_down(self):
        """End what runs in this prefix. Wine's server would keep the network that it began in."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment)


def make_wine(computer):
    computer.run("wineboot", "--init")
    computer.run("winecfg", "-v", "win10")
    conda = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "-c", "conda-forge"]
    conda += [f"--prefix={computer.python.parent}", f"python={PYTHON}"]
    subprocess.run(conda, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)
    # Windows takes these for one folder.
    shutil.rmtree(computer.python.parent / "lib", ignore_errors=True)
    system = computer.drive / "windows/system32"
    shutil.copyfile(computer.python.with_name("ucrtbase.dll"), system / "ucrtbase.dll")
    gcc = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-", "-ladvapi32"]
    gcc += ["-o", system / "bcryptprimitives.dll"]
    subprocess.run(gcc, input=RANDOM_BYTES.encode(), check=True)


def make_stick(computer):
    """As a teacher would. The tests' own packages go beside it."""
    assert usb.prepare([str(computer.stick), "--system=windows", f"--python={PYTHON}"]) == 0
    project = tomllib.loads((usb.CLONE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = [*usb.requirements(), *project["optional-dependencies"]["test"]]
    usb.add_wheels(computer.folder / "test-wheels", "windows", PYTHON, needs)


def install(computer):
    shutil.rmtree(computer.kit, ignore_errors=True)
    shutil.copytree(computer.stick / "torpedo-edu", computer.kit)
    computer.start_py("install")
    computer.start_py("doctor")


def run_tests(computer):
    wheels = f"Z:{computer.folder / 'test-wheels'}"
    python = computer.kit / ".venv/Scripts/python.exe"
    project = tomllib.loads((usb.CLONE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = project["optional-dependencies"]["test"]
    computer.run(python, "-m", "pip", "install", "-q", "--no-index", "-f", wheels, *needs)
    options = ["--ignore=tests/browser", "-m", "not slow", "-n", "2", "--dist", "loadfile", "-q"]
    computer.run(python, "-m", "pytest", "tests", *options, "-rfEs", "--tb=short")


def page_at(browser, address):
    page = NotebookPage(browser.new_context(reduced_motion="reduce").new_page())
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(address)
    return page


def solve_a_task(page):
    page.enter("02-sequence")
    answer(page, find_lesson("02-sequence").steps[0])
    page.locator(".kit-step.kit-solved").wait_for()


def start(computer):
    """The teacher's double click, and then a pupil's start, whose work must reach Documents."""
    with Chromium() as browser:
        teachers = ("cmd", "/c", "teacher.bat", "--no-browser")
        with computer.serving(*teachers, until=ADDRESS) as address:
            page_at(browser, address[0].strip()).locator(".kit-teachers").wait_for()
        with computer.serving(
            computer.python, "start.py", "--no-browser", until=ADDRESS
        ) as address:
            page = page_at(browser, address[0].strip())
            page.give_name("Győző")
            solve_a_task(page)
    assert list(computer.drive.glob("users/*/Documents/Torpedo/progress/*.json"))


def run_class(computer):
    """A browser signs in and works, beside a pupil of this computer's Python."""
    command = (computer.python, "start.py", "class", "--json", "--lan")
    with Chromium() as browser, computer.serving(*command, until=r"\{.*\}") as first:
        server = json.loads(first[0])
        address = f"http://127.0.0.1:{server['url'].rpartition(':')[2]}"
        page = page_at(browser, f"{address}/#code={server['code']}")
        page.locator(".kit-name").wait_for(timeout=BUILDING * 1000)
        page.give_name(f"Iñigo {time.strftime('%H%M%S')}")
        solve_a_task(page)
        with tempfile.TemporaryDirectory() as folder:
            join(address, server["code"], f"Zoé {time.strftime('%H%M%S')}", folder).open_match()
        page.locator(".kit-home").click()
        page.enter("class")
        page.locator(".class-offer").first.click()
        page.locator(".torpedo-dock").wait_for()


def site(computer):
    """Built from the pieces on the stick."""
    computer.start_py("site", "--out", r"C:\site")
    with Chromium() as browser, Site(computer.drive / "site", browser) as served:
        solve_a_task(served.home("Zoé", served.profile(reduced_motion="reduce")))


ONLINE = {"wine": make_wine, "stick": make_stick}
OFFLINE = {"install": install, "tests": run_tests}
OFFLINE |= {"start": start, "class": run_class, "site": site}


def main(folder, *names):
    steps = ONLINE | OFFLINE
    if unknown := set(names) - set(steps):
        sys.exit(f"No such step: {', '.join(unknown)}. The steps: {', '.join(steps)}")
    computer = Computer(Path(folder).resolve())
    computer.folder.mkdir(parents=True, exist_ok=True)
    for name in names or steps:
        if name in OFFLINE and INSIDE not in os.environ:
            again = ["unshare", "--map-root-user", "--net", sys.executable, __file__, folder, name]
            if subprocess.run(again, env=os.environ | {INSIDE: "1"}).returncode:
                sys.exit(f"{name}: FAILED")
            continue
        if name in OFFLINE:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        began = time.monotonic()
        try:
            steps[name](computer)
        finally:
            computer.shut_down()
        print(f"{name}: passed in {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
