"""Paint, towers, signs and the marks of what is wanted, in first person. Lengths are in px."""

from math import dist

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, add, advance, dot, subtract
from pyengine.lessons.pawn.board import LessonMaze
from pyengine.lessons.pawn.signs import POST, SignText
from pyengine.lessons.pawn.tiles import EAST, SOUTH, TOP, DrawnTile, joint_colour, shaded
from pyengine.level.cell_set import Cell
from pyengine.physics.slab import CLEARANCE
from pyengine.scene.camera import Camera
from pyengine.scene.colour import Colour, css, rgb
from pyengine.scene.divs import Div, Divs, stretch_over
from pyengine.scene.visibility import Cullable

BLOCK_WIDTH = 0.44  # of a cell, so that the eye stays outside the tower
BLOCK_HEIGHT, JOINT = 50, 3
MARK = 0.22  # of a cell; the side of the square that shows a wanted colour
GHOST_OPACITY = 0.3  # of a block that is still missing
SIGN_FONT, SIGN_WIDTH, POST_SIZE = 15, 95, (4, 38)
SHARPNESS = 6  # px of a sign's div for each px of the world
BOX = 100  # the side of a div of one colour

LYING = ((1, 0, 0), (0, 0, 1), (0, -1, 0))


class FloorCell(Cullable):
    """A cell that has something to show at some time in the walk."""

    __slots__ = ("cell", "foot", "sign", "size", "wanted")

    def __init__(self, maze: LessonMaze, cell: Cell, most_blocks: int) -> None:
        self.cell, self.size = cell, maze.grid_level.cell_size
        self.wanted, self.sign = maze.wanted.at(cell), maze.board.signs.get(cell)
        self.foot = foot = add(maze.grid_level.place(*cell), (0, CLEARANCE, 0))
        half, height = self.size / 2, (most_blocks + 2) * BLOCK_HEIGHT
        super().__init__(Bounds(add(foot, (-half, -height, -half)), add(foot, (half, 0, half))))

    def divs(self, tile: DrawnTile, camera: Camera) -> Divs:
        parts = self._paint(tile) | self._tower(tile, camera.position) | self._sign(tile, camera)
        return {f"cell{self.cell[0]}-{self.cell[1]}-{name}": div for name, div in parts.items()}

    def _paint(self, tile: DrawnTile) -> Divs:
        squares = {f"paint{n}": (side, css(colour)) for n, (colour, side) in enumerate(tile.coats)}
        if tile.lacks_colour(self.wanted):
            squares["mark"] = MARK, _with_alpha(rgb(self.wanted.colour), 0.6)
        return {
            name: _face(self._level(lift, side * self.size), colour)
            for lift, (name, (side, colour)) in enumerate(squares.items(), start=1)
        }

    def _tower(self, tile: DrawnTile, eye: Vector) -> Divs:
        """Missing blocks fade as the eye comes near, since it passes through them."""
        whole, colour = int(tile.blocks), tile.block_colour
        near = dist(eye[::2], self.foot[::2]) / self.size
        faint = round(GHOST_OPACITY * max(0, min(2 * near - 1, 1)), 2)
        wanted_colour = DrawnTile.still(self.wanted).block_colour
        boxes = {
            "tower": ((0, whole), 1, colour, 1),
            "block": ((whole, tile.blocks), tile.top_block_size, colour, 1),
            "missing": ((tile.blocks, self.wanted.blocks), 1, wanted_colour, faint),
        }
        return {
            f"{name}-{side}": div
            for name, box in boxes.items()
            for side, div in self._box(eye, *box).items()
        }

    def _box(
        self, eye: Vector, span: tuple[float, float], size: float, colour: Colour, opacity: float
    ) -> Divs:
        """The sides that face the eye. `span` is its bottom and its top, counted in blocks."""
        low, high = (blocks * BLOCK_HEIGHT for blocks in span)
        if high <= low or not opacity:
            return {}
        width, divs = size * BLOCK_WIDTH * self.size, {}
        middle, top = add(self.foot, (0, -(low + high) / 2, 0)), self._level(high, width)
        if eye[1] < top.centre[1]:
            divs["top"] = _face(top, _with_alpha(shaded(colour, TOP), opacity))
        for turn, light in enumerate((SOUTH, EAST, SOUTH, EAST)):
            axes = turned_axes(0, 90 * turn, 0)
            side = Rectangle(advance(middle, axes[2], width / 2), *axes, width, high - low)
            if dot(subtract(eye, side.centre), side.normal) > 0:
                plain = _with_alpha(shaded(colour, light), opacity)
                joint = _with_alpha(joint_colour(colour, light), opacity)
                stripes = (
                    f"repeating-linear-gradient({joint} 0 {JOINT}px, {plain} 0 {BLOCK_HEIGHT}px)"
                )
                divs[f"side{turn}"] = _face(side, stripes, max(1, round(side.height)))
        return divs

    def _sign(self, tile: DrawnTile, camera: Camera) -> Divs:
        """A billboard. It stands on the tower, where it can still be seen."""
        if not self.sign:
            return {}
        axes, (post_width, post_height) = turned_axes(0, camera.ry, 0), POST_SIZE
        foot = add(self.foot, (0, -tile.blocks * BLOCK_HEIGHT, 0))
        post = Rectangle(add(foot, (0, -post_height / 2, 0)), *axes, post_width, post_height)
        text = SignText.short(self.sign).fitted(SIGN_FONT * SHARPNESS, SIGN_WIDTH * SHARPNESS)
        width, height = round(text.width), round(text.height)
        middle = advance(add(foot, (0, -post_height, 0)), axes[2], 1)
        board = Rectangle(middle, *axes, width / SHARPNESS, height / SHARPNESS)
        label = text.texture((width / 2, height / 2))
        return {
            "post": _face(post, POST),
            "sign": Div("sign", stretch_over(board, width, height), textures=(label,)),
        }

    def _level(self, height: float, side: float) -> Rectangle:
        return Rectangle(add(self.foot, (0, -height, 0)), *LYING, side, side)


def _face(rectangle: Rectangle, background: str, height: int = BOX) -> Div:
    return Div("square", stretch_over(rectangle, BOX, height) | {"background": background})


def _with_alpha(colour: Colour, opacity: float) -> str:
    return f"{css(colour)}{round(255 * opacity):02x}"
