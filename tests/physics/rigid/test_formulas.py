"""One box at a time, doing what a physics book says it should."""

from math import atan, cos, degrees, radians, sin, sqrt

import pytest
from pytest import approx

from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import ZERO, advance, cross, distance, dot, length, scale, unit
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import (
    TICK,
    G,
    angular_momentum,
    energy,
    lowest,
    offcut,
    run,
    ticks,
    with_floor,
    with_tower,
)


@pytest.mark.parametrize("gravity", [(0, 10, 0), (0, -1.6, 0), (3, 4, -5), (0, 0.001, 0), ZERO])
@pytest.mark.parametrize("mass", [0.0001, 5])
def test_free_fall_is_half_g_t_squared(gravity, mass):
    world = World(gravity)
    box = world.add(Body((1, 2, 3), ZERO, mass, angles=(10, 20, 30)))
    for time in ticks(world, 2):
        assert box.velocity == approx(scale(gravity, time))
        # Each tick is flown at its final speed, which puts the box half a tick ahead.
        assert box.position == approx(scale(gravity, time * (time + TICK) / 2))
    assert box.axes == turned_axes(10, 20, 30)


def test_a_solid_box_has_the_inertia_in_the_book():
    assert Body((1, 2, 3), ZERO, 12).inertia == approx((4 + 9, 1 + 9, 1 + 4))


@pytest.mark.parametrize("pivot", [(1, 0, 0), (0, 1, 0), (0, 0, 1)])
def test_a_steady_spin_turns_by_rate_times_time(pivot):
    world = World(ZERO)
    box = world.add(Body((1, 2, 3), ZERO, 1, spin=scale(pivot, 4)))
    for time in ticks(world, 2):
        expected = turned_axes(*scale(pivot, degrees(4 * time)))
        assert max(map(distance, box.axes, expected)) < 1e-9


@pytest.mark.parametrize("size", [(1, 1, 1), (1, 2, 3), (0.01, 1, 3), (0.01, 1, 0.01)])
def test_a_wobbling_box_keeps_its_angular_momentum_and_its_shape(size):
    world = World(ZERO)
    box = world.add(Body(size, ZERO, 1, spin=(1, 3, 2)))
    momentum = angular_momentum(box)
    for _ in ticks(world, 3):
        assert distance(angular_momentum(box), momentum) < 0.03 * length(momentum)
        x, y, z = box.axes
        assert (length(x), length(y), dot(x, y), *cross(x, y)) == approx((1, 1, 0, *z))


@pytest.mark.parametrize("width", [0.2, 1, 3])
@pytest.mark.parametrize("heading", [0, 20, 45, 90])
@pytest.mark.parametrize("overhang", [-0.02, 0.02])
def test_a_box_rests_with_its_centre_over_the_ledge_and_tips_without(width, heading, overhang):
    world = with_tower([6])
    start = (3 + overhang, -0.5, 0)
    box = world.add(offcut(width, 1, start, angles=(0, heading, 0)))
    run(world, 3)
    if overhang < 0:
        assert box.asleep
        assert distance(box.position, start) < 0.002
    else:
        assert box.position[1] > 2
        assert box.spin[2] > 0.5


@pytest.mark.parametrize("friction", [0.1, 0.3, 0.8])
@pytest.mark.parametrize("heading", [0, 30, 45])
@pytest.mark.parametrize("beyond", [-5, -1, 1, 10])
def test_a_box_slides_only_past_the_friction_angle(friction, heading, beyond):
    slope = atan(friction) + radians(beyond)
    angles = (0, heading, degrees(slope))
    downhill, inward, _ = turned_axes(*angles)
    world = World()
    world.add(Body((40, 1, 40), scale(inward, 0.5), angles=angles, friction=friction))
    box = world.add(Body((2, 0.5, 1), scale(inward, -0.25), 1, angles=angles, friction=friction))
    gain = max(0, G * (sin(slope) - friction * cos(slope)))
    for time in ticks(world, 1):
        assert distance(box.velocity, scale(downhill, gain * time)) < 0.01
    assert box.asleep == (beyond < 0)


