"""Extruded models: a flat shape with some thickness, and decals on both faces.

They are made of quads, so they stand in the same 3D world as the walls. The models of items and of
the hint's arrows are at the end.
"""

from collections.abc import Callable, Iterable, Sequence
from math import cos, dist, sin, tau
from typing import NamedTuple

from pyengine.geometry.polygon import Point, Polygon, area, box, edges, offset_outwards, simplified
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import scale
from pyengine.scene.colour import mix
from pyengine.scene.divs import (
    LAYER_GAP,
    QUAD_SIZE,
    SMALL_BOX,
    Div,
    Divs,
    matrix3d,
    quad_div,
    quad_transforms,
    stretch_over,
)
from pyengine.scene.light import SHADE

FLAT = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
SIZE = 100  # shapes are drawn from (-50, -50) to (50, 50)
STEEL = "#d5d9e6"
INK = "#26254d"

ColouredShape = tuple[Polygon, str]  # a convex shape and its colour


class Model(NamedTuple):
    body: Sequence[ColouredShape]
    decals: Sequence[ColouredShape] = ()
    thickness: float = 0.0  # in the same units as SIZE

    def divs(self, side: int, near: bool = True) -> Divs:
        """The face on one side (1 or -1) and, from near by, the decals and the rim."""
        face = Rectangle((0, 0, side * self.thickness / 2), *FLAT, SIZE, SIZE)
        quads: Divs = {}
        for count, (shape, colour) in enumerate((*self.body, *(self.decals if near else ()))):
            lift = side * LAYER_GAP * max(0, count + 1 - len(self.body))
            corners = shape if near or len(shape) < 12 else shape[::2]
            in_box = [
                ((x / SIZE + 0.5) * QUAD_SIZE, (y / SIZE + 0.5) * QUAD_SIZE) for x, y in corners
            ]
            for number, transform in enumerate(quad_transforms(in_box, lift)):
                quads[f"{count:02}-{number}"] = quad_div(transform, colour)
        style = stretch_over(face, QUAD_SIZE, QUAD_SIZE)
        divs = {f"face{side}": Div("square quad-parent", style, quads)}
        return divs | self._rim() if near and self.thickness else divs

    def simplified(self) -> "Model":
        """For far away: with no dark line round it, and with at most six corners to a shape."""
        is_outlined = all(colour == INK for _, colour in self.body)
        shapes = self.decals if is_outlined else [*self.body, *self.decals]
        return Model([(simplified(shape, 6), colour) for shape, colour in shapes])

    def outline(self) -> list[Polygon]:
        """Its shapes with no colours, and with no dark line round them."""
        return [shape for shape, colour in (*self.body, *self.decals) if colour != INK]

    def _rim(self) -> Divs:
        """A strip along each edge. The browser skips those that face away."""
        divs: Divs = {}
        for shape, colour in self.body:
            for a, b in edges(shape if area(shape) > 0 else shape[::-1]):
                size = dist(a, b)
                x, y = (b[0] - a[0]) / size, (b[1] - a[1]) / size
                middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 0)
                strip = Rectangle(middle, (x, y, 0), (0, 0, 1), (y, -x, 0), size, self.thickness)
                style = stretch_over(strip, SMALL_BOX, SMALL_BOX)
                style["background-color"] = mix(colour, "#401810", 0.3 - 0.14 * x)  # paler on top
                divs[f"rim{len(divs)}"] = Div("square rim", style)
        return divs


MakeModel = Callable[[str, str], Model]  # from the two colours of an item's paint


def place_model(parts: Divs, where: Rectangle, classes: str = "item model") -> Div:
    """Put a model's divs on a rectangle: its middle on the middle, and stretched to fit."""
    depth = min(where.width, where.height)
    across, down = scale(where.across, where.width / SIZE), scale(where.down, where.height / SIZE)
    transform = matrix3d(across, down, scale(where.normal, depth / SIZE), where.centre)
    return Div(classes, {"transform": transform}, parts)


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


