"""The written-out arithmetic, against its readable form."""

from random import Random

import pytest
from pytest import approx

from pyengine.geometry.vector import advance, cross, dot, subtract, unit
from pyengine.physics.rigid import Body
from pyengine.physics.rigid.constraint import Constraint
from tests.physics.rigid.scenes import random_vector


@pytest.mark.parametrize("seed", range(10))
def test_a_constraint_does_what_its_docstrings_say(seed):
    random = Random(seed)
    position, velocity, spin, place, way = (random_vector(random, 3) for _ in range(5))
    angles, direction, impulse = random_vector(random, 180), unit(way), random.uniform(-2, 2)
    body = Body((0.5, 1, 3), position, 2.5, angles=angles, velocity=velocity, spin=spin)
    constraint = Constraint(body, place, direction)
    speed = dot(body.velocity_at(place), direction)
    assert constraint.speed() == approx(speed)

    constraint.push(impulse)
    turn = body.spin_from(cross(subtract(place, position), direction))
    assert body.velocity == approx(advance(velocity, direction, impulse / body.mass))
    assert body.spin == approx(advance(spin, turn, impulse))
    assert constraint.speed() == approx(speed + constraint.inverse_mass * impulse)
