"""What this computer's spreadsheet program expects between the cells of a CSV file."""

import os
import subprocess
import sys
from contextlib import suppress

from babel import Locale, UnknownLocaleError

from torpedo_edu.language import get_language


def list_separator() -> str:
    """A semicolon where the comma is the decimal mark: in Spain, say, but not in Mexico.

    The language decides only if the computer names no region.
    """
    region = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_NUMERIC", "LANG"))), "")
    if sys.platform == "win32" and not region:
        import winreg

        place = winreg.HKEY_CURRENT_USER, r"Control Panel\International"
        with suppress(OSError), winreg.OpenKey(*place) as settings:
            if (chosen := str(winreg.QueryValueEx(settings, "sList")[0])) in (",", ";"):
                return chosen
    if sys.platform == "darwin" and not region:
        with suppress(OSError, subprocess.SubprocessError):
            command = ["defaults", "read", "-g", "AppleLocale"]
            region = subprocess.check_output(command, text=True, timeout=5)
    return ";" if _locale(region).number_symbols["latn"]["decimal"] == "," else ","


def _locale(region: str) -> Locale:
    name = region.strip().partition(".")[0].partition("@")[0].replace("-", "_")
    with suppress(ValueError, UnknownLocaleError):
        if "_" in name:
            return Locale.parse(name)
    return Locale.parse(get_language())
