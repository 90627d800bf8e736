"""The solids of a level that has doors or moving rows.

Most doors stay in one place until they open. So they are kept as walls are, and cost no more.
"""

from collections.abc import Sequence
from math import inf

from pyengine.geometry.grid import NearbyCache
from pyengine.geometry.vector import ZERO, Vector, add
from pyengine.physics.moving_solids import MovingSolids
from pyengine.physics.shapes import OVERLAPPING, Solid, SolidRectangle
from pyengine.physics.slab import MAX_TESTED, SKIN, Slab, Solids
from pyengine.scene.paint import Surface


class Doors(Solids):
    """The doors that have no `move`. An open one is not there."""

    def __init__(self, rows: Sequence[Surface]) -> None:
        super().__init__(row.rectangle for row in rows)
        self._opens = {slab: row.opens for slab, row in zip(self.grid, rows, strict=True)}
        self._open: frozenset[str] = frozenset()

    def set_open(self, names: frozenset[str]) -> None:
        self._open = names
        self._nearby = NearbyCache(
            self.grid, lambda door, place: self._is_shut(door) and door.comes_near(place)
        )

    def overlaps(self, point: Vector) -> bool:
        """Whether a pawn whose centre is here is in a shut door."""

        def holds(door: Slab) -> bool:
            is_close = door.overlap(point) > SKIN and self._is_shut(door)
            return is_close and SolidRectangle(door.rectangle).gap(point) < OVERLAPPING

        if len(near := self.near(point)) <= MAX_TESTED:
            return any(map(holds, near))
        return bool(self._tree.first_hit(point, ZERO, lambda door: 0 if holds(door) else inf))

    def _entry(self, slab: Slab, start: Vector, move: Vector) -> float:
        return super()._entry(slab, start, move) if self._is_shut(slab) else inf

    def _is_shut(self, door: Slab) -> bool:
        return self._opens[door] not in self._open


class LevelSolids(MovingSolids):
    def __init__(self, rows: Sequence[Surface], fixed: Solids) -> None:
        """`fixed` has those of the rows that neither move nor open."""
        super().__init__()
        self._share(fixed)
        self._doors = Doors([row for row in rows if row.opens and not row.move])
        self.movers: dict[Solid, Surface] = {}
        self._numbers: dict[Solid | Slab, int] = {}  # of their rows
        self._moving_doors: dict[str, list[Solid]] = {}  # by the name that opens them
        doors = iter(self._doors.grid)
        for number, row in enumerate(rows):
            if row.move:
                self.add(solid := SolidRectangle(row.rectangle), row.travel())
                self.movers[solid], self._numbers[solid] = row, number
                self._moving_doors.setdefault(row.opens, []).append(solid)
            elif row.opens:
                self._note_depth(door := next(doors), row.travel().high[1])
                self._numbers[door] = number

    def set_open(self, names: frozenset[str]) -> None:
        """Open the doors of these names, and shut all the others."""
        self._doors.set_open(names)
        self.passable = {door for name in names for door in self._moving_doors.get(name, ())}

    def overlaps(self, point: Vector) -> bool:
        return super().overlaps(point) or self._doors.overlaps(point)

    def _slabs_of_solids(self, start: Vector, move: Vector) -> list[Slab]:
        """In the order of their rows, which decides between two that are hit at once."""
        doors = self._doors.along(start, move)
        if not (movers := self.within_reach(start, add(start, move))):
            return doors
        if not doors:
            return [slab for solid in movers for slab in solid.slabs(start)]
        both: list[Solid | Slab] = [*doors, *movers]
        both.sort(key=self._numbers.__getitem__)
        return [each if isinstance(each, Slab) else each.slabs(start)[0] for each in both]
