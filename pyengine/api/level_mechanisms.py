"""A level's lifts, doors, hazards, springs, checkpoints and guards, in a game of your own.

They act after the author's `step`. So `pawn.touches(guard)` is true before the pawn is put back.
Only the parts that are near the pawn, a loose thing or a ray are really moved.
"""

from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING

from pyengine.api.level_things import LevelChanges, LevelItem, LevelPart, placed
from pyengine.api.solids import to_pixels
from pyengine.games import sound
from pyengine.games.maze.rules import HURT_TICKS
from pyengine.games.maze.triggers import Triggers
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector
from pyengine.level import Level
from pyengine.level.item_kinds import ItemRole
from pyengine.scene.paint import Surface

if TYPE_CHECKING:
    from pyengine.api.pawn.walker import Walker
    from pyengine.api.scene import Scene

PAWN_REACH = 6.0  # metres; the camera that follows the pawn must keep out of parts too
LOOSE_REACH = 1.5  # metres


class SceneMechanisms:
    def __init__(
        self,
        scene: "Scene",
        level: Level,
        parts: Sequence[LevelPart],
        items: Sequence[LevelItem],
        changes: LevelChanges,
    ) -> None:
        self._scene, self._changes = scene, changes
        self.opened: dict[str, int] = {}  # the level's tick at which the doors of each name opened
        self.pressed: dict[LevelItem, int] = {}  # and that at which each switch was pressed
        self.opened_doors: set[LevelPart] = set()  # without those that the author removed first
        self.checkpoint: LevelItem | None = None
        self.respawned_at: int | None = None  # the level's tick
        self.bounced: tuple[Surface, int] | None = None
        self._doors: dict[str, list[LevelPart]] = {}
        for part in parts:
            if part.opens:
                self._doors.setdefault(part.opens, []).append(part)
        self._triggers = _PartTriggers(level.map, parts, changes)
        self._movers = [thing for thing in (*parts, *items) if thing.track]
        self._travels = SpatialGrid((thing.travel(), thing) for thing in self._movers)
        acting = [item for item in items if item.role not in (ItemRole.SCORE, ItemRole.FINISH)]
        self._reaches = SpatialGrid((item.surface.reach_bounds(), item) for item in acting)

    def move_parts(self) -> None:
        """Before the physics of a tick."""
        if not self._movers:
            return
        if walker := self._scene.walker:
            self.catch_up(Bounds.cube(walker.position, PAWN_REACH))
        for thing in self._scene.loose_things():
            self.catch_up(thing.bounds.grown(LOOSE_REACH))

    def catch_up(self, region: Bounds) -> None:
        """Bring all that may be in this region, in metres, to where it is on this tick."""
        if self._movers:
            near = self._travels.touching(Bounds(*map(to_pixels, region)))
            for thing in (*near, *self._changes.parts, *self._changes.changed):
                thing.catch_up()

    def act_on(self, walker: "Walker") -> None:
        """After the physics of a tick."""
        pawn, tick = walker.rider, self._changes.ticks
        near = [*self._reaches.touching(Bounds(pawn.position, pawn.position))]
        near += [item for item in self._changes.changed if item not in near]
        reached = [item for item in near if item.is_reached_from(walker.position)]
        reached += self._changes.picked_up  # the author may just have removed a key
        self._changes.picked_up.clear()
        for item in reached:
            if item.role in (ItemRole.KEY, ItemRole.SWITCH):
                self._open(item)
        checkpoints = [item for item in reached if item.role is ItemRole.CHECKPOINT]
        if checkpoints and self.checkpoint not in checkpoints:
            self.checkpoint = checkpoints[0]
            pawn.set_checkpoint(to_pixels(self.checkpoint.position))
            self._scene.play(sound.CHECKPOINT)

        is_caught = any(item.role is ItemRole.GUARD and item.in_scene for item in reached)
        if is_caught or self._triggers.is_hurt(pawn.position, tick, self.opened):
            walker.put_back()
            if self.respawned_at is None or tick - self.respawned_at > HURT_TICKS:
                self._scene.play(sound.HURT)
            self.respawned_at = tick
        elif spring := self._triggers.throw(pawn, tick, self.opened):
            self.bounced = (spring, tick)
            self._scene.play(sound.SPRING)

    def _open(self, opener: LevelItem) -> None:
        if opener.role is ItemRole.SWITCH and opener not in self.pressed:
            self.pressed[opener] = self._changes.ticks
            self._scene.play(sound.SWITCH)
        if doors := self._doors.pop(opener.name, None):
            self.opened[opener.name] = self._changes.ticks
            self._scene.play(sound.DOOR)
            self.opened_doors.update(door for door in doors if door.in_scene)
            for door in doors:
                self._scene.remove(door)


class _PartTriggers(Triggers):
    """The author may move a part, or take it away."""

    def __init__(
        self, rows: Sequence[Surface], parts: Sequence[LevelPart], changes: LevelChanges
    ) -> None:
        super().__init__(rows, ())
        self._part_of = {number: part for part in parts for number in part.surfaces}
        self._changes = changes

    def _near(self, at: Vector) -> Iterable[int]:
        moved = (
            number
            for part in self._changes.parts
            for number, row in part.surfaces.items()
            if row.hazard or row.bounce
        )
        return dict.fromkeys([*super()._near(at), *moved])

    def _place(self, number: int, tick: int, opened: Container[str]) -> Rectangle | None:
        rectangle = self._rows[number].rectangle
        if not (part := self._part_of.get(number)):
            return rectangle
        return placed(rectangle, part.first_pose.position, part.pose) if part.solid else None
