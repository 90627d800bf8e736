"""Draws an author's scene at one moment: its things, and the tiles and shadows on its floors."""

from itertools import product
from math import dist

from pyengine.api.scene import Scene
from pyengine.games.game import Frame, View
from pyengine.geometry.polygon import box, clip
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.scene.colour import css
from pyengine.scene.meshes.billboard import text_billboard
from pyengine.scene.meshes.effects import shadow
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.projection import Projection

FIELD_OF_VIEW = 67  # degrees, as in the maze
SHADOW = (13, 11, 60)
TILE = 2.0  # metres
FACING_UP = turned_axes(90, 0, 0)


def show(scene: Scene, view: View) -> Frame:
    camera = scene.camera_at(view)
    painter = Painter(Projection.perspective(camera, view.window, FIELD_OF_VIEW), scene.lighting)
    if (level := scene.current_level) and level.in_scene:
        painter = level.drawing.painter(camera, view)
    shapes = [thing.shape(view.blend) for thing in scene.things if thing.visible]
    shapes += scene.pawn_shapes(view)
    for shape in painter.in_order(shapes + _billboards(scene, view, painter.projection)):
        painter.paint_in_order([shape])
        if floor := _top_of(shape, painter.projection):
            _paint_tiles(painter, floor)
            _paint_shadows(painter, floor, shapes)

    horizon = css(scene.lighting.fog)
    stage = painter.render(f"linear-gradient({css(scene.sky)},{horizon} 55%)", {}, {})
    labels = {str(label): str(value) for label, value in scene.hud.items()}
    return Frame(
        stage, (), scene.seconds, str(scene.notice or "") or None, labels, painter.pictures
    )


def _billboards(scene: Scene, view: View, projection: Projection) -> list[MeshInstance]:
    billboards = (
        text_billboard(
            each.text, each.colour, each.drawn_at(view.blend), each.pose.size, projection
        )
        for each in scene.labels
        if each.visible
    )
    return [each for each in billboards if each]


def _top_of(shape: MeshInstance, projection: Projection) -> Rectangle | None:
    """Shadows fall on the tops of large boxes that are not turned, such as floors."""
    (left, top, back), (right, _, front) = shape.mesh.bounds
    x, y, z = shape.position
    is_floor = len(shape.mesh.faces) == 6 and min(right - left, front - back) >= 2
    if is_floor and shape.axes == turned_axes(0, 0, 0) and projection.eye[1] < y + top:
        return Rectangle((x, y + top, z), *FACING_UP, right - left, front - back)
    return None


def _paint_tiles(painter: Painter, floor: Rectangle) -> None:
    """A faint checkerboard near the eye. On a plain floor you could not see yourself move."""
    x, z = floor.width / 2, floor.height / 2
    eye_x, eye_z, _ = floor.to_own(painter.projection.eye)
    column, row = round(eye_x / TILE), round(eye_z / TILE)
    for across, down in product(range(column - 7, column + 7), range(row - 7, row + 7)):
        left, top = across * TILE, down * TILE
        away = dist((left + TILE / 2, top + TILE / 2), (eye_x, eye_z)) / (6.5 * TILE)
        if (across + down) % 2 and away < 1:
            tile = clip(box(left, top, left + TILE, top + TILE), -x, -z, x, z)
            if tile and painter.projection.in_frustum(floor.to_world(*tile[0]), 1.5 * TILE):
                corners = [floor.to_world(*corner) for corner in tile]
                painter.paint_flat(corners, SHADOW, 0.07 * min(1, 3 * (1 - away)))


def _paint_shadows(painter: Painter, floor: Rectangle, shapes: list[MeshInstance]) -> None:
    x, z = floor.width / 2, floor.height / 2
    for shape in shapes:
        if 0 < floor.to_own(shape.position)[2] < 20:
            outline = clip(shadow(shape, floor, painter.lighting.to_sun), -x, -z, x, z)
            if outline:
                painter.paint_flat([floor.to_world(*corner) for corner in outline], SHADOW, 0.22)
