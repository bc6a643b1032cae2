"""The CSTA K-12 Computer Science Standards that the course meets, summed up in our own words."""

from torpedo_edu.language import _

EDITION = 2017


def standards() -> dict[str, str]:
    """Each standard's summary, by its id in that edition."""
    return {
        "1B-AP-08": _("Compare ways to do one task, and choose the best."),
        "1B-AP-09": _("Keep data in variables, and change it."),
        "1B-AP-10": _("Build programs from sequences, events, loops and conditions."),
        "1B-AP-11": _("Break a problem into smaller parts."),
        "1B-AP-15": _("Test a program, and find and fix its faults."),
        "1B-AP-16": _("Take turns at different roles when working with others on a program."),
        "2-AP-10": _("Set out an algorithm as a flowchart or as pseudocode."),
        "2-AP-12": _("Combine loops and conditions, and improve the program step by step."),
        "2-AP-13": _("Split a problem into parts that can be designed and checked alone."),
        "2-AP-14": _("Write procedures with parameters, so that code can be used again."),
        "2-AP-17": _("Test a program methodically, with a range of cases."),
        "2-DA-09": _("Improve a model in the light of the data that it gives."),
        "3A-AP-14": _("Use lists in place of many single variables."),
        "3B-AP-09": _("Program an opponent that plays a game or solves a problem."),
    }
