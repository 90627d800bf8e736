"""Balls, against the formulas of a physics textbook."""

from math import cos, radians, sin, sqrt
from random import Random

import pytest
from pytest import approx

from pyengine.geometry.vector import ZERO, add, advance, cross, distance, dot, length, scale, unit
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import (
    TICK,
    G,
    depth_in,
    energy,
    random_vector,
    run,
    ticks,
    with_floor,
)

SLOWING = 0.05  # units a second that a rolling ball loses every second


@pytest.mark.parametrize("degrees", [5, 15, 30, 40])
@pytest.mark.parametrize("radius", [0.05, 1])
def test_a_ball_rolls_down_a_slope_at_five_sevenths_of_g_sin(degrees, radius):
    world = World()
    slope = world.add(Body((60, 1, 9), ZERO, angles=(0, 0, degrees)))
    downhill, down, _ = slope.axes
    ball = world.add(Body.ball(radius, scale(down, -0.5 - radius), 2))
    run(world, 2)
    gain = 5 / 7 * G * sin(radians(degrees)) - SLOWING * cos(radians(degrees))
    assert ball.velocity == approx(scale(downhill, 2 * gain), abs=0.01)
    assert length(ball.spin) * radius == approx(2 * gain, abs=0.01)


@pytest.mark.parametrize("degrees", range(0, 360, 50))
def test_a_sliding_ball_begins_to_roll_at_five_sevenths_of_its_speed(degrees):
    world, way = with_floor(), (cos(radians(degrees)), 0, sin(radians(degrees)))
    ball = world.add(Body.ball(0.2, (0, -0.2, 0), 3, velocity=scale(way, 7)))
    run(world, 0.3)
    assert length(ball.velocity) == approx(7 - 0.3 * G * 0.3, abs=0.01)
    run(world, 0.4)  # it stops sliding after 2 v / (7 friction g) = 0.67 seconds
    assert ball.velocity == approx(scale(way, 5 - SLOWING * 0.7), abs=0.01)
    assert length(ball.velocity_at(add(ball.position, (0, 0.2, 0)))) < 0.005


def test_a_ball_turns_as_far_as_it_rolls():
    world = with_floor()
    ball = world.add(Body.ball(0.5, (0, -0.5, 0), 1, velocity=(1, 0, 0), spin=(0, 0, 2)))
    run(world, 2)
    angle = ball.position[0] / 0.5
    assert ball.axes[0] == approx((cos(angle), sin(angle), 0), abs=0.01)


def test_a_ball_rolls_a_long_way_and_then_sleeps():
    world = with_floor()
    ball = world.add(Body.ball(0.25, (0, -0.25, 0), 1, velocity=(1, 0, 0), spin=(0, 3, 4)))
    run(world, 25)
    assert ball.asleep
    assert ball.position[0] == approx(1 / (2 * SLOWING), rel=0.2)


