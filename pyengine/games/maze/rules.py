"""The rules of the maze: on each tick, move the pawn and see which items it touches."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyengine.games import sound
from pyengine.games.controls import Controls
from pyengine.games.game import TICKS_PER_SECOND, Counter, Result
from pyengine.games.maze.mechanisms import Mechanisms, Touched
from pyengine.geometry.grid import NearbyCache, SpatialGrid
from pyengine.geometry.vector import Vector, distance
from pyengine.level import Level
from pyengine.level.item_kinds import ItemKind, ItemRole
from pyengine.physics.pawn import eye_lag
from pyengine.physics.slab import Solids
from pyengine.scene.paint import Surface

NOTICE_TICKS = 5 * TICKS_PER_SECOND  # how long the message about a locked finish shows
HURT_TICKS = 50  # a guard may stand on the checkpoint; it makes one sound in this time, at most
WIN_POINTS = 70  # of 100; the coins give the rest


@dataclass(eq=False)
class Item:
    kind: ItemKind
    number: int
    surface: Surface
    taken_at: int | None = None  # the tick at which it was picked up, or a switch was pressed

    def __hash__(self) -> int:
        """Not by its address, or a set of items would come out in a new order on every run."""
        return 3 * self.number + self.kind.role

    @property
    def position(self) -> Vector:
        return self.surface.rectangle.centre

    def position_at(self, tick: float) -> Vector:
        return self.surface.centre_at(tick)

    @property
    def reach(self) -> float:
        """It is taken when the pawn's centre is nearer than this."""
        return self.surface.rectangle.height


class MazeRules:
    def __init__(self, level: Level, fixed: Solids | None = None) -> None:
        """`fixed` saves time, if another game of the same level has made its walls already."""
        self.level = level
        self.mechanisms = Mechanisms(level, fixed)
        self.pawn = self.mechanisms.new_pawn(*level.start)
        self.items = [
            Item(kind, number, surface)
            for kind, surfaces in level.items.items()
            for number, surface in enumerate(surfaces)
        ]
        self.taken = dict.fromkeys(level.items, 0)  # how many of each kind
        self.coins = 0  # taken, of all the kinds that score
        self.keys = 0  # taken, of all the kinds that open the finish
        self.keys_needed = len(level.with_role(ItemRole.KEY))
        self.won = False
        self.ticks = 0
        self.latest: Item | None = None  # the last thing picked up
        self.opened: dict[str, int] = {}  # the tick at which the doors of each name opened
        self.checkpoint: Item | None = None  # the last one reached
        self.checkpoint_at = 0  # the tick at which it was reached
        self.respawned_at: int | None = None  # the tick at which a hazard last put the pawn back
        self.bounced: tuple[Surface, int] | None = None  # the last spring, and its tick
        self.notice_until = 0  # tick
        self.map_open = False
        self.eye = self.previous_eye = self.pawn.position
        self._eye_below = 0.0  # px below the pawn's centre, after a stair; at most 40
        self._at_finish = False
        self.item_grid = SpatialGrid((item.surface.reach_bounds(), item) for item in self.items)
        self._nearby = NearbyCache(self.item_grid)

    def step(self, controls: Controls) -> Sequence[sound.Sound]:
        """Play one tick with what the player is pressing, and give the sounds that it made."""
        if self.won:
            return ()
        self.ticks += 1
        sounds = self._move_pawn(controls)
        self.pawn.look(controls.turn, controls.tilt)
        self._move_eye()
        if controls.pressed("map"):
            self.map_open = not self.map_open
        return sounds + self._touch_items()

    @property
    def finish_open(self) -> bool:
        return self.keys == self.keys_needed

    @property
    def result(self) -> Result | None:
        if not self.won:
            return None
        total = len(self.level.with_role(ItemRole.SCORE))
        score = WIN_POINTS + (100 - WIN_POINTS) * self.coins // total if total else 100
        return Result(
            True, score, self.ticks / TICKS_PER_SECOND, [Counter("coins", self.coins, total)]
        )

    @property
    def decided(self) -> bool:
        return self.won

    @property
    def result_so_far(self) -> Result | None:
        return self.result

    def state(self) -> Sequence[float]:
        pawn = self.pawn
        return (*pawn.position, pawn.rx, pawn.ry, pawn.fall_speed, self.coins, self.keys, self.won)

    def _move_pawn(self, controls: Controls) -> list[sound.Sound]:
        self.pawn.may_jump_from_edges = controls.edge_jump
        touch = self.mechanisms.move_pawn(
            self.pawn, self.ticks, controls.forward, controls.strafe, controls.jump
        )
        if touch is Touched.HAZARD:
            self.pawn.respawn()
            before, self.respawned_at = self.respawned_at, self.ticks
            return [sound.HURT] if before is None or self.ticks - before > HURT_TICKS else []
        if touch is Touched.SPRING and self.mechanisms.spring:
            self.bounced = (self.mechanisms.spring, self.ticks)
            return [sound.SPRING]
        return []

    def _move_eye(self) -> None:
        """The eye is the pawn's centre, but follows it up a stair slowly."""
        x, y, z = self.pawn.position
        if below := self._eye_below + self.pawn.stepped_up:
            below = eye_lag(below)
        self._eye_below = below
        self.previous_eye, self.eye = self.eye, (x, y + below, z)
        if self.pawn.fell_off or self.respawned_at == self.ticks:
            self.previous_eye = self.eye

    def _touch_items(self) -> list[sound.Sound]:
        here = self.pawn.position
        sounds = []
        at_finish = False
        checkpoints = []
        for item in self._nearby.along(here, here):
            if item.taken_at is None and distance(item.position_at(self.ticks), here) < item.reach:
                if item.kind.role is ItemRole.FINISH:
                    at_finish = True
                elif item.kind.role is ItemRole.CHECKPOINT:
                    checkpoints.append(item)
                elif item.kind.is_pickup or item.kind.role is ItemRole.SWITCH:
                    sounds += self._take(item)
        if checkpoints and self.checkpoint not in checkpoints:
            self.checkpoint, self.checkpoint_at = checkpoints[0], self.ticks
            self.pawn.set_checkpoint(self.checkpoint.position_at(self.ticks))
            sounds.append(sound.CHECKPOINT)
        if at_finish and self.finish_open:
            self.won = True
            sounds.append(sound.WIN)
        elif at_finish and not self._at_finish:
            self.notice_until = self.ticks + NOTICE_TICKS
            sounds.append(sound.MISTAKE)
        self._at_finish = at_finish
        return sounds

    def _take(self, item: Item) -> list[sound.Sound]:
        """Pick up a coin or a key, or press a switch."""
        item.taken_at = self.ticks
        if item.kind.is_pickup:
            self.latest = item
        self.taken[item.kind] += 1
        if item.kind.role is ItemRole.SCORE:
            self.coins += 1
        elif item.kind.role is ItemRole.KEY:
            self.keys += 1
        sounds = [getattr(sound, item.kind.sound)]
        if item.kind.role is not ItemRole.SCORE and self._open_doors(item.surface.name):
            sounds.append(sound.DOOR)
        return sounds

    def _open_doors(self, name: str) -> bool:
        """Gives whether there were any to open."""
        if name in self.opened or not self.mechanisms.has_door(name):
            return False
        self.opened[name] = self.ticks
        self.mechanisms.set_open(self.opened)
        return True
