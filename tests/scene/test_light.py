from itertools import combinations
from math import exp

import pytest

from pyengine.scene.light import CLASSIC_LIGHT, DAYLIGHT, VIEW_DISTANCE, Lighting


def test_the_tutorials_shades():
    floor, sunny, shady = (0, -1, 0), (-1, 0, 0), (1, 0, 0)
    assert [CLASSIC_LIGHT.darkness(n) for n in (floor, sunny, shady)] == pytest.approx(
        [0.04, 0.104, 0.2]
    )


def test_in_daylight_no_two_sides_of_a_block_look_alike():
    sides = [(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, -1, 0)]
    assert (
        min(abs(DAYLIGHT.darkness(a) - DAYLIGHT.darkness(b)) for a, b in combinations(sides, 2))
        > 0.04
    )


def test_fog_is_complete_where_drawing_stops():
    assert (DAYLIGHT.fog_at(0), DAYLIGHT.fog_at(VIEW_DISTANCE)) == (0, 1)
    assert 0 < DAYLIGHT.fog_at(1000) < DAYLIGHT.fog_at(2000) < 0.5


def test_shading_matches_worked_figures():
    light = Lighting((0.9,) * 3, (0.1,) * 3, (0.5, 0, 0), (0.6, -0.8, 0), (0, 0, 100), 0.14)
    assert light.colour_of((100, 100, 0), (0, -1, 0), 0) == pytest.approx((130, 90, 0))
    assert light.colour_of((100, 100, 0), (-1, 0, 0), 0) == pytest.approx((50, 50, 0))
    clear = exp(-(1.4**2))
    assert light.colour_of((200, 0, 0), (0, -1, 0), 10) == pytest.approx(
        (255 * clear, 0, 100 * (1 - clear))
    )
