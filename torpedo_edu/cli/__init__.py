"""The `torpedo-edu` command.

A subcommand is a module with `add_arguments(parser)` and `run(options) -> int`, imported only
when chosen. The language is set before either is called, and `options.lang` is its code.
`options.languages` are those that the command line named.
"""

import argparse
import difflib
import importlib
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from torpedo_edu.cli.console import (
    argparse_translated,
    explain,
    restart_if_file_names_are_ascii,
    system_language,
    tolerate_narrow_consoles,
)
from torpedo_edu.errors import KitError, NotationError
from torpedo_edu.language import _, get_language, language_code, languages, set_language

MODULES = {
    "start": "start",
    "print": "printing",
    "lesson": "lesson",
    "class": "classroom",
    "site": "site",
    "report": "report",
    "doctor": "doctor",
}
INTERRUPTED = 130
_named_languages: list[str] = []


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    if argv is None:
        restart_if_file_names_are_ascii()
    return run_plainly(_run, sys.argv[1:] if argv is None else argv)


def run_plainly(command: Callable[[list[str]], int], argv: Sequence[str]) -> int:
    """Run a command in the user's language. A refusal becomes a message, never a traceback."""
    tolerate_narrow_consoles()
    set_language(system_language())
    try:
        with argparse_translated():
            return command(_take_language(argv))
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    except KitError as error:
        print(error.message, file=sys.stderr)
    except OSError as error:
        print(explain(error), file=sys.stderr)
    return 1


def _run(words: list[str]) -> int:
    named = bool(words) and words[0] in MODULES
    if not named and words:
        _refuse_misspelt_command(words[0])
    name = words.pop(0) if named else "start"
    parser = argparse.ArgumentParser(
        prog=f"torpedo-edu {name}" if named else "torpedo-edu [start]",
        description=_summaries()[name],
        epilog=None if named else _list_of_commands(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--lang", metavar="|".join(languages()), help=_("the language (default: the system's)")
    )
    if not named:
        parser.add_argument(
            "--version",
            action="version",
            version=f"torpedo-edu {version('torpedo-edu')}",
            help=_("show the kit's version"),
        )
    command = importlib.import_module(f"{__name__}.{MODULES[name]}")
    command.add_arguments(parser)
    options = parser.parse_args(words)
    options.lang, options.languages = get_language(), list(_named_languages)
    return int(command.run(options))


def _take_language(argv: Sequence[str]) -> list[str]:
    """Obey --lang wherever it stands, before any help text is made; return the other words."""
    parser = argparse.ArgumentParser(prog="torpedo-edu", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", metavar="|".join(languages()), action="append", default=[])
    options, others = parser.parse_known_args(argv)
    # Only a site has several.
    names = options.lang[-1:]
    if others[:1] == ["site"]:
        names = " ".join(options.lang).replace(",", " ").replace(";", " ").split() or names
    _named_languages[:] = map(language_code, names)
    if _named_languages:
        set_language(_named_languages[0])
    return others


def _refuse_misspelt_command(word: str) -> None:
    """Otherwise `torpedo-edu pritn` would make a work folder called pritn."""
    if not word.isalpha() or Path(word).is_dir():
        return
    if close := difflib.get_close_matches(word.casefold(), [*MODULES, "help"], 1, cutoff=0.75):
        message = _(
            "There is no command “{word}”. Did you mean “{command}”? "
            "For a work folder of that name, write: torpedo-edu start {word}"
        )
        command = close[0] if close[0] in MODULES else "--help"
        raise NotationError("unknown_command", message.format(word=word, command=command))


def _summaries() -> dict[str, str]:
    return {
        "start": _("Open the games and the lessons in JupyterLab."),
        "print": _("Make the paper games and the worksheets as PDF files."),
        "lesson": _("Create, check or build lessons."),
        "class": _("Run a server for the classroom."),
        "site": _("Make a website that runs the kit in any browser, with nothing to install."),
        "report": _("Sum up the work that pupils handed in."),
        "doctor": _("Check the installation, and say how to fix what is wrong."),
    }


def _list_of_commands() -> str:
    lines = [f"  {name:<8} {summary}" for name, summary in _summaries().items()]
    return "\n".join([_("commands (each has its own --help):"), *lines])