def stroke(start: Point, end: Point, width: float) -> Polygon:
    """A thick line."""
    (x0, y0), (x1, y1) = start, end
    fraction = width / 2 / dist(start, end)
    dx, dy = (y1 - y0) * fraction, (x0 - x1) * fraction
    return [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]


def moved_shapes(shapes: Iterable[ColouredShape], to: Point, size: float) -> list[ColouredShape]:
    """The shapes, `size` times as large, round a new middle."""
    return [([(to[0] + x * size, to[1] + y * size) for x, y in shape], c) for shape, c in shapes]


def outlined(shapes: Sequence[ColouredShape], *details: ColouredShape) -> Model:
    """With a dark line round them, so that they show against any colour."""
    return Model([(offset_outwards(shape, 2.5), INK) for shape, _ in shapes], [*shapes, *details])


def coin(colour: str, accent: str) -> Model:
    """Like each item, it takes the two colours of its paint."""
    centre = mix(accent, "#c05000", 0.4)
    decals: list[ColouredShape] = [(circle(31, 10), centre)]
    decals += [(offset_outwards(kite, 0.3), mix(colour, "white", 0.55)) for kite in star(11, 25, 5)]
    return Model([(circle(40, 14), mix(colour, "#ff8000", 0.22))], decals, thickness=10)


def key(colour: str, accent: str) -> Model:
    handle = [(offset_outwards(piece, 0.3), colour) for piece in ring(11, 23, 8, centre=(0, -26))]
    blade = [box(-5, -7, 5, 48), box(5, 20, 20, 29), box(5, 36, 24, 46)]
    shine = (box(-3, -2, -0.5, 43), mix(colour, "white", 0.5))
    return Model([*handle, *((part, accent) for part in blade)], [shine], thickness=8)


def padlock(colour: str, accent: str) -> Model:
    loop = ring(14, 24, 8, centre=(0, -20))
    shackle = [*loop[:2], *loop[-2:], box(-24, -20, -14, -6), box(14, -20, 24, -6)]
    body = [
        *((offset_outwards(part, 0.3), STEEL) for part in shackle),
        (box(-34, -6, 34, 44), colour),
    ]
    keyhole: list[ColouredShape] = [
        (circle(8, 6, centre=(0, 13)), INK),
        ([(-2, 14), (2, 14), (6, 34), (-6, 34)], INK),
    ]
    return Model(body, [(box(-34, 38, 34, 44), mix(accent, SHADE, 0.2)), *keyhole], thickness=16)


def flag(colour: str, accent: str) -> Model:
    squares = [(x, y) for x in range(4) for y in range(3) if (x + y) % 2 == 0]
    dark_squares = [box(3 + 14 * x, -46 + 14 * y, 17 + 14 * x, -32 + 14 * y) for x, y in squares]
    body = [(box(-3, -50, 3, 90), STEEL), (box(3, -46, 59, -4), colour)]
    return Model(body, [(square, mix(INK, accent, 0.1)) for square in dark_squares], thickness=5)


def switch(colour: str, _accent: str, on: bool = False) -> Model:
    """A lever on a box on a post. It leans left, or right with its lamp lit."""
    knob = (26 if on else -26, -28)
    lever = [(stroke((0, 16), knob, 7), STEEL), (circle(15, 8, knob), colour)]
    base: Polygon = [(-28, 12), (28, 12), (40, 46), (-40, 46)]
    lamp = (box(-15, 23, 15, 35), "white" if on else INK)
    return outlined([*lever, (base, colour)], lamp, (box(-5, 48, 5, 100), INK))


def switch_on(colour: str, accent: str) -> Model:
    return switch(colour, accent, on=True)


def checkpoint(colour: str, _accent: str) -> Model:
    """A map pin with a dark, empty middle."""
    return outlined(_pin(mix(colour, "#9a9ab0", 0.45)), (circle(15, 8, (0, -16)), INK))


