"""Rays and touching, against formulas."""

from itertools import product
from math import dist, hypot, radians, sqrt, tan
from random import Random

import pytest
from pytest import approx

from pyengine import Controls, Mesh, Scene, ball, box, cone, cylinder
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import cross, dot, length, subtract, unit
from pyengine.scene.camera import Window
from pyengine.scene.meshes.projection import Projection

# Two slopes that meet in a valley along z. It is not convex.
VALLEY = Mesh(
    [(x, -abs(x), z) for x in (-2, 0, 2) for z in (-2, 2)],
    [((0, 2, 3, 1), "green"), ((2, 4, 5, 3), "green")],
)


def scattered(rng, spread):
    return tuple(rng.uniform(-spread, spread) for _ in "xyz")


def test_a_ray_meets_a_cones_faces_and_not_its_box():
    scene = Scene()
    thing = scene.add(cone(1, 2, "red", sides=64), at=(0, 0, -5))
    hit = scene.ray((0, 0, 0), (0, 0, -7))
    assert (
        hit.thing is thing and hit.distance == approx(4.5) and hit.position == approx((0, 0, -4.5))
    )
    assert hit.normal == approx((0, -1 / sqrt(5), 2 / sqrt(5)), abs=0.05)
    assert scene.ray((0.8, -0.8, 0), (0, 0, -1)) is None
    assert scene.ray((0, 0, 0), (0, 0, -1), reach=4.4) is None


def test_a_ray_finds_the_nearest_of_many_boxes_as_the_slab_method_does():
    rng, scene = Random(3), Scene()
    boxes = {}
    for _ in range(60):
        size, angles = [rng.uniform(0.3, 4) for _ in "xyz"], scattered(rng, 180)
        thing = scene.add(box(size, "red"), at=scattered(rng, 12), angles=angles)
        boxes[thing] = (size, turned_axes(*angles))

    def entry(thing, origin, direction):
        size, axes = boxes[thing]
        offset = subtract(origin, thing.position)
        spans = [
            sorted((end * side / 2 - dot(offset, axis)) / dot(direction, axis) for end in (-1, 1))
            for side, axis in zip(size, axes, strict=True)
        ]
        enter, leave = max(span[0] for span in spans), min(span[1] for span in spans)
        return enter if 0 <= enter <= leave else None

    hits = 0
    for _ in range(300):
        rng.choice(scene.things).move(scattered(rng, 3))
        origin, direction = scattered(rng, 12), unit(scattered(rng, 1))
        found = {d: thing for thing in boxes if (d := entry(thing, origin, direction))}
        hit = scene.ray(origin, direction)
        assert bool(hit) == bool(found)
        if hit:
            hits += 1
            assert (hit.thing, hit.distance) == (found[min(found)], approx(min(found)))
    assert hits > 50


def test_the_normal_of_a_block_leads_exactly_to_the_next_one():
    scene = Scene()
    scene.box((1, 1, 1), at=(3, 0.5, -2))
    for normal in [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]:
        origin = scene.things[0].position + (0.1, 0.2, 0.3) + tuple(3 * n for n in normal)
        assert scene.ray(origin, [-n for n in normal]).normal == normal


@pytest.mark.parametrize(("rx", "ry"), [(0, 0), (40, 0), (-25, 130), (70, -60)])
def test_the_pointer_hits_what_is_drawn_under_it(rx, ry):
    scene = Scene()
    scene.look(at=(1, -2, 3), rx=rx, ry=ry)
    for axis, side in product(range(3), (-9, 9)):
        scene.box(
            [1 if n == axis else 30 for n in range(3)], at=[side * (n == axis) for n in range(3)]
        )
    scene.tick(Controls(pointer=(0.3, -0.2)), None)
    projection = Projection.perspective(scene.camera, Window(1000, 1000), 90)
    zoom = 500 / tan(radians(45))
    assert projection.project(projection.to_view(scene.pointed().position)) == approx(
        (0.3 * zoom, -0.2 * zoom)
    )


def test_two_turned_boxes_touch_when_no_separating_axis_is_found():
    rng, answers = Random(4), []
    for _ in range(400):
        scene, shapes = Scene(), []
        for _ in range(2):
            size, angles = [rng.uniform(0.1, 3) for _ in "xyz"], scattered(rng, 180)
            scene.add(box(size, "red"), at=scattered(rng, 1.3), angles=angles)
            shapes += zip(size, turned_axes(*angles), strict=True)
        one, other = scene.things
        axes = [axis for _, axis in shapes]
        axes += [unit(cross(a, b)) for a, b in product(axes[:3], axes[3:])]
        gap = max(
            abs(dot(one.position - other.position, axis))
            - sum(abs(dot(a, axis)) * s / 2 for s, a in shapes)
            for axis in axes
        )
        if not 0 < gap <= 0.02:  # there the true gap may be on either side of the margin
            answers.append(gap <= 0)
            assert one.touches(other) == other.touches(one) == (gap <= 0)
    assert 100 < sum(answers) < 300


def test_a_ball_touches_a_box_a_cylinder_and_a_ball_by_their_distances():
    rng = Random(5)
    for _ in range(300):
        scene, place = Scene(), scattered(rng, 2)
        x, y, z = place
        marble = scene.add(ball(0.25, "red"), at=place)
        marble.scale = 2
        gaps = {
            box((2, 1, 3), "red"): length(
                [max(0, abs(n) - half) for n, half in zip(place, (1, 0.5, 1.5), strict=True)]
            ),
            cylinder(1, 2, "red", sides=90): hypot(max(0, hypot(x, z) - 1), max(0, abs(y) - 1)),
            ball(1, "red", detail=0): dist(place, (0, 0, 0)) - 1,
        }
        for mesh, gap in gaps.items():
            if abs(gap - 0.52) > 0.002:
                assert marble.touches(scene.add(mesh)) == (gap < 0.52)


def test_a_ball_in_a_valley_touches_it_only_at_its_slopes():
    scene = Scene()
    valley, marble = scene.add(VALLEY), scene.add(ball(0.5, "red"), at=(0, -0.8, 0))
    assert not marble.touches(valley)
    marble.position = (0, -0.5 * sqrt(2), 0)
    assert marble.touches(valley)
    assert scene.ray((1.5, -5, 0), (0, 1, 0)).position == approx((1.5, -1.5, 0))


def test_a_fast_ball_touches_the_wall_that_it_bounces_off():
    scene = Scene()
    scene.world.gravity = (0, 0, 0)
    wall, puck = scene.box((1, 9, 9), at=(5, 0, 0)), scene.ball(0.2, mass=1, bounce=1)
    puck.velocity, touched = (37, 0, 0), []
    for _ in range(30):
        scene.tick(Controls(), lambda _: touched.append(puck.touches(wall)))
    assert puck.velocity.x == approx(-37) and 1 <= sum(touched) <= 2


def test_a_removed_thing_touches_nothing_and_a_hidden_one_still_does():
    scene = Scene()
    pawn, coin = scene.pawn(), scene.add(ball(0.2, "gold"), at=(0.6, -0.5, 0))
    coin.visible = False
    assert pawn.touches(coin) and not coin.touches(coin)
    coin.move(x=0.2)
    assert not pawn.touches(coin)
    coin.move(x=-0.8)
    scene.remove(coin)
    assert not pawn.touches(coin) and not coin.touches(pawn)
