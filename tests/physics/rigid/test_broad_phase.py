"""The broad phase misses nothing, and far bodies cost nothing."""

import sys
from random import Random

import pytest

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import ZERO, add
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import random_vector, run


@pytest.mark.parametrize("seed", range(3))
def test_near_gives_what_a_look_at_every_body_gives(seed):
    random, world = Random(seed), World()
    for _ in range(150):
        size = [random.choice((0.01, 1, 20)) for _ in range(3)]
        mass = random.choice((0, 0, 1)) if max(size) < 20 else 0
        world.add(Body(size, random_vector(random, 30), mass, angles=random_vector(random, 90)))
        body = random.choice(world.bodies)
        if random.random() < 0.2:
            world.remove(body)
        else:
            position = add(body.position, random_vector(random, random.choice((0.2, 9))))
            world.move(body, position, turned_axes(*random_vector(random, 9)))
        if random.random() < 0.7:
            world.step()
        region = Bounds.cube(random_vector(random, 30), 12)
        assert world.near(region) == [body for body in world.bodies if region.touches(body.bounds)]


def lines_run(side):
    """To add, drop and remove bodies in a corner of a floor of blocks."""
    world, count = World(), 0
    for n in range(side * side):
        world.add(Body((1, 1, 1), (n % side, 0.5, n // side)))

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        block, ball = world.add(Body((1, 1, 1), (3, -0.5, 3))), Body.ball(0.3, (2, -0.4, 2), 1)
        world.add(ball)
        run(world, 0.2)
        world.remove(block)
    finally:
        sys.settrace(earlier)
    return count


def test_two_thousand_blocks_are_no_more_work_than_a_hundred():
    assert lines_run(45) < 1.1 * lines_run(10)


def test_a_body_may_fly_away_at_any_speed():
    world = World(ZERO)
    ball = world.add(Body.ball(1, ZERO, 1, velocity=(1e308, 0, 0)))
    run(world, 2)
    assert ball.position[0] > 1e308