@pytest.mark.parametrize("heading", [0, 25, 45, 160])
def test_a_sliding_box_stops_after_v_squared_over_two_mu_g(heading):
    world = with_floor()
    way = (cos(radians(heading)), 0, sin(radians(heading)))
    box = world.add(offcut(2, 2, (0, -0.5, 0), velocity=scale(way, 3)))
    run(world, 2)
    assert distance(box.position, advance((0, -0.5, 0), way, 3 * 3 / (2 * 0.3 * G))) < 0.02
    assert box.asleep


@pytest.mark.parametrize("width", [0.1, 0.3, 0.6])
@pytest.mark.parametrize("beyond", [-2, 2])
def test_a_leaning_box_topples_once_its_centre_passes_its_foot(width, beyond):
    world = with_floor(friction=1)
    lean = atan(width) + radians(beyond)
    height = (cos(lean) + width * sin(lean)) / 2
    box = world.add(offcut(width, 1, (0, -height, 0), angles=(0, 0, degrees(lean)), friction=1))
    run(world, 5)
    assert box.asleep
    assert -box.position[1] == approx(0.5 if beyond < 0 else width / 2, abs=0.002)


@pytest.mark.parametrize("mass", [0.0001, 1, 100])
def test_two_boxes_that_meet_head_on_share_their_momentum(mass):
    world = World(ZERO)
    thrown = world.add(Body((1, 1, 1), (-2, 0, 0), 1, velocity=(6, 0, 0)))
    struck = world.add(Body((1, 1, 1), ZERO, mass))
    for _ in ticks(world, 0.5):
        assert thrown.velocity[0] + struck.velocity[0] * mass == approx(6)
    assert (thrown.velocity[0], struck.velocity[0]) == approx((6 / (1 + mass),) * 2, abs=0.005)


def test_a_blow_from_an_edge_across_an_edge_has_the_impulse_in_the_book():
    world = World(ZERO)
    world.add(Body((1, 1, 6), (0, sqrt(0.5), 0), angles=(0, 0, 45), friction=0))
    bar = Body((3, 1, 1), (0.6, -sqrt(0.5), 0), 1, angles=(45, 0, 0), velocity=(0, 2, 0))
    world.add(bar)
    world.step()
    inertia = (9 + 1) / 12
    impulse = 2 / (1 + 0.6 * 0.6 / inertia)
    assert bar.velocity == approx((0, 2 - impulse, 0), abs=0.002)
    assert bar.spin == approx((0, 0, impulse * 0.6 / inertia), abs=0.002)


@pytest.mark.parametrize("size", [(1, 1, 1), (0.3, 1, 2), (3, 1, 3), (0.01, 1, 3)])
@pytest.mark.parametrize("angles", [(0, 0, 0), (0, 0, 30), (20, 10, 40), (70, 45, 5)])
def test_a_dropped_box_loses_energy_on_every_tick_until_it_lies_flat(size, angles):
    world = with_floor()
    box = world.add(Body(size, (0, -3, 0), 1, angles=angles))
    before = energy(world)
    for _ in ticks(world, 5):
        assert energy(world) < before + 0.001  # what a lift of 0.0001 units is worth
        before = energy(world)
    assert box.asleep
    assert lowest(box) == approx(0, abs=0.001)
    assert max(abs(axis[1]) for axis in box.axes) == approx(1, abs=0.001)


@pytest.mark.parametrize("angles", [(180, 0, 0), (0, 0, 90), (35, 50, 110)])
def test_down_may_be_any_direction(angles):
    _, down, _ = turned_axes(*angles)
    world = World(scale(down, G))
    world.add(Body((20, 1, 20), scale(down, 0.5), angles=angles))
    box = world.add(Body((1, 1, 1), scale(down, -2), 1, angles=(10, 20, 30)))
    run(world, 4)
    assert box.asleep
    assert dot(box.position, unit(world.gravity)) == approx(-0.5, abs=0.002)
