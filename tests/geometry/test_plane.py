from math import dist
from random import Random

import pytest

from pyengine.geometry.plane import Plane, inside, outside, split

SQUARE = [(0, 0, 0), (4, 0, 0), (4, 4, 0), (0, 4, 0)]


def area(outline):
    """Heron's formula, for each triangle of a fan."""
    total = 0
    for n in range(2, len(outline)):
        p, q, r = outline[0], outline[n - 1], outline[n]
        a, b, c = dist(p, q), dist(q, r), dist(r, p)
        total += max(0, (a + b + c) * (b + c - a) * (a + c - b) * (a + b - c)) ** 0.5 / 4
    return total


def cube(centre, half):
    axes = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    return [
        Plane(tuple(sign * v for v in axis), sign * at + half)
        for axis, at in zip(axes, centre, strict=True)
        for sign in (-1, 1)
    ]


def test_a_split_gives_each_side_its_share():
    front, back = split(SQUARE, Plane((1, 0, 0), 1))
    assert (area(front), area(back)) == pytest.approx((12, 4))
    front, back = split(SQUARE, Plane.through((0, 0, 0), (4, 4, 0), (0, 0, 1)))
    assert len(front) == len(back) == 3


def test_a_polygon_that_only_touches_a_plane_is_not_cut():
    assert split(SQUARE, Plane((1, 0, 0), 0)) == (SQUARE, [])
    assert split(SQUARE, Plane((1, 0, 0), 0).flipped()) == ([], SQUARE)
    assert split(SQUARE, Plane((0, 0, 1), 0)) == ([], SQUARE)


def test_the_pieces_inside_and_outside_a_cube_have_the_areas_of_their_rectangles():
    rng = Random(1)
    for _ in range(100):
        x, y, half = rng.uniform(-2, 6), rng.uniform(-2, 6), rng.uniform(0.2, 4)
        wide, tall = (max(0, min(4, at + half) - max(0, at - half)) for at in (x, y))
        volume = cube((x, y, 0.1), half)
        pieces = outside(SQUARE, volume)
        assert area(inside(SQUARE, volume)) == pytest.approx(wide * tall, abs=1e-6)
        assert sum(map(area, pieces)) == pytest.approx(16 - wide * tall, abs=1e-6)
        assert wide * tall or pieces == [SQUARE]
