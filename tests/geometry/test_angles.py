"""Our own arctangent against the standard library's, and Euler angles there and back."""

import math
from itertools import chain, product
from random import Random

import pytest

from pyengine.geometry.rotation import angle_of, angles_of, turned_axes


def test_the_arctangent_matches_the_standard_librarys():
    rng = Random(1)
    scattered = [(rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(500)]
    for y, x in [*scattered, *product((-2, -1e-9, 0, 1e-9, 2), repeat=2)]:
        assert angle_of(y, x) == pytest.approx(math.degrees(math.atan2(y, x)), abs=1e-11)


def test_the_angles_of_some_axes_give_those_axes_again():
    rng = Random(2)
    scattered = [[rng.uniform(-180, 180) for _ in "xyz"] for _ in range(200)]
    for angles in [*scattered, *product((0, 30, 90, -90, 180), repeat=3)]:
        axes = turned_axes(*angles)
        again = turned_axes(*angles_of(axes))
        assert list(chain(*again)) == pytest.approx(list(chain(*axes)), abs=1e-7)


@pytest.mark.parametrize("ry", range(-170, 180, 20))
def test_a_turn_about_the_vertical_is_read_as_just_that(ry):
    assert angles_of(turned_axes(0, ry, 0)) == pytest.approx((0, ry, 0))
