"""The walk from above: the whole maze, the pawn, and the trail that it leaves."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from pyengine.games.game import Frame, View
from pyengine.geometry.vector import add, advance
from pyengine.lessons.pawn import pieces
from pyengine.lessons.pawn.board import STEPS, Board
from pyengine.lessons.pawn.pieces import paint_lying, paint_pawn, paint_standing
from pyengine.lessons.pawn.pose import IMPACT, Pose
from pyengine.lessons.pawn.tabletop import HALF_WALL, HEIGHT, lens_for, paint_slab, paint_tabletop
from pyengine.lessons.pawn.walk import Pawn
from pyengine.level.plan import Cell
from pyengine.scene.camera import Camera, Window
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.painter import Painter

SKY = "linear-gradient(#4f9be9, #b5dcfa 70%, #e2f0fa)"
TRAIL, HALF_TRAIL = "#8fb4ff", 0.07
HOP = 0.12

Point = tuple[float, float]


class FromAbove:
    def __init__(self, board: Board, pawns: Sequence[Pawn]) -> None:
        self._board = board
        self._table: Painter | None = None
        self._trodden: dict[tuple[Cell, Cell], int] = {}  # and at which step first
        for step, (before, after) in enumerate(pairwise(pawns)):
            if before.cell != after.cell:
                cells = min(before.cell, after.cell), max(before.cell, after.cell)
                self._trodden.setdefault(cells, step)

    def show(self, pose: Pose, view: View) -> Frame:
        painter = self._on_the_table(view.window)
        for (start, end), step in self._trodden.items():
            if step < pose.step:
                _paint_band(painter, start, end, HALF_TRAIL, 0, TRAIL)
        if pose.before.cell != pose.after.cell:
            _paint_band(painter, pose.before.cell, pose.place, HALF_TRAIL, 0, TRAIL)
        if pose.has_bumped:
            _paint_wall_hit(painter, pose.after)
        self._paint_finish(painter, pose)

        _paint_walker(painter, pose, view.reduced_motion)
        self._paint_items(painter, pose)
        return Frame(painter.render(SKY, {}, {}))

    def _on_the_table(self, window: Window) -> Painter:
        """A painter that has already painted all that never changes."""
        if not self._table or self._table.lens.window != window:
            self._table = Painter(lens_for(self._board, window), Lighting())
            paint_tabletop(self._table, self._board)
            x, z = self._board.finish
            paint_lying(self._table, "pad", (x, 0, z - 0.04), 0.68)
        painter = Painter(self._table.lens, self._table.lighting)
        painter.numbers += self._table.numbers
        return painter

    def _paint_finish(self, painter: Painter, pose: Pose) -> None:
        x, z = self._board.finish
        if self._board.keys <= pose.pawn.taken:
            paint_standing(painter, "flag", (x + 0.24, -0.75, z - 0.2), 0.46)
        else:
            paint_standing(painter, "padlock", (x, -0.3, z), 0.55)

    def _paint_items(self, painter: Painter, pose: Pose) -> None:
        """One makes room for the pawn as it comes near, and floats away when picked up."""
        for name, cells in (("coin", self._board.coins), ("key", self._board.keys)):
            for cell in sorted(cells - pose.before.taken):
                going = pose.eased if cell in pose.after.taken else 0
                aside = 0.27 * max(0, 1 - dist(cell, pose.place))
                centre = (cell[0] - aside, -0.15 - going, cell[1] + aside)
                if going < 1:
                    paint_standing(painter, name, centre, (0.52 - aside / 2) * (1 - going))


def _paint_walker(painter: Painter, pose: Pose, calm: bool) -> None:
    """It stands a little back, so that it does not hide its arrow when it faces away from us."""
    middle = (pose.place[0], 0, pose.place[1])
    foot = advance(middle, Camera(middle, 0, pose.ry).ahead(), -0.1)
    paint_lying(painter, "blot", add(foot, (0.04, 0, 0.03)), 0.46, opacity=0.18)
    paint_lying(painter, "arrow", middle, 0.72, pose.ry)
    colour = pieces.HURT if pose.after.accident and pose.share >= IMPACT else pieces.BLUE
    paint_pawn(painter, add(foot, (0, 0 if calm else -HOP * pose.hop, 0)), colour)


def _paint_wall_hit(painter: Painter, pawn: Pawn) -> None:
    right, down = STEPS[pawn.heading % 4]
    x, z = pawn.cell[0] + right / 2, pawn.cell[1] + down / 2
    ends = (x - down / 2, z - right / 2), (x + down / 2, z + right / 2)
    _paint_band(painter, *ends, HALF_WALL, -HEIGHT, pieces.HURT)


def _paint_band(painter: Painter, a: Point, b: Point, half: float, y: float, colour: str) -> None:
    """A level stripe that runs along x or along z."""
    width, depth = abs(a[0] - b[0]) + 2 * half, abs(a[1] - b[1]) + 2 * half
    corner = (min(a[0], b[0]) - half, y, min(a[1], b[1]) - half)
    paint_slab(painter, corner, (width, 0, 0), (0, 0, depth), colour)
