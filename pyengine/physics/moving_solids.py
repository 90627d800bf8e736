"""Solids that are added, moved and removed during play, beside a level's fixed rectangles.

Each change costs the same however many solids there are, and the pawn looks only at those near it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from pyengine.geometry.grid import Bounds, NearbyCache, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, add
from pyengine.physics.shapes import OVERLAPPING, Placement, Solid, SolidBox, SolidRectangle
from pyengine.physics.slab import CLEARANCE, Slab, Solids, lowest_standing_y

REACH = CLEARANCE + 10  # px from a solid within which the pawn's centre has to take notice of it
SLACK = 50.0  # px that a solid may move before its place in the grid changes (a fat bounding box)


class MovingSolids(Solids):
    def __init__(self, rectangles: Iterable[Rectangle] = ()) -> None:
        super().__init__([])
        self.loose: list[Solid] = []  # rigid bodies near the pawn; they stop it, but never push it
        self.passable: set[Solid] = set()  # the pawn goes through these, as through an open door
        self._solid_grid: SpatialGrid[Solid] = SpatialGrid(smallest_cell=256)
        self._nearby_solids = NearbyCache(self._solid_grid)
        self._reach: dict[Solid, Bounds] = {}  # where the pawn may meet each one now
        self._stored: dict[Solid, Bounds] = {}  # the same or more, as the grid knows it
        self._depth: dict[Solid | Slab, float] = {}  # the lowest y that each has reached
        self._depths: Counter[float] = Counter()  # how many have each of those
        self._ignored: frozenset[Solid] = frozenset()
        for rectangle in rectangles:
            self.add_slab(Slab(rectangle))

    def add_slab(self, slab: Slab) -> None:
        """A rectangle that will stay where it is."""
        self.grid.insert(slab.bounds(), slab)
        self._forget_nearby()
        self._note_depth(slab, lowest_standing_y(slab.rectangle))
        if slab.rectangle.is_ground:
            self.highest = min(self.highest, slab.rectangle.bounds().low[1])

    def remove_slab(self, slab: Slab) -> None:
        self.grid.remove(slab)
        self._forget_nearby()
        self._forget_depth(slab)

    def add(self, solid: Solid, travel: Bounds | None = None) -> None:
        """`travel` holds all the places that it will go to, if those are known.

        Then `around` finds it wherever on its way it is, and it need not be moved until then.
        """
        reach = self._reach[solid] = solid.bounds(REACH)
        self._stored[solid] = travel.grown(2 * REACH) if travel else reach
        self._solid_grid.insert(self._stored[solid], solid)
        self._nearby_solids = NearbyCache(self._solid_grid)
        self._note_depth(solid, travel.high[1] if travel else solid.lowest())

    def remove(self, solid: Solid) -> None:
        self._solid_grid.remove(solid)
        self._nearby_solids = NearbyCache(self._solid_grid)
        self._forget_depth(solid)
        del self._reach[solid], self._stored[solid]

    def place(self, solid: Solid, pose: Placement) -> None:
        """Put a solid somewhere else. `Rider.move_solids` also carries and pushes the pawn."""
        solid.place(pose)
        reach = self._reach[solid] = solid.bounds(REACH)
        if not self._stored[solid].contains(*reach):
            self._stored[solid] = reach.grown(SLACK)
            self._solid_grid.move(self._stored[solid], solid)
            self._nearby_solids = NearbyCache(self._solid_grid)
        if (depth := solid.lowest()) > self._depth[solid]:
            before = self._depth[solid]
            self._note_depth(solid, depth)
            self._count_out(before)

    def around(self, start: Vector, end: Vector) -> list[Solid]:
        """The solids that are near a way, or whose `travel` is, apart from the passable ones."""
        near = self._nearby_solids.along(start, end)
        return [solid for solid in near if solid not in self.passable] if self.passable else near

    def within_reach(self, start: Vector, end: Vector) -> list[Solid]:
        """The solids that a pawn may touch on its way, apart from the loose ones."""
        if not (near := self.around(start, end)):
            return []
        way, reach = Bounds.around((start, end)), self._reach
        return [solid for solid in near if reach[solid].touches(way) and solid not in self._ignored]

    def overlaps(self, point: Vector) -> bool:
        """Whether a pawn whose centre is here is in a solid, apart from the loose ones."""
        return any(solid.gap(point) < OVERLAPPING for solid in self.within_reach(point, point))

    @contextmanager
    def without(self, solids: Collection[Solid]) -> Iterator[None]:
        """For a moment, the pawn passes through these."""
        before, self._ignored = self._ignored, self._ignored.union(solids)
        try:
            yield
        finally:
            self._ignored = before

    def sweep(self, start: Vector, move: Vector, radius: float) -> float:
        """The fraction of a move that is free for something small, such as a camera.

        Loose solids do not count.
        """
        # The grids hold everything with room for the pawn around it, which is more than we need.
        way = Bounds.around((start, add(start, move))).grown(2 * radius - REACH)
        near = [solid for solid in self._solid_grid.touching(way) if solid not in self._ignored]
        near += [SolidRectangle(slab.rectangle) for slab in self.grid.touching(way)]
        return min((solid.sweep(start, move, radius) for solid in near), default=1.0)

    def along(self, start: Vector, move: Vector) -> list[Slab]:
        slabs = super().along(start, move) + self._slabs_of_solids(start, move)
        for solid in self.loose:
            if solid not in self._ignored and not solid.holds(start):
                slabs += solid.sides() if isinstance(solid, SolidBox) else solid.slabs(start)
        return slabs

    def _slabs_of_solids(self, start: Vector, move: Vector) -> list[Slab]:
        near = self.within_reach(start, add(start, move))
        return [slab for solid in near for slab in solid.slabs(start)]

    def _share(self, fixed: Solids) -> None:
        """Use the same grid of fixed slabs. Then none of those may be added or removed."""
        self.grid, self.highest = fixed.grid, min(self.highest, fixed.highest)
        self._forget_nearby()
        if len(fixed.grid):
            self.lowest, self._depths[fixed.lowest] = fixed.lowest, 1

    def _forget_nearby(self) -> None:
        """The fixed slabs have changed."""
        self._nearby = NearbyCache(self.grid, Slab.comes_near)
        vars(self).pop("_tree", None)

    # `lowest` says where a fall ends. Counting the depths saves looking at every solid again.

    def _note_depth(self, item: Solid | Slab, depth: float) -> None:
        self.lowest = max(self.lowest, depth) if self._depths else depth
        self._depth[item] = depth
        self._depths[depth] += 1

    def _forget_depth(self, item: Solid | Slab) -> None:
        self._count_out(self._depth.pop(item))

    def _count_out(self, depth: float) -> None:
        self._depths[depth] -= 1
        if not self._depths[depth]:
            del self._depths[depth]
            if depth == self.lowest:
                self.lowest = max(self._depths, default=0.0)
