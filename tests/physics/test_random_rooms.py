"""In a closed room of random rectangles, under random controls, nothing ever goes wrong."""

import copy
import random
from math import dist, isfinite

import pytest

from pyengine import Controls
from pyengine.geometry.vector import advance
from pyengine.physics.slab import Slab
from tests.levels import document, hold, maze, parse, platform, wall
from tests.raycast import own_point

HALF = 500  # of the room's width
ROOM = [
    *(platform(0, y, 0, 2 * HALF, 2 * HALF) for y in (100, -500)),
    *(wall(0, z, 0, 2 * HALF, 600) for z in (HALF, -HALF)),
    *(wall(x, 0, 90, 2 * HALF, 600) for x in (HALF, -HALF)),
]


def depth_inside(point, row):
    """How far the point breaks the rule: 50 from the plane, within 45 of the outline."""
    x, y, z = own_point(point, row)
    return min(row[6] / 2 + 45 - abs(x), row[7] / 2 + 45 - abs(y), 50 - abs(z))


def test_a_trace_stops_where_small_steps_would_first_break_the_rule():
    generator, hits = random.Random(1), 0
    for _ in range(400):
        row = [
            0,
            0,
            0,
            *(generator.choice([0, 90, generator.uniform(0, 360)]) for _ in "xyz"),
            200,
            90,
            "tan",
        ]
        start, move = ([generator.uniform(-reach, reach) for _ in "xyz"] for reach in (200, 300))
        if depth_inside(start, row) < 0:
            hit = Slab(parse(document([row])).map[0].rectangle).trace(start, move)
            end = advance(start, move, hit.fraction if hit else 1)
            way = (advance(start, move, (hit.fraction if hit else 1) * n / 50) for n in range(51))
            assert max(depth_inside(point, row) for point in way) < 0.002
            if hit:
                hits += 1
                assert depth_inside(end, row) == pytest.approx(0, abs=0.002)
                assert depth_inside(advance(end, hit.normal, 1), row) == pytest.approx(
                    -1, abs=0.002
                )
    assert hits > 40


def crosses(start, end, row):
    (x0, y0, z0), (x1, y1, z1) = own_point(start, row), own_point(end, row)
    if z0 * z1 >= 0:
        return False
    fraction = z0 / (z0 - z1)
    return (
        abs(x0 + (x1 - x0) * fraction) <= row[6] / 2
        and abs(y0 + (y1 - y0) * fraction) <= row[7] / 2
    )


def random_room(generator, start):
    rows = list(ROOM)
    while len(rows) < 18:
        place = [
            generator.uniform(-HALF, HALF),
            generator.uniform(-250, 100),
            generator.uniform(-HALF, HALF),
        ]
        angles = [generator.choice([0, 90, generator.uniform(-180, 180)]) for _ in range(3)]
        row = [*place, *angles, generator.uniform(1, 500), generator.uniform(1, 300), "tan"]
        if depth_inside(start, row) < 0:
            rows.append(row)
    return rows


def can_get_away(game):
    """Whether some way of walking or jumping takes the pawn clear of where it is."""
    for jump in (False, True):
        for bearing in range(0, 360, 15):
            pawn = copy.copy(game.pawn)
            pawn.ry = bearing
            for _ in range(25):
                pawn.move(1, 0, jump)
                if dist(pawn.position, game.pawn.position) > 20:
                    return True
    return False


@pytest.mark.parametrize("seed", range(40))
def test_the_pawn_never_crosses_a_rectangle_gets_stuck_or_becomes_nan(seed):
    generator = random.Random(seed)
    before = (
        generator.uniform(-400, 400),
        generator.uniform(-400, 40),
        generator.uniform(-400, 400),
    )
    rows = random_room(generator, before)
    game = maze(rows, [*before, 0, 0])
    for _ in range(25):
        game.step(Controls(turn=generator.uniform(-180, 180)))
        before = game.pawn.position
        walk = {
            "forward": generator.choice([1, 1, 0.3, 0]),
            "strafe": generator.choice([0, 0, 1, -0.5]),
        }
        for now in hold(
            game, 40, **walk, jump=generator.random() < 0.4, turn=generator.uniform(-1, 1)
        ):
            assert all(map(isfinite, now))
            assert max(depth_inside(now, row) for row in rows) < 0.002
            assert not any(crosses(before, now, row) for row in rows)
            assert max(abs(now[0]), abs(now[2])) < HALF and -500 < now[1] < 100
            before = now
        assert can_get_away(game)
