"""Bounce is the share of speed kept."""

from itertools import pairwise
from math import cos, radians, sin
from random import Random

import pytest
from pytest import approx

from pyengine.geometry.vector import ZERO, length
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import energy, random_vector, run, ticks, with_floor

SHAPES = {
    "ball": lambda at, **options: Body.ball(0.25, at, 1, **options),
    "box": lambda at, **options: Body((0.5, 0.5, 0.5), at, 1, **options),
}


def peaks(world, body, seconds):
    heights = [-body.position[1] - 0.25 for _ in ticks(world, seconds)]
    return [b for a, b, c in zip(heights, heights[1:], heights[2:], strict=False) if a < b >= c]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("bounce", [0.3, 0.5, 0.8])
@pytest.mark.parametrize("height", [1.234, 5])
def test_each_bounce_is_lower_by_the_square_of_bounce(shape, bounce, height):
    world = with_floor()
    body = world.add(SHAPES[shape]((0, -0.25 - height, 0), bounce=bounce))
    first, second, *_ = peaks(world, body, 4)
    assert first == approx(height * bounce**2, rel=0.002)
    assert second == approx(height * bounce**4, rel=0.01, abs=0.0002)


def test_the_bouncier_of_two_bodies_counts():
    world = World()
    world.add(Body((9, 1, 9), (0, 0.5, 0), bounce=0.5))
    ball = world.add(Body.ball(0.25, (0, -2.25, 0), 1, bounce=0.2))
    assert peaks(world, ball, 1.5)[0] == approx(0.5, rel=0.002)


def test_a_ball_bounces_off_a_crate_that_stands_on_the_floor():
    world = with_floor()
    world.add(Body((1, 1, 1), (0, -0.5, 0), 1))
    ball = world.add(Body.ball(0.25, (0, -5.25, 0), 1, bounce=0.8))
    assert peaks(world, ball, 2)[0] - 1 == approx(4 * 0.64, rel=0.05)


@pytest.mark.parametrize("height", [0.05, 0.777, 3])
def test_a_bounce_of_one_keeps_its_height(height):
    world = with_floor()
    ball = world.add(Body.ball(0.25, (0, -0.25 - height, 0), 1, velocity=(1, 0, 0), bounce=1))
    heights = peaks(world, ball, 30)
    assert len(heights) > 18
    assert heights == approx([height] * len(heights), abs=0.0002)
    assert ball.velocity[0] == approx(1)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("degrees", [1, 20, 45, 77])
def test_a_bounce_of_one_keeps_speed_and_angle_between_walls(shape, degrees):
    world, x, z = World(ZERO), 8 * cos(radians(degrees)), 8 * sin(radians(degrees))
    world.add(Body((9, 1, 9), (0, 0.5, 0)))
    for side in (-1, 1):
        world.add(Body((0.2, 1, 9), (2 * side, -0.5, 0)))
        world.add(Body((9, 1, 0.2), (0, -0.5, side)))
    body = world.add(SHAPES[shape]((0, -0.25, 0), velocity=(x, 0, z), bounce=1))
    run(world, 10)
    assert [abs(part) for part in body.velocity] == approx([x, 0, z], abs=0.001)


@pytest.mark.parametrize("shape", SHAPES)
def test_small_bounces_die_out(shape):
    world = with_floor()
    body = world.add(SHAPES[shape]((0, -1.25, 0), bounce=0.9))
    run(world, 11)
    assert body.asleep
    assert body.position[1] == approx(-0.25, abs=0.001)


@pytest.mark.parametrize("gap", [0, 0.003])
def test_a_hit_passes_along_a_row_of_balls(gap):
    """Newton's cradle."""
    world = World(ZERO)
    first = world.add(Body.ball(0.5, (-1.5, 0, 0), 1, velocity=(3, 0, 0), bounce=1))
    row = [world.add(Body.ball(0.5, (n * (1 + gap), 0, 0), 1, bounce=1)) for n in range(4)]
    run(world, 0.5)
    assert [ball.velocity[0] for ball in (first, *row)] == approx([0, 0, 0, 0, 3], abs=0.001)


@pytest.mark.parametrize("seed", range(4))
def test_a_heap_of_bouncy_bodies_never_gains_energy(seed):
    random, world = Random(seed), with_floor()
    for n in range(5):
        at, angles = (random.uniform(-0.2, 0.2), -1 - n, 0), random_vector(random, 180)
        world.add(SHAPES["ball" if n % 2 else "box"](at, angles=angles, bounce=seed / 6 + 0.5))
    energies = [energy(world) for _ in ticks(world, 3)][::50]
    assert all(later < earlier * 1.01 for earlier, later in pairwise(energies))


def test_a_bounce_is_one_tick_of_contact_and_one_thud():
    world = with_floor()
    floor, ball = world.bodies[0], world.add(Body.ball(0.25, (0, -2, 0), 1, bounce=0.8))
    seen = [
        (world.in_contact(floor, ball), world.in_contact(ball, floor), world.impact > 0)
        for _ in ticks(world, 1)
    ]
    assert [moment for moment in seen if any(moment)] == [(True, True, True)]
    assert length(ball.velocity) > 0
