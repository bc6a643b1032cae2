"""`torpedo-edu doctor`: check the installation, and say how to fix what is wrong."""

import argparse
import json
import os
import platform
import secrets
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from torpedo_edu.cli.console import add_folder_argument, explain
from torpedo_edu.folders import bundled
from torpedo_edu.jupyter.lab import environment
from torpedo_edu.jupyter.lab.server import extension_folders, run_in_new_kernel
from torpedo_edu.language import _

EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets",
    "ipycanvas": "ipycanvas",
    "anywidget": "anywidget",
}


@dataclass(frozen=True)
class Finding:
    subject: str
    seen: str
    remedy: str | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)


def run(options: argparse.Namespace) -> int:
    healthy = True
    for finding in _examine(options.folder, options.lang):
        verdict = _("PROBLEM") if finding.remedy else _("fine")
        print(f"{f'[{verdict}]':<11}{finding.subject}: {finding.seen}")
        if finding.remedy:
            healthy = False
            print(" " * 11 + finding.remedy)
    print(_("Everything works.") if healthy else _("Fix the problems above, then check again."))
    advice = _("In a JupyterLab of your own, set this to “disabled”: {setting}")
    print(advice.format(setting="Settings > Settings Editor > Kernel > Comms over subshells"))
    return 0 if healthy else 1


def _examine(folder: Path, lang: str) -> Iterator[Finding]:
    yield Finding("Python", f"{platform.python_version()} ({sys.executable})")
    yield check_packages()
    for check in (check_extensions, check_view, check_kernel):
        try:
            yield check()
        except ImportError as error:
            yield Finding("Jupyter", str(error), _reinstall("jupyterlab"))
    yield check_notebooks(bundled("notebooks") / lang)
    yield check_work_folder(folder)


def check_packages() -> Finding:
    from packaging.requirements import Requirement

    needs = [Requirement(line) for line in requires("torpedo-edu") or []]
    unmet = []
    for need in needs:
        try:
            if not need.marker and not need.specifier.contains(version(need.name), True):
                unmet.append(str(need))
        except PackageNotFoundError:
            unmet.append(str(need))
    if unmet:
        seen = _("missing, or the wrong version: {names}").format(names=" ".join(unmet))
        return Finding(_("Packages"), seen, _reinstall(*unmet))
    shown = ("torpedo-edu", "jupyterlab", "ipywidgets", "ipycanvas")
    return Finding(_("Packages"), ", ".join(f"{name} {version(name)}" for name in shown))


def check_extensions(prefix: Path = Path(sys.prefix)) -> Finding:
    """The browser's halves of the widgets: without them a game shows as a line of text."""
    missing = [
        package
        for name, package in EXTENSIONS.items()
        if not any(_can_load(place / name) for place in extension_folders(prefix))
    ]
    if missing:
        seen = _("missing, or the wrong version: {names}").format(names=" ".join(missing))
        return Finding(_("Widget extensions"), seen, _reinstall(*missing))
    if off := sorted(_turned_off(prefix) & set(EXTENSIONS)):
        commands = [f"jupyter labextension enable {name}" for name in off]
        remedy = _("Run this: {command}").format(command="; ".join(commands))
        seen = _("turned off: {names}").format(names=" ".join(off))
        return Finding(_("Widget extensions"), seen, remedy)
    return Finding(_("Widget extensions"), ", ".join(EXTENSIONS))


def check_view(prefix: Path = Path(sys.prefix)) -> Finding:
    """The kit's own extension: without it there is no home screen."""
    subject, bundle = _("Pupil view"), environment.EXTENSIONS / environment.VIEW
    if not _can_load(bundle):
        seen = _("missing, or the wrong version: {names}").format(names=bundle)
        return Finding(subject, seen, _("Download the kit again."))
    if environment.VIEW in _turned_off(prefix):
        command = f"jupyter labextension enable {environment.VIEW}"
        seen = _("turned off: {names}").format(names=environment.VIEW)
        return Finding(subject, seen, _("Run this: {command}").format(command=command))
    environment.renew_environment(prefix)
    if (old := prefix / environment.OLD_STARTUP).exists():
        seen = _("Left by an earlier version: {file}").format(file=old)
        return Finding(subject, seen, _("Delete this file."))
    return Finding(subject, str(bundle))


def _can_load(extension: Path) -> bool:
    try:
        manifest = json.loads((extension / "package.json").read_bytes())
        return bool((extension / manifest["jupyterlab"]["_build"]["load"]).is_file())
    except (OSError, ValueError, KeyError):
        return False


def _turned_off(prefix: Path) -> set[str]:
    try:
        settings = json.loads((prefix / "etc/jupyter/labconfig/page_config.json").read_bytes())
        return {name for name, off in settings["disabledExtensions"].items() if off}
    except (OSError, ValueError, KeyError, AttributeError):
        return set()


def check_kernel(code: str = "from torpedo_edu import play_space, play_torpedo") -> Finding:
    """Start a real kernel of this Python, and load the games' screens in it."""
    try:
        outcome = run_in_new_kernel(code)
    except (OSError, RuntimeError, KeyError) as error:
        firewall = _("Let Python use this computer's own address, 127.0.0.1, in the firewall.")
        seen = _("does not start ({cause})").format(cause=error)
        return Finding(_("Kernel"), seen, f"{firewall} {_reinstall('ipykernel')}")
    if outcome["status"] != "ok":
        seen = f"{outcome.get('ename')}: {outcome.get('evalue')}"
        return Finding(_("Kernel"), seen, _reinstall("ipycanvas", "anywidget"))
    return Finding(_("Kernel"), _("starts, and loads the games"))


def check_notebooks(source: Path) -> Finding:
    count = len(list(source.glob("*.ipynb")))
    remedy = None if count else _("The kit's notebooks are missing. Download the kit again.")
    return Finding(_("Notebooks"), f"{count} ({source})", remedy)


def check_work_folder(folder: Path) -> Finding:
    """Try writing there, or where it would be made, and leave nothing behind."""
    existing = next(filter(os.path.lexists, (folder, *folder.parents)), folder)
    # Not tempfile: on Windows, it tries other names without end in a folder that refuses it.
    trial = existing / f".{secrets.token_hex(6)}.tmp"
    try:
        try:
            trial.write_bytes(bytes(1_000_000))
        finally:
            trial.unlink(missing_ok=True)
    except OSError as error:
        remedy = _("Choose another folder: torpedo-edu start FOLDER")
        cause = explain(OSError(error.errno, error.strerror, str(folder)))
        return Finding(_("Work folder"), cause, remedy)
    return Finding(_("Work folder"), str(folder))


def _reinstall(*packages: str) -> str:
    if (Path(sys.prefix) / "installed.txt").exists():
        message = _("Delete this folder, then run start.py again: {folder}")
        return message.format(folder=sys.prefix)
    names = " ".join(f'"{package}"' for package in packages)
    command = f'"{sys.executable}" -m pip install --force-reinstall {names}'
    return _("Run this: {command}").format(command=command)
