"""Decals: flat shapes that are drawn over a panel's paint.

- Projected shadows. A rectangle between the panel and the sun casts a sharp one.
- Ambient occlusion. A rectangle that stands on the panel hides part of the sky, so the crease
  between them is darker.
- A pale line along each open edge, blocks on walls, and the theme's pattern on floors.

All but the shadows are see-through, pale or dark, so the level's own colours show through.
"""

from collections.abc import Iterator, Sequence
from math import ceil, dist, floor
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Line, Polygon, box, cut, edges
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, advance, dot, scale
from pyengine.scene.light import SHADE, SUN
from pyengine.scene.paint import Surface
from pyengine.scene.themes import Theme
from pyengine.scene.walls.coplanar import MAX_NEIGHBOURS, CoplanarLayers
from pyengine.scene.walls.ground_patterns import TILE_SIZE, GroundPattern, mark_on_tile
from pyengine.scene.walls.panel import Area

LONGEST_SHADOW = 700.0  # px along the sun's rays; anything further casts no shadow
CREASE_WIDTH = 14.0  # px that the darkness spreads from a crease
TOUCHING = 0.5  # px; anything nearer to a plane than this lies in it
MAX_CASTERS = 60  # a panel with more neighbours than this gets no shadows

BLOCK_HEIGHT = 40  # px
BLOCK_LENGTH = 80  # px
BLOCK_GAP = 1.5  # px round each block
# Only some blocks are drawn, pale (=) or dark (#). That is enough to suggest the rest.
BLOCK_PATTERN = (
    "..=....#.",
    ".=#...==.",
    "..=.#..=.",
    "#..==....",
    "=..#=...#",
    ".....=#..",
)
TOP_EDGE = 9  # px; the pale band along the top of a wall
SIDE_EDGE = 2.5  # px; the pale line down each of its ends
DECAL_REACH = 3500.0  # px; no decal shows beyond this
PATTERN_REACH = 1150.0  # px; nor do blocks and tiles beyond this
LARGEST_PATTERN = 1200  # px; a larger panel is too far away to show one


class Decal(NamedTuple):
    shape: Polygon
    colour: str  # six hex digits
    alpha: float  # close up
    reach: float  # px; it has faded away by this distance, and costs no div beyond it


class Shadows(NamedTuple):
    """Measured as the panel's Area is. They may stick out of it."""

    cast: list[Polygon]
    creases: list[Line]


def shadows_on(panel: Rectangle, side: int, layers: CoplanarLayers, sun: Vector = SUN) -> Shadows:
    """Planar projected shadows, and creases, on one side of a panel (1 is its normal's side)."""
    sun_x, sun_y = dot(sun, panel.across), dot(sun, panel.down)
    facing = -dot(sun, panel.normal) * side
    lit = facing > 0.05
    region = panel.bounds(margin=CREASE_WIDTH)
    if lit:
        region = Bounds.around([*region, *(advance(end, sun, -LONGEST_SHADOW) for end in region)])
    near = (layers.surfaces[number] for number in layers.grid.touching(region, MAX_NEIGHBOURS))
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
            low_enough = cut(cut(corners, 2, 0, keep=1), 2, LONGEST_SHADOW * facing, keep=-1)
            shadows.cast.append(
                [(x + sun_x * z / facing, y + sun_y * z / facing) for x, y, z in low_enough]
            )
    return shadows


def pattern(surface: Surface, area: Area, theme: Theme) -> Iterator[Decal]:
    """The blocks or tiles to lay over an area of a surface."""
    rectangle, paint = surface.rectangle, surface.paint
    if max(area.width, area.height) <= LARGEST_PATTERN:
        if abs(rectangle.down[1]) > 0.8:
            if paint.is_colour:
                yield from _blocks(area, -1 if rectangle.down[1] > 0 else 1, theme.highlight)
        elif paint.is_colour or (rectangle.is_ground and not paint.picture):
            yield from _tiles(area, theme.ground)


def edge_lines(rectangle: Rectangle, creases: Sequence[Line], highlight: str) -> Iterator[Decal]:
    """A pale line along each open edge, so that corners show, and a dark one in each crease."""
    outline = edges(box(*Area.of(rectangle)))
    drops = (rectangle.down[1], -rectangle.across[1], -rectangle.down[1], rectangle.across[1])
    for edge, drop in zip(outline, drops, strict=True):
        if not any(_runs_along(crease, edge) for crease in creases):
            width, reach = (TOP_EDGE, DECAL_REACH) if drop > 0.8 else (SIDE_EDGE, 1400)
            yield Decal(_band(edge, width), highlight, 0.42, reach)
    for crease in creases:
        yield Decal(_band(crease, CREASE_WIDTH), SHADE, 0.1, 700 if rectangle.is_ground else 2400)
        if not rectangle.is_ground:
            yield Decal(_band(crease, CREASE_WIDTH / 3.5), SHADE, 0.16, 500)


def _band(line: Line, width: float) -> Polygon:
    """A strip that reaches this far on either side of a line."""
    (x0, y0), (x1, y1) = line
    fraction = width / dist(*line)
    dx, dy = (y0 - y1) * fraction, (x1 - x0) * fraction
    return [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]


def _runs_along(line: Line, edge: Line) -> bool:
    """A point is within 1 px of the edge's line when it makes a thin enough triangle with it."""
    ((x0, y0), (x1, y1)), size = edge, dist(*edge)
    return max([abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) for x, y in line]) < size


def _tiles(area: Area, ground: GroundPattern) -> Iterator[Decal]:
    for row in _steps(area.top, area.bottom, TILE_SIZE):
        for column in _steps(area.left, area.right, TILE_SIZE):
            if (row + column) % 2:
                yield Decal(*mark_on_tile(ground, column, row), PATTERN_REACH)


def _blocks(area: Area, up: int, highlight: str) -> Iterator[Decal]:
    for row in _steps(area.top + BLOCK_HEIGHT / 2, area.bottom + BLOCK_HEIGHT / 2, BLOCK_HEIGHT):
        stagger = row % 2 * BLOCK_LENGTH / 2
        for column in _steps(area.left - stagger, area.right - stagger, BLOCK_LENGTH):
            left, middle = column * BLOCK_LENGTH + stagger + BLOCK_GAP, row * BLOCK_HEIGHT
            right, half = left + BLOCK_LENGTH - 2 * BLOCK_GAP, BLOCK_HEIGHT / 2 - BLOCK_GAP
            block = box(left, middle - half, right, middle + half)
            match BLOCK_PATTERN[(row + 2) % len(BLOCK_PATTERN)][column % len(BLOCK_PATTERN[0])]:
                case "#":
                    yield Decal(block, SHADE, 0.085, PATTERN_REACH)
                case "=":
                    yield Decal(block, highlight, 0.22, PATTERN_REACH)
                    foot = middle - up * half
                    yield Decal(box(left, foot, right, foot - up * 2), SHADE, 0.18, 450)


def _steps(start: float, end: float, size: int) -> range:
    """The numbers of the tiles from start to end."""
    return range(floor(start / size), ceil(end / size))
