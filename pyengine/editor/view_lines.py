"""Flat lines over the 3D view: a rectangle's outline, its axes and normal, and its path."""

from math import atan2, dist

from pyengine.geometry.polygon import Point
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import ZERO, Vector, add, advance, subtract
from pyengine.scene.camera import Camera, Window
from pyengine.scene.divs import Div, Divs
from pyengine.scene.paint import Surface

LABEL_DISTANCE = 1.22  # an axis's label is this many times as far from the centre as its tip


def outline(name: str, rectangle: Rectangle, camera: Camera, window: Window) -> Divs:
    corners = [_project(corner, camera, window) for corner in rectangle.corners()]
    sides = enumerate(zip(corners, corners[1:] + corners[:1], strict=True))
    return {f"{name}-{n}": _line("outline", a, b) for n, (a, b) in sides if a and b}


def axes(rectangle: Rectangle, size: float, camera: Camera, window: Window) -> Divs:
    divs = {}
    centre = _project(rectangle.centre, camera, window)
    for name, axis in zip(("across", "down", "normal"), rectangle[1:4], strict=True):
        tip, label = (
            _project(advance(rectangle.centre, axis, factor * size), camera, window)
            for factor in (1, LABEL_DISTANCE)
        )
        if centre and tip and label:
            divs[f"arrow-{name}"] = _line(f"arrow {name}", centre, tip)
            divs[f"label-{name}"] = Div(f"axis-label {name}", {"transform": _at(label)})
    return divs


def path_and_throw(name: str, surface: Surface, camera: Camera, window: Window) -> Divs:
    """Its path, and how high it throws the pawn."""
    centre, divs = surface.rectangle.centre, Divs()
    ways = {"path": surface.move.by if surface.move else ZERO, "throw": (0, -surface.bounce, 0)}
    for kind, way in ways.items():
        a, b = (_project(point, camera, window) for point in (centre, add(centre, way)))
        if any(way) and a and b:
            divs[f"{kind}-{name}"] = _line(f"travel {kind}", a, b)
    return divs


def _project(point: Vector, camera: Camera, window: Window) -> Point | None:
    """Where it appears, in px from the middle of the view. None if it is behind the eye."""
    x, y, z = camera.to_view(subtract(point, camera.position))
    return (x * window.perspective / -z, y * window.perspective / -z) if z < -1 else None


def _line(classes: str, a: Point, b: Point) -> Div:
    transform = f"{_at(a)} rotate({atan2(b[1] - a[1], b[0] - a[0]):.4f}rad)"
    return Div(f"line {classes}", {"width": f"{dist(a, b):.1f}px", "transform": transform})


def _at(point: Point) -> str:
    return f"translate({point[0]:.1f}px,{point[1]:.1f}px)"