@pytest.mark.parametrize("speed", [0.3, 4, 50])
@pytest.mark.parametrize(("radius", "thickness"), [(0.1, 1), (0.5, 0.002)])
def test_a_ball_does_not_hop_at_the_joints_of_a_floor(speed, radius, thickness):
    world = World()
    for n in range(144):
        world.add(Body((1, thickness, 1), (n % 12, thickness / 2, n // 12)))
    velocity = (0.8 * speed, 0, 0.6 * speed)
    spin = cross((0, -1 / radius, 0), velocity)
    ball = world.add(Body.ball(radius, (0.3, -radius, 0.35), 1, velocity=velocity, spin=spin))
    for time in ticks(world, min(2, 10 / speed)):
        assert ball.position[1] == approx(-radius, abs=1e-6)
        assert ball.velocity == approx(scale(velocity, 1 - SLOWING * time / speed), abs=0.002)


@pytest.mark.parametrize("seed", range(10))
def test_a_floor_of_tiles_bounces_a_ball_as_one_box_does(seed):
    random, tiles, whole = Random(seed), World(), with_floor()
    for n in range(64):
        tiles.add(Body((0.5, 1, 0.5), (n % 8 / 2 - 2, 0.5, n // 8 / 2 - 2)))
    velocity = add(random_vector(random, 8), (0, 20, 0))
    balls = [
        world.add(Body.ball(0.1, (0, -1, 0), 1, velocity=velocity, bounce=0.7))
        for world in (tiles, whole)
    ]
    run(tiles, 0.2)
    run(whole, 0.2)
    assert balls[0].position == approx(balls[1].position, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_fast_balls_stay_in_a_room_of_thin_walls(seed):
    random = Random(seed)
    world, turned = World(), Body((1, 1, 1), ZERO, angles=random_vector(random, 180))
    for n in range(6):
        size = [0.002 if axis == n % 3 else 3 for axis in range(3)]
        world.add(Body(size, scale(turned.axes[n % 3], 1.5 if n < 3 else -1.5), axes=turned.axes))
    bounce, balls = random.choice((0, 0.5, 1)), []
    for n in range(4):
        velocity, mass = scale(unit(random_vector(random, 1)), 50), random.choice((0.1, 1, 10))
        at = (n * 0.3 - 0.5, 0, 0)
        balls.append(world.add(Body.ball(0.1, at, mass, velocity=velocity, bounce=bounce)))

    def true_energy():
        """A velocity is that of half a tick ago, which matters at these speeds."""
        return energy(world) + sum(ball.mass * ball.velocity[1] * G * TICK / 2 for ball in balls)

    at_first = true_energy()
    for _ in ticks(world, 0.6):
        assert max(abs(part) for ball in balls for part in turned.to_own(ball.position)) < 1.41
        assert true_energy() < at_first * 1.0001


@pytest.mark.parametrize("seed", range(40))
def test_a_fast_ball_hits_a_box_only_if_its_path_does(seed):
    random, world = Random(seed), World(ZERO)
    box = world.add(Body((0.4, 0.002, 0.6), ZERO, angles=random_vector(random, 180)))
    start = add((-1.2, 0, 0), random_vector(random, 0.35))
    ball = world.add(Body.ball(0.1, start, 1, velocity=(50, 0, 0), bounce=1))
    deepest = max(depth_in(box, advance(start, (1, 0, 0), n / 200), 0.1) for n in range(400))
    for _ in ticks(world, 0.05):
        assert depth_in(box, ball.position, 0.1) < 1e-6
    assert length(ball.velocity) == approx(50)
    assert (distance(ball.velocity, (50, 0, 0)) > 0.01) == (deepest > 0)


@pytest.mark.parametrize("degrees", [0, 10, 30, 45, 60, 80])
@pytest.mark.parametrize(("speed", "mass", "bounce"), [(2, 1, 1), (50, 1, 1), (9, 4, 0.6)])
def test_two_balls_part_as_the_formula_says(degrees, speed, mass, bounce):
    """The second leaves along the line between their centres at the moment of the hit."""
    world, line = World(ZERO), (cos(radians(degrees)), 0, sin(radians(degrees)))
    options = {"bounce": bounce, "friction": 0}
    one = world.add(Body.ball(0.1, (-0.777, 0, 0), 1, velocity=(speed, 0, 0), **options))
    other = world.add(Body.ball(0.2, scale(line, 0.3), mass, **options))
    run(world, 0.5)
    impulse = (1 + bounce) * speed * line[0] * mass / (1 + mass)
    assert other.velocity == approx(scale(line, impulse / mass), abs=0.001 * speed)
    assert one.velocity == approx(advance((speed, 0, 0), line, -impulse), abs=0.001 * speed)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("bounce", [0, 0.5, 1])
def test_a_ball_that_hits_a_loose_box_keeps_momentum_and_gains_no_energy(seed, bounce):
    random, world = Random(seed), World(ZERO)
    box = world.add(Body((1, 0.6, 0.8), ZERO, 2, angles=random_vector(random, 180)))
    start = add((-1.5, 0, 0), random_vector(random, 0.3))
    ball = world.add(Body.ball(0.3, start, 1, velocity=(6, 0, 0), bounce=bounce))
    run(world, 0.4)
    assert advance(ball.velocity, box.velocity, 2) == approx((6, 0, 0), abs=0.02)
    assert dot(box.velocity, box.velocity) > 0.1
    assert energy(world) < 18.001
    assert bounce < 1 or energy(world) == approx(18, rel=0.01)


def test_a_ball_leaves_a_fixed_ball_where_the_formula_says():
    """On ice, it slides off when it has come down a third of the way to the centre."""
    world = World()
    dome = world.add(Body.ball(2.5, ZERO, friction=0))
    ball = world.add(Body.ball(0.5, (0.1, -sqrt(9 - 0.01), 0), 1))
    heights = [-ball.position[1] for _ in ticks(world, 3) if world.in_contact(ball, dome)]
    assert min(heights) == approx(2, abs=0.2)


def test_a_ball_made_inside_a_box_eases_out():
    world = with_floor()
    ball = world.add(Body.ball(0.2, (0, 0.3, 0), 1, bounce=1))
    assert max(length(ball.velocity) for _ in ticks(world, 1)) < 0.2
    assert ball.position[1] == approx(-0.2, abs=0.001)


def test_a_bowling_ball_scatters_the_pins_and_they_come_to_rest():
    world = with_floor()
    spots = [((n - row / 2) * 0.4, -0.35, -row * 0.35) for row in range(4) for n in range(row + 1)]
    pins = [world.add(Body((0.2, 0.7, 0.2), spot, 1)) for spot in spots]
    world.add(Body.ball(0.25, (0.1, -0.25, 8), 7, velocity=(0, 0, -11), bounce=0.3))
    run(world, 6)
    assert sum(pin.position[1] > -0.3 for pin in pins) >= 7
    assert all(pin.asleep for pin in pins)
