"""A canvas that shows a picture, and hears the mouse, fingers and keys."""

from collections.abc import Callable
from math import ceil
from typing import Any
from weakref import WeakSet

import anywidget
import ipywidgets
from ipycanvas import Canvas, hold_canvas
from ipycanvas.canvas import _CANVAS_MANAGER
from traitlets import Bool, Float, Unicode

from torpedo_edu.grid import Cell, Heading
from torpedo_edu.pictures.canvas import changed_patches, paint
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.widgets.base.controls import STATIC, static_file

# Canvas pixels to each of the picture's. The page only ever scales a canvas down, so it is sharp.
DENSITY, MAX_DENSITY = 2, 4
ARROW_KEYS = dict(zip(("ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"), Heading, strict=True))
CONFIRM_KEYS = ("Enter", " ")

AtPoint = Callable[[float, float], object]

_surfaces: "WeakSet[Surface]" = WeakSet()


class _Listener(anywidget.AnyWidget):
    _esm = static_file(STATIC / "surface.js")
    description = Unicode().tag(sync=True)
    interactive = Bool().tag(sync=True)
    tracking = Bool().tag(sync=True)
    queue = Unicode().tag(sync=True)
    ratio = Float().tag(sync=True)


class Surface(ipywidgets.Box):  # type: ignore[misc]
    """Call `show` with each new picture; only the top-level shapes that differ are repainted.

    Points are in the picture's own units. Keys have the browser's names, such as "ArrowUp",
    "Enter", " " and "r". A drag may start on one surface and end on another.

    The canvas is as wide as the picture, or as the CSS variable `--kit-board` where that is set.
    On the canvas itself, `--kit-ratio` is its width over its height.
    """

    def __init__(self, picture: Picture, css: str = "") -> None:
        self.picture = picture
        self._callbacks: dict[str, Callable[..., object] | None] = {}
        # kit.css shows it once surface.js listens, so that no early click is lost.
        layout = {"visibility": "hidden", "width": _css_width(picture)}
        self._density = DENSITY
        if all(each.comm is None for each in _surfaces):
            _announce_queue()
        self._canvas = Canvas(_dom_classes=css.split(), layout=layout, **self._canvas_size())
        # ipycanvas has no public way to its one queue of commands, which needs repairs:
        # surface.js keeps it going after an error, and `_paint` after a reload of the page.
        self._queue = self._canvas._canvas_manager
        self._listener = _Listener(
            _dom_classes=["kit-hidden"],
            description=picture.description,
            queue=self._queue.model_id,
            ratio=picture.width / picture.height,
        )
        super().__init__([self._canvas, self._listener], _dom_classes=["kit-surface"])
        _surfaces.add(self)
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
            self._resize(DENSITY)
            self._canvas.layout.width = _css_width(picture)
            self._listener.ratio = picture.width / picture.height
        self._paint(old)
        self._listener.description = picture.description

    def _canvas_size(self) -> dict[str, int]:
        width, height = self.picture.width, self.picture.height
        return {"width": round(width * self._density), "height": round(height * self._density)}

    def _resize(self, density: int) -> None:
        self._density = density
        with self._canvas.hold_sync():
            for name, pixels in self._canvas_size().items():
                setattr(self._canvas, name, pixels)

    def _sharpen(self, screen_pixels: float) -> None:
        density = min(ceil(screen_pixels / self.picture.width), MAX_DENSITY)
        if density > self._density:
            self._resize(density)
            self._paint(None)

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
            paint(self._canvas, self.picture, patches, self._density)
        finally:
            batch.__exit__(None, None, None)

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        callback, details = self._callbacks.get(message.get("event", "")), message["details"]
        if message.get("event") == "stretched":
            self._sharpen(*details)
        elif callback and len(details) == 2:
            callback(details[0] * self.picture.width, details[1] * self.picture.height)
        elif callback:
            callback(*details)


def _announce_queue() -> None:
    """The queue is made on import, and a notebook that joins the kernel later never hears of it."""
    _CANVAS_MANAGER.close()
    _CANVAS_MANAGER._model_id = _CANVAS_MANAGER._current_canvas = None
    _CANVAS_MANAGER.open()


def moved(cursor: Cell | None, key: str, size: int) -> Cell:
    """Where an arrow key leads. It stops at the edge, and the first one lands on A1."""
    return (cursor.step(ARROW_KEYS[key], size) or cursor) if cursor else Cell(1, 1)


def _css_width(picture: Picture) -> str:
    return f"var(--kit-board, {picture.width}px)"
