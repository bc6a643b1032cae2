"""`torpedo-edu print`: the paper games, worksheets, guides and certificates as PDF files."""

import argparse
import sys

from tqdm import tqdm

from torpedo_edu.classroom.reports.roster import read_roster
from torpedo_edu.cli.console import add_course_argument
from torpedo_edu.course.chosen import chosen_course, find_course
from torpedo_edu.folders import typed_path
from torpedo_edu.language import _
from torpedo_edu.printables.checklist import Order
from torpedo_edu.printables.handouts import paper_faults
from torpedo_edu.printables.handouts.source import USUAL_SEED, USUAL_VARIANTS
from torpedo_edu.printables.kit import chosen_lessons, write_kit
from torpedo_edu.printables.paper import SIZES, Paper
from torpedo_edu.printables.supplies import USUAL_GROUP, USUAL_STUDENTS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, folder = parser.add_argument, _("FOLDER")
    add("--out", type=typed_path, required=True, metavar=folder, help=_("where the PDF files go"))
    add("--paper", default="a4", metavar="|".join(SIZES), help=_("the paper size (default: a4)"))
    add("--mono", action="store_true", help=_("black and white, with little ink"))
    students = _("how many pupils (default: as many as the class list has, or {count})")
    add("--students", type=int, metavar="N", help=students.format(count=USUAL_STUDENTS))
    for option, usual, purpose in (
        ("--group", USUAL_GROUP, _("pupils at one Space Heroes board (default: {count})")),
        ("--variants", USUAL_VARIANTS, _("different sheets of each worksheet (default: {count})")),
        (
            "--seed",
            USUAL_SEED,
            _("another number gives fresh puzzles and rolls (default: {count})"),
        ),
    ):
        add(option, type=int, default=usual, metavar="N", help=purpose.format(count=usual))
    for option, purpose in (
        ("--easier", _("easier worksheets for N of the pupils (without N: for all)")),
        ("--large", _("worksheets in large print for N of the pupils (without N: for all)")),
    ):
        add(option, type=int, nargs="?", default=0, metavar="N", help=purpose)
    add("--lesson", metavar="N", help=_("only what this lesson needs"))
    add(
        "--lessons",
        type=typed_path,
        metavar=folder,
        help=_("your own lessons, in place of the kit's"),
    )
    add_course_argument(parser)
    name = _("a name for a certificate; may be given many times")
    add("--name", action="append", default=[], metavar=_("NAME"), help=name)
    add(
        "--roster",
        type=typed_path,
        metavar=_("FILE"),
        help=_("a class list: a certificate for each name"),
    )


def run(options: argparse.Namespace) -> int:
    roster = read_roster(options.roster) if options.roster else []
    students = (len(roster) or USUAL_STUDENTS) if options.students is None else options.students
    course = None if options.lessons else chosen_course()
    if options.course:
        course = find_course(options.course, options.lessons)
    order = Order(
        Paper(options.paper, options.mono),
        students,
        options.group,
        options.lesson,
        options.lessons,
        options.seed,
        options.variants,
        (*roster, *options.name),
        course,
        easier=students if options.easier is None else options.easier,
        large=students if options.large is None else options.large,
    )
    lessons = chosen_lessons(order)
    options.out.mkdir(parents=True, exist_ok=True)
    layout = "{desc}: {percentage:3.0f}% |{bar:30}|"
    with tqdm(total=1, desc=_("Drawing the pages"), bar_format=layout, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        checklist = write_kit(order, options.out, advance)
    print(checklist.text())
    print(_("Open this first: {file}").format(file=options.out / checklist.file))
    faults = [fault for lesson in lessons if order.lessons for fault in paper_faults(lesson)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0
