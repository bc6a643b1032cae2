"""Draws pictures on an ipycanvas, repainting only the parts that changed."""

import math
from collections.abc import Iterable
from typing import Any

from torpedo_edu.pictures.shapes import (
    Bounds,
    Circle,
    Group,
    Line,
    Picture,
    Polygon,
    Rect,
    Shape,
    Text,
)
from torpedo_edu.pictures.svg import CODE_FONT, FONT

MAX_PATCHES = 16


def changed_patches(old: Picture | None, new: Picture) -> list[Bounds]:
    """The rectangles, in whole pixels, outside which the two pictures look the same."""
    whole = [(0.0, 0.0, new.width, new.height)]
    if old is None or (old.width, old.height) != (new.width, new.height):
        return whole
    before, after = set(old.shapes), set(new.shapes)
    if [each for each in old.shapes if each in after] != [e for e in new.shapes if e in before]:
        return whole
    boxes = {shape.bounds for shape in before ^ after}
    if len(boxes) > MAX_PATCHES:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        boxes = {(min(lefts), min(tops), max(rights), max(bottoms))}
    return [
        (left // 1 - 1, top // 1 - 1, right // 1 + 2, bottom // 1 + 2)
        for left, top, right, bottom in boxes
    ]


def paint(canvas: Any, picture: Picture, patches: list[Bounds], density: float) -> None:
    """Repaint these rectangles, with `density` canvas pixels to each of the picture's."""
    canvas.save()
    try:
        canvas.scale(density)
        canvas.line_cap = canvas.line_join = "round"
        canvas.begin_path()
        for left, top, right, bottom in patches:
            canvas.rect(left, top, right - left, bottom - top)
        canvas.clip()
        canvas.clear_rect(0, 0, picture.width, picture.height)
        _Brush(canvas).draw_within(picture.shapes, patches)
    finally:
        canvas.restore()


class _Brush:
    """Remembers the canvas's settings, since each change is one more command to send."""

    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.settings: dict[str, object] = {}

    def draw_within(self, shapes: Iterable[Shape], patches: list[Bounds]) -> None:
        for shape in shapes:
            left, top, right, bottom = shape.bounds
            if not any(a < right and left < c and b < bottom and top < d for a, b, c, d in patches):
                continue
            if isinstance(shape, Group) and shape == Group(shape.shapes):  # it moves nothing
                self.draw_within(shape.shapes, patches)
            else:
                self.draw(shape)

    def draw(self, shape: Shape) -> None:
        canvas = self.canvas
        match shape:
            case Rect(x, y, width, height, fill, None, _, 0) if fill:
                self.set(fill_style=fill)
                canvas.fill_rect(x, y, width, height)
            case Rect(x, y, width, height):
                radius = min(shape.radius, width / 2, height / 2)
                corners = [(x + width, y), (x + width, y + height), (x, y + height), (x, y)]
                canvas.begin_path()
                canvas.move_to(x + width / 2, y)
                for corner, following in zip(corners, corners[1:] + corners[:1], strict=True):
                    canvas.arc_to(*corner, *following, max(radius, 0))
                canvas.close_path()
                self.finish(shape)
            case Circle(x, y, radius):
                canvas.begin_path()
                canvas.arc(x, y, max(radius, 0), 0, math.tau)
                self.finish(shape)
            case Polygon(points):
                self.trace(points)
                canvas.close_path()
                self.finish(shape)
            case Line(points, stroke, weight, dash):
                self.trace(points)
                self.set(stroke_style=stroke, line_width=weight)
                if dash:
                    canvas.set_line_dash(list(dash))
                canvas.stroke()
                if dash:
                    canvas.set_line_dash([])
            case Text(x, _, text, size, fill, anchor):
                font = f"{'bold ' * shape.bold}{size}px {CODE_FONT if shape.code else FONT}"
                self.set(font=font, fill_style=fill, text_align=anchor.replace("middle", "center"))
                canvas.fill_text(text, x, shape.baseline)
            case Group():
                self.draw_group(shape)

    def draw_group(self, group: Group) -> None:
        outside = dict(self.settings)
        cos, sin = (group.scale * part(math.radians(group.angle)) for part in (math.cos, math.sin))
        self.canvas.save()
        try:
            self.canvas.transform(cos, sin, -sin, cos, group.x, group.y)
            for shape in group.shapes:
                self.draw(shape)
        finally:
            self.canvas.restore()
            self.settings = outside

    def trace(self, points: Iterable[tuple[float, float]]) -> None:
        self.canvas.begin_path()
        for x, y in points:
            self.canvas.line_to(x, y)

    def finish(self, shape: Rect | Circle | Polygon) -> None:
        if shape.fill:
            self.set(fill_style=shape.fill)
            self.canvas.fill()
        if shape.stroke:
            self.set(stroke_style=shape.stroke, line_width=shape.weight)
            self.canvas.stroke()

    def set(self, **settings: object) -> None:
        for name, value in settings.items():
            if self.settings.get(name) != value:
                self.settings[name] = value
                setattr(self.canvas, name, value)
