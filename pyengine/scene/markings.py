"""Markings: shapes that show what a row of the map does, whatever its paint.

| a hazard      | spikes, and a row of teeth along each edge            |
| a spring      | rings, and a coil with an arrow                       |
| a moving part | a border, and arrows along its way                    |
| a door        | a frame, bars, and the emblem of its key or switch    |

Each has a dark and a pale colour, so one of them shows on any paint, and also in grey.
Shapes are in px, in the own space of a `face`: the row's rectangle as the eye sees it.
"""

from collections.abc import Iterator
from math import ceil, floor, hypot, sqrt
from typing import NamedTuple

from pyengine.geometry.polygon import Point, Polygon, box
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, advance, dot, scale, unit
from pyengine.scene import models
from pyengine.scene.emblems import Emblem
from pyengine.scene.light import UP
from pyengine.scene.models import INK, STEEL, ColouredShape, Model, circle, moved_shapes
from pyengine.scene.paint import Surface
from pyengine.scene.walls.panel import Area

WARNING = "#ffd21f"
SPRING_COLOUR = "#5cffb0"

LARGE = 900  # px
NARROW = 40  # px; a narrower face, such as the edge of a door, has no room for much
TOOTH = 50  # px along an edge
MAX_IN_A_ROW = 30  # bars or teeth on one panel
BAR_SPACING = 36  # px
LARGEST_WITH_SPIKES = 1100  # px; a larger panel is so far away that they would be specks
SPRING_SPACING = 300  # px
ARROW_SPACING = 250  # px
EMBLEM_HEIGHT = 68  # px from a door's foot to the emblem's middle: a little above the eye
SIGN_SIZE = 44  # px; lower than the eye, which passes over it

Layer = list[ColouredShape]  # shapes that do not overlap, unless they have one colour


class Sign(NamedTuple):
    """A flat model that stands on a face, and turns round its own axis to face the eye."""

    model: Model
    foot: Vector
    axis: Vector  # from its foot to its top
    size: float  # px
    is_spring: bool = False


def face_of(rectangle: Rectangle, side: int) -> Rectangle:
    """The same rectangle, with axes that are the right way up and not mirrored from this side."""
    centre, across, down, normal, width, height = rectangle
    if abs(across[1]) > abs(down[1]):
        across, down, width, height = down, scale(across, -1), height, width
    if down[1] < 0:
        across, down = scale(across, -1), scale(down, -1)
    return Rectangle(centre, scale(across, side), down, scale(normal, side), width, height)


def flat_layers(
    surface: Surface, face: Rectangle, area: Area, emblem: Emblem | None, near: bool
) -> Iterator[Layer]:
    """From the bottom up, for one area of a face. From far away the small shapes are left out."""
    is_filled = near or not is_large(face)
    is_wide = min(face.width, face.height) >= NARROW
    if surface.opens and is_wide:
        if is_filled and not surface.paint.picture:  # bars would hide it
            yield from _bars(face, area, near)
        yield _border(face, 0, 14, INK)
        yield _border(face, 3, 11, emblem.paint.colour if emblem else STEEL)
    if surface.hazard:
        yield from _teeth(face, area, near)
    elif surface.move and not surface.opens and is_wide:
        yield _border(face, 0, 12, INK)
        yield _border(face, 3, 8, "white") if near else []
    if surface.bounce:
        yield from _rings(face, area, near) if is_filled else ()
    elif surface.move and not surface.opens and is_filled:
        yield from _arrows(face, area, surface.move.by)
    if emblem and is_wide:
        yield from _emblem_plate(face, emblem)


def spike_spots(face: Rectangle, area: Area, near: bool) -> tuple[list[Point], float]:
    """Where a hazard's spikes stand, and their height in px. A far or large area keeps a few."""
    spacing = max(50.0, min(sqrt(face.width * face.height) / 3, 240.0))
    if max(area.width, area.height) > LARGEST_WITH_SPIKES and not near:
        return [], 0
    step = 1
    while max(area.width, area.height) / (spacing * step) > (4 if near else 2):
        step *= 2
    height = min(20 + spacing / 8, 40, 2 * min(face.width, face.height))
    return _spots(face, area, spacing, step=step), height


def signs(surface: Surface, face: Rectangle, area: Area, near: bool) -> Iterator[Sign]:
    """A spring's coils. Or arrows on the corners of a face, if it moves straight in and out."""
    if surface.bounce and face.normal[1] < 0.5:
        size = min(SIGN_SIZE, max(face.width, face.height))
        for spot in _spots(face, area, SPRING_SPACING, 4 if is_large(face) and not near else 1):
            out = size / 2 * (not face.is_ground)
            yield Sign(COIL, advance(face.to_world(*spot), face.normal, out), UP, size, True)
    elif surface.move and not (surface.hazard or surface.opens):
        way = unit(surface.move.by)
        along = dot(way, face.normal)
        if abs(along) > 0.5 and min(face.width, face.height) >= NARROW:
            x, y = face.width / 2 - 12, face.height / 2 - 12
            for corner in box(-x, -y, x, y)[:: 1 if near else 2]:
                if area.left <= corner[0] < area.right and area.top <= corner[1] < area.bottom:
                    axis = scale(way, 1 if along > 0 else -1)
                    yield Sign(TWO_WAY_ARROW, face.to_world(*corner), axis, 0.8 * SIGN_SIZE)


def is_large(face: Rectangle) -> bool:
    """With room for so many bars, rings or arrows that only the near ones are drawn."""
    return max(face.width, face.height) > LARGE