def current_checkpoint(colour: str, _accent: str) -> Model:
    """The same pin, with a tick in it and rays round it."""
    rays = [
        (
            stroke(
                (39 * sin(angle), -16 - 39 * cos(angle)),
                (54 * sin(angle), -16 - 54 * cos(angle)),
                5,
            ),
            "white",
        )
        for angle in (-1.5, -0.75, 0, 0.75, 1.5)
    ]
    tick = (stroke((-13, -17), (-2, -6), 7), stroke((-6, -6), (14, -26), 7))
    middle = (circle(22, 8, (0, -16)), "white")
    return outlined([*rays, *_pin(colour)], middle, *((line, INK) for line in tick))


def _pin(colour: str) -> list[ColouredShape]:
    return [([(-26, 0), (26, 0), (0, 48)], colour), (circle(31, 8, (0, -16)), colour)]


def guard(colour: str, accent: str) -> Model:
    """A ghost with horns and a ragged hem. `guard_face` goes on it."""
    horns: list[Polygon] = [[(x * 14, -42), (x * 36, -24), (x * 44, -58)] for x in (-1, 1)]
    hem: list[Polygon] = [[(x - 14, 34), (x + 14, 34), (x, 60)] for x in (-28, 0, 28)]
    body: Polygon = [(-42, 36), (-42, -20), (-20, -44), (20, -44), (42, -20), (42, 36)]
    return outlined([*((h, "white") for h in horns), *((h, accent) for h in hem), (body, colour)])


def guard_face() -> Model:
    """Angry eyes, and two teeth."""
    eyes: list[Polygon] = [[(x * 4, -12), (x * 30, -24), (x * 28, 0), (x * 6, 0)] for x in (-1, 1)]
    pupils = [box(x - 4, -13, x + 4, -2) for x in (-14, 14)]
    mouth: Polygon = [(-20, 10), (20, 10), (26, 26), (-26, 26)]
    teeth: list[Polygon] = [[(x - 7, 12), (x + 7, 12), (x, 24)] for x in (-9, 9)]
    return Model(
        [(shape, INK) for shape in (*(offset_outwards(eye, 2) for eye in eyes), mouth)],
        [*((shape, "white") for shape in (*eyes, *teeth)), *((pupil, INK) for pupil in pupils)],
    )


def glow(colour: str) -> Model:
    """See-through squares, turned against each other, make a star that is strongest inside."""
    tint = mix(mix(colour, "white", 0.7), "transparent", 0.82)
    return Model([(circle(50, 4, turn=n / 3), tint) for n in range(3)])


def blob_shadow() -> Model:
    return Model([(circle(40, 4, turn=n / 3), f"{SHADE}12") for n in range(3)])


def finish_plate(colour: str) -> Model:
    """The chequered plate under the finish."""
    squares = [(x, y) for x in range(4) for y in range(4) if (x + y) % 2]
    dark_squares = [
        (box(20 * x - 40, 20 * y - 40, 20 * x - 20, 20 * y - 20), INK) for x, y in squares
    ]
    return Model(
        [(box(-47, -47, 47, 47), colour)], [(box(-40, -40, 40, 40), "white"), *dark_squares]
    )


def ring_plate(colour: str) -> Model:
    """The plate under a switch or a checkpoint."""
    return Model([(circle(30, 8), INK)], [(circle(26, 8), colour), (circle(17, 8), INK)])


def chevron(colour: str) -> Model:
    """It points up. A dark border lets it show on a floor of any colour."""
    border: list[ColouredShape] = [([(0, -42), (x, 8), (x, 42), (0, -8)], INK) for x in (-50, 50)]
    arms: list[ColouredShape] = [
        ([(0, -34), (x, 11), (x, 29), (0, -16)], colour) for x in (-45, 45)
    ]
    return Model(border, arms)
