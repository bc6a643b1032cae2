"""Start torpedo-edu. Needs only Python 3.11 or later; the first run installs the rest in .venv.

python start.py [ARGUMENTS]     the games and lessons; arguments go to `torpedo-edu`
python start.py install         only install (`install dev` adds the tools for contributors)
python start.py usb FOLDER      a copy of the kit that installs with no internet
python start.py test            the tests; arguments go to pytest, and `-m slow` runs the others
"""

# Older Pythons must be able to read this file, to be told that they are too old.
from __future__ import annotations

import hashlib
import locale
import os
import shutil
import sqlite3
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
# sys.executable may be an environment's own.
BASE_PYTHON = Path(getattr(sys, "_base_executable", sys.executable))
WHEELS = ROOT / "wheels"
# Windows allows 259 characters, and the packages' deepest file takes this many of them.
LONGEST_PATH, DEEPEST_FILE = 259, 160
RECEIPT, UNFINISHED, CERTIFICATES = "installed.txt", "unfinished.txt", "certificates.pem"
# A notebook's cells share a kernel, so a file's tests must stay on one worker.
PYTEST = ["-m", "pytest", "-n", "2", "--dist", "loadfile", "--nbval-lax", "--nbval-current-env"]
PYTEST += ["-m", "not slow", "-rfEs"]  # it says what was skipped, and why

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
    "32_bit": {
        "en": "This Python is 32-bit, and the kit needs a 64-bit one. Get it at python.org.",
        "hu": "Ez a Python 32 bites, a készletnek 64 bites kell. Itt találod: python.org",
        "es": "Este Python es de 32 bits, y el kit necesita uno de 64. Descárgalo de python.org.",
    },
    "long_path": {
        "en": "The kit's folder has too long a path for Windows: {} characters, and {} fit. "
        "Move it to a short one, such as C:\\torpedo-edu, and start it there.",
        "hu": "A készlet mappájának útvonala túl hosszú a Windowsnak: {} karakter, pedig csak {} "
        "lehet. Tedd rövidebb helyre (például C:\\torpedo-edu), és ott indítsd el.",
        "es": "La ruta de la carpeta del kit es demasiado larga para Windows: {} caracteres, y "
        "caben {}. Muévela a una corta, como C:\\torpedo-edu, e inícialo allí.",
    },
    "cannot_write": {
        "en": "The kit cannot write here ({}). Copy its folder into your own, and start it there.",
        "hu": "Ide nem lehet írni ({}). Másold a készletet a saját mappádba, és ott indítsd el.",
        "es": "No se puede escribir aquí ({}). Copia el kit a una carpeta tuya e inícialo allí.",
    },
    "press_enter": {"en": "Press Enter.", "hu": "Nyomj Entert.", "es": "Pulsa Intro."},
}


