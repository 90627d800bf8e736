"""Flat models that show a scene's pawns and answers. They are not part of its level."""

from functools import lru_cache
from math import dist

from pyengine.geometry.polygon import box
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import Axes, sin_cos, turned_axes
from pyengine.geometry.vector import ZERO, Vector, advance, cross, lerp, scale, subtract, unit
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Div, Divs
from pyengine.scene.models import Model, circle, place_model

THICKNESS = 9  # px, of an arrow


def facing(parts: Divs, centre: Vector, size: float, camera: Camera, lean: float = 0) -> Div:
    """A billboard: it always faces the camera. `lean` turns it anticlockwise, in degrees."""
    return place_model(
        parts, Rectangle(centre, *_screen_axes(camera.rx, camera.ry, lean), size, size)
    )


@lru_cache(8)
def _screen_axes(rx: float, ry: float, lean: float) -> Axes:
    right, back = turned_axes(0, ry, 0)[0], scale(Camera(ZERO, rx, ry).ahead(), -1)
    sin, cos = sin_cos(lean)
    across = advance(scale(right, cos), cross(back, right), -sin)
    return across, cross(back, across), back


def arrow(name: str, start: Vector, end: Vector, colour: str, camera: Camera) -> Divs:
    """An axial billboard: flat, and turned about its own length to face the camera."""
    along, length = unit(subtract(end, start)), dist(start, end)
    side = unit(cross(subtract(camera.position, start), along))
    if length < 1 or not any(side):
        return {}
    neck = max(-50, 50 - 100 * 2.5 * THICKNESS / length)
    model = Model([(box(-50, -17, neck, 17), colour), ([(neck, -50), (50, 0), (neck, 50)], colour)])
    where = Rectangle(lerp(start, end, 0.5), along, side, cross(along, side), length, 3 * THICKNESS)
    return {name: place_model(model.divs(1), where)}


def chess_pawn(colour: str) -> Divs:
    """Its pieces do not overlap, so it may be see-through."""
    body = [(-9.0, -12.0), (9.0, -12.0), (20.0, 36.0), (-20.0, 36.0)]
    pieces = [circle(16, 10, (0, -34)), box(-17, -19, 17, -12), body, box(-28, 36, 28, 50)]
    return Model([(piece, colour) for piece in pieces]).divs(1)


def dot_of(colour: str) -> Divs:
    return Model([(circle(50, 4, turn=0), colour)]).divs(1)
