"""Fixed bodies that are moved: lifts, turntables, bats and presses."""

from math import cos, radians, sin
from random import Random

import pytest
from pytest import approx

from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import ZERO, advance, length, subtract
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import TICK, G, lowest, random_vector, run, ticks, with_floor


def drive(world, solid, velocity, seconds):
    for _ in range(round(seconds / TICK)):
        world.move(solid, advance(solid.position, velocity, TICK), solid.axes)
        world.step()
        yield


def platform(*masses):
    """A stack of boxes, asleep."""
    world = World()
    solid = world.add(Body((12, 0.2, 12), (0, 0.1, 0)))
    boxes = [world.add(Body((1, 0.5, 1), (0, -0.25 - n / 2, 0), m)) for n, m in enumerate(masses)]
    run(world, 1)
    assert all(box.asleep for box in boxes)
    return world, solid, boxes


@pytest.mark.parametrize("speed", [-3, -0.004, 0.004, 2])
@pytest.mark.parametrize("masses", [(1,), (1, 1, 1), (0.05, 20)])
def test_a_lift_carries_a_stack_and_a_ball_up_and_down(speed, masses):
    world, lift, boxes = platform(*masses)
    ball = world.add(Body.ball(0.3, (2, -0.3, 0), 1))
    list(drive(world, lift, (0, speed, 0), 1))
    for _ in drive(world, lift, (0, speed, 0), 1):
        top = lift.position[1] - 0.1
        assert lowest(boxes[-1]) == approx(top - (len(boxes) - 1) / 2, abs=0.005)
        assert ball.position[1] == approx(top - 0.3, abs=0.001)
        assert world.in_contact(lift, boxes[0])
    assert boxes[-1].velocity == approx((0, speed, 0), abs=0.02)


@pytest.mark.parametrize("masses", [(1,), (0.05, 20)])
def test_friction_brings_a_box_up_to_the_speed_of_a_platform(masses):
    world, solid, boxes = platform(*masses)
    list(drive(world, solid, (1.2, 0, 0), 2))
    assert boxes[-1].velocity == approx((1.2, 0, 0), abs=0.01)
    slip = 1.2**2 / (2 * 0.3 * G)
    assert solid.position[0] - boxes[-1].position[0] == approx(slip, abs=0.03)
    run(world, 2)
    assert solid.velocity == ZERO
    assert boxes[-1].asleep


def test_a_turntable_keeps_a_box_on_one_spot():
    world, table, _ = platform()
    box = world.add(Body((0.5, 0.5, 0.5), (2, -0.25, 0), 1))
    spots = []
    for tick in range(1, 801):
        world.move(table, table.position, turned_axes(0, tick / 2, 0))
        world.step()
        spots.append(table.to_own(subtract(box.position, table.position)))
    assert spots[-1] == approx(spots[200], abs=0.003)
    assert box.spin == approx((0, radians(50), 0), abs=0.01)


@pytest.mark.parametrize("bounce", [0, 0.5, 1])
@pytest.mark.parametrize("speed", [1, 40])
def test_a_thin_bat_sends_a_ball_back_as_the_formula_says(bounce, speed):
    world = World(ZERO)
    bat = world.add(Body((0.01, 1, 1), ZERO))
    ball = world.add(Body.ball(0.1, (1, 0, 0), 1, velocity=(-3, 0, 0), bounce=bounce))
    list(drive(world, bat, (speed, 0, 0), 0.4))
    assert ball.velocity == approx((speed + bounce * (speed + 3), 0, 0), abs=0.002)
    assert ball.position[0] > bat.position[0] + 0.1


@pytest.mark.parametrize("step", [1, 10])
def test_a_swung_bat_hits_with_the_speed_of_the_place_that_touches(step):
    world = World(ZERO)
    bat = world.add(Body((4, 1, 0.02), ZERO))
    ball = world.add(Body.ball(0.1, (1.5, 0, -0.11), 1, bounce=1))
    for degrees in range(-40, 41, step):
        world.move(bat, ZERO, turned_axes(0, degrees, 0))
        world.step()
    assert ball.velocity[2] == approx(-2 * 1.5 * radians(step) / TICK, rel=0.03)