def environment() -> Path:
    """.venv, unless another Python made it and it does not work here.

    It may work for another account, so it is left alone, and this Python gets its own.
    """
    usual = ROOT / ".venv"
    own = ROOT / f".venv-{hashlib.sha256(os.fsencode(BASE_PYTHON)).hexdigest()[:4]}"
    if own.exists():
        return own
    try:
        settings = (usual / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return usual
    except OSError:
        return own if usual.is_dir() else usual
    ours = f"home = {BASE_PYTHON.parent}" in settings.splitlines()
    return usual if ours or has_the_kit(usual) else own


def python_of(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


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


def output_of(*command: str | Path) -> str:
    try:
        return subprocess.run(command, capture_output=True).stdout.decode("ascii", "ignore")
    except OSError:
        return ""


def receipt_line(extra: str) -> str:
    """Changes when the kit's needs do, and when its folder moves."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = ascii((project, str(ROOT))).encode()
    return f"{extra or 'kit'}:{hashlib.sha256(needs).hexdigest()}"


def receipt(venv: Path) -> list[str]:
    file = venv / RECEIPT
    return file.read_text(encoding="utf-8", errors="replace").split() if file.exists() else []


def has_the_kit(venv: Path) -> bool:
    probe = "import importlib.util as u; assert all(map(u.find_spec, {!r}))"
    modules = ["torpedo_edu", "jupyterlab", "ipykernel", "ipywidgets", "ipycanvas", "anywidget"]
    return succeeds(python_of(venv), "-I", "-c", probe.format(modules))


def is_sound(venv: Path) -> bool:
    """Did the last installation end, and is it still there?"""
    return not (venv / UNFINISHED).exists() and has_the_kit(venv)


def is_installed(venv: Path, extra: str) -> bool:
    return receipt_line(extra) in receipt(venv) and is_sound(venv)


def longest_path() -> int | None:
    """None where there is no limit to speak of."""
    if sys.platform == "win32":
        import winreg

        place = winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\FileSystem"
        with suppress(OSError), winreg.OpenKey(*place) as settings:
            if winreg.QueryValueEx(settings, "LongPathsEnabled")[0]:
                return None
        return LONGEST_PATH
    return None


def check_computer(venv: Path) -> None:
    """pip would fail later, with words about the network or the disk."""
    if sys.maxsize <= 2**32:
        sys.exit(text("32_bit"))
    limit = longest_path()
    over = len(str(venv)) + DEEPEST_FILE - limit if limit else 0
    if over > 0:
        sys.exit(text("long_path", len(str(ROOT)), len(str(ROOT)) - over))


def system_certificates() -> str:
    """As PEM. A school that inspects HTTPS puts its own among them."""
    if sys.platform == "darwin":
        keychain = "/Library/Keychains/System.keychain"
        return output_of("security", "find-certificate", "-a", "-p", keychain)
    trusted = ssl.create_default_context().get_ca_certs(binary_form=True)
    return "".join(map(ssl.DER_cert_to_PEM_cert, trusted))


def trust_the_system(venv: Path) -> None:
    """pip does so by itself only from 24.2. Certificates that the user has set for it stay."""
    python = python_of(venv)
    chosen = any(map(os.environ.get, ("PIP_CERT", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")))
    if not chosen and ".cert=" not in output_of(python, "-m", "pip", "config", "list"):
        pips = output_of(python, "-m", "pip._vendor.certifi", "--contents")
        (venv / CERTIFICATES).write_text(f"{pips}\n{system_certificates()}", encoding="utf-8")
        os.environ["PIP_CERT"] = str(venv / CERTIFICATES)


@contextmanager
def one_at_a_time(venv: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process however that ends."""
    venv.mkdir(exist_ok=True)
    with closing(sqlite3.connect(venv / "install.lock", timeout=0.5)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            print(text("waiting"))
            lock.execute("PRAGMA busy_timeout = 3600000")
            lock.execute("BEGIN EXCLUSIVE")
        yield


def make_environment(venv: Path) -> None:
    print(text("preparing", venv))
    (venv / RECEIPT).unlink(missing_ok=True)
    for name in ("bin", "Scripts", "lib", "Lib", "etc", "share"):
        shutil.rmtree(venv / name, ignore_errors=True)
    if subprocess.call([BASE_PYTHON, "-m", "venv", venv]):
        sys.exit(text("no_venv"))


def run_with_progress(command: list[str], log: Path) -> int:
    """Show a clock and pip's latest step in place of its hundreds of lines. Errors show whole."""
    began, shown = time.monotonic(), ""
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


def install(venv: Path, extra: str) -> None:
    """Add to a sound environment; replace any other."""
    python, unfinished = python_of(venv), venv / UNFINISHED
    was_sound = is_sound(venv)
    if not was_sound:
        check_computer(venv)
    unfinished.touch()
    if not was_sound:
        make_environment(venv)
    elif not succeeds(python, "-m", "pip", "--version"):
        succeeds(python, "-m", "ensurepip")
    print(text("installing"))
    offline = WHEELS.is_dir() and not extra
    pip = [str(python), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    if offline:
        pip += ["--no-index", "--find-links", WHEELS.name]
    else:
        trust_the_system(venv)
        pip += ["pip>=24.2"]  # for the later downloads of `site` and `usb`
    before = sorted(venv.glob("[Ll]ib/**/site-packages/*"))
    if run_with_progress(
        [*pip, "--editable", f".[{extra}]" if extra else "."], venv / "install.log"
    ):
        if was_sound and before == sorted(venv.glob("[Ll]ib/**/site-packages/*")):
            unfinished.unlink()
        sys.exit(text("failed_offline", python_version()) if offline else text("failed"))
    # Python 3.11 reads this file in Windows's own encoding, and trips over C:\Users\Ádám.
    for link in venv.glob("[Ll]ib/**/site-packages/*torpedo_edu.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="utf-8")
    extras = {"", extra, "test" if extra == "dev" else ""}
    kept = receipt(venv) if receipt_line("") in receipt(venv) else []
    (venv / RECEIPT).write_text(
        "\n".join(sorted({*kept, *map(receipt_line, extras)})), encoding="utf-8"
    )
    unfinished.unlink()
    print(text("installed"))


def ensure_installed(venv: Path, extra: str = "") -> None:
    try:
        if not is_installed(venv, extra):
            with one_at_a_time(venv):
                if not is_installed(venv, extra):
                    install(venv, extra)
    except (OSError, sqlite3.Error) as error:
        sys.exit(text("cannot_write", error))


def hand_over(venv: Path, *arguments: str) -> int:
    """Run the kit's Python in place of this one."""
    python = python_of(venv)
    os.environ["PATH"] = str(python.parent) + os.pathsep + os.environ.get("PATH", "")
    command = [str(python), *arguments]
    if os.name != "nt":
        os.execv(python, command)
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
    venv = environment()
    if command == "install":
        ensure_installed(venv, "dev" if "dev" in rest else "")
        return 0
    if command == "test":
        ensure_installed(venv, "test")
        os.chdir(ROOT)
        return hand_over(venv, *PYTEST, *rest)
    if command == "usb":
        ensure_installed(venv, "usb")
        return hand_over(venv, "-P", "-m", "torpedo_edu.cli.usb", *rest)
    ensure_installed(venv)
    return hand_over(venv, "-P", "-m", "torpedo_edu", *arguments)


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
