"""The kit on Windows's Python, under Wine: installed from a USB stick, with no network.

python scripts/prove_wine.py FOLDER [STEP ...]

It runs on Linux, and needs the dev tools, micromamba, Chromium, and Debian's wine, wine64,
gcc-mingw-w64-x86-64 and iproute2. FOLDER keeps what each step makes, so a step can be repeated.
Only the first two steps have a network. Wine shows no firewall, antivirus or roaming profile.
"""

import os
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from torpedo_edu.cli import usb

INSIDE = "TORPEDO_EDU_OWN_NETWORK"
PYTHON = "3.11"  # 3.12 crashes in Wine 8
PATIENCE = 900  # seconds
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
            **{name: os.environ[name] for name in ("PATH", "HOME")},
            "LANG": "C.UTF-8",
            "USER": "teacher",
            "TORPEDO_EDU_LANG": "en",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # NumPy needs the real C runtime. The menu builder would write outside the prefix.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winemenubuilder.exe,mscoree,mshtml=",
        }

    def open(self, *command, **streams):
        """Wine's Python needs pipes or files for its input and output."""
        here = self.kit if self.kit.is_dir() else self.folder
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE} | streams
        return subprocess.Popen(
            ["wine", *command], cwd=here, env=self.environment, stderr=subprocess.STDOUT, **streams
        )

    def run(self, *command):
        with self.open(*command) as program:
            program.stdin.close()
            for line in program.stdout:
                print("   ", line.decode("cp1252", "replace").rstrip(), flush=True)
        assert program.returncode == 0, command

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
    computer.run(python, "-m", "pytest", "tests", "--ignore=tests/browser", "-rfEs", "--tb=short")


ONLINE = {"wine": make_wine, "stick": make_stick}
OFFLINE = {"install": install, "tests": run_tests}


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
