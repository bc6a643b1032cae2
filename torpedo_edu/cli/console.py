"""The terminal: the arguments that commands share, and words in letters that it can show."""

import argparse
import codecs
import errno
import io
import locale
import os
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from torpedo_edu.cli.work_folder import default_work_folder
from torpedo_edu.folders import typed_path
from torpedo_edu.language import LANGUAGE_VARIABLE, _, find_language

_LOOKALIKES = dict(zip("“”„«»‘’–—×·→¿¡", [*'"""""', *"''--x-", "->", "", ""], strict=True))
_LOOKALIKES |= {"✔": "+", "✖": "x"}


def system_language() -> str:
    """TORPEDO_EDU_LANG, else the system's language if the kit speaks it, else English."""
    return (
        find_language(os.environ.get(LANGUAGE_VARIABLE, ""))
        or find_language(_system_locale().split(":")[0])
        or "en"
    )


def _system_locale() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            command = ["defaults", "read", "-g", "AppleLocale"]
            return subprocess.check_output(command, text=True, timeout=5)
    return locale.getlocale()[0] or ""


def restart_if_file_names_are_ascii() -> None:
    """Under a strict ASCII locale Python cannot name a file “Torpedó”; in UTF-8 mode it can."""
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.environ.setdefault("PYTHONIOENCODING", "ascii")
        os.environ["PYTHONUTF8"] = "1"
        os.execv(sys.executable, [sys.executable, "-P", "-m", "torpedo_edu", *sys.argv[1:]])


def tolerate_narrow_consoles() -> None:
    """Where the console has no “ő”, print “o” rather than fail."""
    codecs.register_error("nearest_ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest_ascii", line_buffering=True)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    plain = [
        letter if letter.isascii() else _LOOKALIKES.get(letter, "?")
        for letter in letters
        if not unicodedata.combining(letter)
    ]
    return "".join(plain), error.end


def explain(error: OSError) -> str:
    """What the system refused, in plain words."""
    not_allowed = _("The kit may not write or read here, or another program has the file open.")
    in_the_way = _("There is a file where a folder should be.")
    causes = {
        errno.EACCES: not_allowed,
        errno.EPERM: not_allowed,
        errno.EROFS: not_allowed,
        errno.EEXIST: in_the_way,
        errno.ENOTDIR: in_the_way,
        errno.EISDIR: _("There is a folder where a file should be."),
        errno.ENOENT: _("There is no such file or folder."),
        errno.ENOSPC: _("The disk is full."),
        errno.EADDRINUSE: _("Another program is using this port. Choose another with --port."),
    }
    other = _("The system refused: {cause}").format(cause=error.strerror or error)
    cause = causes.get(error.errno or 0, other)
    return f"{error.filename2 or error.filename}: {cause}" if error.filename else cause


@contextmanager
def argparse_translated() -> Iterator[None]:
    """argparse passes its own phrases through a global `_`, and ships no translations."""
    original = vars(argparse)["_"]
    vars(argparse)["_"] = lambda phrase: _argparse_phrases().get(phrase, phrase)
    try:
        yield
    finally:
        vars(argparse)["_"] = original


def _argparse_phrases() -> dict[str, str]:
    return {
        "usage: ": _("usage: "),
        "options": _("options"),
        "positional arguments": _("arguments"),
        "show this help message and exit": _("show this help"),
        "%(prog)s: error: %(message)s\n": "%(prog)s: %(message)s\n",
        "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
        "unrecognized arguments: %s": _("this is not understood: {words}").format(words="%s"),
        "the following arguments are required: %s": _("this is missing: {words}").format(
            words="%s"
        ),
        "expected one argument": _("a value must follow"),
        "expected at least one argument": _("a value must follow"),
        "not allowed with argument %s": _("cannot go with this: {words}").format(words="%s"),
        "invalid %(type)s value: %(value)r": _("this value will not do: {value}").format(
            value="%(value)r"
        ),
        "invalid choice: %(value)r (choose from %(choices)s)": _(
            "{value} is not one of these: {choices}"
        ).format(value="%(value)r", choices="%(choices)s"),
    }


def whole_path(text: str) -> Path:
    return typed_path(text).resolve()


def port_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError(_("a port is a number up to 65535"))
    return int(text)


def add_course_argument(parser: argparse.ArgumentParser) -> None:
    """`find_course` reads it, once the language is known."""
    purpose = _("the course to follow: cadets, captains, or a course file")
    parser.add_argument("--course", metavar=_("COURSE"), help=purpose)


def add_folder_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=whole_path,
        default=default_work_folder(),
        metavar=_("FOLDER"),
        help=_("where your work is kept (default: {folder})").format(folder="%(default)s"),
    )
