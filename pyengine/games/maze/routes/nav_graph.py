"""A navigation graph: its nodes are the places in a level that are worth standing on.

A regular lattice would miss a corridor that the pawn only just fits, so most nodes come from
the level itself. Seen from above:

        o     o     o     o                 +-o-----o-----o-+
           ===========      a wall          o    a floor    o      and one under each item,
        o     o     o     o                 +-o-----o-----o-+      and a lattice in the open

The graph is built a tile at a time, and only where a search goes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import ceil, floor, inf, sqrt
from typing import NamedTuple

from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, advance, distance, dot, lerp, subtract, unit
from pyengine.physics.pawn import GRAVITY, JUMP_SPEED, Pawn
from pyengine.physics.slab import CLEARANCE, MARGIN, SKIN, Slab

TILE = 400  # px
LATTICE = 200  # px between nodes on open ground
SPACING = 280  # px at most between nodes along a wall or an edge
INSET = 25  # px from the edge of a floor to its nodes
LEAST_GAP = 70  # px; a node that only fills space is left out if another is this near
NEAR = 300  # px; the longest move from one node to another...
FAR = 640  # px; ...unless both are by a drop
JUMP_HEIGHT = JUMP_SPEED * (JUMP_SPEED + GRAVITY) / (2 * GRAVITY)
CLIMB = JUMP_HEIGHT + CLEARANCE  # px; the highest ledge that a jump gets onto


@dataclass(eq=False, slots=True)
class NavNode:
    position: Vector  # of the pawn's centre
    ground: Slab | None  # None on the top edge of a wall, or in the air
    by_drop: bool = False  # the ground ends close by
    neighbours: list["NavNode"] | None = None  # once we have looked


class Candidate(NamedTuple):
    """A point on the map. It becomes a node on any ground between two heights."""

    point: Vector
    top: float = -inf
    bottom: float = inf
    exact: bool = True  # False if another node close by would do as well


class NavGraph:
    def __init__(self, maze: MazeRules) -> None:
        self.solids = maze.pawn.solids
        self.items = maze.item_grid
        self._tiles: dict[tuple[int, int], list[NavNode]] = {}

    def neighbours(self, node: NavNode) -> Job[list[NavNode]]:
        """The nodes that one move might reach, if nothing is in the way."""
        if node.neighbours is None:
            around = yield from self._around(node.position, FAR if node.by_drop else NEAR)
            nodes = [other for other in around if _in_range(node, other)]
            for slab in self.solids.grid.touching(Bounds.cube(node.position, NEAR / 2)):
                nodes = _not_behind(slab.rectangle, node.position, nodes)
            node.neighbours = nodes
            yield
        return node.neighbours

    def add_node(self, position: Vector) -> Job[NavNode]:
        """Add the place where a pawn stands, so that a route can start there and come back."""
        below = self.solids.trace(position, (0, 1, 0))
        ground = below.slab if below and below.slab.rectangle.is_ground else None
        node = NavNode(position, ground, by_drop=True)
        for other in (yield from self._around(position, FAR)):
            other.neighbours = None
        self._tiles[floor(position[0] / TILE), floor(position[2] / TILE)].append(node)
        return node

    def _around(self, point: Vector, reach: float) -> Job[list[NavNode]]:
        nodes: list[NavNode] = []
        columns, rows = (
            range(floor((at - reach) / TILE), floor((at + reach) / TILE) + 1) for at in point[::2]
        )
        for tile in product(columns, rows):
            if tile not in self._tiles:
                self._tiles[tile] = yield from self._build_tile(*tile)
            nodes += self._tiles[tile]
        return nodes

    def _build_tile(self, column: int, row: int) -> Job[list[NavNode]]:
        left, back = column * TILE, row * TILE
        top, bottom = self.solids.highest - 2 * CLIMB, self.solids.lowest
        tile = Bounds((left, top, back), (left + TILE, bottom, back + TILE))
        slabs = self.solids.grid.touching(tile)
        grounds = [slab for slab in slabs if slab.rectangle.is_ground]
        nodes: list[NavNode] = []
        for candidate in self._candidates(tile, slabs) if grounds else ():
            x, _, z = candidate.point
            if not (left <= x < left + TILE and back <= z < back + TILE):
                continue
            room = 1 if candidate.exact else LEAST_GAP
            for ground in grounds:
                position = standing_on(ground, x, z)
                if position is None or not candidate.top <= position[1] <= candidate.bottom:
                    continue
                yield
                crowded = any(distance(position, node.position) < room for node in nodes)
                if not crowded and not any(_is_inside(slab, position) for slab in slabs):
                    nodes.append(NavNode(position, ground, self._is_by_drop(position, ground)))
        return nodes

    def _candidates(self, tile: Bounds, slabs: list[Slab]) -> Iterator[Candidate]:
        """The most important first. Some lie outside the tile."""
        for item in self.items.touching(tile):
            yield Candidate(Pawn(self.solids, item.position).position)  # as near as a pawn fits
        middle = lerp(*tile, 0.5)
        rectangles = [slab.rectangle for slab in slabs]
        for wall in (rectangle for rectangle in rectangles if not rectangle.is_ground):
            yield from _beside_wall(wall, middle)
        for ground in (rectangle for rectangle in rectangles if rectangle.is_ground):
            yield from _round_floor(ground, middle)
        for x, z in product(range(LATTICE // 2, TILE, LATTICE), repeat=2):
            yield Candidate((tile.low[0] + x, 0, tile.low[2] + z), exact=False)

    def _is_by_drop(self, position: Vector, ground: Slab) -> bool:
        """Whether a few strides over the nearest edges would end in a drop."""
        rectangle = ground.rectangle
        x, y, _ = rectangle.to_own(position)
        for at, size, axis in (
            (x, rectangle.width, rectangle.across),
            (y, rectangle.height, rectangle.down),
        ):
            if (to_edge := size / 2 - abs(at)) < INSET + LEAST_GAP:
                beyond = advance(position, axis, (to_edge + CLEARANCE + 5) * (1 if at > 0 else -1))
                if not self.solids.trace(beyond, (0, CLEARANCE, 0)):
                    return True
        return False


def standing_on(ground: Slab, x: float, z: float) -> Vector | None:
    """Where the pawn's centre is when it stands there, if that ground reaches so far."""
    rectangle = ground.rectangle
    nx, ny, nz = rectangle.normal
    position = (x, (ground.plane - x * nx - z * nz) / ny - CLEARANCE / abs(ny), z)
    across, down, _ = rectangle.to_own(position)
    overhang = max(abs(across) - rectangle.width / 2, abs(down) - rectangle.height / 2)
    return position if overhang < MARGIN - 3 else None


