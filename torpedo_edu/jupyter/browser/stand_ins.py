"""What ipycanvas imports in a browser. site/packs.py changes its two lines.

Pillow has no wheel for browsers, and only encodes bitmaps, which the kit never sends. NumPy takes
seconds to load, and the kit's boards need it only to wrap bytes.
"""

import sys
from importlib import import_module
from types import MappingProxyType, SimpleNamespace
from typing import Any

PILImage = SimpleNamespace()


class _Bytes(bytes):
    """As much of an array as ipycanvas looks at."""

    dtype = "uint8"
    flags = MappingProxyType({"C_CONTIGUOUS": True})

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)


class _LateNumPy:
    uint8, int64, float16 = "uint8", "int64", "float16"

    @property
    def ndarray(self) -> Any:
        return getattr(sys.modules.get("numpy"), "ndarray", _Bytes)

    def frombuffer(self, content: bytes, dtype: str) -> _Bytes:
        return _Bytes(content)

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module("numpy"), name)


np = _LateNumPy()
