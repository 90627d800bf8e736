"""Small solid things, like biscuits: a flat shape, some thickness, and icing on both faces."""

from collections.abc import Sequence
from math import cos, dist, sin, tau
from typing import NamedTuple

from pyengine.geometry.polygon import Point, Polygon, area, edges
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import scale
from pyengine.scene.colour import mix
from pyengine.scene.divs import Div, Divs, lay_on, matrix3d
from pyengine.scene.patch import BOX, LAYER, cut_out, patch

FLAT = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
SIZE = 100  # shapes are drawn from (-50, -50) to (50, 50)

Piece = tuple[Polygon, str]  # a convex shape and its colour


class Model(NamedTuple):
    body: Sequence[Piece]
    icing: Sequence[Piece] = ()
    thickness: float = 0.0

    def divs(self, side: int, near: bool = True) -> Divs:
        """The face on one side (1 or -1) and, from near by, the icing and the rim."""
        face = Rectangle((0, 0, side * self.thickness / 2), *FLAT, SIZE, SIZE)
        patches: Divs = {}
        for count, (shape, colour) in enumerate((*self.body, *(self.icing if near else ()))):
            lift = side * LAYER * max(0, count + 1 - len(self.body))
            corners = shape if near or len(shape) < 12 else shape[::2]
            in_box = [((x / SIZE + 0.5) * BOX, (y / SIZE + 0.5) * BOX) for x, y in corners]
            for number, transform in enumerate(cut_out(in_box, lift)):
                patches[f"{count:02}-{number}"] = patch(transform, colour)
        divs = {f"face{side}": Div("square collage", lay_on(face, BOX, BOX), patches)}
        return divs | self._rim() if near and self.thickness else divs

    def _rim(self) -> Divs:
        """A strip along each edge. The browser skips those that face away."""
        divs: Divs = {}
        for shape, colour in self.body:
            for a, b in edges(shape if area(shape) > 0 else shape[::-1]):
                size = dist(a, b)
                x, y = (b[0] - a[0]) / size, (b[1] - a[1]) / size
                middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 0)
                strip = Rectangle(middle, (x, y, 0), (0, 0, 1), (y, -x, 0), size, self.thickness)
                style = lay_on(strip, BOX, BOX)
                style["background-color"] = mix(colour, "#401810", 0.3 - 0.14 * x)  # paler on top
                divs[f"rim{len(divs)}"] = Div("square rim", style)
        return divs


def model_transform(where: Rectangle) -> str:
    """Puts a model's divs on a rectangle: its middle on the middle, and stretched to fit."""
    depth = min(where.width, where.height)
    across, down = scale(where.across, where.width / SIZE), scale(where.down, where.height / SIZE)
    return matrix3d(across, down, scale(where.normal, depth / SIZE), where.centre)


def circle(radius: float, corners: int, centre: Point = (0, 0), turn: float = 0.5) -> Polygon:
    """A regular polygon. With `turn` 0 a corner is on top, and with 0.5 a side."""
    angles = ((n + turn) / corners * tau for n in range(corners))
    return [(centre[0] + radius * sin(angle), centre[1] - radius * cos(angle)) for angle in angles]


def ring(inner: float, outer: float, corners: int, centre: Point = (0, 0)) -> list[Polygon]:
    """The pieces of a ring, clockwise from the top."""
    insides, outsides = circle(inner, corners, centre, 0), circle(outer, corners, centre, 0)
    return [[a, b, d, c] for (a, b), (c, d) in zip(edges(outsides), edges(insides), strict=True)]


def star(inner: float, outer: float, points: int) -> list[Polygon]:
    """A kite for each point."""
    tips, dips = circle(outer, points, turn=0), circle(inner, points, turn=0.5)
    return [[tip, dips[n], (0, 0), dips[n - 1]] for n, tip in enumerate(tips)]
