"""Makes a browser's Python ready for the kit."""

import gc
import gzip
import os
import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from typing import Any

import kit_worker
from pyodide.ffi import JsException, to_js

from torpedo_edu.errors import RuleError
from torpedo_edu.folders import work_folder
from torpedo_edu.language import _

# About as many as are loaded when the home screen's first question has its answer.
MODULES_AT_HOME = 480


class Imports:
    """Sees each import first: to tell the progress, and to unpack a library that comes late."""

    def __init__(self) -> None:
        self.starting = True
        self._late = set(kit_worker.late)
        self._first = len(sys.modules)

    def find_spec(self, name: str, *_where: object) -> None:
        if self.starting:
            share = (len(sys.modules) - self._first) / (MODULES_AT_HOME - self._first)
            kit_worker.progress(min(share, 0.98))
        if name in self._late:
            try:
                packed = kit_worker.download(name).to_bytes()
            except JsException:
                message = _("{name} did not load. Check the network, and try again.")
                raise RuleError("not_loaded", message.format(name=name)) from None
            kit_worker.install(to_js(gzip.decompress(packed)))
            self._late.remove(name)
            invalidate_caches()


def start() -> Callable[[str, Any], None]:
    """Returns what the worker calls with each of the page's messages."""
    sys.meta_path.insert(0, imports := Imports())
    os.chdir(work_folder())
    gc.disable()  # until the first answer: it would only walk through modules that stay
    from torpedo_edu.guard import budget
    from torpedo_edu.jupyter.browser.kernel import Kernel

    def send(message: str, buffers: list[bytes]) -> None:
        kit_worker.send(message, to_js(buffers))
        if imports.starting and '"execute_reply"' in message:
            imports.starting = False
            kit_worker.progress(1)
            gc.freeze()
            gc.enable()

    budget.memory_held = kit_worker.memory
    kernel = Kernel(send)
    import_module("torpedo_edu.widgets.home.questions")
    return lambda message, buffers: kernel.receive(message, [each.to_bytes() for each in buffers])
