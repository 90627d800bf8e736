"""The random rooms, with boxes, balls and rectangles that swing and turn through everything."""

import random
from itertools import pairwise
from math import dist, isfinite, sin
from types import SimpleNamespace

import pytest

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.physics.moving_solids import MovingSolids
from pyengine.physics.rider import Rider
from pyengine.physics.shapes import Placement, SolidBall, SolidBox, SolidRectangle
from tests.levels import document, parse
from tests.physics.test_random_rooms import HALF, can_get_away, crosses, depth_inside, random_room
from tests.raycast import own_point


class Mover:
    def __init__(self, generator):
        def three(most):
            return [generator.choice([0, generator.uniform(-most, most)]) for _ in "xyz"]

        self.home = [generator.uniform(-300, 300), generator.uniform(-100, 100), 0]
        self.swing, self.angles, self.spin = three(700), three(180), three(1.5)
        self.rate = generator.choice([0.004, 0.01, 0.06])
        self.kind = generator.choice([SolidBox, SolidBox, SolidBall, SolidRectangle])
        self.size = [generator.uniform(20, 700) for _ in "xyz"]
        pose = self.pose(0)
        if self.kind is SolidRectangle:
            self.solid = SolidRectangle(Rectangle(pose.position, *pose.axes, *self.size[:2]))
        else:
            self.size = [self.size[0] / 2] * 3 if self.kind is SolidBall else self.size
            self.solid = self.kind(pose, tuple(self.size))

    def row(self, tick):
        place = [
            at + by * sin(tick * self.rate) for at, by in zip(self.home, self.swing, strict=True)
        ]
        return [
            *place,
            *(at + by * tick for at, by in zip(self.angles, self.spin, strict=True)),
            *self.size,
        ]

    def pose(self, tick):
        row = self.row(tick)
        return Placement(tuple(row[:3]), turned_axes(*row[3:6]))

    def depth(self, point, tick):
        row = self.row(tick)
        if self.kind is SolidRectangle:
            return depth_inside(point, row)
        if self.kind is SolidBall:
            return self.size[0] / 2 + 50 - dist(point, row[:3])
        return min(
            side / 2 + 45 - abs(at)
            for side, at in zip(self.size, own_point(point, row), strict=True)
        )


class Tracked(Rider):
    """It keeps every place that it has been in, also in the middle of a tick."""

    def __setattr__(self, name, value):
        if name == "position":
            vars(self).setdefault("places", []).append(value)
        super().__setattr__(name, value)


def random_ticks(generator, pawn, movers, ticks):
    for tick in range(1, ticks + 1):
        if tick % 40 == 1:
            pawn.ry = generator.uniform(-180, 180)
            controls = (generator.choice([1, 0.3, 0]), 0, generator.random() < 0.3)
        pawn.move(*controls)
        pawn.move_solids({mover.solid: mover.pose(tick) for mover in movers})
        yield tick


@pytest.mark.parametrize("seed", range(24))
def test_nothing_pushes_the_pawn_through_a_rectangle_or_leaves_it_stuck(seed):
    generator, start = random.Random(seed), (0, -300, 0)
    rows = random_room(generator, start)
    pawn = Tracked(MovingSolids(s.rectangle for s in parse(document(rows)).map), start)
    movers = [Mover(generator) for _ in range(4)]
    for mover in movers:
        pawn.solids.add(mover.solid)
    for _ in random_ticks(generator, pawn, movers, 600):
        x, y, z = now = pawn.position
        assert all(map(isfinite, now))
        assert max(depth_inside(now, row) for row in rows) < 0.002
        assert not any(
            crosses(a, b, row) for a, b in pairwise(pawn.places) if a != b for row in rows
        )
        assert max(abs(x), abs(z)) < HALF and -500 < y < 100
        pawn.places = [now]
    for mover in movers:
        pawn.solids.remove(mover.solid)
    assert can_get_away(SimpleNamespace(pawn=pawn))


@pytest.mark.parametrize("seed", range(24))
def test_with_room_to_give_way_the_pawn_is_never_inside_what_moves(seed):
    generator = random.Random(seed)
    mover = Mover(generator)
    pawn = Rider(MovingSolids(), (mover.home[0], -600, 0))
    pawn.drops_into_holes = True
    pawn.solids.add(mover.solid)
    for tick in random_ticks(generator, pawn, [mover], 400):
        assert mover.depth(pawn.position, tick) < 0.01
        if pawn.position[1] > 600:
            pawn.put((*mover.row(tick)[:1], mover.row(tick)[1] - 700, mover.row(tick)[2]))
