"""A scene with a level in it, and what a frame of it shows."""

import json
from array import array

from pyengine import Scene
from pyengine.api.drawing.draw import SceneDrawing
from pyengine.api.files import built_in_levels, read_files
from pyengine.games.game import View


def with_files(files=None, **options):
    scene = Scene(**options)
    own = {
        name: data if isinstance(data, bytes) else json.dumps(data).encode()
        for name, data in (files or {}).items()
    }
    vars(scene)["files"] = read_files(built_in_levels()) | own
    return scene


def with_level(document, **options):
    scene = with_files({"own.json": document}, **options)
    return scene, scene.level("own.json")


def stage_of(scene):
    return SceneDrawing(scene).show(View()).stage


def flat_layer(scene):
    return stage_of(scene).children["overlay"].children["meshes"]


def faces_of(scene):
    return faces_in(stage_of(scene))


def faces_in(stage):
    numbers = array("f", stage.children["overlay"].children["meshes"].faces)
    return [numbers[n : n + 8] for n in range(0, len(numbers), 8)]


def faces_at(faces, pixel):
    """Those that cover a pixel of a window of 1200 x 800, from the lowest up."""
    x, y = pixel[0] - 600, pixel[1] - 400

    def covers(ax, ay, bx, by, cx, cy, _colour, opacity):
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if not area:
            return False
        u = ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area
        v = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / area
        return u >= 0 and v >= 0 and (max(u, v) if opacity < 0 else u + v) <= 1

    return [face for face in faces if covers(*face)]


def mesh_colour_at(faces, pixel):
    """Red, green and blue of the top opaque face. None where the level shows."""
    opaque = [face for face in faces_at(faces, pixel) if abs(face[7]) == 1]
    return tuple(int(opaque[-1][6]).to_bytes(3, "big")) if opaque else None
