"""Names that a package hands on from elsewhere, and loads only when they are first used."""

from collections.abc import Callable, Mapping
from importlib import import_module


def hand_on(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """A `__getattr__` for `package`. `homes` gives each module's names, with spaces between."""
    home_of = {name: home for home, names in homes.items() for name in names.split()}

    def find(name: str) -> object:
        if name in home_of:
            return getattr(import_module(f"torpedo_edu.{home_of[name]}"), name)
        try:
            if not name.startswith("_"):
                return import_module(f"{package}.{name}")
        except ModuleNotFoundError as error:
            if error.name != f"{package}.{name}":
                raise
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