def test_a_solid_pushes_a_row_of_sleeping_boxes_along_the_floor():
    world = with_floor()
    solid = world.add(Body((1, 1, 3), (-1.5, -0.5, 0)))
    row = [world.add(Body((1, 1, 1), (n * 1.1, -0.5, 0), 1)) for n in range(4)]
    run(world, 1)
    list(drive(world, solid, (2, 0, 0), 1.5))
    assert [box.position[0] for box in row] == approx([2.5, 3.5, 4.5, 5.5], abs=0.02)


def test_several_moves_in_a_tick_add_up():
    world, lift, (box,) = platform(1)
    for _ in range(3):
        world.move(lift, advance(lift.position, (0, -1, 0), 0.01), lift.axes)
    world.step()
    assert lift.velocity == approx((0, -3, 0))
    assert box.velocity == approx((0, -3, 0), abs=0.005)


@pytest.mark.parametrize(
    ("position", "angles"),
    [((0, -0.6, 0), ZERO), ((3, 0.1, 0), ZERO), ((0, 0.1, 0), (0, 90, 0)), (ZERO, (20, 0, 0))],
)
def test_a_jump_flings_nothing(position, angles):
    world, solid, (box,) = platform(1)
    world.move(solid, position, turned_axes(*angles))
    run(world, 0.02)
    assert solid.position == position
    assert box.top_speed() < 0.5


def test_a_box_falls_when_its_platform_jumps_away_and_rests_where_it_is_put():
    world, solid, (box,) = platform(1)
    world.move(solid, (50, 0.1, 0), solid.axes)
    run(world, 0.5)
    assert box.velocity[1] == approx(G * 0.5)
    world.move(box, (50, -1, 0), box.axes)
    run(world, 1)
    assert box.position == approx((50, -0.25, 0), abs=0.001)


def test_a_solid_can_be_removed_while_it_moves():
    world, solid, (box,) = platform(1)
    list(drive(world, solid, (1, 0, 0), 0.1))
    world.move(solid, (0.11, 0.1, 0), solid.axes)
    world.remove(solid)
    run(world, 0.5)
    assert box.velocity[1] == approx(G * 0.5, abs=0.01)


@pytest.mark.parametrize("seed", range(24))
def test_squeezed_bodies_stay_calm_and_on_their_side_of_the_wall(seed):
    random, world = Random(seed), with_floor()
    world.add(Body((0.01, 40, 90), (0, -20, 0)))
    count, speed = random.choice((1, 1, 3)), random.choice((0.6, 2, 5))
    degrees = random.choice((0, 0, 3, 15))
    face = (cos(radians(degrees)), 0, -sin(radians(degrees)))
    solid = world.add(
        Body((1, 3, 4), advance((0, -1.5, 0), face, -0.6 - 0.6 * count), angles=(0, degrees, 0))
    )
    bodies = []
    for n in range(count):
        at, bounce = (
            (-0.3 - 0.55 * n, -0.25, random_vector(random, 0.05)[2]),
            random.choice((0, 0.5)),
        )
        shape = random.choice((Body.ball(0.25, at, 1), Body((0.5, 0.5, 0.5), at, 1)))
        shape.bounce = bounce
        bodies.append(world.add(shape))
    for _ in drive(world, solid, (speed, 0, 0), (0.6 * count + 0.2) / speed):
        assert max(length(body.velocity) for body in bodies) < 3 * speed + 1
        assert max(body.position[0] for body in bodies) < -0.23
        assert max(body.position[1] for body in bodies) < -0.23
    for _ in ticks(world, 0.2):
        assert max(length(body.velocity) for body in bodies) < 3 * speed + 1


def test_a_bouncy_ball_between_a_paddle_and_a_wall_does_not_go_faster_and_faster():
    world = World(ZERO)
    world.add(Body((0.1, 3, 3), ZERO))
    paddle = world.add(Body((0.1, 3, 3), (-1.5, 0, 0)))
    ball = world.add(Body.ball(0.2, (-1, 0, 0), 1, velocity=(3, 0, 0), bounce=1))
    speeds = [length(ball.velocity) for _ in drive(world, paddle, (2, 0, 0), 0.6)]
    assert max(speeds) <= 3 + 2 * 2 + 0.001
