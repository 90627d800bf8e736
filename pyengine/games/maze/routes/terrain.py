"""A level as the route finder sees it: ordinary rectangles, and features that need special care.

A feature is a door, a hazard, a spring, a guard, or a row that moves.
"""

from dataclasses import replace
from functools import cached_property

from pyengine.games.maze.mechanisms import Mechanisms
from pyengine.games.maze.rules import Item, MazeRules
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import ZERO, Vector, cross, dot, scale, subtract, unit
from pyengine.level.item_kinds import GUARD, ItemRole
from pyengine.physics.shapes import Placement, Solid, SolidBall, SolidRectangle
from pyengine.physics.slab import CLEARANCE, Slab
from pyengine.scene.paint import Surface

Names = frozenset[str]  # of doors; a key or a switch opens the doors of its own name

NO_NAMES: Names = frozenset()
SAFETY = 8.0  # px that we keep away from a guard or a moving hazard
OVERLAP = 1.0  # px; a wall or a floor that comes no deeper into the pawn only slides past it


class Feature:
    def __init__(self, surface: Surface, is_guard: bool = False) -> None:
        rectangle = surface.rectangle
        self.surface, self.motion, self.door = surface, surface.move, surface.opens
        self.is_guard, self.is_harmful = is_guard, is_guard or surface.hazard
        self.is_ground = rectangle.is_ground and not is_guard
        self.slab = Slab(rectangle)  # at tick 0
        self._solid: Solid = SolidRectangle(rectangle)
        if is_guard:  # its height is how far it reaches, to the pawn's centre
            size = 2 * (rectangle.height - CLEARANCE)
            self._solid = SolidBall(Placement(rectangle.centre, rectangle[1:4]), (size, size, size))
        bounds = self._solid.bounds(CLEARANCE + SAFETY)
        self.bounds = self.motion.sweep(bounds) if self.motion else bounds  # where it can be met

    def gap(self, point: Vector, tick: int) -> float:
        """The px between it and a pawn whose centre is at this point."""
        return self._solid.gap(self._relative(point, tick))

    def disturbs(self, point: Vector, tick: int) -> bool:
        """Whether it would hurt, push or carry a pawn that was there."""
        gap = self.gap(point, tick)
        if self.is_ground and -OVERLAP <= gap < OVERLAP:
            return overhang(self.slab.rectangle, self._relative(point, tick)) <= 0
        return gap < (SAFETY if self.is_harmful and not self.is_ground else -OVERLAP)

    def is_beside(self, start: Vector, move: Vector) -> bool:
        """Whether a move comes close to it, where it is at tick 0."""
        solid = self._solid
        return solid.gap(start) < SAFETY or solid.sweep(start, move, CLEARANCE + SAFETY) < 1

    def ever_comes_near(self, point: Vector) -> bool:
        """Relative motion: as it sees things, the point moves the opposite way."""
        return self.is_beside(point, scale(self.motion.by, -1) if self.motion else ZERO)

    @cached_property
    def footprint(self) -> Rectangle:
        """A level rectangle that covers all of its way on the map."""
        rectangle, by = self.slab.rectangle, self.motion.by if self.motion else ZERO
        ways = (by, rectangle.across, rectangle.down)
        along = next(unit((x, 0, z)) for x, _, z in ways if abs(x) + abs(z) > 0.5)
        sideways = cross(along, (0, 1, 0))
        length, width = (
            2 * (rectangle.height if self.is_guard else rectangle.reach(axis))
            + abs(by[0] * axis[0] + by[2] * axis[2])
            for axis in (along, sideways)
        )
        centre = subtract(rectangle.centre, scale(by, -0.5))
        return Rectangle(centre, along, sideways, (0, -1, 0), length, width)

    def _relative(self, point: Vector, tick: int) -> Vector:
        return subtract(point, self.motion.offset(tick)) if self.motion else point


class Terrain:
    """It has three copies of the level's physics, so that each move can use the quickest."""

    def __init__(self, maze: MazeRules) -> None:
        self.level = level = maze.level
        self.items, self._solids = maze.item_grid, maze.mechanisms.fixed
        rows = [row for row in level.map if row.move or row.opens or row.hazard or row.bounce]
        self.features = [*map(Feature, rows), *(Feature(guard, True) for guard in level.guards)]
        self._grid = SpatialGrid((feature.bounds, feature) for feature in self.features)
        self.doors = frozenset(feature.door for feature in self.features if feature.door)
        self.trapdoors = frozenset(
            f.door for f in self.features if f.door and f.is_ground and not f.is_harmful
        )
        self.has_movers = any(feature.motion for feature in self.features)
        # Elsewhere a player is not expected to jump off the world in order to go on.
        self.may_respawn = bool(level.checkpoints) or any(f.is_harmful for f in self.features)
        self.fixed = self._without_movers(doors=False) if self.features else maze.mechanisms

    @cached_property
    def still(self) -> Mechanisms:
        """What is `fixed`, and the doors."""
        return self._without_movers(doors=True) if self.doors else self.fixed

    @cached_property
    def whole(self) -> Mechanisms:
        return Mechanisms(self.level, self._solids) if self.has_movers else self.still

    def looked_at(self) -> int:
        """The rectangles and items so far. It measures the work of a search."""
        return self._solids.grid.looked_at + self._grid.looked_at + self.items.looked_at

    def features_in(self, region: Bounds) -> list[Feature]:
        return self._grid.touching(region) if self.features else []

    def items_in(self, region: Bounds) -> list[Item]:
        return [i for i in self.items.touching(region) if i.kind.role is not ItemRole.GUARD]

    def opened_by(self, item: Item) -> Names:
        """The name of the doors that it opens, if there are any."""
        is_opener = item.kind.role in (ItemRole.KEY, ItemRole.SWITCH)
        return self.doors & {item.surface.name} if is_opener else NO_NAMES

    def _without_movers(self, doors: bool) -> Mechanisms:
        level = self.level
        rows = tuple(row for row in level.map if not row.move and (doors or not row.opens))
        guards = tuple(guard for guard in level.guards if not guard.move)
        return Mechanisms(
            replace(level, map=rows, items={**level.items, GUARD: guards}), self._solids
        )


def overhang(ground: Rectangle, point: Vector) -> float:
    """How far a point is beyond the outline of a floor. Negative when it is over the floor."""
    across, down, _ = ground.to_own(point)
    return max(abs(across) - ground.width / 2, abs(down) - ground.height / 2)


def room_ahead(ground: Rectangle, point: Vector, way: Vector) -> float:
    """The px from a point over a floor to its edge, in a direction of length 1."""
    x, y, _ = ground.to_own(point)
    sides = ((ground.width, x, dot(way, ground.across)), (ground.height, y, dot(way, ground.down)))
    rooms = (
        (size / 2 - (at if speed > 0 else -at)) / abs(speed) for size, at, speed in sides if speed
    )
    return min(rooms, default=0)
