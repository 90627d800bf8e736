"""Divs as plain data, and the transforms that give them a place and a shape.

The bridge makes the page match them. Two kinds do nearly all the work:

- A box that is stretched over a rectangle of the world.
- A quad: a div of one flat colour, with any four corners. With no GPU, stretching a bitmap over
  the screen in perspective takes a whole frame's time. Flat colour takes a fifth of that, and
  stays sharp however near you come. So decals, shadows and items are made of quads.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import dist
from typing import Generic, NamedTuple, TypeVar

from pyengine.geometry.polygon import Point, Polygon, edges
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, scale

Style = dict[str, str]
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

MATRIX = "matrix3d(" + "%.7g,%.7g,%.7g,0," * 3 + "%.3f,%.3f,%.3f,1)"

QUAD_SIZE = 200  # px; the side of a .quad in stage.css: whole pixels at any usual zoom
SMALL_BOX = 40  # px; for a lone div of flat colour, of which Firefox makes a bitmap in each frame
LAYER_GAP = 0.1  # px between layers of quads; in exactly one plane, near ones would flicker
TINY = 0.05  # px; corners nearer together than this are one corner
TIP_CUT = 0.01  # of its sides that are cut off a triangle's tip, to give it four corners
MAX_UNUSED = 1500  # values that a FrameCache keeps although the latest frame did not ask for them


class Texture(NamedTuple):
    """A face with a picture or text on it. web/js/ui/textures.js turns it into a div."""

    place: int  # how many of the flat faces are painted before it
    kind: str  # "picture" or "text"
    content: str  # the picture's name, or the text
    size: tuple[int, int]  # px of its div
    colours: tuple[
        float, ...
    ]  # packed: its own; for a picture also the light, the fog, and how much
    # A homography: its top side, its left side and its top left corner, each as x, y and depth.
    # Divided by the depth, x and y are px from the middle of the window.
    matrix: tuple[float, ...]
    outline: tuple[float, ...]  # for a piece: x and y of each corner, as fractions of the div


class Div(NamedTuple):
    """Never change one: the bridge skips a Div that is the same object as in the last frame."""

    classes: str
    style: Style
    children: Mapping[str, "Div"] = {}  # drawn in order of z-index, and then of name
    faces: bytes = b""  # or hundreds of flat faces, packed by a Painter
    textures: Sequence[Texture] = ()  # and those among them that are not one flat colour


Divs = dict[str, Div]  # by name


class FrameCache(Generic[Key, Value]):
    """Keeps divs that are costly to make for as long as frames go on asking for them."""

    def __init__(self, make: Callable[[Key], Value]) -> None:
        self._make = make
        self._kept: dict[Key, Value] = {}

    def for_frame(self, keys: Sequence[Key]) -> list[Value]:
        kept = self._kept
        values = [
            kept[key] if key in kept else kept.setdefault(key, self._make(key)) for key in keys
        ]
        if len(kept) > len(keys) + MAX_UNUSED:
            self._kept = dict(zip(keys, values, strict=True))
        return values


def stage(style: Style, backdrop: Divs, world: Div, overlay: Divs) -> Div:
    """The page's #container. Its world is 3D, with its origin mid-window; the others are flat."""
    layers = {"backdrop": Div("", {}, backdrop), "world": world, "overlay": Div("", {}, overlay)}
    return Div("", style, layers)


def stretch_over(rectangle: Rectangle, width: int, height: int) -> Style:
    """Stretch a box of width x height px over a rectangle."""
    across = scale(rectangle.across, rectangle.width / width)
    down = scale(rectangle.down, rectangle.height / height)
    corner = rectangle.to_world(-rectangle.width / 2, -rectangle.height / 2)
    transform = matrix3d(across, down, rectangle.normal, corner)
    return {"width": f"{width}px", "height": f"{height}px", "transform": transform}


def matrix3d(across: Vector, down: Vector, out: Vector, origin: Vector) -> str:
    """A matrix3d is just four columns: where a div's x, y and z axes go, and where its 0 goes."""
    return MATRIX % (*across, *down, *out, *origin)


@lru_cache(2048)  # so that a quad which has not changed is the same object
def quad_div(transform: str, colour: str) -> Div:
    return Div("quad", {"transform": transform, "background-color": colour})


def quad_transforms(polygon: Polygon, lift: float) -> list[str]:
    """The transforms of the quads that cover a convex polygon, `lift` px off their parent div."""
    corners = [a for a, b in edges(polygon) if dist(a, b) > TINY]
    return [matrix for quad in _split_into_quads(corners) if (matrix := _homography(quad, lift))]


def _split_into_quads(corners: Polygon) -> Iterator[Polygon]:
    """A fan: each has the first corner and three more. They overlap, so no gap can show."""
    if len(corners) == 3:
        a, b, tip = corners
        yield [a, b, _towards(tip, b), _towards(tip, a)]
    for n in range(1, len(corners) - 2):
        yield [corners[0], *corners[n : n + 3]]


def _towards(tip: Point, other: Point) -> Point:
    return (tip[0] + (other[0] - tip[0]) * TIP_CUT, tip[1] + (other[1] - tip[1]) * TIP_CUT)


def _homography(quad: Polygon, lift: float) -> str | None:
    """Homography: the matrix3d that takes a square's corners to any four, as perspective does.

    Weigh each corner by where the diagonals cross, and the four become a parallelogram.
    """
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = quad
    twice_area = (x2 - x0) * (y3 - y1) - (y2 - y0) * (x3 - x1)
    if abs(twice_area) < TINY:
        return None
    along_02 = ((x1 - x0) * (y3 - y1) - (y1 - y0) * (x3 - x1)) / twice_area
    along_13 = ((x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0)) / twice_area
    if not (0 < along_02 < 1 and 0 < along_13 < 1):
        return None
    w1, w3 = (1 - along_13) / (1 - along_02), along_13 / (1 - along_02)
    across = _column(x1 * w1 - x0, y1 * w1 - y0, lift * (w1 - 1), w1 - 1)
    down = _column(x3 * w3 - x0, y3 * w3 - y0, lift * (w3 - 1), w3 - 1)
    return f"matrix3d({across},{down},0,0,1,0,{x0:.3f},{y0:.3f},{lift:g},1)"


def _column(x: float, y: float, z: float, w: float) -> str:
    if abs(w) < 1e-6:
        return f"{x / QUAD_SIZE:.7g},{y / QUAD_SIZE:.7g},0,0"
    return f"{x / QUAD_SIZE:.7g},{y / QUAD_SIZE:.7g},{z / QUAD_SIZE:.7g},{w / QUAD_SIZE:.7g}"
