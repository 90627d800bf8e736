"""The written-out arithmetic, against its readable form."""

from random import Random

import pytest
from pytest import approx

from pyengine.geometry.vector import advance, cross, dot, subtract, unit
from pyengine.physics.rigid import Body
from pyengine.physics.rigid.lever import Lever
from tests.physics.rigid.scenes import random_vector


@pytest.mark.parametrize("seed", range(10))
def test_a_lever_does_what_its_docstrings_say(seed):
    random = Random(seed)
    position, velocity, spin, place, way = (random_vector(random, 3) for _ in range(5))
    angles, direction, impulse = random_vector(random, 180), unit(way), random.uniform(-2, 2)
    body = Body((0.5, 1, 3), position, 2.5, angles=angles, velocity=velocity, spin=spin)
    lever = Lever(body, place, direction)
    speed = dot(body.velocity_at(place), direction)
    assert lever.speed() == approx(speed)

    lever.push(impulse)
    turn = body.spin_from(cross(subtract(place, position), direction))
    assert body.velocity == approx(advance(velocity, direction, impulse / body.mass))
    assert body.spin == approx(advance(spin, turn, impulse))
    assert lever.speed() == approx(speed + lever.give * impulse)
