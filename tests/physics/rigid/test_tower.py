"""Offcuts beside a tower of flush layers, as in Stack."""

from random import Random

import pytest
from pytest import approx

from pyengine.geometry.vector import ZERO, length
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import G, offcut, run, ticks, with_tower, worst_overlap


@pytest.mark.parametrize("tower", [3, 1.7, 0.1])
@pytest.mark.parametrize("width", [0.01, 0.3, 3])
@pytest.mark.parametrize("side", [-1, 1])
def test_an_offcut_falls_freely_down_a_flush_wall(tower, width, side):
    world = with_tower([tower] * 30)
    box = world.add(offcut(width, tower, (side * (tower + width) / 2, 0.5, 0)))
    for time in ticks(world, 2.5):
        assert box.velocity == approx((0, G * time, 0))
        assert (box.spin, world.impact) == (ZERO, 0)


@pytest.mark.parametrize("width", [0.01, 0.3, 2])
@pytest.mark.parametrize("angles", [(0, 0, 0), (25, 0, 0), (0, 30, 0)])
def test_an_offcut_pressed_against_the_wall_does_not_catch_on_its_joints(width, angles):
    world = World((-1, G, 0))
    for n in range(25):
        world.add(Body((3, 1, 9), (0, n + 0.5, 0), friction=0))
    reach = offcut(width, 1, ZERO, angles=angles).extent((1, 0, 0))
    box = world.add(offcut(width, 1, (1.5 + reach, 0.5, 0), angles=angles))
    for time in ticks(world, 2):
        assert box.velocity[1] == approx(G * time, abs=0.01)


@pytest.mark.parametrize("speed", [0.05, 1, 20])
@pytest.mark.parametrize("heading", [0, 10, 45])
@pytest.mark.parametrize("sunk", [0, 0.0005])
def test_a_box_slides_over_the_joints_in_a_floor(speed, heading, sunk):
    world = World()
    for n in range(-2, 23):
        world.add(Body((1, 1, 5), (n, 0.5, 0), friction=0))
    motion = {"angles": (0, heading, 0), "velocity": (speed, 0, 0)}
    box = world.add(offcut(0.96, 0.96, (0, sunk - 0.5, 0), **motion))
    for _ in ticks(world, 1):
        assert box.velocity == approx((speed, 0, 0), abs=0.01)


@pytest.mark.parametrize("width", [0.01, 0.1, 0.9])
@pytest.mark.parametrize("drop", [0, 1, 25])
def test_an_offcut_lands_on_a_wider_layer_and_stays(width, drop):
    world = with_tower([1] * (drop + 1) + [3])
    box = world.add(offcut(width, 1, (0.5 + width / 2, 0.5, 0)))
    run(world, 5)
    assert box.asleep
    assert box.position == approx((0.5 + width / 2, drop + 0.5, 0), abs=0.01)


@pytest.mark.parametrize("width", [0.3, 1, 2])
@pytest.mark.parametrize("drop", [1, 5, 20])
def test_an_offcut_tumbles_off_a_narrow_ledge(width, drop):
    world = with_tower([1] * (drop + 1) + [1 + width / 2] * 5)
    box = world.add(offcut(width, 1, (0.5 + width / 2, 0.5, 0)))
    run(world, 4)
    assert box.position[1] > drop + 6
    assert length(box.spin) > 0.3


@pytest.mark.parametrize("seed", range(8))
def test_a_game_leaves_no_offcut_in_the_tower_or_flung_from_it(seed):
    random, world = Random(seed), World()
    size, centre = [3, 1, 3], [0, 0, 0]
    world.add(Body(tuple(size), tuple(centre)))
    for n in range(1, 13):
        axis, side = 2 * (n % 2), random.choice((-1, 1))
        miss = random.choice((0.01, 0.05, 0.2, 0.4))
        centre[1] = -n
        cut_size, cut_centre = size[:], centre[:]
        cut_size[axis], cut_centre[axis] = miss, centre[axis] + side * (size[axis] + miss) / 2
        size[axis], centre[axis] = size[axis] - miss, centre[axis] + side * miss / 2
        world.add(Body(tuple(size), tuple(centre)))
        world.add(offcut(cut_size[0], cut_size[2], tuple(cut_centre)))
        for _ in ticks(world, 0.6):
            for box in world.bodies:
                fall = box.position[1] + n
                assert length(box.velocity) ** 2 / 2 <= G * (fall + 1)
        assert worst_overlap(world) < 0.05
