"""The walk from above: the whole maze as a low model, the pawn, and what it leaves behind.

It uses the painter's algorithm, with a fixed order. All walls are of one height, and too low to
hide what stands in a cell. So we paint the floor, then the walls, and then the towers, the signs
and the pawn, row by row from the back. Lengths are in cells, and the floor is at y = 0.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from math import ceil, dist

from pyengine.games.game import Frame, View
from pyengine.geometry.polygon import edges
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, add, advance, subtract
from pyengine.lessons.pawn.board import STEPS, LessonMaze
from pyengine.lessons.pawn.floor import Floor
from pyengine.lessons.pawn.pose import IMPACT, WalkPose
from pyengine.lessons.pawn.rules import GridPawn
from pyengine.lessons.pawn.tiles import DrawnTile
from pyengine.lessons.pawn.top_board import (
    HALF_WALL,
    LOW,
    STEEP,
    paint_ground,
    paint_parallelogram,
    paint_walls,
    projection_for,
)
from pyengine.lessons.pawn.top_floor import (
    BLOCK_HEIGHT,
    paint_cell,
    paint_reading,
    paint_sign,
    paint_tower,
)
from pyengine.level.cell_set import Cell
from pyengine.level.plan import reading_order
from pyengine.scene import models
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import rgb
from pyengine.scene.divs import FrameCache
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.primitives import lathe
from pyengine.scene.meshes.projection import Projection
from pyengine.scene.models import INK, SIZE, STEEL, Model, circle, star

SKY = "linear-gradient(#4f9be9, #b5dcfa 70%, #e2f0fa)"
TRAIL, HALF_TRAIL = "#8fb4ff", 0.07  # its colour, and half its width in cells
HOP = 0.12  # cells; how high the pawn hops as it walks
PAWN_HEIGHT = 0.75  # cells
SEE_THROUGH = 0.3  # the opacity of a tower that stands in front of the pawn

Point = tuple[float, float]

BLUE, RED = "#3f7dff", "#ff4d5e"
ARROW = "#ff8a1f"

# The maze's own outlines, in colours that need no browser to mix them.
_KEY, _FLAG, _PADLOCK = (
    models.key("#f5433b", "#f5433b"),
    models.flag("white", ""),
    models.padlock("#14b8c8", ""),
)
_STAR = [(kite, "#fff3a8") for kite in star(11, 26, 5)]
MODELS = {
    "coin": Model([(circle(42, 12), "#d98600"), (circle(35, 10), "#ffc21a")], _STAR),
    "key": Model(_KEY.body),
    "flag": Model(
        [(_FLAG.body[0][0], INK), _FLAG.body[1]], [(box, INK) for box, _ in _FLAG.decals]
    ),
    "padlock": Model(
        [(part, INK if c == STEEL else c) for part, c in _PADLOCK.body], _PADLOCK.decals[1:]
    ),
    "pad": models.finish_plate("#2fd6e4"),
    "shadow": Model([(circle(50, 8), INK)]),
    "arrow": Model(
        [([(0, -66), (34, -20), (-34, -20)], INK), ([(0, -59), (26, -24), (-26, -24)], ARROW)]
    ),
}


class Layers:
    """The faces of all that seldom changes, for one size of window."""

    def __init__(self, maze: LessonMaze, projection: Projection, wall_height: float) -> None:
        self.projection, board, wanted = projection, maze.board, maze.wanted
        self.ground = self._faces(paint_ground, board)
        self.walls = self._faces(paint_walls, board, wall_height)
        self.cells = FrameCache[tuple[Cell, DrawnTile], list[float]](
            lambda key: self._faces(paint_cell, wanted.at(key[0]), *key)
        )
        self.towers = FrameCache[tuple[Cell, DrawnTile, float], list[float]](
            lambda key: self._faces(paint_tower, wanted.at(key[0]), *key)
        )

    def _faces(self, paint: Callable[..., None], *arguments: object) -> list[float]:
        painter = Painter(self.projection, Lighting())
        paint(painter, *arguments)
        return painter.numbers


class TopView:
    def __init__(self, maze: LessonMaze, pawns: Sequence[GridPawn], used: Floor) -> None:
        """`used` has each cell that is ever painted, built on or wanted, at its highest."""
        self._maze, self._board = maze, maze.board
        self._heights = {cell: tile.blocks * BLOCK_HEIGHT for cell, tile in used.items()}
        self._standing = sorted({*self._heights, *maze.board.signs}, key=reading_order)
        self._viewpoint = LOW if any(self._heights.values()) else STEEP
        self._layers: Layers | None = None
        self._walked: dict[tuple[Cell, Cell], int] = {}  # and at which step first
        for step, (before, after) in enumerate(pairwise(pawns)):
            if before.cell != after.cell:
                cells = min(before.cell, after.cell), max(before.cell, after.cell)
                self._walked.setdefault(cells, step)

    def show(self, pose: WalkPose, view: View) -> Frame:
        layers = self._layers_for(view.window)
        painter = Painter(layers.projection, Lighting())
        painter.numbers += layers.ground
        for faces in layers.cells.for_frame([(cell, pose.tile(cell)) for cell in self._heights]):
            painter.numbers += faces
        painter.numbers += layers.walls
        if self._board.finish:
            x, z = self._board.finish
            _paint_lying(painter, "pad", (x, 0, z - 0.04), 0.68)
        if not self._heights:  # a trail would spoil a picture
            self._paint_trail(painter, pose)
        if pose.has_bumped:
            _paint_wall_hit(painter, pose.after, self._viewpoint.wall_height)
        if pose.wrong_cell:
            _paint_outline(painter, pose.wrong_cell)

        foot, row = (
            (pose.place[0], -pose.blocks_below * BLOCK_HEIGHT, pose.place[1]),
            ceil(pose.place[1]),
        )
        behind = [cell for cell in self._standing if cell[1] <= row]
        self._paint_towers_and_signs(painter, layers, pose, behind, None)
        self._paint_finish(painter, pose)
        _paint_pawn_and_arrow(painter, pose, foot, view.reduced_motion)
        self._paint_towers_and_signs(painter, layers, pose, self._standing[len(behind) :], foot)
        self._paint_items(painter, pose)
        if pose.reading:
            head = add(foot, (0, -PAWN_HEIGHT - 2 * HOP, 0))
            paint_reading(painter, head, self._board.signs[pose.before.cell], pose.reading)
        return Frame(painter.render(SKY, {}, {})._replace(classes="signs"))

    def projection(self, window: Window) -> Projection:
        return self._layers_for(window).projection

    def _layers_for(self, window: Window) -> Layers:
        if not self._layers or self._layers.projection.window != window:
            tops = [(x, -height, z) for (x, z), height in self._heights.items()]
            projection = projection_for(self._board, window, self._viewpoint, tops)
            self._layers = Layers(self._maze, projection, self._viewpoint.wall_height)
        return self._layers

    def _paint_trail(self, painter: Painter, pose: WalkPose) -> None:
        for (start, end), step in self._walked.items():
            if step < pose.step:
                _paint_band(painter, start, end, HALF_TRAIL, 0, TRAIL)
        if pose.before.cell != pose.after.cell:
            _paint_band(painter, pose.before.cell, pose.place, HALF_TRAIL, 0, TRAIL)

    def _paint_towers_and_signs(
        self,
        painter: Painter,
        layers: Layers,
        pose: WalkPose,
        cells: list[Cell],
        foot: Vector | None,
    ) -> None:
        """A tower that would hide the pawn, whose `foot` is behind it, is made see-through."""
        keys = []
        for cell in cells:
            tile = pose.tile(cell)
            top = (cell[0], -tile.blocks * BLOCK_HEIGHT, cell[1])
            hides = foot and tile.blocks and _hides(painter.projection, top, foot)
            keys.append((cell, tile, SEE_THROUGH if hides else 1))
        for cell, faces in zip(cells, layers.towers.for_frame(keys), strict=True):
            painter.numbers += faces
            if cell in self._board.signs and not (pose.reading and cell == pose.before.cell):
                paint_sign(painter, cell, self._board.signs[cell])

    def _paint_finish(self, painter: Painter, pose: WalkPose) -> None:
        if not self._board.finish:
            return
        x, z = self._board.finish
        y = -pose.tile(self._board.finish).blocks * BLOCK_HEIGHT
        if self._board.keys <= pose.pawn.taken:
            _paint_standing(painter, "flag", (x + 0.24, y - 0.75, z - 0.2), 0.46)
        else:
            _paint_standing(painter, "padlock", (x, y - 0.3, z), 0.55)

    def _paint_items(self, painter: Painter, pose: WalkPose) -> None:
        """An item moves aside as the pawn comes near, and rises and shrinks when picked up."""
        for name, cells in (("coin", self._board.coins), ("key", self._board.keys)):
            for cell in sorted(cells - pose.before.taken):
                going = pose.eased if cell in pose.after.taken else 0
                aside = 0.27 * max(0, 1 - dist(cell, pose.place))
                y = -0.15 - going - pose.tile(cell).blocks * BLOCK_HEIGHT
                centre = (cell[0] - aside, y, cell[1] + aside)
                if going < 1:
                    _paint_standing(painter, name, centre, (0.52 - aside / 2) * (1 - going))


def _hides(projection: Projection, top: Vector, foot: Vector) -> bool:
    """Whether a tower with this top covers any of a pawn that is behind it."""
    right, down, _ = subtract(projection.to_view(top), projection.to_view(foot))
    return abs(right) < 0.6 and down < 0.35


def _paint_pawn_and_arrow(
    painter: Painter, pose: WalkPose, middle: Vector, reduced_motion: bool
) -> None:
    """It stands a little back, so that it does not hide its arrow when it faces away from us."""
    foot = advance(middle, Camera(middle, 0, pose.ry).ahead(), -0.1)
    _paint_lying(painter, "shadow", add(foot, (0.04, 0, 0.03)), 0.46, opacity=0.18)
    _paint_lying(painter, "arrow", middle, 0.72, pose.ry)
    colour = RED if pose.after.error and pose.fraction >= IMPACT else BLUE
    _paint_pawn(painter, add(foot, (0, 0 if reduced_motion else -HOP * pose.hop, 0)), colour)


def _paint_outline(painter: Painter, cell: Cell) -> None:
    """Red on white, so that it shows on any paint."""
    x, z = cell
    corners = [
        (x + right / 2, z + down / 2) for right, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    for half, colour in ((HALF_WALL, "white"), (HALF_WALL / 2, RED)):
        for a, b in edges(corners):
            _paint_band(painter, a, b, half, 0, colour)


def _paint_wall_hit(painter: Painter, pawn: GridPawn, height: float) -> None:
    right, down = STEPS[pawn.heading % 4]
    x, z = pawn.cell[0] + right / 2, pawn.cell[1] + down / 2
    ends = (x - down / 2, z - right / 2), (x + down / 2, z + right / 2)
    _paint_band(painter, *ends, HALF_WALL, -height, RED)


def _paint_band(painter: Painter, a: Point, b: Point, half: float, y: float, colour: str) -> None:
    """A level stripe that runs along x or along z."""
    width, depth = abs(a[0] - b[0]) + 2 * half, abs(a[1] - b[1]) + 2 * half
    corner = (min(a[0], b[0]) - half, y, min(a[1], b[1]) - half)
    paint_parallelogram(painter, corner, (width, 0, 0), (0, 0, depth), colour)


def _paint_pawn(painter: Painter, foot: Vector, colour: str) -> None:
    painter.paint_in_order([MeshInstance(_pawn(colour), foot, size=0.9)])


def _paint_lying(
    painter: Painter, name: str, centre: Vector, size: float, ry: float = 0, opacity: float = 1
) -> None:
    """Flat on the floor, with its top towards `ry`."""
    across, _, back = turned_axes(0, ry, 0)
    _paint_model(painter, MODELS[name], centre, (across, back), size, opacity)


def _paint_standing(painter: Painter, name: str, centre: Vector, size: float) -> None:
    """Facing the eye."""
    _paint_model(
        painter, MODELS[name], centre, (painter.projection.right, painter.projection.down), size, 1
    )


def _paint_model(
    painter: Painter,
    model: Model,
    centre: Vector,
    axes: tuple[Vector, Vector],
    size: float,
    opacity: float,
) -> None:
    (across, down), unit = axes, size / SIZE
    for outline, colour in (*model.body, *model.decals):
        corners = [advance(advance(centre, across, x * unit), down, y * unit) for x, y in outline]
        painter.paint_flat(corners, rgb(colour), opacity)


@cache
def _pawn(colour: str) -> Mesh:
    """As in chess: a foot, a body, a collar and a head. Each is (radius, y) from the top down."""
    outlines = (
        [(0, -0.1), (0.17, -0.1), (0.22, -0.05), (0.22, 0)],
        [(0.06, -0.46), (0.15, -0.1)],
        [(0, -0.47), (0.13, -0.45), (0.13, -0.42)],
        [(0, -0.76), (0.1, -0.72), (0.145, -0.62), (0.11, -0.52), (0.05, -0.48)],
    )
    return Mesh.layered(lathe(line, [colour] * (len(line) - 1), sides=10) for line in outlines)
