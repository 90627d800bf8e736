"""A minimap with fog of war: it shows only what the player has seen.

North is up, and the player is in the middle.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from pyengine.games.maze.line_of_sight import LineOfSight
from pyengine.games.maze.map_symbols import SCALE, at, item_symbol, row_symbol
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.polygon import Line, Point
from pyengine.geometry.vector import Vector, advance, dot, lerp
from pyengine.scene.divs import Div, Divs
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.paint import Surface
from pyengine.scene.parts import MovedPart
from pyengine.scene.visibility import Cullable
from pyengine.scene.walls.panel import Panel

TILE = 1100  # px of the world; the map is kept in square tiles, and the nine nearest are shown
SIGHT = 1600.0  # px; anything further is too small to count as seen
SEGMENT = 50  # px; walls are discovered a segment at a time
UPDATE_TICKS = 20  # from one update to the next
STOREY = 100  # px; the map shows what stands within this of the player's height
ROWS_BELOW = 250  # px; and the hazards, springs and moving parts that are this far below it

Tile = tuple[int, int]


class WallSegment(NamedTuple):
    line: Line
    top: float
    bottom: float


class Minimap:
    def __init__(self) -> None:
        self.segments: dict[Tile, set[WallSegment]] = {}
        # The items and the rows with a symbol that were seen, each with its div's name.
        self.things: dict[DrawnItem | Surface, str] = {}
        self._grid: SpatialGrid[DrawnItem | Surface] = SpatialGrid()
        self._has_hazard = False
        self._unseen: dict[Panel, list[WallSegment]] = {}
        self._drawn: dict[Tile, Div] = {}
        self._storey = 0
        self._next_update = 0

    def explore(self, visible: Sequence[Cullable], eye: Vector, tick: int) -> None:
        """Add what is in plain sight. Culling keeps some hidden things, so we check again."""
        if tick < self._next_update:
            return
        self._next_update = tick + UPDATE_TICKS
        in_sight = LineOfSight(visible, eye, SIGHT).sees
        for thing in visible:
            if isinstance(thing, DrawnItem):
                if thing not in self.things and in_sight(thing.surface.centre_at(tick)[::2]):
                    self._add(thing, thing.name, thing.bounds)
            elif isinstance(thing, MovedPart):
                if in_sight(lerp(*thing.bounds, 0.5)[::2]):
                    for number, row in _as_seen_from_above(thing.renderer.surfaces).items():
                        self._add(row, f"row{number}", row.travel())
            elif isinstance(thing, Panel) and self._needs_symbol(thing.surface):
                if in_sight(thing.rectangle.centre[::2]):
                    self._add(thing.surface, f"row{thing.number}", thing.surface.travel())
            elif isinstance(thing, Panel) and thing.size < SIGHT and not thing.rectangle.is_ground:
                self._explore_wall(thing, in_sight)

    def show(self, state: RenderState) -> Divs:
        camera = state.camera
        x, y, z = camera.position
        if (storey := round(y / STOREY) * STOREY) != self._storey:
            self._storey, self._drawn = storey, {}
        divs: Divs = {}
        column, row = _tile_of((x, z))
        for tile in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            if tile in self.segments:
                if tile not in self._drawn:
                    self._drawn[tile] = self._draw(tile)
                divs[str(tile)] = self._drawn[tile]
        for thing in self._grid.touching(Bounds.cube((x, 0, z), SIGHT)):
            if isinstance(thing, DrawnItem):
                if state.shows(thing):
                    divs[self.things[thing]] = item_symbol(thing, state)
            elif thing.opens not in state.opened and _is_on_storey(thing, y):
                divs[self.things[thing]] = row_symbol(thing, state)
        player = Div("map-player", {"transform": f"rotate({-camera.ry:.0f}deg)"})
        layers = {"map": Div("map-layer", at(-x, -z), divs), "player": player}
        return {"minimap": Div("minimap", {}, layers)}

    def _needs_symbol(self, row: Surface) -> bool:
        """Plain ground has one only at a hazard, to show where it is safe to stand."""
        if row.is_marked:
            return True
        if not (self._has_hazard and row.rectangle.is_ground) or row in self.things:
            return False
        near = self._grid.touching(_flattened(row.travel().grown(-1)))
        return any(isinstance(other, Surface) and other.hazard for other in near)

    def _add(self, thing: DrawnItem | Surface, name: str, bounds: Bounds) -> None:
        if thing not in self.things:
            self.things[thing] = name
            self._grid.insert(_flattened(bounds), thing)
            self._has_hazard |= isinstance(thing, Surface) and thing.hazard

    def _explore_wall(self, wall: Panel, in_sight: Callable[[Point], bool]) -> None:
        if wall not in self._unseen:
            self._unseen[wall] = list(_segments(wall))
        for segment in [each for each in self._unseen[wall] if in_sight(_middle(each.line))]:
            self._unseen[wall].remove(segment)
            tile = _tile_of(_middle(segment.line))
            self.segments.setdefault(tile, set()).add(segment)
            self._drawn.pop(tile, None)

    def _draw(self, tile: Tile) -> Div:
        left, top, size = tile[0] * TILE - SEGMENT, tile[1] * TILE - SEGMENT, TILE + 2 * SEGMENT
        path = "".join(
            f"M{x0 - left:.0f} {z0 - top:.0f}L{x1 - left:.0f} {z1 - top:.0f}"
            for ((x0, z0), (x1, z1)), above, below in self.segments[tile]
            if above - STOREY < self._storey < below + STOREY
        )
        drawing = (
            f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {size} {size}'>"
            f"<path d='{path}' stroke='white' stroke-width='20' stroke-linecap='round'/></svg>"
        )
        box = {"width": f"{size * SCALE:g}px", "height": f"{size * SCALE:g}px"}
        image = {"background-image": f'url("data:image/svg+xml,{drawing}")'}
        return Div("map-tile", at(left, top) | box | image)


def _flattened(bounds: Bounds) -> Bounds:
    (x0, _, z0), (x1, _, z1) = bounds
    return Bounds((x0, 0, z0), (x1, 0, z1))


def _as_seen_from_above(part: Mapping[int, Surface]) -> Mapping[int, Surface]:
    """The top of a box stands for all of it."""
    return {n: row for n, row in part.items() if row.rectangle.is_ground} or part


def _is_on_storey(row: Surface, height: float) -> bool:
    (_, top, _), (_, bottom, _) = row.travel()
    below = ROWS_BELOW if row.rectangle.is_ground else STOREY
    return top - below < height < bottom + STOREY * row.is_marked  # but not a ceiling


def _segments(wall: Panel) -> Iterator[WallSegment]:
    """A wall as seen from above, cut at the same places whichever of its panels is asked."""
    centre, across, down, _, width, height = wall.rectangle
    along, size = (across, width) if abs(across[1]) <= abs(down[1]) else (down, height)
    middle = dot(centre, along)
    start, end = middle - size / 2, middle + size / 2
    for n in range(floor(start / SEGMENT), ceil(end / SEGMENT)):
        x0, _, z0 = advance(centre, along, max(start, n * SEGMENT) - middle)
        x1, _, z1 = advance(centre, along, min(end, (n + 1) * SEGMENT) - middle)
        yield WallSegment(((x0, z0), (x1, z1)), wall.bounds.low[1], wall.bounds.high[1])


def _middle(line: Line) -> Point:
    return ((line[0][0] + line[1][0]) / 2, (line[0][1] + line[1][1]) / 2)


def _tile_of(point: Point) -> Tile:
    return (floor(point[0] / TILE), floor(point[1] / TILE))
