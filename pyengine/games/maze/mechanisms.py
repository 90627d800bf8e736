"""The parts of a level that do something: lifts, doors, hazards, springs and guards.

Where a part is depends on the tick alone. So only the parts near the pawn are ever moved, and the
route finder can try any tick, in any order.
"""

from collections.abc import Iterable
from enum import Enum, auto

from pyengine.games.maze.level_solids import LevelSolids
from pyengine.games.maze.triggers import Triggers
from pyengine.geometry.vector import ZERO, Vector, add
from pyengine.level import Level
from pyengine.physics.pawn import Pawn
from pyengine.physics.rider import UNDERFOOT, Rider
from pyengine.physics.shapes import Placement, Solid
from pyengine.physics.slab import Solids
from pyengine.scene.paint import Surface


class Touched(Enum):
    NOTHING = auto()
    SPRING = auto()  # it has thrown the pawn
    HAZARD = auto()  # or a guard; the caller puts the pawn back


class Mechanisms:
    def __init__(self, level: Level, fixed: Solids | None = None) -> None:
        """`fixed` saves time, if another copy of the level has the same rows that never change."""
        self.fixed = fixed or Solids(r.rectangle for r in level.map if not (r.move or r.opens))
        self._triggers = Triggers(level.map, level.guards)
        self.spring: Surface | None = None  # the one that threw a pawn last
        self._open: frozenset[str] = frozenset()
        self._door_names = {row.opens for row in level.map if row.opens}
        self.solids = self.fixed
        self._movers: dict[Solid, Surface] = {}
        if len(self.fixed.grid) < len(level.map):
            self.solids = solids = LevelSolids(level.map, self.fixed)
            self._movers = solids.movers
        self._placed_at = dict.fromkeys(self._movers, 0)  # the tick for which each stands

    def new_pawn(self, position: Vector, rx: float = 0, ry: float = 0) -> Pawn:
        if not isinstance(self.solids, LevelSolids):
            return Pawn(self.solids, position, rx, ry)
        pawn = Rider(self.solids, position, rx, ry)
        pawn.on_ground = bool(self.solids.trace(pawn.position, UNDERFOOT))  # it may start on a lift
        return pawn

    def has_door(self, name: str) -> bool:
        return name in self._door_names

    def set_open(self, names: Iterable[str]) -> None:
        """Open the doors of these names, and shut all the others."""
        before, self._open = self._open, frozenset(names)
        if self._open != before and isinstance(self.solids, LevelSolids):
            self.solids.set_open(self._open)

    def hurts(self, at: Vector, tick: int) -> bool:
        """Whether a pawn that was there would touch a hazard or a guard."""
        return self._triggers.are_near(at) and self._triggers.is_hurt(at, tick, self._open)

    def move_pawn(
        self, pawn: Pawn, tick: int, forward: float, strafe: float, jump: bool
    ) -> Touched:
        """Play one tick: the parts move, then the pawn does, and then we see what it touches."""
        if self._movers and isinstance(pawn, Rider):
            self._move_parts(pawn, tick)
            if pawn.pushed_by != ZERO and self._triggers.is_hurt(pawn.position, tick, self._open):
                return Touched.HAZARD  # it came at the pawn, which may not walk away from it now
        pawn.move(forward, strafe, jump)
        if not self._triggers.are_near(pawn.position):
            return Touched.NOTHING
        if self._triggers.is_hurt(pawn.position, tick, self._open):
            return Touched.HAZARD
        if spring := self._triggers.throw(pawn, tick, self._open):
            self.spring = spring
            return Touched.SPRING
        return Touched.NOTHING

    def _move_parts(self, pawn: Rider, tick: int) -> None:
        poses = {}
        after_fall = add(pawn.position, (0, pawn.fall_speed, 0))
        for solid in pawn.solids.around(pawn.position, after_fall):
            row = self._movers[solid]
            if self._placed_at[solid] != tick - 1:  # the pawn has only just come near
                pawn.solids.place(solid, _placement(row, tick - 1))
            self._placed_at[solid] = tick
            if (pose := _placement(row, tick)) != solid.pose:
                poses[solid] = pose
        pawn.move_solids(poses)


def _placement(row: Surface, tick: int) -> Placement:
    return Placement(row.centre_at(tick), row.rectangle[1:4])
