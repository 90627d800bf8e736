"""Meshes: their geometry, projection and shading against worked figures, and their depth order
against rays."""

import random
from collections import Counter
from math import dist, inf, pi, sin, sqrt, tau

import pytest

from pyengine.games.runner.meshes import tree_meshes
from pyengine.games.runner.regions import SNOWY_MORNING
from pyengine.geometry.polygon import area
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import add, cross, dot, scale, subtract, unit
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import packed
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.effects import shadow
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.painter import Painter, shade_faces
from pyengine.scene.meshes.primitives import ball, box, cone, cylinder, rough_sphere
from pyengine.scene.meshes.projection import Projection
from tests.raycast import ray_through

WHITE = (255, 255, 255)
PLAIN = Lighting((1, 1, 1), (1, 1, 1), (0, 0, 0))


def triangles(instance):
    """Each as three corners in the world, and its colour."""
    points = [
        add(
            instance.position,
            scale([dot(point, row) for row in zip(*instance.axes, strict=True)], instance.size),
        )
        for point in instance.mesh.points
    ]
    for face in instance.mesh.faces:
        a, *rest = (points[n] for n in face.corners)
        yield from ((a, b, c, face.colour) for b, c in zip(rest, rest[1:], strict=False))  # noqa: RUF007


def painted(instances, camera, zoom=600, lighting=PLAIN):
    painter = Painter(Projection(camera, Window(), zoom), lighting)
    painter.paint(instances)
    return [painter.numbers[n : n + 8] for n in range(0, len(painter.numbers), 8)]


@pytest.mark.parametrize(
    ("mesh", "volume"),
    [
        (box((1, 2, 3), WHITE), 6),
        (box((1, 2, 3), WHITE, bevel=0.01), 6 - 24 * 0.01**2 / 2),
        (cylinder(2, 3, WHITE, 8), 3 * 4 * 4 * sin(tau / 8)),
        (cone(2, 3, WHITE, 8), 4 * 4 * sin(tau / 8)),
        (ball(1, WHITE, 0), (15 + 7 * sqrt(5)) / 4 * (4 / sqrt(3) / (1 + sqrt(5))) ** 3),
        (ball(1, WHITE, 3), pytest.approx(4 / 3 * pi, rel=0.01)),
    ],
)
def test_solids_are_closed_face_outwards_and_have_the_right_volume(mesh, volume):
    edges = Counter(
        edge
        for f in mesh.faces
        for edge in zip(f.corners, f.corners[1:] + f.corners[:1], strict=True)
    )
    assert all(count == 1 == edges[b, a] for (a, b), count in edges.items())
    measured = sum(dot(a, cross(b, c)) / 6 for a, b, c, _ in triangles(MeshInstance(mesh)))
    assert measured == (
        pytest.approx(volume, abs=1e-4) if isinstance(volume, float) else pytest.approx(volume)
    )


def test_the_rough_sphere_and_the_ball_are_the_tutorials():
    sphere = rough_sphere(26, 40, 0.07, WHITE, seed=1)
    heights = [dist(point, (0, 0, 0)) for point in sphere.points]
    assert (min(heights), max(heights)) == pytest.approx((25.93, 26.07), abs=0.002)
    assert (len(sphere.faces), len(ball(0.2, WHITE).faces)) == (40 * 40 * 2, 144)


def test_projection_matches_worked_figures():
    projection = Projection.perspective(Camera((0, 0, 0), 0, 0), Window(1200, 800), 60)
    # tan 30 degrees = 0.57735, so that far up at depth 1 is the top edge.
    assert projection.project(projection.to_view((2, -5.7735, -10))) == pytest.approx(
        (138.564, -400), abs=0.01
    )
    projection = Projection.orthographic(Camera((0, 0, 0), 35.26439, 45), Window(), 120)
    assert projection.project(projection.to_view((1, 0, 0))) == pytest.approx(
        (120 / sqrt(2), 120 / sqrt(6))
    )
    assert projection.project(projection.to_view((7, -7, 7))) == pytest.approx((0, 0), abs=1e-4)


def test_the_fast_shading_is_the_readable_one():
    rng, light = random.Random(1), Lighting(sun=(0.9, 0.5, 0.2), fog_density=0.1)
    instance = MeshInstance(ball(1, (250, 120, 30)), axes=turned_axes(20, 50, 70))
    depths = [rng.uniform(-1, 20) for _ in instance.mesh.faces]
    normals = [unit(cross(subtract(b, a), subtract(c, a))) for a, b, c, _ in triangles(instance)]
    slow = [
        packed(light.colour_of((250, 120, 30), n, d)) for n, d in zip(normals, depths, strict=True)
    ]
    assert shade_faces(light, instance, instance.mesh.faces, depths) == slow


def test_back_faces_and_what_is_out_of_the_window_are_skipped():
    cube, camera = box((1, 1, 1), WHITE), Camera((0, 0, 0), 0, 0)
    counts = [
        len(painted([MeshInstance(cube, at)], camera))
        for at in ((0, 0, -5), (2, 2, -5), (0, 0, 5), (20, 0, -5))
    ]
    assert counts == [2, 6, 0, 0]


