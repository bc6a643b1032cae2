"""Python for the browser: the runtime, the libraries and the kit, each as one download."""

import gzip
import json
import re
import tarfile
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import torpedo_edu
from torpedo_edu.folders import bundled
from torpedo_edu.language import compiled_catalogue, languages
from torpedo_edu.site.manifest import Files, read_folder

STANDARD = "lib/python3.14/"
LIBRARIES = f"{STANDARD}site-packages/"
# Each has a pack of its own, which the kernel takes up when it is first imported.
LATE = ("numpy", "babel")
PAGE_ONLY = ("pyodide", "jupyterlite_core", "jupyterlab_widgets")
_UNUSED = re.compile(
    r"""(^|/)(tests?|[ln]a?bextension|_pyinstaller|f2py)/ | \.data/ | /RECORD$
    | \.(pyi|h|a|c|pxd|pyx|map)$
    | ^pygments/lexers/(?!__init__|_mapping|python|shell|special|diff|configs|data|html|css|jvm
        |javascript|markup|perl|ruby|textfmts|_css_builtins)""",
    re.VERBOSE,
)
_TOOLS = ["authoring/", "bundled/", "cli/", "site/", "jupyter/lab"]
_TOOLS += ["classroom/server/", "classroom/screens/teacher/"]
_STAND_INS = "from torpedo_edu.jupyter.browser.stand_ins import"


def pack(files: Files) -> bytes:
    """Gzip of a line of JSON with names and sizes, and then the contents. worker.js reads it."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), 7, mtime=0)


def unpacked(archive: Path | bytes) -> Files:
    """The files of a wheel or a zip, or of a package from npm."""
    content = BytesIO(archive if isinstance(archive, bytes) else archive.read_bytes())
    if content.getvalue().startswith(b"PK"):
        with ZipFile(content) as zipped:
            return {name: zipped.read(name) for name in zipped.namelist() if name[-1] != "/"}
    with tarfile.open(fileobj=content) as tar:
        members = ((each.name.removeprefix("package/"), tar.extractfile(each)) for each in tar)
        return {name: file.read() for name, file in members if file}


def python_files(pieces: Mapping[str, Path]) -> Files:
    """All that is the same for every edition of the kit."""
    runtime = unpacked(pieces["pyodide"])
    # As plain files, the standard library is compiled once, where from a zip it is at every start.
    base = {STANDARD + name: each for name, each in unpacked(runtime["python_stdlib.zip"]).items()}
    # Pyodide turns that off, and its own modules load before any line of ours could run.
    base[f"{LIBRARIES}sitecustomize.py"] = b"import sys; sys.dont_write_bytecode = False"
    late = {}
    for name, wheel in pieces.items():
        if name in LATE:
            late[f"{name}.pack"] = pack(_library(wheel))
        elif name not in PAGE_ONLY:
            base |= _library(wheel)
    lock = json.loads(runtime["pyodide-lock.json"]) | {"packages": {}}
    return late | {
        # Not .mjs or .wasm, which many a school's server sends with the wrong type.
        "pyodide.js": runtime["pyodide.mjs"],
        "pyodide.asm.js": runtime["pyodide.asm.mjs"],
        "runtime.pack": pack(
            {"wasm": runtime["pyodide.asm.wasm"], "lock": json.dumps(lock).encode()}
        ),
        "base.pack": pack(base),
    }


def kit_sources() -> Files:
    """The package and the lessons, less the teacher's and the author's tools and pages."""
    package = read_folder(Path(torpedo_edu.__file__).parent, without=_TOOLS)
    return package | read_folder(bundled("lessons"), "bundled/lessons/", ["teacher/"])


def kit_pack(sources: Files, notebooks: Files, work: Files, spoken: Sequence[str]) -> bytes:
    """`work` is what the work folder begins with."""
    files = {name: content for name, content in sources.items() if not name.endswith(".po")}
    for lang in spoken:
        if catalogue := compiled_catalogue(lang):
            files[f"language/{lang}/compiled.mo"] = catalogue
    files |= {f"bundled/notebooks/{n}": c for n, c in notebooks.items() if n.endswith(".ipynb")}
    files = {f"{LIBRARIES}torpedo_edu/{name}": content for name, content in files.items()}
    return pack(files | {f"work/{name}": content for name, content in work.items()})


def _library(wheel: Path) -> Files:
    spoken = "|".join(["root", "en_US", "en_US_POSIX", *languages()])
    foreign = re.compile(rf"babel/locale-data/(?!({spoken})\.dat|LICENSE)")
    return {
        LIBRARIES + name: _with_stand_ins(content) if name.startswith("ipycanvas/") else content
        for name, content in unpacked(wheel).items()
        if not _UNUSED.search(name) and not foreign.match(name)
    }


def _with_stand_ins(source: bytes) -> bytes:
    for line, name in (
        ("import numpy as np", "np"),
        ("from PIL import Image as PILImage", "PILImage"),
    ):
        source = source.replace(line.encode(), f"{_STAND_INS} {name}".encode())
    return source
