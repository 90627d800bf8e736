"""Edge lines, changes of colour, and the checks on an author's mesh."""

from itertools import product
from math import inf, nan

import pytest

from pyengine.errors import InputError
from pyengine.geometry.polygon import cut
from pyengine.scene.camera import Camera, Window
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.painter import Painter, shade_faces
from pyengine.scene.meshes.pieces import CutMesh
from pyengine.scene.meshes.primitives import ball, block, box, cone, cylinder, patched_ball
from pyengine.scene.meshes.projection import Projection
from tests.raycast import ray_through

CUBE = block((1, 1, 1), "tomato")
TOP = CUBE.faces[2]
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


def lines_on_the_floor(instances, camera, detail=1):
    """Each edge line's two ends, as x and z where their rays meet y = -0.5; and its width in px."""
    painter = Painter(Projection(camera, Window(1200, 800), 600), Lighting())
    painter.detail = detail
    painter.paint(instances)
    lines = []
    for n in range(0, len(painter.numbers), 8):
        ax, ay, bx, by, cx, cy, _, opacity = painter.numbers[n : n + 8]
        if opacity < 0:
            ends = []
            for x, y in ((ax, ay), (bx, by)):
                pixel = (600 + x + (cx - ax) / 2, 400 + y + (cy - ay) / 2)
                dx, dy, dz = ray_through(pixel, camera.rx, camera.ry)
                ex, ey, ez = camera.position
                ends.append(
                    tuple(round(e + d * (-0.5 - ey) / dy, 4) for e, d in ((ex, dx), (ez, dz)))
                )
            lines.append((*sorted(ends), abs(complex(cx - ax, cy - ay))))
    return lines


@pytest.mark.parametrize("eye", [(0.2, -7, 0.1), (4, -12, 3), (-3, -9, -2)])
def test_each_joint_between_blocks_is_marked_once(eye):
    tile = CUBE.with_faces([TOP])
    floor = [MeshInstance(tile, (x, 0, z)) for x, z in product((-1, 0, 1), repeat=2)]
    lines = [line[:2] for line in lines_on_the_floor(floor, Camera(eye, 90, 20))]
    for at, start in product((-0.5, 0.5), (-1.5, -0.5, 0.5)):
        assert lines.count(((at, start), (at, start + 1))) == 1
        assert lines.count(((start, at), (start + 1, at))) == 1


def test_a_cut_is_not_marked():
    half = CutMesh(CUBE, [(TOP, cut([CUBE.points[n] for n in TOP.corners], 0, 0.25, keep=-1))])
    lines = lines_on_the_floor([MeshInstance(half)], Camera((0, -3, 0), 90, 0))
    assert sorted(line[:2] for line in lines) == [
        ((-0.5, -0.5), (-0.5, 0.5)),
        ((-0.5, -0.5), (0.25, -0.5)),
        ((-0.5, 0.5), (0.25, 0.5)),
    ]


def test_one_face_for_many_blocks_shows_them_all_also_where_it_reaches_behind_the_eye():
    corners = [(-1.5, -0.5, -3.5), (1.5, -0.5, -3.5), (1.5, -0.5, 9.5), (-1.5, -0.5, 9.5)]
    floor = MeshInstance(CutMesh(block((30, 1, 30), "red"), [(TOP, corners)]))
    lines = lines_on_the_floor([floor], Camera((0, -1.5, 0), 0, 0))
    # The window's lower edge meets the floor 600 / 400 m ahead.
    along = {line[:2] for line in lines if line[0][0] == line[1][0]}
    assert along == {((x, -3.5), (x, -1.5)) for x in (-1.5, -0.5, 0.5, 1.5)}
    assert {line[0][1] for line in lines if line[0][1] == line[1][1]} >= {-3.5, -2.5}


def test_a_slow_machine_marks_only_the_near_blocks():
    tile = [MeshInstance(CUBE.with_faces([TOP]))]
    counts = {
        (height, detail): len(lines_on_the_floor(tile, Camera((0, -height, 0), 90, 0), detail))
        for height, detail in product((3, 20), (0, 1))
    }
    assert counts == {(3, 0): 4, (3, 1): 4, (20, 0): 0, (20, 1): 4}


def test_a_large_floor_has_thin_lines():
    floor = MeshInstance(block((60, 1, 60), "green"))
    lines = lines_on_the_floor([floor], Camera((29.5, -1.5, 0), 30, 0))
    assert lines and max(width for _, _, width in lines) < 2.5


@pytest.mark.parametrize("colour", ["black", "white", "red", "yellow", "navy"])
def test_a_ball_keeps_its_patches_in_any_colour(colour):
    mesh = patched_ball(1, "green").painted("pink").painted(colour)
    even = Lighting((1, 1, 1), (1, 1, 1), (0, 0, 0))
    one, other = set(shade_faces(even, MeshInstance(mesh), mesh.faces, [0] * len(mesh.faces)))
    assert max(abs(a - b) for a, b in zip(one.to_bytes(3), other.to_bytes(3), strict=True)) > 100


def test_painting_changes_only_the_colour_and_only_of_the_copy():
    painted = CUBE.painted("blue")
    assert painted.points is CUBE.points
    assert painted.faces == block((1, 1, 1), "blue").faces != CUBE.faces


def test_a_face_may_start_with_corners_on_one_line_or_count_from_the_end():
    mesh = Mesh([(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0)], [([0, 1, 2, -1], "red")])
    assert (mesh.faces[0].normal, mesh.faces[0].corners) == ((0, 0, 1), (0, 1, 2, 3))


@pytest.mark.parametrize(
    ("make", "arguments", "message"),
    [
        (Mesh, ([], []), "points is []"),
        (Mesh, (5, []), "points is 5"),
        (Mesh, ([(0, 0)], []), "points[0] is (0, 0)"),
        (Mesh, ([*TRIANGLE, (0, nan, 0)], []), "points[3] is (0, nan, 0)"),
        (Mesh, ([(inf, 0, 0)], []), "points[0] is (inf, 0, 0)"),
        (Mesh, (TRIANGLE, []), "faces is []"),
        (Mesh, (TRIANGLE, "red"), "faces is 'red'"),
        (Mesh, (TRIANGLE, [(0, 1, 2)]), "faces[0] is (0, 1, 2). Write three or more corners and a"),
        (Mesh, (TRIANGLE, [((0, 1), "red")]), "three or more corners"),
        (Mesh, (TRIANGLE, [((1, 2, 3), "red")]), "numbered from 0 to 2"),
        (Mesh, (TRIANGLE, [(TRIANGLE, "red")]), "numbered from 0 to 2"),
        (Mesh, (TRIANGLE, [((0, 1, 2), "rde")]), "'red'"),
        (box, ((1, 1, 1), "red", -1), "bevel is -1"),
        (box, ((1, nan, 1), "red"), "height is nan"),
        (box, ((1, 1e300, 1), "red"), "height is 1e+300"),
        (ball, ("red", 1), "radius is 'red'"),
        (ball, (1, "red", 9), "detail is 9. Write a whole number from 0 to 3"),
        (cone, (1, 1, "red", 2), "sides is 2. Write a whole number from 3 to 1,000"),
        (cylinder, (1, 1, "red", 10**9), "sides is 1000000000"),
        (cylinder, (1, 1, "red", 4.5), "sides is 4.5"),
    ],
)
def test_bad_shapes_are_explained(make, arguments, message):
    with pytest.raises(InputError) as raised:
        make(*arguments)
    assert message in str(raised.value)
