"""A navigation graph: its nodes are the places in a level that are worth standing on.

A regular lattice would miss a corridor that the pawn only just fits, so most nodes come from
the level itself. Seen from above:

        o     o     o     o                 +-o-----o-----o-+
           ===========      a wall          o    a floor    o      and one under each item,
        o     o     o     o                 +-o-----o-----o-+      and a lattice in the open

Hazards, and the ways of guards and moving parts, have nodes round them: places to jump from or
wait at. The nodes on moving platforms are in platforms.py.

The graph is built a tile at a time, and only where a search goes.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor, inf
from typing import NamedTuple

from pyengine.games.maze.mechanisms import Touched
from pyengine.games.maze.routes.nav_node import CLIMB, FAR, JUMP_HEIGHT, NEAR, NavNode, standing_on
from pyengine.games.maze.routes.terrain import NO_NAMES, Feature, Terrain
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import (
    Vector,
    advance,
    distance,
    dot,
    lerp,
    subtract,
    unit,
)
from pyengine.physics.pawn import Pawn
from pyengine.physics.slab import CLEARANCE, MARGIN, SKIN, Slab

TILE = 400  # px
LATTICE = 200  # px between nodes on open ground
SPACING = 280  # px at most between nodes along a wall or an edge
INSET = 25  # px from the edge of a floor to its nodes
LEAST_GAP = 70  # px; a node that only fills space is left out if another is this near
WAITING_GAP = 62  # px from the way of a moving part, or from a hazard, to the nodes round it
SPRING_SPACING = 200  # px at least between the nodes on one large spring
MANY_SLABS = 200  # in one place; no level of ours has so many


class Candidate(NamedTuple):
    """A point on the map. It becomes a node on any ground between two heights."""

    point: Vector
    top: float = -inf
    bottom: float = inf
    exact: bool = True  # False if another node close by would do as well


class NavGraph:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.solids = solids = terrain.fixed.solids
        heights = [
            corner[1]
            for feature in terrain.features
            if feature.door and feature.is_ground
            for corner in feature.slab.rectangle.bounds()
        ]
        self._top = min([solids.highest, *heights]) - 2 * CLIMB
        self._bottom = max([solids.lowest, *heights])
        self._tiles: dict[tuple[int, int], list[NavNode]] = {}

    def neighbours(self, node: NavNode) -> Job[list[NavNode]]:
        """The nodes that one move might reach, if nothing is in the way."""
        if node.neighbours is None:
            around = yield from self.around(node.position, node.range)
            nodes = [other for other in around if node.has_in_range(other)]
            node.neighbours = nodes if node.spring else self.in_sight(node.position, nodes)
            yield
        return node.neighbours

    def in_sight(self, here: Vector, nodes: list[NavNode]) -> list[NavNode]:
        for slab in self._slabs_in(Bounds.cube(here, NEAR / 2))[:MANY_SLABS]:
            nodes = _not_behind(slab.rectangle, here, nodes)
        return nodes

    def add_node(self, position: Vector) -> Job[NavNode]:
        """Add the place where a pawn stands, so that a route can start there and come back."""
        below = self.solids.trace(position, (0, 1, 0))
        ground = below.slab if below and below.slab.rectangle.is_ground else None
        node = NavNode(position, ground, by_drop=True)
        for feature in self.terrain.features_in(node.bounds()):
            is_trapdoor = feature.door and feature.is_ground and not feature.motion
            if is_trapdoor and not below and feature.slab.trace(position, (0, 1, 0)):
                node.ground, node.door = feature.slab, feature.door
        self.try_standing(node)
        for other in (yield from self.around(position, FAR)):
            other.neighbours = None
        self._tiles[floor(position[0] / TILE), floor(position[2] / TILE)].append(node)
        return node

    def try_standing(self, node: NavNode) -> bool:
        """Put a pawn there for one tick. Note any spring, and say whether it is not hurt."""
        features = self.terrain.features_in(node.bounds())
        if not any(f.is_harmful or f.surface.bounce for f in features):
            return True
        mechanisms = self.terrain.still if node.door else self.terrain.fixed
        mechanisms.set_open(NO_NAMES)
        touched = mechanisms.move_pawn(mechanisms.new_pawn(node.position), 0, 0, 0, jump=False)
        node.spring = mechanisms.spring if touched is Touched.SPRING else None
        return touched is not Touched.HAZARD

    def has_node_at(self, item: Item) -> Job[bool]:
        """Whether one can take an item by standing still, on ground that stays still."""
        nodes = [] if item.surface.move else (yield from self.around(item.position, 0))
        return any(
            not n.spring and distance(n.position, item.position) < item.reach - 1 for n in nodes
        )

    def around(self, point: Vector, reach: float) -> Job[list[NavNode]]:
        nodes: list[NavNode] = []
        columns, rows = (
            range(floor((at - reach) / TILE), floor((at + reach) / TILE) + 1) for at in point[::2]
        )
        for tile in product(columns, rows):
            if tile not in self._tiles:
                self._tiles[tile] = yield from self._build_tile(*tile)
                yield
            nodes += self._tiles[tile]
        return nodes

    def _slabs_in(self, region: Bounds) -> list[Slab]:
        """A long diagonal wall has huge bounds. Where there are many, it pays to look closer."""
        slabs = self.solids.grid.touching(region)
        if len(slabs) <= MANY_SLABS:
            return slabs
        region = region.grown(1)
        return [slab for slab in slabs if slab.comes_near(region)]

    def _build_tile(self, column: int, row: int) -> Job[list[NavNode]]:
        left, back = column * TILE, row * TILE
        tile = Bounds((left, self._top, back), (left + TILE, self._bottom, back + TILE))
        slabs = self._slabs_in(tile)
        features = self.terrain.features_in(tile.grown(2 * WAITING_GAP))
        doors = {f.slab: f.door for f in features if f.door and not f.motion}
        hazards = [f for f in features if f.is_harmful and not f.motion]
        grounds = [slab for slab in (*slabs, *doors) if slab.rectangle.is_ground]
        nodes: list[NavNode] = []
        candidates = self._candidates(tile, [*slabs, *doors], features) if grounds else ()
        for number, candidate in enumerate(candidates):
            if number % MANY_SLABS == MANY_SLABS - 1:
                yield
            x, _, z = candidate.point
            if not (left <= x < left + TILE and back <= z < back + TILE):
                continue
            room = 1 if candidate.exact else LEAST_GAP
            for ground in grounds:
                position = standing_on(ground, x, z)
                if position is None or not candidate.top <= position[1] <= candidate.bottom:
                    continue
                yield
                self.solids.grid.looked_at += (len(nodes) + len(slabs)) // 4  # these are quick
                crowded = any(distance(position, node.position) < room for node in nodes)
                if crowded or any(is_inside(slab, position) for slab in slabs):
                    continue
                node = NavNode(position, ground, door=doors.get(ground, ""))
                node.by_drop = bool(node.door) or self._is_by_drop(position, ground)
                node.by_hazard = any(f.gap(position, 0) < LEAST_GAP for f in hazards)
                if self.try_standing(node) and not _has_spring_node(node, nodes):
                    nodes.append(node)
        return nodes

    def _candidates(
        self, tile: Bounds, slabs: list[Slab], features: list[Feature]
    ) -> Iterator[Candidate]:
        """The most important first. Some lie outside the tile."""
        for feature in features:
            if feature.is_ground and (feature.surface.bounce or feature.door):
                yield Candidate(feature.slab.rectangle.centre)  # and below, for a trapdoor
        for item in self.terrain.items_in(tile):
            yield Candidate(Pawn(self.solids, item.position).position)  # as near as a pawn fits
        middle = lerp(*tile, 0.5)
        for feature in features:
            if feature.motion or feature.is_harmful:
                yield from _round_feature(feature, middle)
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


def _has_spring_node(node: NavNode, nodes: list[NavNode]) -> bool:
    """Bounces take long to simulate, so a spring has few nodes."""
    return node.spring is not None and any(
        other.spring is node.spring and distance(node.position, other.position) < SPRING_SPACING
        for other in nodes
    )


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


def is_inside(slab: Slab, point: Vector) -> bool:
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


def _round_feature(feature: Feature, middle: Vector) -> Iterator[Candidate]:
    """Just outside all that it covers. One may stand closer to a floor that does not move."""
    outline, ((_, top, _), (_, bottom, _)) = feature.footprint, feature.bounds
    gap = INSET if feature.is_ground and not feature.motion else WAITING_GAP
    long, wide = outline.width + 2 * gap, outline.height + 2 * gap
    for side in (0.5, -0.5):
        for centre, along, size in (
            (outline.to_world(0, side * wide), outline.across, long),
            (outline.to_world(side * long, 0), outline.down, wide),
        ):
            yield Candidate(centre, top - CLIMB, bottom + CLIMB)
            for point in _row(centre, along, size, middle):
                yield Candidate(point, top - CLIMB, bottom + CLIMB, exact=False)


def _row(centre: Vector, along: Vector, size: float, middle: Vector) -> list[Vector]:
    """Evenly spaced points on a line. It may be very long, so only those by a tile's middle."""
    gaps = max(1, ceil(size / SPACING))
    start, flat = advance(centre, along, -size / 2), (along[0], 0, along[2])
    nearest = round(dot(subtract(middle, start), flat) / dot(flat, flat) * gaps / max(1, size))
    nearest = max(0, min(nearest, gaps))
    numbers = range(max(0, nearest - 2), min(gaps, nearest + 2) + 1)
    return [advance(start, along, size * n / gaps) for n in numbers]
