"""Triggers: the parts of a level that act when the pawn touches them. Hazards, guards and springs.

The pawn is wide, so it often stands on two floors at once. Then only the one that the player
sees under their feet counts:

          safe                   hurt
           o                      o
    =========~~~~~~        =====~~~~~~~~~~       = floor   ~ lava
"""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from pyengine.geometry.grid import Bounds, NearbyCache, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, distance
from pyengine.physics.pawn import Pawn
from pyengine.physics.slab import CLEARANCE, CORNER_DISTANCE, Slab
from pyengine.scene.paint import Surface

TOUCHING = 0.5  # px between the pawn and a rectangle
DOWN_A_STEP = (0.0, 25.0, 0.0)  # px; a floor this far below the pawn's feet is still under them


class Triggers:
    """`opened` is always the names whose doors are open. An open door is not there."""

    def __init__(self, rows: Sequence[Surface], guards: Sequence[Surface]) -> None:
        self._rows, self._guards = rows, guards
        self._near_rows = NearbyCache(
            SpatialGrid(
                (row.travel().grown(CORNER_DISTANCE), number)
                for number, row in enumerate(rows)
                if row.hazard or row.bounce
            )
        )
        self._near_guards = NearbyCache(
            SpatialGrid((guard.reach_bounds(), number) for number, guard in enumerate(guards))
        )
        self._are_any = bool(guards) or any(row.hazard or row.bounce for row in rows)

    def are_near(self, at: Vector) -> bool:
        """A quick test, which is false on most ticks."""
        return self._are_any and bool(
            self._near_rows.along(at, at) or self._near_guards.along(at, at)
        )

    def is_hurt(self, at: Vector, tick: int, opened: Container[str]) -> bool:
        """Whether a pawn that is here touches a guard or a hazard."""
        guards = (self._guards[number] for number in self._near_guards.along(at, at))
        if any(distance(guard.centre_at(tick), at) < guard.rectangle.height for guard in guards):
            return True
        return any(row.hazard for row in self._touched(at, tick, opened))

    def throw(self, pawn: Pawn, tick: int, opened: Container[str]) -> Surface | None:
        """If the pawn has come onto a spring, throw it up, and give that spring."""
        if pawn.fall_speed < 0:
            return None
        springs = [
            row
            for row in self._touched(pawn.position, tick, opened)
            if row.bounce
            if not row.rectangle.is_ground
            or (pawn.on_ground and _is_on(row.at(tick), pawn.position))
        ]
        spring = max(springs, key=lambda row: row.bounce, default=None)
        if spring:
            pawn.throw_up(spring.bounce)
        return spring

    def _touched(self, at: Vector, tick: int, opened: Container[str]) -> Iterator[Surface]:
        for number in self._near_rows.along(at, at):
            row = self._rows[number]
            if row.opens not in opened:
                rectangle = row.at(tick)
                depth, _ = Slab(rectangle).way_out(at)
                is_underfoot = rectangle.is_ground and _is_on(rectangle, at)
                if depth >= -TOUCHING and not (
                    is_underfoot and self._has_other_floor(number, at, tick, opened)
                ):
                    yield row

    def _has_other_floor(self, number: int, at: Vector, tick: int, opened: Container[str]) -> bool:
        """The pawn is on the row of this number. Is it really standing on an ordinary floor?"""
        is_beside = not _is_over(self._rows[number].at(tick), at)
        for other in self._floors.touching(Bounds(at, at)):
            row = self._rows[other]
            if other == number or row.opens in opened:
                continue
            floor = row.at(tick)
            if is_beside:
                is_plain = not (row.hazard or row.bounce)
                if (is_plain or _is_over(floor, at)) and Slab(floor).trace(at, DOWN_A_STEP):
                    return True
            elif other > number and _is_on(floor, at) and _is_over(floor, at):
                return True  # of two rows in one plane, the later is drawn on top
        return False

    @cached_property
    def _floors(self) -> SpatialGrid[int]:
        return SpatialGrid(
            (row.travel().grown(CORNER_DISTANCE), number)
            for number, row in enumerate(self._rows)
            if row.rectangle.is_ground
        )


def _is_on(ground: Rectangle, pawn: Vector) -> bool:
    up = -1 if ground.normal[1] > 0 else 1
    return abs(up * ground.to_own(pawn)[2] - CLEARANCE) <= TOUCHING


def _is_over(ground: Rectangle, point: Vector) -> bool:
    x, y, _ = ground.to_own(point)
    return abs(x) <= ground.width / 2 and abs(y) <= ground.height / 2
