"""Worlds with so many boxes on each other that they get the quicker solver."""

from math import atan, cos, degrees, radians, sin
from random import Random

import pytest
from pytest import approx

from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import add, advance, cross, distance, dot, scale, subtract, unit
from pyengine.physics.rigid import Body
from pyengine.physics.rigid.block import FrictionBlock, NormalBlock
from pyengine.physics.rigid.contact import tangents
from tests.physics.rigid.scenes import (
    G,
    energy,
    heap,
    random_vector,
    run,
    ticks,
    with_floor,
    worst_overlap,
)

CUBE = (1, 1, 1)


def crowded(**floor):
    """Nine towers of two have made it crowded, and are asleep, far from the middle."""
    world = with_floor(**floor)
    for n in range(18):
        world.add(Body(CUBE, (n // 2 * 2, -0.5 - n % 2, 60), 1))
    world.step()
    assert world._crowd
    for body in world.bodies:
        body.sleep()
    return world


@pytest.mark.parametrize("seed", range(5))
def test_blocks_measure_and_push_as_the_book_says(seed):
    random = Random(seed)

    def box(mass):
        at, velocity, spin, angles = (random_vector(random, n) for n in (3, 3, 3, 180))
        return Body((0.5, 1, 3), at, mass, angles=angles, velocity=velocity, spin=spin)

    a, b, centre, normal = box(2), box(5), random_vector(random, 3), unit(random_vector(random, 1))
    across, along = tangents(normal)
    pressing, sliding = (
        kind(a, b, centre, normal, across, along) for kind in (NormalBlock, FrictionBlock)
    )
    place = advance(advance(centre, across, 2), along, 3)
    part, x, y = pressing.speeds(a.motion, b.motion)
    assert part + 2 * x + 3 * y == approx(
        dot(subtract(b.velocity_at(place), a.velocity_at(place)), normal)
    )
    slip, twist = subtract(b.velocity_at(centre), a.velocity_at(centre)), subtract(b.spin, a.spin)
    assert sliding.speeds(a.motion, b.motion) == approx(
        (dot(slip, across), dot(slip, along), dot(twist, normal))
    )

    rub, expected = add(scale(across, 4), scale(along, 5)), []
    for body, sign in ((a, -1), (b, 1)):
        torque = cross(subtract(place, body.position), normal)
        torque = advance(add(torque, cross(subtract(centre, body.position), rub)), normal, 6)
        expected += advance(body.velocity, add(normal, rub), sign / body.mass)
        expected += advance(body.spin, body.spin_from(torque), sign)
    pressing.push(1, 2, 3)
    sliding.push(4, 5, 6)
    assert a.motion + b.motion == approx(expected)


def test_a_heap_gains_no_energy_and_comes_to_rest():
    world = heap(24)
    start = energy(world)
    for _ in ticks(world, 5):
        assert energy(world) < start
    assert all(box.asleep for box in world.bodies)
    assert worst_overlap(world) < 0.003


def test_a_tower_of_ten_stands_and_falls_asleep():
    world, random = crowded(), Random(1)
    places = [
        (random.uniform(-0.05, 0.05), -0.5 - n, random.uniform(-0.05, 0.05)) for n in range(10)
    ]
    boxes = [world.add(Body(CUBE, at, 1, angles=(0, 7 * at[1], 0))) for at in places]
    run(world, 4)
    assert all(box.asleep for box in boxes)
    assert max(map(distance, places, (box.position for box in boxes))) < 0.03


@pytest.mark.parametrize("overhang", [-0.02, 0.02])
def test_a_box_rests_with_its_centre_over_another_and_tips_without(overhang):
    world = crowded()
    world.add(Body((2, 1, 2), (0, -0.5, 0), 4))
    box = world.add(Body(CUBE, (1 + overhang, -1.5, 0), 1))
    run(world, 3)
    assert box.position[1] == approx(-1.5 if overhang < 0 else -0.5, abs=0.003)


@pytest.mark.parametrize("beyond", [-1, 1, 10])
def test_a_box_slides_only_past_the_friction_angle(beyond):
    slope, world = atan(0.3) + radians(beyond), crowded()
    angles = (0, 30, degrees(slope))
    downhill, inward, _ = turned_axes(*angles)
    world.add(Body((9, 1, 9), advance((0, -9, 0), inward, 0.5), angles=angles))
    box = world.add(Body((2, 0.5, 1), advance((0, -9, 0), inward, -0.25), 1, angles=angles))
    gain = max(0, G * (sin(slope) - 0.3 * cos(slope)))
    for time in ticks(world, 1):
        assert distance(box.velocity, scale(downhill, gain * time)) < 0.01


def test_friction_stops_a_box_that_spins_on_the_floor():
    world = crowded()
    box = world.add(Body(CUBE, (0, -0.5, 0), 1, spin=(0, 4, 0)))
    run(world, 0.2)
    assert box.spin[1] == approx(4 - 0.2 * 0.3 * G * 0.5**0.5 * 6, abs=0.02)  # at its four corners


def test_two_boxes_that_have_fallen_together_land_on_each_other():
    world = crowded()
    boxes = [world.add(Body(CUBE, (0, -8.5 - 1.01 * n, 0), 1, velocity=(0, 9, 0))) for n in (0, 1)]
    run(world, 2)
    assert [box.position for box in boxes] == [approx((0, y, 0), abs=0.05) for y in (-0.5, -1.5)]


@pytest.mark.parametrize("mass", [20, 1e5])
def test_a_fast_heavy_box_does_not_push_a_light_one_through_a_thin_floor(mass):
    world = crowded()
    world.add(Body((9, 0.01, 9), (0, -4.995, 0)))
    light = world.add(Body((0.3, 0.3, 0.3), (0, -5.15, 0), 1))
    heavy = world.add(Body((3, 1, 3), (0, -7, 0), mass, velocity=(0, 25, 0)))
    run(world, 2)
    assert (light.position[1], heavy.position[1]) == approx((-5.15, -5.8), abs=0.01)


def test_a_ball_bounces_off_a_tower_as_high_as_with_no_crowd():
    def top_of_bounce(world):
        for n in range(2):
            world.add(Body(CUBE, (0, -0.5 - n, 0), 1))
        ball = world.add(Body.ball(0.2, (0, -3.2, 0), 1, bounce=0.8))
        run(world, 0.5)
        return min(ball.position[1] for _ in ticks(world, 0.6))

    assert top_of_bounce(crowded()) == approx(top_of_bounce(with_floor()), abs=0.01)


def test_a_lift_carries_a_tower():
    world = crowded()
    lift = world.add(Body((3, 1, 3), (0, -0.5, 0)))
    boxes = [world.add(Body(CUBE, (0, -1.5 - n, 0), 1)) for n in range(3)]
    run(world, 0.2)
    for time in ticks(world, 1):
        world.move(lift, (0, -0.5 - time, 0), lift.axes)
    assert boxes[-1].position == approx((0, -4.49, 0), abs=0.01)


def test_a_box_that_is_turned_by_hand_hits_what_it_was_clear_of():
    world = crowded()
    world.gravity = (0, 0, 0)
    rod = world.add(Body((4, 0.2, 0.2), (0, -5, 0), 1, angles=(0, 45, 0)))
    box = world.add(Body(CUBE, (1.2, -5, 1.2), 1))
    run(world, 0.05)
    world.move(rod, rod.position, turned_axes(0, -45, 0))
    run(world, 0.5)
    assert worst_overlap(world) < 0.003 < distance(box.position, (1.2, -5, 1.2))


def test_a_landing_is_heard_and_resting_is_not():
    world = crowded()
    world.add(Body(CUBE, (0, -2.3, 0), 1))
    heard = [world.impact for _ in ticks(world, 1.2) if world.impact]
    assert heard == [approx(6, abs=0.15)]


def test_boxes_in_one_place_are_not_all_paired_with_each_other():
    world = crowded()
    boxes = [world.add(Body(CUBE, (0, -5, 0), 1)) for _ in range(60)]
    run(world, 0.02)
    assert 60 < sum(len(world._contacts[box]) for box in boxes) / 2 <= 3 * 60
