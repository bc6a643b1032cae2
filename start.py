"""Start torpedo-edu. Needs only Python 3.11 or later; the first run installs the rest in .venv.

python start.py [ARGUMENTS]     the games and lessons; arguments go to `torpedo-edu`
python start.py install         only install (`install dev` adds the tools for contributors)
python start.py usb FOLDER      a copy of the kit that installs with no internet
python start.py test            all tests; arguments go to pytest
"""

# Older Pythons must be able to read this file, to be told that they are too old.
from __future__ import annotations

import hashlib
import locale
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WHEELS = ROOT / "wheels"
RECEIPT = VENV / "installed.txt"
UNFINISHED = VENV / "unfinished.txt"
# A notebook's cells share a kernel, so a file's tests must stay on one worker.
PYTEST = ["-m", "pytest", "-n", "2", "--dist", "loadfile", "--nbval-lax", "--nbval-current-env"]
PYTEST += ["-rfEs"]  # it says what was skipped, and why

TEXTS = {
    "old_python": {
        "en": "The kit needs Python 3.11 or later, and this is {}. Get a newer one at python.org.",
        "hu": "Legalább 3.11-es Python kell, ez pedig: {}. Újabbat itt találsz: python.org",
        "es": "El kit necesita Python 3.11 o posterior, y este es {}. Descárgalo de python.org.",
    },
    "incomplete": {
        "en": "Part of the kit is missing. Unpack the whole download, then run start.py there.",
        "hu": "A készlet hiányos. Csomagold ki az egészet, és ott indítsd el a start.py fájlt.",
        "es": "Falta una parte del kit. Descomprime toda la descarga y ejecuta start.py allí.",
    },
    "waiting": {
        "en": "Another window is installing the kit. Waiting for it...",
        "hu": "Egy másik ablak éppen telepíti a készletet. Megvárjuk...",
        "es": "Otra ventana está instalando el kit. Esperando...",
    },
    "preparing": {
        "en": "Making the kit a Python environment of its own: {}",
        "hu": "Készül a készlet saját Python-környezete: {}",
        "es": "Creando un entorno de Python propio para el kit: {}",
    },
    "installing": {
        "en": "Installing. This takes a few minutes, and only happens once.",
        "hu": "Telepítés. Ez eltart néhány percig, de csak egyszer kell kivárni.",
        "es": "Instalando. Tarda unos minutos y solo se hace una vez.",
    },
    "installed": {"en": "Installed.", "hu": "A telepítés kész.", "es": "Instalación terminada."},
    "no_venv": {
        "en": "Python could not make an environment. On Debian or Ubuntu, install python3-venv.",
        "hu": "Nem készült el a környezet. Debianon és Ubuntun telepítsd ezt: python3-venv",
        "es": "No se ha podido crear el entorno. En Debian o Ubuntu, instala python3-venv.",
    },
    "failed": {
        "en": "The installation stopped; the cause is above. Check the internet connection and the "
        "free space, then start again. With no internet, see docs/administrator/install.md.",
        "hu": "A telepítés megállt, az okát fent látod. Ellenőrizd az internetet és a szabad "
        "helyet, majd indítsd újra. Ha nincs internet: docs/administrator/install.md",
        "es": "La instalación ha fallado; la causa está arriba. Revisa la conexión y el espacio "
        "libre, y vuelve a empezar. Si no hay internet: docs/administrator/install.md",
    },
    "failed_offline": {
        "en": "Installing from the wheels folder stopped; the cause is above. Was it made for this "
        "system and Python {}? See wheels/CONTENTS.txt, or delete the folder to use the internet.",
        "hu": "A telepítés a wheels mappából megállt, az okát fent látod. Ehhez a rendszerhez és "
        "Pythonhoz ({}) készült? Nézd meg: wheels/CONTENTS.txt. Ha van internet, töröld a mappát.",
        "es": "La instalación desde la carpeta wheels ha fallado; la causa está arriba. ¿Es para "
        "este sistema y Python {}? Mira wheels/CONTENTS.txt, o borra la carpeta si hay internet.",
    },
    "cannot_write": {
        "en": "The kit cannot write here ({}). Copy its folder into your own, and start it there.",
        "hu": "Ide nem lehet írni ({}). Másold a készletet a saját mappádba, és ott indítsd el.",
        "es": "No se puede escribir aquí ({}). Copia el kit a una carpeta tuya e inícialo allí.",
    },
    "press_enter": {"en": "Press Enter.", "hu": "Nyomj Entert.", "es": "Pulsa Intro."},
}