def flat_distance(a: Vector, b: Vector) -> float:
    """How far it is on the map, whatever the heights."""
    x, z = b[0] - a[0], b[2] - a[2]
    return sqrt(x * x + z * z)


def _in_range(node: NavNode, other: NavNode) -> bool:
    rise = node.position[1] - other.position[1]
    if rise > CLIMB or (rise < -CLIMB and not node.by_drop):
        return False
    across_gap = node.by_drop and other.by_drop and node.ground is not other.ground
    return flat_distance(node.position, other.position) <= (FAR if across_gap else NEAR)


def _not_behind(wall: Rectangle, here: Vector, nodes: list[NavNode]) -> list[NavNode]:
    """Leave out those that a wall too high to jump hides from here. In a maze that is most."""
    (along, _, out), below = wall.to_own(here), wall.centre[1] - here[1]
    if abs(wall.down[1]) != 1 or not -wall.height / 2 < below < wall.height / 2 - JUMP_HEIGHT:
        return nodes
    (ax, _, az), (nx, _, nz), (cx, _, cz) = wall.across, wall.normal, wall.centre
    kept = []
    for node in nodes:
        x, z = node.position[0] - cx, node.position[2] - cz
        its_out = x * nx + z * nz
        if its_out * out < 0:
            crossing = along + (x * ax + z * az - along) * out / (out - its_out)
            if abs(crossing) <= wall.width / 2:
                continue
        kept.append(node)
    return kept


def _is_inside(slab: Slab, point: Vector) -> bool:
    near_plane = abs(dot(point, slab.axes[2]) - slab.plane) < CLEARANCE - SKIN
    return near_plane and slab.way_out(point)[0] > SKIN


def _beside_wall(wall: Rectangle, middle: Vector) -> Iterator[Candidate]:
    """Along both faces, as close as the pawn can come, and just far enough to clear each end."""
    out = unit((wall.normal[0], 0, wall.normal[2]))
    along = (out[2], 0, -out[0])
    size = abs(dot(wall.across, along)) * wall.width + abs(dot(wall.down, along)) * wall.height
    (_, top, _), (_, bottom, _) = wall.bounds()
    if bottom - top < CLEARANCE:
        return  # the riser of a stair, or a low wall: the way is over it
    for side in (CLEARANCE, -CLEARANCE):
        centre = advance(wall.centre, out, side)
        for point in _row(centre, along, size + 2 * CLEARANCE, middle):
            yield Candidate(point, top - MARGIN, bottom + MARGIN)


def _round_floor(ground: Rectangle, middle: Vector) -> Iterator[Candidate]:
    """Just inside its outline, and in its middle. On stairs the pawn stands a step higher."""
    width, depth = (max(0, size - 2 * INSET) for size in (ground.width, ground.height))
    (_, top, _), (_, bottom, _) = ground.bounds()
    points = [ground.centre]
    for side in (0.5, -0.5):
        points += _row(ground.to_world(0, side * depth), ground.across, width, middle)
        points += _row(ground.to_world(side * width, 0), ground.down, depth, middle)
    return (Candidate(point, top - 3 * CLEARANCE, bottom, exact=False) for point in points)


def _row(centre: Vector, along: Vector, size: float, middle: Vector) -> list[Vector]:
    """Evenly spaced points on a line. It may be very long, so only those by a tile's middle."""
    gaps = max(1, ceil(size / SPACING))
    start, flat = advance(centre, along, -size / 2), (along[0], 0, along[2])
    nearest = round(dot(subtract(middle, start), flat) / dot(flat, flat) * gaps / max(1, size))
    nearest = max(0, min(nearest, gaps))
    numbers = range(max(0, nearest - 2), min(gaps, nearest + 2) + 1)
    return [advance(start, along, size * n / gaps) for n in numbers]
