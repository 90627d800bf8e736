"""Scenes whose every bit is pinned. Pyodide imports this too, so it needs no pytest."""

import struct
from random import Random
from zlib import crc32

from pyengine.geometry.rotation import sin_cos, turned_axes
from pyengine.physics.rigid import Body
from tests.physics.rigid.scenes import heap, rain, random_vector, with_floor


def run_hash(world, ticks, before_tick=lambda tick: None):
    so_far = 0
    for tick in range(ticks):
        before_tick(tick)
        world.step()
        for body in world.bodies:
            state = (*body.position, *body.axes[0], *body.velocity, *body.spin, world.impact)
            so_far = crc32(struct.pack("<13d", *(part + 0.0 for part in state)), so_far)
    return f"{so_far:08x}"


def boxes(seed):
    """Boxes alone, which tumble onto fixed ones. One of those is removed later."""
    random = Random(seed)
    world = rain(random, 4)
    steps = [Body((1, 1, 1), (n - 1, -0.5, 0), angles=random_vector(random, 20)) for n in range(3)]
    for step in steps:
        world.add(step)
    return run_hash(world, 350, lambda tick: tick == 280 and world.remove(steps[1]))


def everything():
    """Balls and boxes bounce off a turning bat and a press, and off each other. Then a crowd."""
    random, world = Random(1), with_floor()
    bat = world.add(Body((5, 0.6, 0.1), (0, -0.3, 0)))
    press = world.add(Body((2, 0.2, 2), (1, -1, 1)))
    for n in range(6):
        at, bounce = (n * 0.6 - 1.5, -0.6, random.uniform(0.4, 1.5)), n / 5
        make, size = (Body.ball, 0.2) if n % 3 else (Body, (0.3, 0.5, 0.4))
        world.add(make(size, at, 1 + n, velocity=random_vector(random, 2), bounce=bounce))

    def move(tick):
        world.move(bat, bat.position, turned_axes(0, tick * 1.5, 0))
        world.move(press, (1, -0.7 - 0.4 * sin_cos(tick * 4)[1], 1), press.axes)

    return run_hash(world, 200, move) + run_hash(heap(20), 70) + run_hash(heap(36), 50)
