"""Paint, towers, signs and the marks of what is wanted, for the view from above."""

from math import ceil

from pyengine.geometry.vector import Vector, add, advance
from pyengine.lessons.pawn.floor import Tile
from pyengine.lessons.pawn.signs import POST, SignText
from pyengine.lessons.pawn.tiles import EAST, SOUTH, TOP, DrawnTile, joint_colour, shaded
from pyengine.lessons.pawn.top_board import MARGIN, paint_parallelogram
from pyengine.level.cell_set import Cell
from pyengine.scene.colour import Colour, rgb
from pyengine.scene.meshes.painter import Painter

BLOCK_WIDTH, BLOCK_HEIGHT = 0.62, 0.42  # cells
MARK, MARK_OPACITY = 0.44, 0.5  # the side of the square that shows a wanted colour
JOINT = 0.035  # cells; the line between two blocks
SIGN_FRONT, POST_HEIGHT, HALF_POST = 0.38, 0.1, 0.025  # cells
SIGN_FONT, SIGN_WIDTH = 0.24, 1.4  # cells; the width is a limit
SMALLEST_FONT, READING_FONT = 11, 20  # px


def paint_cell(painter: Painter, wanted: Tile, cell: Cell, tile: DrawnTile) -> None:
    """The paint on the floor. A darker edge lets even white paint show."""
    for colour, side in tile.coats:
        _paint_square(painter, cell, side, shaded(colour, -0.16))
        _paint_square(painter, cell, 0.93 * side, colour)
    if tile.lacks_colour(wanted):
        colour = rgb(wanted.colour)
        _paint_square(painter, cell, MARK + 0.07, shaded(colour, -0.4), 0.2)
        _paint_square(painter, cell, MARK, colour, MARK_OPACITY)


def paint_tower(
    painter: Painter, wanted: Tile, cell: Cell, tile: DrawnTile, opacity: float
) -> None:
    """The blocks that are there, and faintly those that are still missing."""
    whole, part = divmod(tile.blocks, 1)
    _paint_blocks(painter, cell, (0, whole), BLOCK_WIDTH, tile.block_colour, opacity)
    if part:  # the block that is arriving, or leaving
        width = BLOCK_WIDTH * tile.top_block_size
        _paint_blocks(painter, cell, (whole, tile.blocks), width, tile.block_colour, opacity)
    colour = DrawnTile.still(wanted).block_colour
    _paint_blocks(painter, cell, (tile.blocks, wanted.blocks), BLOCK_WIDTH, colour, 0.24 * opacity)


def paint_sign(painter: Painter, cell: Cell, text: str) -> None:
    """It stands at the front of its cell, where it leaves room for a tower or the pawn."""
    projection, foot = painter.projection, (cell[0], 0, cell[1] + SIGN_FRONT)
    corner = advance(foot, projection.right, -HALF_POST)
    across = advance((0, 0, 0), projection.right, 2 * HALF_POST)
    up = advance((0, 0, 0), projection.down, -2 * POST_HEIGHT)
    paint_parallelogram(painter, corner, across, up, POST)
    font = max(SIGN_FONT * projection.zoom, SMALLEST_FONT)
    sign = SignText.short(text).fitted(font, SIGN_WIDTH * projection.zoom)
    x, y = projection.project(projection.to_view(foot))
    middle = x, y - POST_HEIGHT * projection.zoom - sign.height / 2
    painter.textures.append(sign.texture(middle, len(painter.numbers) // 8))


def paint_reading(painter: Painter, head: Vector, text: str, size: float) -> None:
    """The whole text, large, over the pawn's head. At the window's top it goes to one side."""
    projection, window = painter.projection, painter.projection.window
    sign = SignText.whole(text).fitted(READING_FONT * size, window.width - 2 * MARGIN)
    x, y = projection.project(projection.to_view(head))
    y -= sign.height / 2
    if y < (highest := (sign.height - window.height) / 2):
        aside = sign.width / 2 + projection.zoom / 2
        x, y = x + (aside if x < 0 else -aside), highest
    room = (window.width - sign.width) / 2
    painter.textures.append(sign.texture((max(-room, min(x, room)), y), len(painter.numbers) // 8))


def _paint_square(
    painter: Painter, cell: Cell, side: float, colour: Colour, opacity: float = 1
) -> None:
    corner = (cell[0] - side / 2, 0, cell[1] - side / 2)
    paint_parallelogram(painter, corner, (side, 0, 0), (0, 0, side), colour, opacity)


def _paint_blocks(
    painter: Painter,
    cell: Cell,
    span: tuple[float, float],
    width: float,
    colour: Colour,
    opacity: float,
) -> None:
    """One box with lines across it. `span` is its bottom and its top, counted in blocks."""
    low, high = span
    if high <= low:
        return
    corner = (cell[0] + width / 2, -high * BLOCK_HEIGHT, cell[1] + width / 2)  # top, south-east
    west, north, down = (-width, 0, 0), (0, 0, -width), (0, (high - low) * BLOCK_HEIGHT, 0)
    for along, light in ((west, SOUTH), (north, EAST)):
        paint_parallelogram(painter, corner, along, down, shaded(colour, light), opacity)
        joint = joint_colour(colour, light)
        for level in range(ceil(low), ceil(high)):
            start = add(corner, (0, (high - level) * BLOCK_HEIGHT, 0))
            paint_parallelogram(painter, start, along, (0, -JOINT, 0), joint, opacity)
    paint_parallelogram(painter, corner, west, north, shaded(colour, TOP), opacity)
