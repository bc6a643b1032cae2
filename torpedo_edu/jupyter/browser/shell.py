"""IPython, with its output turned into Jupyter's messages."""

import io
from collections.abc import Callable
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

Publish = Callable[..., None]


class Stream(io.TextIOBase):
    """Sends whole lines, as each message costs the page a redraw."""

    encoding = "utf-8"

    def __init__(self, name: str, publish: Publish) -> None:
        self._name, self._publish, self._text = name, publish, ""

    def write(self, text: str) -> int:
        self._text += text
        if "\n" in text or "\r" in text:
            self.flush()
        return len(text)

    def flush(self) -> None:
        text, self._text = self._text, ""
        if text:
            self._publish("stream", {"name": self._name, "text": text})


class _Displays(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, metadata: Any = None, *_source: Any, **options: Any) -> None:
        kind = "update_display_data" if options.get("update") else "display_data"
        shown = {"metadata": metadata or {}, "transient": options.get("transient") or {}}
        self.shell.kernel.publish(kind, {"data": data, **shown})

    def clear_output(self, wait: bool = False) -> None:
        self.shell.kernel.publish("clear_output", {"wait": wait})


class _Results(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        result = {"data": format_dict, "metadata": md_dict or {}}
        self.shell.kernel.publish("execute_result", result | {"execution_count": self.prompt_count})


class Shell(InteractiveShell):
    """`kernel` and `parent_header` are where widgets and the kit expect them."""

    kernel: Any
    error: dict[str, Any] | None = None

    @property
    def parent_header(self) -> Any:
        return self.kernel.get_parent()

    def ask_exit(self) -> None:
        pass

    def _showtraceback(self, etype: Any, evalue: Any, stb: list[str]) -> None:
        self.error = {"ename": etype.__name__, "evalue": str(evalue), "traceback": stb}
        self.kernel.publish("error", self.error)


def new_shell(kernel: object, magics: dict[str, str]) -> Shell:
    config = Config(
        # Libraries take this section as the sign of a notebook.
        IPKernelApp={"name": "torpedo-edu"},
        HistoryManager={"enabled": False},
        Completer={"use_jedi": False},
        MagicsManager={"lazy_magics": magics},
    )
    shell = Shell.instance(config=config, displayhook_class=_Results, display_pub_class=_Displays)
    shell.kernel = kernel
    return shell
