"""With very many bodies awake, one step does for two ticks. The laws must stay the same."""

from itertools import pairwise
from math import radians

import pytest
from pytest import approx

from pyengine.geometry.rotation import turned_axes
from pyengine.physics.rigid import Body
from tests.physics.rigid.scenes import G, heap, run, ticks, with_floor, worst_overlap

CUBE = (1, 1, 1)


def busy():
    """Forty balls fall for ever, far from the floor. They touch in pairs, so it is crowded."""
    world = with_floor()
    for n in range(40):
        world.add(Body.ball(0.5, (200 + n // 2 * 50 + n % 2 * 0.99, 0, 0), 1))
    run(world, 0.02)
    assert world._double_steps.is_due
    return world


def test_a_box_falls_as_far_as_it_should_and_moves_in_every_tick():
    world = busy()
    box = world.add(Body(CUBE, (0, -20, 0), 1, velocity=(2, 0, 0)))
    path = [box.position for _ in ticks(world, 1)]
    assert [after[0] - before[0] for before, after in pairwise(path)] == approx([0.02] * 99)
    assert path[-1][1] == approx(-20 + G / 2 * 1.01**2, abs=0.001)  # a tick ahead
    assert box.velocity == approx((2, G, 0)) and world.gravity == (0, G, 0)


def test_a_ball_bounces_as_high_and_is_heard_as_loud():
    world = busy()
    ball = world.add(Body.ball(0.2, (0, -1.45, 0), 1, bounce=0.8))
    assert max(world.impact for _ in ticks(world, 0.6)) == approx(5, abs=0.2)
    assert min(ball.position[1] for _ in ticks(world, 0.5)) == approx(-1, abs=0.02)


def test_a_lift_carries_a_box_at_its_own_speed():
    world = busy()
    lift, box = world.add(Body((3, 1, 3), (0, -0.5, 0))), world.add(Body(CUBE, (0, -1.5, 0), 1))
    for time in ticks(world, 0.5):
        world.move(lift, (0, -0.5 - time, 0), lift.axes)
    assert box.position == approx((0, -1.98, 0), abs=0.011)
    assert box.velocity == approx((0, -1, 0), abs=0.01)


@pytest.mark.parametrize("speed", [20, 26, 40, 49])
def test_a_fast_solid_pushes_a_box_at_its_own_speed(speed):
    world = busy()
    bat, box = world.add(Body((1, 2, 2), (-3, -1, 0))), world.add(Body(CUBE, (0, -0.5, 0), 1))
    for time in ticks(world, 0.3):
        world.move(bat, (-3 + speed * time, -1, 0), bat.axes)
    assert (box.velocity[0], bat.velocity[0]) == approx((speed, speed), abs=0.01)


@pytest.mark.parametrize(("size", "degrees"), [((1, 1, 1), 35), ((10, 1, 1), 10)])
def test_a_solid_that_turns_fast_has_its_own_spin(size, degrees):
    world = busy()
    bar = world.add(Body(size, (0, -5, 0)))
    for tick in range(1, 9):
        world.move(bar, bar.position, turned_axes(0, degrees * tick, 0))
        world.step()
    assert abs(bar.spin[1]) == approx(radians(degrees) * 100, rel=0.02)


@pytest.mark.parametrize("wait", [0, 0.01])
def test_a_solid_that_jumps_in_either_tick_of_a_step_throws_nothing(wait):
    world = busy()
    bat, box = world.add(Body((1, 2, 2), (-1.5, -1, 0))), world.add(Body(CUBE, (0, -0.5, 0), 1))
    run(world, wait)
    world.move(bat, (-0.9, -1, 0), bat.axes)
    assert max(box.velocity[0] for _ in ticks(world, 0.1)) < 0.01


def test_a_box_that_is_put_somewhere_half_way_through_a_step_stays_there():
    world = busy()
    box = world.add(Body(CUBE, (0, -9, 0), 1))
    world.step()
    world.move(box, (5, -9, 0), box.axes)
    world.step()
    assert box.position == (5, -9, 0)


def test_a_large_heap_comes_to_rest():
    world = heap(36)
    run(world, 5)
    assert all(box.asleep for box in world.bodies) and worst_overlap(world) < 0.004
