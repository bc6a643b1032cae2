"""`torpedo-edu lesson new|check|build`: the curriculum author's tools."""

import argparse
import sys
from pathlib import Path

from torpedo_edu.authoring.attack import attack, must_withstand
from torpedo_edu.authoring.building import built_files, stale_files, write_files
from torpedo_edu.authoring.cells import cell_faults
from torpedo_edu.authoring.course_checks import course_faults, still_missing
from torpedo_edu.authoring.folders import course_folder, new_lesson, usual_folder, usual_out
from torpedo_edu.authoring.mentions import mention_faults
from torpedo_edu.authoring.proofing import faults
from torpedo_edu.course.catalogue import load, readable, readable_lessons, source_folders
from torpedo_edu.course.chosen import course_files
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.errors import NotationError
from torpedo_edu.folders import bundled, typed_path
from torpedo_edu.language import _, languages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The three actions, each with a folder."""
    actions = parser.add_subparsers(dest="action", required=True)
    new = actions.add_parser("new", help=_("make a small lesson that works"))
    new.add_argument(
        "folder", type=typed_path, help=_("the new folder, such as lessons/101-spirals")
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
    check.add_argument(
        "--quick", action="store_true", help=_("do not try beginners' mistakes on the tasks")
    )
    build.add_argument("--out", type=typed_path, help=_("where to write (default: notebooks)"))
    build.add_argument(
        "--check", action="store_true", help=_("write nothing; fail if the notebooks are stale")
    )


def run(options: argparse.Namespace) -> int:
    """Returns 1 if a lesson has faults."""
    if options.action == "new":
        print(*new_lesson(options.folder, options.only), sep="\n")
        command = f'torpedo-edu lesson check "{options.folder}"'
        print(_("Edit these files, then run: {command}").format(command=command))
        return 0
    folder = options.folder or usual_folder()
    if options.action == "check" and folder.suffix == ".toml" and folder.name != "lesson.toml":
        above = folder.resolve().parent
        return _check(above.parent if above.name == "courses" else above, True, folder)
    folder = folder.parent if folder.is_file() else folder
    if not source_folders(folder) and not course_files(folder):
        message = _("There is no lesson in {folder}. A lesson is a folder that holds lesson.toml.")
        raise NotationError("no_lessons", message.format(folder=folder))
    if options.action == "check":
        return _check(folder, options.quick, None)
    return _build(folder, options.out or usual_out(folder), options.check)


def _check(folder: Path, quick: bool, only_course: Path | None) -> int:
    home = course_folder(folder)
    neighbours, found, warned = readable(source_folders(home)), 0, 0
    at_hand = {each.id: each for each in [*readable_lessons(), *neighbours] if each.steps}
    paths = [] if only_course else source_folders(folder)
    for path in paths:
        wrong, warnings = faults(path, neighbours), list[str]()
        for lesson in readable([path]):
            doubts = [*mention_faults(lesson, list(at_hand.values())), *cell_faults(lesson)]
            survivors, bad_marks = ([], []) if quick else _attack(lesson)
            wrong += bad_marks
            (wrong if must_withstand(lesson) else warnings).extend([*map(str, doubts), *survivors])
        _tell(path, wrong, warnings)
        found, warned = found + len(wrong), warned + len(warnings)
    courses = [only_course] if only_course else course_files(home)
    only = folder.resolve().name if home != folder.resolve() and not only_course else ""
    for path in courses:
        wrong = course_faults(path, at_hand, only)
        if wrong or not only:
            _tell(path, wrong, [])
        found += len(wrong)
    for line in still_missing(readable(paths), [] if only else courses):
        print(line)
    if warned:
        print(_("Warnings: {count}. With format = 2 they would be faults.").format(count=warned))
    print(_("Faults found: {count}.").format(count=found))
    return 1 if found else 0


def _tell(path: Path, wrong: list[str], warnings: list[str]) -> None:
    print(f"{'✖' if wrong else '✔'} {path}", flush=True)
    for fault in (*wrong, *(_("Warning: {text}").format(text=each) for each in warnings)):
        print(fault, file=sys.stderr, flush=True)


def _attack(lesson: Lesson) -> tuple[list[str], list[str]]:
    survivors: list[str] = []
    bad_marks: list[str] = []
    for number, task in enumerate(lesson.steps, 1):
        print(f"  {number}/{len(lesson.steps)} {task.id}", end="", flush=True)
        result = attack(task)
        tally = _("Mistakes tried: {tried}. Not caught: {count}.")
        tally = tally.format(tried=result.tried, count=len(result.survivors))
        print(f": {tally}" if result.tried else "", flush=True)
        survivors += result.survivors
        bad_marks += result.bad_marks
    return survivors, bad_marks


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