def language() -> str:
    """--lang, else the system's language, else English."""
    words = " ".join(sys.argv[1:]).replace("=", " ").split()
    names = words[words.index("--lang") + 1 :][:1] if "--lang" in words else []
    variables = ("TORPEDO_EDU_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    names += [os.environ.get(variable, "") for variable in variables]
    if sys.platform == "win32":
        import ctypes

        names.append(
            locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        )
    name = next(filter(None, names), "en").lower()
    starts = {"hu": ("hu", "magyar"), "es": ("es_", "es-", "es:", "esp", "spanish")}
    return next((code for code in starts if f"{name}_".startswith(starts[code])), "en")


def text(key: str, *values: object) -> str:
    return TEXTS[key][language()].format(*values)


def python_version() -> str:
    return "{}.{}".format(*sys.version_info)


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def receipt_line(extra: str) -> str:
    """Changes when the kit's needs do, and when its folder moves."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = ascii((project, str(ROOT))).encode()
    return f"{extra or 'kit'}:{hashlib.sha256(needs).hexdigest()}"


def receipt() -> list[str]:
    return RECEIPT.read_text(encoding="utf-8", errors="replace").split() if RECEIPT.exists() else []


def is_sound() -> bool:
    """Did the last installation end, and is it still there?"""
    probe = "import importlib.util as u; assert all(map(u.find_spec, {!r}))"
    modules = ["torpedo_edu", "jupyterlab", "ipykernel", "ipywidgets", "ipycanvas", "anywidget"]
    return not UNFINISHED.exists() and succeeds(PYTHON, "-I", "-c", probe.format(modules))


def is_installed(extra: str) -> bool:
    return receipt_line(extra) in receipt() and is_sound()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process however that ends."""
    VENV.mkdir(exist_ok=True)
    with closing(sqlite3.connect(VENV / "install.lock", timeout=0.5)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            print(text("waiting"))
            lock.execute("PRAGMA busy_timeout = 3600000")
            lock.execute("BEGIN EXCLUSIVE")
        yield


def make_environment() -> None:
    print(text("preparing", VENV))
    RECEIPT.unlink(missing_ok=True)
    for name in ("bin", "Scripts", "lib", "Lib", "etc", "share"):
        shutil.rmtree(VENV / name, ignore_errors=True)
    # sys.executable may be the .venv's own, which is gone now.
    python = getattr(sys, "_base_executable", sys.executable)
    if subprocess.call([python, "-m", "venv", VENV]):
        sys.exit(text("no_venv"))


def run_with_progress(command: list[str]) -> int:
    """Show a clock and pip's latest step in place of its hundreds of lines. Errors show whole."""
    log, began, shown = VENV / "install.log", time.monotonic(), ""
    with log.open("wb") as file, subprocess.Popen(command, cwd=ROOT, stdout=file) as pip:
        while pip.poll() is None:
            time.sleep(0.5)
            lines = log.read_text(encoding="ascii", errors="ignore").strip().splitlines() or [""]
            step = lines[-1].split(" (")[0].strip()[:68]
            clock = "{}:{:02}".format(*divmod(int(time.monotonic() - began), 60))
            if sys.stdout.isatty():
                print(f"  {clock}  {step:<68}", end="\r", flush=True)
            elif step != shown:
                print(f"  {clock}  {step}")
            shown = step
    print()
    return pip.returncode


def install(extra: str) -> None:
    """Add to a sound environment; replace any other."""
    was_sound = is_sound() and succeeds(PYTHON, "-m", "pip", "--version")
    UNFINISHED.touch()
    if not was_sound:
        make_environment()
    print(text("installing"))
    offline = WHEELS.is_dir() and not extra
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    pip += ["--no-index", "--find-links", WHEELS.name] if offline else []
    before = sorted(VENV.glob("[Ll]ib/**/site-packages/*"))
    if run_with_progress([*pip, "--editable", f".[{extra}]" if extra else "."]):
        if was_sound and before == sorted(VENV.glob("[Ll]ib/**/site-packages/*")):
            UNFINISHED.unlink()
        sys.exit(text("failed_offline", python_version()) if offline else text("failed"))
    # Python 3.11 reads this file in Windows's own encoding, and trips over C:\Users\Ádám.
    for link in VENV.glob("[Ll]ib/**/site-packages/*torpedo_edu.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="utf-8")
    extras = {"", extra, "test" if extra == "dev" else ""}
    kept = receipt() if receipt_line("") in receipt() else []
    RECEIPT.write_text("\n".join(sorted({*kept, *map(receipt_line, extras)})), encoding="utf-8")
    UNFINISHED.unlink()
    print(text("installed"))


def ensure_installed(extra: str = "") -> None:
    if is_installed(extra):
        return
    try:
        with one_at_a_time():
            if not is_installed(extra):
                install(extra)
    except (OSError, sqlite3.Error) as error:
        sys.exit(text("cannot_write", error))


def hand_over(*arguments: str) -> int:
    """Run the kit's Python in place of this one."""
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    kit = subprocess.Popen(command)
    while True:
        try:
            return kit.wait()
        except KeyboardInterrupt:
            continue  # The kit got Ctrl+C too, and is stopping its kernels.


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(text("old_python", python_version()))
    if not (ROOT / "pyproject.toml").exists():
        sys.exit(text("incomplete"))
    if arguments[:1] == ["--lang"]:
        arguments = arguments[2:] + arguments[:2]
    command, rest = arguments[0] if arguments else "", arguments[1:]
    if command == "install":
        ensure_installed("dev" if "dev" in rest else "")
        return 0
    if command == "test":
        ensure_installed("test")
        os.chdir(ROOT)
        return hand_over(*PYTEST, *rest)
    if command == "usb":
        ensure_installed("usb")
        return hand_over("-P", "-m", "torpedo_edu.cli.usb", *rest)
    ensure_installed()
    return hand_over("-P", "-m", "torpedo_edu", *arguments)


if __name__ == "__main__":
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as stop:
        # After a double click, Windows closes the window before the message can be read.
        if stop.code and os.name == "nt" and not sys.argv[1:] and sys.stdin.isatty():
            input(f"{stop.code if isinstance(stop.code, str) else ''}\n{text('press_enter')}")
        raise
