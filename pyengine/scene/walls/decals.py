"""Where other rectangles keep light off a panel.

There are two kinds of shadow. A rectangle between the panel and the sun throws a sharp one. And
a rectangle that stands on the panel hides part of the sky, which darkens the crease between them.
"""

from collections.abc import Iterator, Sequence
from math import ceil, dist, floor
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Line, Polygon, box, cut, edges
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import advance, dot, scale
from pyengine.scene.light import SHADE, SUN
from pyengine.scene.paint import Surface
from pyengine.scene.walls.coplanar import CROWD, CoplanarLayers
from pyengine.scene.walls.panel import Area

LONGEST = 700.0  # px along the sun's rays; anything further casts no shadow
CREASE = 14.0  # px that the darkness spreads from a crease
TOUCHING = 0.5  # px; anything nearer to a plane than this lies in it
MAX_CASTERS = 60  # a panel with more neighbours than this is too crowded to get shadows


class Shadows(NamedTuple):
    """Measured as the panel's Area is. They may stick out of it."""

    cast: list[Polygon]
    creases: list[Line]


def shadows_on(panel: Rectangle, side: int, level: CoplanarLayers) -> Shadows:
    """The shadows on one side of a panel: 1 is the side that its normal points to."""
    sun_x, sun_y = dot(SUN, panel.across), dot(SUN, panel.down)
    facing = -dot(SUN, panel.normal) * side
    lit = facing > 0.05
    low, high = panel.bounds(margin=CREASE)
    region = Bounds(advance(low, SUN, -LONGEST) if lit else low, high)
    near = (level.surfaces[number] for number in level.grid.touching(region, CROWD))
    casters = [surface.rectangle for surface in near if surface.casts_shadow]

    shadows = Shadows([], [])
    depth = dot(panel.centre, panel.normal)
    plane = panel._replace(centre=scale(panel.normal, depth))
    for caster in casters if len(casters) <= MAX_CASTERS else ():
        out = (dot(caster.centre, panel.normal) - depth) * side
        if out + caster.reach(panel.normal) < 2 * TOUCHING:
            continue  # behind the panel, or in its plane
        corners = [(x, y, z * side) for x, y, z in map(plane.to_own, caster.corners())]
        if min([z for _, _, z in corners]) < TOUCHING:
            standing = cut(corners, 2, TOUCHING, keep=1)
            foot = [(x, y) for x, y, z in standing if z < TOUCHING * 1.01]
            if len(foot) == 2 and dist(*foot) > 1:
                shadows.creases.append((foot[0], foot[1]))
        if lit:
            # Slide each corner along the sun's ray until it lands on the plane.
            low_enough = cut(cut(corners, 2, 0, keep=1), 2, LONGEST * facing, keep=-1)
            shadows.cast.append(
                [(x + sun_x * z / facing, y + sun_y * z / facing) for x, y, z in low_enough]
            )
    return shadows


# The detail over a panel's paint: blocks or tiles, edges and creases.
#
# It is all see-through white and dark blue, so the level's own colours come through.


WHITE = "#ffffff"
GLAZE = "#1e2288"  # on every other tile: it shows on pale and on dark floors
TILE = 100  # px, on floors
COURSE = 40  # px; the height of a block in a wall
BLOCK = 80  # px; its length
JOINT = 1.5  # px round each block
# Only some blocks are drawn, pale (=) or dark (#), and the eye supplies the rest.
BOND = (
    "..=....#.",
    ".=#...==.",
    "..=.#..=.",
    "#..==....",
    "=..#=...#",
    ".....=#..",
)
COPING = 9  # px; the pale band along the top of a wall
QUOIN = 2.5  # px; the pale line down each of its ends
FURTHEST = 3500.0  # px; no mark shows beyond this
PATTERN_REACH = 1150.0  # px; nor do blocks and tiles beyond this
LARGEST_PATTERN = 1200  # px; a larger panel is too far away to show one


class Mark(NamedTuple):
    shape: Polygon
    colour: str  # six hex digits
    strength: float  # its alpha, close up
    reach: float  # px; it has faded away by this distance, and costs no div beyond it


def pattern(surface: Surface, area: Area) -> Iterator[Mark]:
    """The blocks or tiles to lay over an area of a surface."""
    rectangle, paint = surface.rectangle, surface.paint
    if max(area.width, area.height) <= LARGEST_PATTERN:
        if abs(rectangle.down[1]) > 0.8:
            if paint.is_colour:
                yield from _blocks(area, up=-1 if rectangle.down[1] > 0 else 1)
        elif paint.is_colour or (rectangle.is_ground and not paint.picture):
            yield from _tiles(area)


def trim(rectangle: Rectangle, creases: Sequence[Line]) -> Iterator[Mark]:
    """A pale line along each open edge, so that every corner reads, and a dark one in a crease."""
    outline = edges(box(*Area.of(rectangle)))
    drops = (rectangle.down[1], -rectangle.across[1], -rectangle.down[1], rectangle.across[1])
    for edge, drop in zip(outline, drops, strict=True):
        if not any(_runs_along(crease, edge) for crease in creases):
            width, reach = (COPING, FURTHEST) if drop > 0.8 else (QUOIN, 1400)
            yield Mark(_band(edge, width), WHITE, 0.42, reach)
    for crease in creases:
        yield Mark(_band(crease, CREASE), SHADE, 0.1, 700 if rectangle.is_ground else 2400)
        if not rectangle.is_ground:
            yield Mark(_band(crease, CREASE / 3.5), SHADE, 0.16, 500)


def _band(line: Line, width: float) -> Polygon:
    """A strip that reaches this far on either side of a line."""
    (x0, y0), (x1, y1) = line
    share = width / dist(*line)
    dx, dy = (y0 - y1) * share, (x1 - x0) * share
    return [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]


def _runs_along(line: Line, edge: Line) -> bool:
    """A point is within 1 px of the edge's line when it makes a thin enough triangle with it."""
    ((x0, y0), (x1, y1)), size = edge, dist(*edge)
    return max([abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) for x, y in line]) < size


def _tiles(area: Area) -> Iterator[Mark]:
    for row in _steps(area.top, area.bottom, TILE):
        for column in _steps(area.left, area.right, TILE):
            if (row + column) % 2:
                x, y = column * TILE, row * TILE
                yield Mark(box(x, y, x + TILE, y + TILE), GLAZE, 0.095, PATTERN_REACH)


def _blocks(area: Area, up: int) -> Iterator[Mark]:
    for row in _steps(area.top + COURSE / 2, area.bottom + COURSE / 2, COURSE):
        stagger = row % 2 * BLOCK / 2
        for column in _steps(area.left - stagger, area.right - stagger, BLOCK):
            left, middle = column * BLOCK + stagger + JOINT, row * COURSE
            right, half = left + BLOCK - 2 * JOINT, COURSE / 2 - JOINT
            block = box(left, middle - half, right, middle + half)
            match BOND[(row + 2) % len(BOND)][column % len(BOND[0])]:
                case "#":
                    yield Mark(block, SHADE, 0.085, PATTERN_REACH)
                case "=":
                    yield Mark(block, WHITE, 0.22, PATTERN_REACH)
                    foot = middle - up * half
                    yield Mark(box(left, foot, right, foot - up * 2), SHADE, 0.18, 450)


def _steps(start: float, end: float, size: int) -> range:
    """The numbers of the tiles from start to end."""
    return range(floor(start / size), ceil(end / size))
