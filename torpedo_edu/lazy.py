"""What is loaded or worked out only when it is first used."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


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


class StandIn:
    """Acts as a module's function or submodule, which is loaded when it is first touched."""

    # `help` reads this one past `__getattribute__`.
    __doc__ = property(lambda self: self._load().__doc__)

    def __init__(self, module: ModuleType, name: str, kind: type) -> None:
        # `isinstance` and `help` go by `__class__`, which is known without loading anything.
        self._known = {"__class__": kind, "_load": partial(getattr, module, name)}

    def __getattribute__(self, name: str) -> Any:
        known = object.__getattribute__(self, "_known")
        return known[name] if name in known else getattr(known["_load"](), name)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._load()(*args, **kwargs)

    def __dir__(self) -> list[str]:
        return dir(self._load())

    def __repr__(self) -> str:
        return repr(self._load())


class remembered(Generic[Value]):
    """Like `functools.cached_property`, whose lock in Python 3.11 would slow down every shot."""

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._name] = self._work_out(instance)
        return value
