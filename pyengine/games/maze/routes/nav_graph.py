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
from dataclasses import dataclass
from itertools import product
from math import ceil, floor, inf, sqrt
from typing import NamedTuple

from pyengine.games.maze.mechanisms import Touched
from pyengine.games.maze.routes.terrain import NO_NAMES, Feature, Terrain, overhang
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item
from pyengine.geometry.grid import Bounds
from pyengine.geometry.motion import Motion
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import (
    Vector,
    add,
    advance,
    distance,
    dot,
    length,
    lerp,
    subtract,
    unit,
)
from pyengine.physics.pawn import GRAVITY, JUMP_SPEED, WALK_SPEED, Pawn
from pyengine.physics.slab import CLEARANCE, MARGIN, SKIN, Slab
from pyengine.scene.paint import Surface

TILE = 400  # px
LATTICE = 200  # px between nodes on open ground
SPACING = 280  # px at most between nodes along a wall or an edge
INSET = 25  # px from the edge of a floor to its nodes
LEAST_GAP = 70  # px; a node that only fills space is left out if another is this near
NEAR = 300  # px; the longest move from one node to another...
FAR = 640  # px; ...unless both are by a drop
WAITING_GAP = 62  # px from the way of a moving part, or from a hazard, to the nodes round it
SPRING_SPACING = 200  # px at least between the nodes on one large spring
LONGEST_DROP = 1000  # px below a spring at which we still look for a place to land
JUMP_HEIGHT = JUMP_SPEED * (JUMP_SPEED + GRAVITY) / (2 * GRAVITY)
CLIMB = JUMP_HEIGHT + CLEARANCE  # px; the highest ledge that a jump gets onto


@dataclass(eq=False, slots=True)
class NavNode:
    position: Vector  # of the pawn's centre, at tick 0
    ground: Slab | None  # None on the top edge of a wall, or in the air
    by_drop: bool = False  # the ground ends close by
    by_hazard: bool = False
    motion: Motion | None = None  # of the platform that it is on
    door: str = ""  # the name of the trapdoor that it is on
    spring: Surface | None = None  # that it is on; here the pawn does not stand, but bounces
    neighbours: list["NavNode"] | None = None  # once we have looked

    def at(self, tick: int) -> Vector:
        return add(self.position, self.motion.offset(tick)) if self.motion else self.position

    def bounds(self) -> Bounds:
        """The box round everywhere that it goes."""
        here = Bounds(self.position, self.position)
        return self.motion.sweep(here) if self.motion else here

    @property
    def speed(self) -> float:
        """In px a tick, while it moves. A pawn that jumps off keeps it."""
        return length(self.motion.by) / self.motion.ticks if self.motion else 0

    @property
    def jump_height(self) -> float:
        return self.spring.bounce if self.spring else JUMP_HEIGHT

    def air_ticks(self, rise: float) -> float:
        """How long a jump or a bounce lasts, from here to ground that is so much higher."""
        return fall_ticks(self.jump_height) + fall_ticks(self.jump_height - rise)

    @property
    def range(self) -> float:
        """The px on the map that one move from here may cover."""
        if self.spring:
            return _flight_range(self, -LONGEST_DROP)
        return FAR if self.by_drop or self.by_hazard else NEAR


class Candidate(NamedTuple):
    """A point on the map. It becomes a node on any ground between two heights."""

    point: Vector
    top: float = -inf
    bottom: float = inf
    exact: bool = True  # False if another node close by would do as well


class NavGraph:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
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
            nodes = [other for other in around if _in_range(node, other)]
            node.neighbours = nodes if node.spring else self.in_sight(node.position, nodes)
            yield
        return node.neighbours

    def in_sight(self, here: Vector, nodes: list[NavNode]) -> list[NavNode]:
        for slab in self.solids.grid.touching(Bounds.cube(here, NEAR / 2)):
            nodes = _not_behind(slab.rectangle, here, nodes)
        return nodes

    def add_node(self, position: Vector) -> Job[NavNode]:
        """Add the place where a pawn stands, so that a route can start there and come back."""
        below = self.solids.trace(position, (0, 1, 0))
        ground = below.slab if below and below.slab.rectangle.is_ground else None
        node = NavNode(position, ground, by_drop=True)
        for feature in self._terrain.features_in(node.bounds()):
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
        features = self._terrain.features_in(node.bounds())
        if not any(f.is_harmful or f.surface.bounce for f in features):
            return True
        mechanisms = self._terrain.still if node.door else self._terrain.fixed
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
            nodes += self._tiles[tile]
        return nodes

    def _build_tile(self, column: int, row: int) -> Job[list[NavNode]]:
        left, back = column * TILE, row * TILE
        tile = Bounds((left, self._top, back), (left + TILE, self._bottom, back + TILE))
        slabs = self.solids.grid.touching(tile)
        features = self._terrain.features_in(tile.grown(2 * WAITING_GAP))
        doors = {f.slab: f.door for f in features if f.door and not f.motion}
        hazards = [f for f in features if f.is_harmful and not f.motion]
        grounds = [slab for slab in (*slabs, *doors) if slab.rectangle.is_ground]
        nodes: list[NavNode] = []
        for candidate in self._candidates(tile, [*slabs, *doors], features) if grounds else ():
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
        for item in self._terrain.items_in(tile):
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


def standing_on(ground: Slab, x: float, z: float) -> Vector | None:
    """Where the pawn's centre is when it stands there, if that ground reaches so far."""
    rectangle = ground.rectangle
    nx, ny, nz = rectangle.normal
    position = (x, (ground.plane - x * nx - z * nz) / ny - CLEARANCE / abs(ny), z)
    return position if overhang(rectangle, position) < MARGIN - 3 else None


def flat_distance(a: Vector, b: Vector) -> float:
    """How far it is on the map, whatever the heights."""
    x, z = b[0] - a[0], b[2] - a[2]
    return sqrt(x * x + z * z)


def flat_direction(a: Vector, b: Vector) -> Vector:
    return unit((b[0] - a[0], 0, b[2] - a[2]))


def fall_ticks(height: float) -> float:
    return sqrt(2 * max(0.0, height) / GRAVITY)


def _flight_range(node: NavNode, rise: float) -> float:
    """The px on the map from a spring's node to the furthest node that a bounce may lead to."""
    run_up = node.spring.rectangle.reach((1, 0, 1)) if node.spring else 0
    return run_up + WALK_SPEED * node.air_ticks(rise) + NEAR / 2


def _in_range(node: NavNode, other: NavNode) -> bool:
    rise, gap = node.position[1] - other.position[1], flat_distance(node.position, other.position)
    if node.spring:
        return rise <= node.jump_height + CLEARANCE and gap <= _flight_range(node, rise)
    if rise > CLIMB or (rise < -CLIMB and not node.by_drop):
        return False
    if node.by_hazard and other.by_hazard:
        return gap <= FAR
    across_gap = node.by_drop and other.by_drop and node.ground is not other.ground
    return gap <= (FAR if across_gap else NEAR)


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