def _bars(face: Rectangle, area: Area, near: bool) -> Iterator[Layer]:
    bars = _places(face.width, BAR_SPACING, area.left - 6, area.right + 6)
    bars = bars[:: 1 + len(bars) // MAX_IN_A_ROW]
    y = face.height / 2
    yield [(box(x - 5, -y, x + 5, y), INK) for x in bars]
    yield [(box(x - 3, -y, x + 1, y), STEEL) for x in bars if near]


def _emblem_plate(face: Rectangle, emblem: Emblem) -> Iterator[Layer]:
    """The key or the switch on the left, and its symbol on the right."""
    size = min(0.56, face.width / 250, face.height / 130)
    y = 0 if face.is_ground else max(0, face.height / 2 - EMBLEM_HEIGHT)
    (red, green, blue), _ = emblem.paint.rgba
    behind = "white" if 0.3 * red + 0.6 * green + 0.1 * blue < 110 else INK
    colour = emblem.paint.colour
    picture = [(shape, colour) for shape in emblem.model(colour, colour).outline()]
    layers: list[Layer] = [
        [(box(-112, -62, 112, 62), INK)],
        [(box(-108, -58, 108, 58), colour)],
        [(box(-100, -50, -2, 50), behind), (box(2, -50, 100, 50), "white")],
        moved_shapes(picture, (-51, 0), 0.9) + moved_shapes(emblem.symbol_shapes(), (51, 0), 0.85),
    ]
    for layer in layers:
        yield moved_shapes(layer, (0, y), size)


def _teeth(face: Rectangle, area: Area, near: bool) -> Iterator[Layer]:
    x, y = face.width / 2, face.height / 2
    depth = min(22.0, x / 2, y / 2)
    yield _border(face, 0, depth, WARNING)
    tooth = max(
        TOOTH if near else 2.5 * TOOTH, area.width / MAX_IN_A_ROW, area.height / MAX_IN_A_ROW
    )
    teeth: list[Polygon] = []
    for sign in (-1, 1):
        half = x / max(1, round(face.width / tooth))
        for at in _places(face.width, tooth, area.left - half, area.right + half):
            teeth.append([(at - half, sign * y), (at + half, sign * y), (at, sign * (y - depth))])
        half = y / max(1, round(face.height / tooth))
        for at in _places(face.height, tooth, area.top - half, area.bottom + half):
            teeth.append([(sign * x, at - half), (sign * x, at + half), (sign * (x - depth), at)])
    yield [(shape, INK) for shape in teeth]


def _rings(face: Rectangle, area: Area, near: bool) -> Iterator[Layer]:
    radius = 0.48 * min(face.width, face.height, 0.6 * SPRING_SPACING)
    spots = _spots(face, area.grown(radius), SPRING_SPACING)
    rings = ((1, INK), (0.86, SPRING_COLOUR), (0.62, INK), (0.48, "white"))
    for fraction, colour in rings if near else rings[:2]:
        yield [(circle(fraction * radius, 8, spot), colour) for spot in spots]


def _arrows(face: Rectangle, area: Area, by: Vector) -> Iterator[Layer]:
    """They lie flat, and point both ways."""
    way = unit(by)
    x, y = dot(way, face.across), dot(way, face.down)
    if hypot(x, y) < 0.5:
        return
    x, y = x / hypot(x, y), y / hypot(x, y)
    along = abs(x) * face.width + abs(y) * face.height
    size = min(1.3, along / 130, min(face.width, face.height) / 60)
    spots = _spots(face, area.grown(50 * size), ARROW_SPACING)
    for shapes in (TWO_WAY_ARROW.body, TWO_WAY_ARROW.decals) if size > 0.15 else ():
        turned = [([(b * x - a * y, b * y + a * x) for a, b in shape], c) for shape, c in shapes]
        yield [shape for spot in spots for shape in moved_shapes(turned, spot, size)]


def _border(face: Rectangle, outer: float, inner: float, colour: str) -> Layer:
    """Four strips, from `outer` to `inner` px inside the edges."""
    x, y, width = face.width / 2 - outer, face.height / 2 - outer, inner - outer
    strips = (
        box(-x, -y, x, width - y),
        box(-x, y - width, x, y),
        box(-x, -y, width - x, y),
        box(x - width, -y, x, y),
    )
    return [(strip, colour) for strip in strips]


def _spots(face: Rectangle, area: Area, spacing: float, step: int = 1) -> list[Point]:
    """The points of an even grid over a face that lie in an area. A very large area gets none."""
    if max(area.width, area.height) > 10 * spacing * step:
        return []
    xs = _places(face.width, spacing, area.left, area.right, step)
    return [(x, y) for y in _places(face.height, spacing, area.top, area.bottom, step) for x in xs]


def _places(length: float, spacing: float, low: float, high: float, step: int = 1) -> list[float]:
    """Cut a length, centred on zero, into equal pieces. Gives their middles from low to high."""
    count = max(1, round(length / spacing))
    piece = length / count
    first, end = (ceil((limit + length / 2) / piece - 0.5 - 1e-6) for limit in (low, high))
    first = max(0, first)
    first += (floor(count / 2) - first) % step  # the middle one is always kept
    return [(n + 0.5) * piece - length / 2 for n in range(first, min(end, count), step)]


def _coil() -> Model:
    turns = [
        models.stroke((side * 22, y), (-side * 22, y - 16), 6)
        for side, y in ((1, 46), (-1, 30), (1, 14))
    ]
    arrow: Polygon = [(0, -46), (32, -8), (-32, -8)]
    return models.outlined([*((turn, "white") for turn in turns), (arrow, SPRING_COLOUR)])


COIL = _coil()
TWO_WAY_ARROW = models.outlined(
    [
        (box(-5, -22, 5, 22), "white"),
        ([(0, -46), (22, -16), (-22, -16)], "white"),
        ([(0, 46), (-22, 16), (22, 16)], "white"),
    ]
)
