"""Boxes on boxes: stacks, slivers, and heaps of both."""

from hashlib import sha256
from math import isfinite
from random import Random

import pytest
from pytest import approx

from pyengine.geometry.vector import distance, length
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import (
    energy,
    lowest,
    offcut,
    rain,
    random_vector,
    run,
    ticks,
    with_floor,
    worst_overlap,
)


def five_boxes(stagger, twist):
    world = with_floor()
    for n in range(5):
        position = (stagger * (n % 2), -0.5 - n, 0)
        world.add(Body((1, 1, 1), position, 1, angles=(0, twist * n, 0)))
    return world, world.bodies[1:]


@pytest.mark.parametrize(("stagger", "twist"), [(0, 0), (0.2, 0), (0, 20), (0.1, 45)])
def test_five_boxes_stay_stacked_for_a_minute(stagger, twist):
    world, boxes = five_boxes(stagger, twist)
    starts = [box.position for box in boxes]
    for _ in ticks(world, 60):
        assert max(map(distance, starts, (box.position for box in boxes))) < 0.01
    assert all(box.asleep for box in boxes)


def test_five_boxes_stay_stacked_for_a_minute_even_if_kept_awake():
    world, boxes = five_boxes(0.1, 0)
    start = boxes[-1].position
    for _ in ticks(world, 60):
        for box in boxes:
            box.wake()
        assert distance(boxes[-1].position, start) < 0.01


@pytest.mark.parametrize("size", [(0.01, 1, 3), (3, 0.01, 3), (0.01, 1, 0.01), (1, 1, 1)])
@pytest.mark.parametrize("angles", [(0, 0, 0), (0, 0, 3), (0, 0, 45), (30, 40, 50), (89, 0, 0)])
def test_a_fast_box_does_not_pass_through_a_sliver(size, angles):
    world = World()
    world.add(Body((200, 0.01, 200), (0, 0.005, 0)))
    box = world.add(Body(size, (0, -3.1, 0), 0.001, angles=angles, velocity=(0, 25, 0)))
    for _ in ticks(world, 1):
        assert box.position[1] < 0
        assert lowest(box) < 0.1
        assert length(box.velocity) < 27


@pytest.mark.parametrize("width", [0.01, 0.03, 0.05, 0.1])
def test_a_stick_that_is_set_spinning_does_not_pass_through_a_sliver(width):
    random = Random(1)
    for _ in range(60):
        world = World()
        world.add(Body((200, 0.01, 200), (0, 0.005, 0)))
        motion = {"angles": random_vector(random, 180), "velocity": (0, 25, 0)}
        stick = world.add(offcut(width, 0.01, (0, random.uniform(-1.3, -1), 0), **motion))
        assert max(stick.position[1] for _ in ticks(world, 0.15)) < 0


@pytest.mark.parametrize("size", [(1, 0.01, 3), (1, 0.01, 0.01), (0.3, 0.3, 0.3)])
@pytest.mark.parametrize("speed", [0, 25])
def test_the_heaviest_offcut_comes_to_rest_on_the_lightest(size, speed):
    world = with_floor()
    thickness = size[1]
    light = world.add(Body(size, (0, -thickness / 2, 0), 0.00005))
    heavy = world.add(offcut(3, 3, (0, -thickness - 0.8, 0), velocity=(0, speed, 0)))
    run(world, 3)
    assert light.asleep and heavy.asleep
    assert light.position == approx((0, -thickness / 2, 0), abs=0.02)
    assert heavy.position[1] == approx(-thickness - 0.5, abs=0.002)


@pytest.mark.parametrize("seed", range(12))
def test_a_heap_stays_finite_gains_no_energy_and_comes_to_rest(seed):
    world = rain(Random(seed), 4)
    boxes = world.bodies[1:]
    mass = sum(box.mass for box in boxes)
    start = before = energy(world)
    for _ in ticks(world, 10):
        now = energy(world)
        assert isfinite(now) and now < start
        assert now - before < 0.2 * mass  # mending an overlap may lift a box by 0.02 units
        assert all(box.position[1] < 0.05 for box in boxes)
        before = now
    assert all(box.asleep for box in boxes)
    assert worst_overlap(world) < 0.003


@pytest.mark.parametrize("seed", range(30))
def test_a_collision_in_space_keeps_momentum_and_gains_no_energy(seed):
    random, world = Random(seed), World((0, 0, 0))
    for side in (-1, 1):
        size = tuple(random.choice((0.01, 0.3, 1, 2)) for _ in range(3))
        motion = {"angles": random_vector(random, 180), "spin": random_vector(random, 2)}
        mass = 10 ** random.uniform(-4, 1)
        world.add(Body(size, (2 * side, 0, 0), mass, velocity=(-5 * side, 0, 0), **motion))

    def momentum():
        return [sum(box.mass * box.velocity[n] for box in world.bodies) for n in range(3)]

    start, before, hardest = momentum(), energy(world), 0
    for _ in ticks(world, 0.7):
        assert momentum() == approx(start)
        assert energy(world) <= before * (1 + 1e-9)
        before, hardest = energy(world), max(hardest, world.impact)
    assert hardest > 1


def test_a_heap_gives_the_same_bits_everywhere():
    """If you change the physics on purpose, put the new hash here."""
    world = with_floor()
    for n, (width, depth) in enumerate([(3, 1), (0.01, 2), (1, 1), (0.25, 0.5)]):
        world.add(offcut(width, depth, (n / 8, -2 - 3 * n, 0), angles=(20 * n, 35, 10 + 25 * n)))
    run(world, 3)
    poses = repr([(body.position, body.axes) for body in world.bodies])
    assert sha256(poses.encode()).hexdigest()[:16] == "db0a477ee122fdc3"
