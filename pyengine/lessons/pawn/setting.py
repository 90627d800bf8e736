"""A board, and the level that it is seen as from inside."""

from functools import cached_property
from math import floor
from typing import NamedTuple

from pyengine.geometry.vector import Vector, subtract
from pyengine.lessons.pawn.board import Board
from pyengine.lessons.pawn.plans import plan_from_board
from pyengine.level.document import level_bytes
from pyengine.level.level import Level
from pyengine.level.plan import CORRIDOR, THIN_WALL, Cell, level_from_plan


class Scenery(NamedTuple):
    level: Level
    origin: Vector  # the eye's place in cell (0, 0)
    pitch: float  # px from one cell to the next

    def place(self, column: float, row: float) -> Vector:
        x, y, z = self.origin
        return x + column * self.pitch, y, z + row * self.pitch

    def cell_of(self, point: Vector) -> Cell:
        x, _, z = subtract(point, self.origin)
        return floor(x / self.pitch + 0.5), floor(z / self.pitch + 0.5)


class Setting:
    def __init__(self, board: Board, scenery: Scenery | None = None) -> None:
        self.board = board
        self._given = scenery

    @cached_property
    def scenery(self) -> Scenery:
        """Built when first shown, since most of a lesson's mazes never are."""
        if self._given:
            return self._given
        level = Level.parse(level_bytes(level_from_plan(plan_from_board(self.board), "")), "maze")
        column, row = self.board.start
        from_start = Scenery(level, level.start.position, CORRIDOR + THIN_WALL)
        return from_start._replace(origin=from_start.place(-column, -row))
