"""`torpedo-edu lesson new|check|build`: the curriculum author's tools."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from torpedo_edu import authoring
from torpedo_edu.authoring.building import built_files, source_folders, stale_files, write_files
from torpedo_edu.authoring.proofing import faults
from torpedo_edu.course.catalogue import lesson_folders, load, readable
from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.folders import bundled, typed_path
from torpedo_edu.language import _, language_code, languages
from torpedo_edu.storage import write_atomically

TEMPLATE = Path(authoring.__file__).parent / "template"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The three actions, each with a folder."""
    actions = parser.add_subparsers(dest="action", required=True)
    new = actions.add_parser("new", help=_("make a small lesson that works"))
    new.add_argument(
        "folder", type=typed_path, help=_("the new folder, such as lessons/13-spirals")
    )
    new.add_argument("--only", metavar="|".join(languages()), help=_("write it in one language"))
    check = actions.add_parser("check", help=_("prove the solutions, wrong answers and languages"))
    build = actions.add_parser("build", help=_("write the notebooks, guides and slides"))
    for action in (check, build):
        action.add_argument(
            "folder",
            type=typed_path,
            nargs="?",
            help=_("a lesson, or a folder of them (default: lessons)"),
        )
    build.add_argument("--out", type=typed_path, help=_("where to write (default: notebooks)"))
    build.add_argument(
        "--check", action="store_true", help=_("write nothing; fail if the notebooks are stale")
    )


def run(options: argparse.Namespace) -> int:
    """Returns 1 if a lesson has faults."""
    if options.action == "new":
        return _new(options.folder, options.only)
    folder = options.folder or _usual_folder()
    folder = folder.parent if folder.is_file() else folder
    if not source_folders(folder):
        message = _("There is no lesson in {folder}. A lesson is a folder that holds lesson.toml.")
        raise NotationError("no_lessons", message.format(folder=folder))
    if options.action == "check":
        return _check(folder)
    return _build(folder, options.out or _usual_out(folder), options.check)


def _new(folder: Path, only: str | None) -> int:
    if folder.is_file() or (folder.exists() and any(folder.iterdir())):
        message = _("{folder} exists already. Choose another name.")
        raise RuleError("folder_exists", message.format(folder=folder))
    texts = [f"{lang}.md" for lang in ([language_code(only)] if only else languages())]
    written = [name for name in texts if (TEMPLATE / name).is_file()]
    for name in ["lesson.toml", *(written or texts)]:
        source = TEMPLATE / (name if (TEMPLATE / name).is_file() else "en.md")
        write_atomically(folder / name, source.read_bytes())
        print(folder / name)
    print(
        _("Edit these files, then run: {command}").format(
            command=f'torpedo-edu lesson check "{folder}"'
        )
    )
    return 0


def _check(folder: Path) -> int:
    home = folder.resolve().parent if _is_one_lesson(folder) else folder
    neighbours, found = readable(source_folders(home)), 0
    for path in source_folders(folder):
        wrong = faults(path, neighbours)
        print(f"{'✖' if wrong else '✔'} {path}", flush=True)
        for fault in wrong:
            print(fault, file=sys.stderr, flush=True)
        found += len(wrong)
    print(_("Faults found: {count}.").format(count=found))
    return 1 if found else 0


def _build(folder: Path, out: Path, only_compare: bool) -> int:
    files = built_files([load(path) for path in source_folders(folder)])
    # Only the kit's own notebooks/ holds nothing but built files, so only there are others removed.
    whole = (folder.resolve(), out.resolve()) == (bundled("lessons"), bundled("notebooks"))
    if only_compare:
        stale = stale_files(files, out, whole)
        for path in stale:
            print(_("Stale: {file}").format(file=path), file=sys.stderr)
        return 1 if stale else 0
    for path in write_files(files, out, whole):
        print(_("Somebody had worked in this notebook, so it is kept: {file}").format(file=path))
    count = sum(name.endswith(".ipynb") for name in files)
    print(_("Notebooks built in {folder}: {count}.").format(folder=out, count=count))
    return 0


def _usual_folder() -> Path:
    """The nearest lessons: an author who names no folder means their own, if they have any."""
    inner = [path for path in Path().iterdir() if path.is_dir() and not path.name.startswith(".")]
    for folder in (Path("lessons"), Path(), *sorted(inner)):
        with suppress(OSError):
            if lesson_folders(folder):
                return folder
    return bundled("lessons")


def _usual_out(folder: Path) -> Path:
    """Beside a folder called lessons; otherwise here."""
    home = folder.resolve().parent if _is_one_lesson(folder) else folder.resolve()
    installed = home.parent.name == "bundled"
    return (
        home.parent / "notebooks" if home.name == "lessons" and not installed else Path("notebooks")
    )


def _is_one_lesson(folder: Path) -> bool:
    return [path.resolve() for path in lesson_folders(folder)] == [folder.resolve()]
