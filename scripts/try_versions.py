"""Run the tests in other surroundings, each in a throw-away environment. Needs the dev tools.

python scripts/try_versions.py lowest      the lowest versions that pyproject.toml declares
python scripts/try_versions.py newest      environment.yml with the newest Python (micromamba)
python scripts/try_versions.py notebook7   both games in Notebook 7 and in a plain JupyterLab

Further arguments go to pytest.
"""

import os
import runpy
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CLONE = Path(__file__).resolve().parent.parent
UV = [sys.executable, "-m", "uv"]
PROJECT = tomllib.loads((CLONE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
TEST_TOOLS = PROJECT["optional-dependencies"]["test"]
PYTEST = runpy.run_path(str(CLONE / "start.py"))["PYTEST"]


def run(*command):
    subprocess.run(command, cwd=CLONE, check=True)


def with_uv(prefix, *arguments):
    run(*UV, "venv", "--python", sys.executable, prefix)
    run(*UV, "pip", "install", "--python", prefix, "--editable", ".", *TEST_TOOLS, *arguments)
    return prefix / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def lowest(prefix):
    return with_uv(prefix, "--resolution", "lowest-direct", *PROJECT["dependencies"]), []


def newest(prefix):
    run("micromamba", "create", "--yes", "--prefix", prefix, "--file", "environment.yml")
    python = prefix / ("python.exe" if os.name == "nt" else "bin/python")
    run(*UV, "pip", "install", "--python", python, *TEST_TOOLS)
    return python, []


def notebook7(prefix):
    return with_uv(prefix, "notebook>=7,<8"), ["tests/browser/test_other_jupyters.py"]


if __name__ == "__main__":
    ways = {way.__name__: way for way in (lowest, newest, notebook7)}
    if len(sys.argv) < 2 or sys.argv[1] not in ways:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        python, tests = ways[sys.argv[1]](Path(scratch, "environment"))
        run(python, "--version")
        sys.exit(subprocess.call([python, *PYTEST, *(sys.argv[2:] or tests)], cwd=CLONE))
