"""Triggers: the parts of a level that act when the pawn touches them. Hazards, guards and springs.

The pawn is wide, so it often stands on two floors at once. Then only the one that the player
sees under their feet counts:

          safe                   hurt
           o                      o
    =========~~~~~~        =====~~~~~~~~~~       = floor   ~ lava
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pyengine.geometry.grid import Bounds, NearbyCache, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, distance
from pyengine.physics.pawn import Pawn
from pyengine.physics.slab import CLEARANCE, CORNER_DISTANCE, MARGIN, Slab
from pyengine.scene.paint import Surface

TOUCHING = 0.75  # px between the pawn and a rectangle
DOWN_A_STEP = (0.0, 25.0, 0.0)  # px; a floor this far below the pawn's feet is still under them


class FloorsBelow(NamedTuple):
    """The floors under a pawn."""

    top: int  # the last row that it is on and over, or -1; in one plane, that is drawn on top
    is_firm: bool  # whether any holds it that it is over, or that is an ordinary floor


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
        return any(self._touched(lambda row: row.hazard, at, tick, opened))

    def throw(self, pawn: Pawn, tick: int, opened: Container[str]) -> Surface | None:
        """If the pawn has come onto a spring, throw it up, and give that spring."""
        if pawn.fall_speed < 0:
            return None
        springs = [
            row
            for row, place in self._touched(lambda row: row.bounce > 0, pawn.position, tick, opened)
            if not place.is_ground or (pawn.on_ground and _is_on(place, pawn.position))
        ]
        spring = max(springs, key=lambda row: row.bounce, default=None)
        if spring:
            pawn.throw_up(spring.bounce)
        return spring

    def _near(self, at: Vector) -> Iterable[int]:
        """The numbers of the hazards and springs that may be here."""
        return self._near_rows.along(at, at)

    def _place(self, number: int, tick: int, opened: Container[str]) -> Rectangle | None:
        """Where a row is, if it is there at all."""
        row = self._rows[number]
        return None if row.opens in opened else row.at(tick)

    def _touched(
        self, is_wanted: Callable[[Surface], bool], at: Vector, tick: int, opened: Container[str]
    ) -> Iterator[tuple[Surface, Rectangle]]:
        footing = None
        for number in self._near(at):
            place = is_wanted(self._rows[number]) and self._place(number, tick, opened)
            if place and _is_touching(place, at):
                if place.is_ground and _is_on(place, at, within=DOWN_A_STEP[1]):
                    footing = footing or self._footing(at, tick, opened)
                    if footing.top > number if _is_over(place, at) else footing.is_firm:
                        continue  # the player sees another floor under their feet
                yield self._rows[number], place

    def _footing(self, pawn: Vector, tick: int, opened: Container[str]) -> FloorsBelow:
        top, is_firm = -1, False
        for number in reversed(self._floors.touching(Bounds(pawn, pawn))):
            if floor := self._place(number, tick, opened):
                row, is_over = self._rows[number], _is_over(floor, pawn)
                if top < 0 and is_over and _is_on(floor, pawn):
                    top = number
                if not is_firm and (is_over or not (row.hazard or row.bounce)):
                    is_firm = Slab(floor).trace(pawn, DOWN_A_STEP) is not None
                if top >= 0 and is_firm:
                    break
        return FloorsBelow(top, is_firm)

    @cached_property
    def _floors(self) -> SpatialGrid[int]:
        return SpatialGrid(
            (row.travel().grown(CORNER_DISTANCE), number)
            for number, row in enumerate(self._rows)
            if row.rectangle.is_ground
        )


def _is_touching(row: Rectangle, pawn: Vector) -> bool:
    x, y, z = row.to_own(pawn)
    across, down = row.width / 2 + MARGIN - abs(x), row.height / 2 + MARGIN - abs(y)
    return min(across, down, CLEARANCE - abs(z)) >= -TOUCHING


def _is_on(ground: Rectangle, pawn: Vector, within: float = TOUCHING) -> bool:
    up = -1 if ground.normal[1] > 0 else 1
    return abs(up * ground.to_own(pawn)[2] - CLEARANCE) <= within


def _is_over(ground: Rectangle, point: Vector) -> bool:
    x, y, _ = ground.to_own(point)
    return abs(x) <= ground.width / 2 and abs(y) <= ground.height / 2