def test_a_floor_that_runs_behind_the_eye_is_clipped_to_the_window():
    faces = painted([MeshInstance(box((200, 1, 200), WHITE), (0, 1.5, 0))], Camera((0, 0, 0), 0, 0))
    covered = sum(abs(area([face[0:2], face[2:4], face[4:6]])) for face in faces)
    assert covered == pytest.approx(1216 * (408 - 600 / 100), rel=0.001)


@pytest.mark.parametrize("height", [0.2, 1.2])
def test_a_shadow_follows_the_height_and_the_sun(height):
    ground = Rectangle((0, 0, 0), *turned_axes(90, 0, 0), 1, 1)
    outline = shadow(MeshInstance(ball(0.2, WHITE, 2), (1, -height, 0)), ground, unit((12, -6, -7)))
    xs, zs = zip(*outline, strict=True)
    middle = ((min(xs) + max(xs)) / 2, (min(zs) + max(zs)) / 2)
    assert middle == pytest.approx((1 - 2 * height, 7 / 6 * height), abs=0.01)
    assert abs(area(outline)) == pytest.approx(pi * 0.04 * sqrt(229) / 6, rel=0.03)


def colour_by_ray(instances, eye, ray):
    nearest, found = inf, None
    for a, b, c, colour in instances:
        side, other, start = subtract(b, a), subtract(c, a), subtract(eye, a)
        if (facing := dot(side, cross(ray, other))) > 1e-12:
            u, v = dot(start, cross(ray, other)) / facing, dot(ray, cross(start, side)) / facing
            along = dot(other, cross(start, side)) / facing
            if min(u, v, 1 - u - v) >= 0 and 0 < along < nearest + 1e-9:
                nearest, found = along, packed(colour)
    return found


def colour_by_paint(faces, x, y):
    for face in reversed(faces):
        a, b, c = face[0:2], face[2:4], face[4:6]
        sides = [area([p, q, (x, y)]) for p, q in ((a, b), (b, c), (c, a))]
        if min(sides) >= 0 or max(sides) <= 0:
            return face[6]
    return None


def scattered(rng):
    """A floor, with planks, balls and trees close together above it, none inside another."""
    instances = [MeshInstance(box((30, 1, 30), (1, 1, 1)), (0, 0.5, 0))]
    for n, (x, z) in enumerate((x, z) for x in range(-3, 4, 2) for z in range(-3, 4, 2)):
        colour, turn = (10 * n + 10, 0, 0), turned_axes(*(rng.uniform(0, 360) for _ in range(3)))
        instances.append(
            rng.choice(
                [
                    MeshInstance(box((1.7, 0.2, 0.6), colour), (x, -1, z), turn),
                    MeshInstance(ball(0.5, colour, 0), (x, -1, z), turn),
                    MeshInstance(
                        tree_meshes(SNOWY_MORNING.trees).trees[0],
                        (x, -0.05, z),
                        turned_axes(0, n * 31, 0),
                        1.3,
                    ),
                ]
            )
        )
    planks = [
        MeshInstance(
            box((12, 0.1, 0.5), (0, 50 + n, 0)), (0, -2.1 - 0.1 * n, 0), turned_axes(0, 50 * n, 0)
        )
        for n in range(3)
    ]
    return instances + planks


@pytest.mark.parametrize("seed", range(6))
def test_the_depth_order_is_what_rays_see(seed):
    rng = random.Random(seed)
    instances = scattered(rng)
    world = [triangle for instance in instances for triangle in triangles(instance)]
    bearing, height = rng.uniform(0, 360), rng.choice([0.6, 1.7, 4, 7])
    eye = add(scale(turned_axes(0, bearing, 0)[2], 7.5), (0, -height, 0))
    camera = Camera(eye, 5 * height, bearing)
    faces, seen = painted(instances, camera), set()
    for _ in range(120):
        x, y = rng.uniform(-400, 400), rng.uniform(-200, 150)
        expected = colour_by_ray(world, eye, ray_through((x + 600, y + 400), camera.rx, camera.ry))
        assert colour_by_paint(faces, x, y) == expected
        seen.add(expected)
    assert len(seen) > 5


def test_an_authors_concave_mesh_is_sorted():
    near, far = box((1, 1, 1), (200, 0, 0)), box((1, 1, 1), (0, 200, 0))
    points = [*near.points, *(add(point, (0, 0, -3)) for point in far.points)]
    faces = [
        ([n + 8 * i for n in f.corners], f.colour)
        for i, mesh in enumerate((near, far))
        for f in mesh.faces
    ]
    for z, ry, colour in ((5, 0, 0xC80000), (-8, 180, 0x00C800)):
        assert (
            colour_by_paint(
                painted([MeshInstance(Mesh(points, faces))], Camera((0, 0, z), 0, ry)), 1, 2
            )
            == colour
        )
