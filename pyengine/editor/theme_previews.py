"""A small picture of each theme: its own sky, and a floor and a block in its light."""

from collections.abc import Iterator, Sequence
from itertools import product

from pyengine.geometry.polygon import box
from pyengine.geometry.vector import Vector, lerp
from pyengine.level.plan import FLOOR, FLOOR_Y, WALL
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import css, mix, rgb
from pyengine.scene.divs import Div
from pyengine.scene.themes import Theme
from pyengine.scene.walls.ground_patterns import mark_on_tile

WINDOW = Window(180, 110, zoom=95)  # the size of .preview in editor-dialogs.css
TO_THE_SUN = 160  # degrees of ry
TILES = (range(-5, 5), range(-6, -1))  # the floor's columns and rows
FLOOR_OUTLINE = box(-500, -600, 500, -100)
# The two sides of the block that show: the normal of each, and the x and z of its two ends.
SIDES = (((0, 0, 1), (110, -300), (260, -300)), ((-1, 0, 0), (110, -300), (110, -500)))
BLOCK_TOP = -40  # y


def preview(theme: Theme) -> list[Div]:
    """Flat divs, from the back to the front."""
    void = Div("polygon", {"background": css(theme.lighting.fog)})
    sky = theme.sky.divs(Camera((0, 0, 0), 0, TO_THE_SUN), WINDOW).values()
    return [void, *sky, *_floor(theme), *_block(theme)]


def _floor(theme: Theme) -> Iterator[Div]:
    yield _polygon([(x, FLOOR_Y, z) for x, z in FLOOR_OUTLINE], _lit(FLOOR, (0, -1, 0), theme))
    for column, row in product(*TILES):
        if (column + row) % 2:
            shape, colour, alpha = mark_on_tile(theme.ground, column, row)
            yield _polygon([(x, FLOOR_Y, z) for x, z in shape], mix("transparent", colour, alpha))


def _block(theme: Theme) -> Iterator[Div]:
    for normal, (x0, z0), (x1, z1) in SIDES:
        corners = [(x0, FLOOR_Y, z0), (x1, FLOOR_Y, z1), (x1, BLOCK_TOP, z1), (x0, BLOCK_TOP, z0)]
        yield _polygon(corners, _lit(WALL, normal, theme))


def _lit(paint: str, normal: Vector, theme: Theme) -> str:
    return css(lerp(rgb(paint), *theme.tint(normal)))


def _polygon(corners: Sequence[Vector], colour: str) -> Div:
    """As seen from the origin, looking along -z."""
    width, height, depth = WINDOW.width, WINDOW.height, WINDOW.perspective
    points = (
        f"{width / 2 - x * depth / z:.1f}px {height / 2 - y * depth / z:.1f}px"
        for x, y, z in corners
    )
    return Div("polygon", {"background": colour, "clip-path": f"polygon({','.join(points)})"})
