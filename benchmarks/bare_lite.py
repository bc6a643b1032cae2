"""JupyterLite with its own Pyodide kernel and one empty notebook, to measure the site against."""

import hashlib
import json
from pathlib import Path

from torpedo_edu.site.lite import contents
from torpedo_edu.site.packs import unpacked
from torpedo_edu.site.pieces import fetch, pinned

KERNEL = "@jupyterlite/pyodide-kernel-extension"
WHEELS = """asttokens comm executing ipython ipython_pygments_lexers jedi matplotlib_inline micropip
    parso prompt_toolkit pure_eval pygments stack_data traitlets wcwidth"""


def write_bare_lite(out):
    """Every wheel is in the lock file, which is the quickest way that it can start."""
    pieces = fetch(pinned() + pinned(Path(__file__).with_name("bare_pieces.txt")), print)
    core = unpacked(pieces["jupyterlite_core"])
    files = unpacked(next(content for name, content in core.items() if name.endswith(".tgz")))
    files |= {f"pyodide/{name}": each for name, each in unpacked(pieces["pyodide"]).items()}
    wheels = {pieces[name].name: pieces[name].read_bytes() for name in WHEELS.split()}
    for name, content in unpacked(pieces["jupyterlite_pyodide_kernel"]).items():
        if "/labextensions/" in name:
            files[f"extensions/{name.partition('/labextensions/')[2]}"] = content
        if name.endswith(".whl") and "widgetsnb" not in name:
            wheels[name.rpartition("/")[2]] = content
    packages = {}
    for file, content in wheels.items():
        name, version = file.split("-")[0].replace("_", "-"), file.split("-")[1]
        files[f"pyodide/{file}"] = content
        packages[name] = {"name": name, "version": version, "file_name": file, "imports": []}
        packages[name] |= {"install_dir": "site", "package_type": "package", "depends": []}
        packages[name]["sha256"] = hashlib.sha256(content).hexdigest()
    lock = json.loads(files["pyodide/pyodide-lock.json"]) | {"packages": packages}
    files["pyodide/pyodide-lock.json"] = json.dumps(lock).encode()

    built = json.loads(files[f"extensions/{KERNEL}/package.json"])["jupyterlab"]["_build"]
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    kernel["loadPyodideOptions"] = {"packages": list(packages)}
    settings = json.loads(files["jupyter-lite.json"])
    settings["jupyter-config-data"] |= {
        "federated_extensions": [{"name": KERNEL, **built}],
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "contentsAllJsonFile": "all.json",
        "exposeAppInBrowser": True,
    }
    files["jupyter-lite.json"] = json.dumps(settings).encode()
    spec = {"kernelspec": {"name": "python", "display_name": "Python"}}
    empty = {"cells": [], "metadata": spec, "nbformat": 4, "nbformat_minor": 5}
    files |= contents({"empty.ipynb": json.dumps(empty).encode()})
    for name, content in files.items():
        if not name.endswith(".map"):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(content)
