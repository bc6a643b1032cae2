"""A canvas that shows a picture, and hears the mouse, fingers and keys."""

from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets
from ipycanvas import Canvas, hold_canvas
from traitlets import Bool, Unicode

from torpedo_edu.grid import Cell, Heading
from torpedo_edu.pictures.canvas import changed_patches, paint
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.widgets.base.controls import STATIC, static_file

# Drawn at twice the size and scaled down by the page, so that dense screens are sharp.
DENSITY = 2
ARROW_KEYS = dict(zip(("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"), Heading, strict=True))
CONFIRM_KEYS = ("Enter", " ")

AtPoint = Callable[[float, float], object]


class _Listener(anywidget.AnyWidget):
    _esm = static_file(STATIC / "surface.js")
    description = Unicode().tag(sync=True)
    interactive = Bool().tag(sync=True)
    tracking = Bool().tag(sync=True)
    queue = Unicode().tag(sync=True)


class Surface(ipywidgets.Box):  # type: ignore[misc]
    """Call `show` with each new picture; only the top-level shapes that differ are repainted.

    Points are in the picture's own units. Keys have the browser's names, such as "ArrowUp",
    "Enter", " " and "r". A drag may start on one surface and end on another.
    """

    def __init__(self, picture: Picture, css: str = "") -> None:
        self.picture = picture
        self._callbacks: dict[str, Callable[..., object] | None] = {}
        # kit.css shows it once surface.js listens, so that no early click is lost.
        layout = {"visibility": "hidden", "width": f"{picture.width}px"}
        self._canvas = Canvas(_dom_classes=css.split(), layout=layout, **_canvas_size(picture))
        # ipycanvas has no public way to its one queue of commands, which needs two repairs:
        # surface.js keeps it going after an error, and `_paint` after a reload of the page.
        self._queue = self._canvas._canvas_manager
        self._listener = _Listener(
            _dom_classes=["kit-hidden"], description=picture.description, queue=self._queue.model_id
        )
        super().__init__([self._canvas, self._listener], _dom_classes=["kit-surface"])
        self._listener.on_msg(self._hear)
        # The browser says when it is ready: at first, and again after each reload of the page.
        self._canvas.on_client_ready(lambda: self._paint(None))

    def listen(
        self,
        press: AtPoint | None = None,
        key: Callable[[str], object] | None = None,
        move: AtPoint | None = None,
        release: AtPoint | None = None,
        leave: Callable[[], object] | None = None,
    ) -> None:
        """Replace all the callbacks. The browser sends only what somebody listens to."""
        self._callbacks = dict(press=press, key=key, move=move, release=release, leave=leave)  # noqa: C408
        with self._listener.hold_sync():
            self._listener.interactive = bool(press or key)
            self._listener.tracking = bool(move or release or leave)

    def show(self, picture: Picture) -> None:
        old, self.picture = self.picture, picture
        if (old.width, old.height) != (picture.width, picture.height):
            with self._canvas.hold_sync():
                for name, pixels in _canvas_size(picture).items():
                    setattr(self._canvas, name, pixels)
            self._canvas.layout.width = f"{picture.width}px"
        self._paint(old)
        self._listener.description = picture.description

    def _paint(self, old: Picture | None) -> None:
        patches = changed_patches(old, self.picture)
        if not patches or self._canvas.comm is None:
            return
        # ipycanvas names the canvas only when it changes, and a reloaded page has forgotten it.
        self._queue._current_canvas = None
        # An exception that left `hold_canvas` would keep its one global batch open for good.
        batch = hold_canvas()
        batch.__enter__()
        try:
            paint(self._canvas, self.picture, patches, DENSITY)
        finally:
            batch.__exit__(None, None, None)

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        callback, details = self._callbacks.get(message.get("event", "")), message["details"]
        if callback and len(details) == 2:
            callback(details[0] * self.picture.width, details[1] * self.picture.height)
        elif callback:
            callback(*details)


def moved(cursor: Cell | None, key: str, size: int) -> Cell:
    """Where an arrow key leads. It stops at the edge, and the first one lands on A1."""
    return (cursor.step(ARROW_KEYS[key], size) or cursor) if cursor else Cell(1, 1)


def _canvas_size(picture: Picture) -> dict[str, int]:
    return {"width": round(picture.width * DENSITY), "height": round(picture.height * DENSITY)}
