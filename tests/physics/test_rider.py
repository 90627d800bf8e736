"""Lifts, pushers, turntables and blocks. Expected values come from the solids' own motion."""

from itertools import product
from math import cos, dist, radians, sin

import pytest

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import add, advance
from pyengine.physics.moving_solids import MovingSolids
from pyengine.physics.pawn import jump_speed_for
from pyengine.physics.rider import Rider
from pyengine.physics.shapes import Placement, SolidBall, SolidBox, SolidRectangle
from pyengine.physics.slab import Slab

UNTURNED, FLAT = turned_axes(0, 0, 0), turned_axes(90, 0, 0)
STANDING = (0, -50, 0)  # on a top at y = 0


def box(size, at, angles=(0, 0, 0)):
    return SolidBox(Placement(at, turned_axes(*angles)), size)


def floor():
    return box((4000, 100, 4000), (0, 50, 0))


def raft():
    return box((400, 20, 400), (0, 10, 0))


def row():
    return SolidRectangle(Rectangle((0, 0, 0), *FLAT, 400, 400))


def block(x, y, z):
    """The tops of those with y = 0 are at 0."""
    return box((100, 100, 100), (100 * x, 100 * y + 50, 100 * z))


def among(*solids, at=STANDING, ry=0):
    pawn = Rider(MovingSolids(), at, 0, ry)
    pawn.drops_into_holes = True
    for solid in solids:
        pawn.solids.add(solid)
    pawn.move(0, 0, False)
    return pawn


def play(pawn, ticks, moves=None, forward=0, jump=False):
    """Each solid in `moves` goes by its vector in every tick. Yields the tick's number."""
    for tick in range(1, ticks + 1):
        pawn.move(forward, 0, jump)
        poses = {
            s: Placement(add(s.pose.position, by), s.pose.axes) for s, by in (moves or {}).items()
        }
        pawn.move_solids(poses)
        yield tick


def path(pawn, *arguments, **controls):
    return [pawn.position for _ in play(pawn, *arguments, **controls)]


@pytest.mark.parametrize(
    "make", [raft, row, lambda: SolidBall(Placement((0, 80, 0), UNTURNED), (160,) * 3)]
)
@pytest.mark.parametrize("by", [(0, -2, 0), (0, 9, 0), (1.3, 0, -2), (-70, -120, 5), (4, 140, 0)])
def test_a_lift_carries_the_pawn_which_stays_on_the_ground(make, by):
    pawn = among(lift := make())
    for tick in play(pawn, 150, {lift: by}):
        assert pawn.position == pytest.approx(advance(STANDING, by, tick), abs=0.01)
        assert pawn.on_ground and not pawn.fell_off


def test_the_walls_and_roof_of_a_fast_lift_do_not_hold_the_pawn_back():
    cabin = [raft(), box((400, 20, 400), (0, -110, 0)), box((20, 100, 400), (-60, -50, 0))]
    pawn, by = among(*cabin), (80, -70, 0)
    assert path(pawn, 10, dict.fromkeys(cabin, by))[-1] == pytest.approx((800, -750, 0))


@pytest.mark.parametrize("by", [(0, -6, 0), (0, 2, 0), (3, 0, 1)])
def test_a_jump_on_a_lift_leaves_it_and_lands_where_it_began(by):
    pawn = among(lift := raft())
    moves = {lift: by}
    path(pawn, 5, moves)
    path(pawn, 1, moves, jump=True)
    assert max(lift.pose.position[1] - 60 - pawn.position[1] for _ in play(pawn, 200, moves)) > 120
    assert pawn.on_ground
    assert dist(pawn.position, add(lift.pose.position, (0, -60, 0))) < 7


def test_a_turntable_takes_the_pawn_round_and_turns_it():
    pawn = among(table := raft(), at=(150, -50, 0))
    for ry in range(1, 800):
        pawn.move(0, 0, False)
        pawn.move_solids({table: Placement((0, 10, 0), turned_axes(0, ry, 0))})
        assert pawn.position == pytest.approx(
            (150 * cos(radians(ry)), -50, -150 * sin(radians(ry))), abs=1e-6
        )
        assert pawn.on_ground and pawn.ry == pytest.approx(ry)


@pytest.mark.parametrize(("z", "carried"), [(190, True), (210, False)])
def test_with_a_foot_on_each_the_ground_under_the_centre_counts(z, carried):
    pawn = among(box((400, 20, 400), (0, 10, 400)), belt := raft(), at=(0, -50, z))
    assert path(pawn, 20, {belt: (1, 0, 0)})[-1] == pytest.approx((20 * carried, -50, z))


@pytest.mark.parametrize("speed", [0.3, 4, 130])
@pytest.mark.parametrize("forward", [0, 1])
def test_a_thin_wall_pushes_the_pawn_at_any_speed(speed, forward):
    pawn = among(floor(), wall := box((300, 200, 2), (0, -100, -51)))
    for tick in play(pawn, 14, {wall: (0, 0, speed)}, forward):
        assert pawn.position == pytest.approx((0, -50, speed * tick), abs=0.01)


def test_a_solid_that_is_put_far_away_takes_nobody_along():
    pawn = among(floor(), wall := box((300, 200, 20), (0, -100, -500)))
    assert path(pawn, 1, {wall: (0, 0, 1000)}) == [STANDING]


@pytest.mark.parametrize("depth", [10, 49, 51, 120])
@pytest.mark.parametrize("way", [(0, 0, 1), (0, 1, 0), (0, -1, 0)])
def test_a_squeezed_pawn_stays_on_its_side_and_can_walk_away(way, depth):
    size = (400, 400, 400)
    fixed, press = (box(size, advance(STANDING, way, side * 250)) for side in (1, -1))
    pawn = among(fixed, press, *([floor()] if way[2] else []))
    for _ in play(pawn, depth, {press: way}):
        assert (
            max(abs(a - b) for a, b in zip(pawn.position, fixed.pose.position, strict=True))
            > 249.99
        )
    pawn.ry = 90
    assert min(x for x, _, _ in path(pawn, 120, forward=1)) < -300


def test_after_a_squeeze_against_the_ceiling_the_lift_takes_the_pawn_down_again():
    pawn = among(lift := raft(), box((400, 20, 400), (0, -160, 0)))
    assert path(pawn, 90, {lift: (0, -1, 0)})[-1] == pytest.approx((0, -100, 0))
    assert path(pawn, 90, {lift: (0, 1, 0)})[-1] == pytest.approx(STANDING)


@pytest.mark.parametrize("radius", [30, 50, 400])
@pytest.mark.parametrize("x", [0, 10, 40])
def test_a_ball_keeps_the_pawn_at_its_radius(radius, x):
    centre = (x, -min(radius, 50), -600)
    pawn = among(floor(), SolidBall(Placement(centre, UNTURNED), (2 * radius,) * 3))
    nearest = min(dist(at, centre) for at in path(pawn, 300, forward=1))
    assert radius + 49.99 < nearest < radius + 50.5


@pytest.mark.parametrize("height", [0, 0.05, 30, 127.5, 333.3, 5000])
def test_a_jump_reaches_the_height_that_was_asked_for(height):
    pawn = among(floor())
    pawn.jump_speed = jump_speed_for(height)
    assert -50 - min(y for _, y, _ in path(pawn, 330, jump=True)) == pytest.approx(height)


def test_a_knock_slides_the_pawn_ten_ticks_worth_and_a_wall_ends_a_throw():
    pawn = among(floor(), box((100, 150, 400), (400, -75, 0)))
    pawn.throw((8, 0, 0))
    assert path(pawn, 100)[-1] == pytest.approx((80, -50, 0), abs=0.5)
    pawn.throw((20, -6, 0))
    assert path(pawn, 200)[-1] == pytest.approx((300, -50, 0))


def field(*holes):
    cells = product(range(-4, 5), (0, 1), range(-4, 5))
    return [block(*cell) for cell in cells if cell not in holes]


@pytest.mark.parametrize("ry", [0, 17, 45, 90, 200])
def test_a_floor_of_blocks_is_as_smooth_as_one_box(ry):
    on_blocks, on_box = among(*field(), ry=ry), among(floor(), ry=ry)
    assert path(on_blocks, 130, forward=1) == path(on_box, 130, forward=1)


@pytest.mark.parametrize(("x", "z"), [(0, 0), (3, -2), (49, 20), (-30, -49)])
@pytest.mark.parametrize("ry", [0, 45, 100])
def test_the_pawn_drops_where_it_digs_and_jumps_out(x, z, ry):
    pawn = among(*field((0, 0, 0)), dug := block(0, 0, 0), at=(x, -50, z), ry=ry)
    pawn.solids.remove(dug)
    assert path(pawn, 100)[-1] == pytest.approx((0, 50, 0)) and pawn.on_ground
    path(pawn, 1, forward=1, jump=True)
    *_, end = path(pawn, 100, forward=1)
    assert end[1] == pytest.approx(-50) and dist(end, STANDING) > 200


@pytest.mark.parametrize(("x", "ry"), [(0, 0), (35, 0), (-20, 0), (100, 25)])
@pytest.mark.parametrize("holes", [[(0, 0, 0)], [(0, 0, 0), (0, 0, -1)]])
def test_the_pawn_walks_into_a_hole(x, ry, holes):
    pawn = among(*field(*holes), at=(x, -50, 200), ry=ry)
    *_, end = path(pawn, 200, forward=1)
    assert end[1] == pytest.approx(50 if len(holes) == 1 or not ry else -50)


@pytest.mark.parametrize("at", list(product((0, 20, 49, 51, 90), (-50, -70, -130), (0, -50))))
@pytest.mark.parametrize("roof", [False, True])
def test_a_block_placed_on_the_pawn_neither_traps_it_nor_sinks_it(at, roof):
    pawn = among(*field(), *([block(0, -3, 0)] if roof else []), at=at)
    pawn.solids.add(block(0, -1, 0))
    assert max(y for _, y, _ in path(pawn, 60)) < -49.99
    x, y, z = pawn.position
    assert max(abs(x), abs(y + 50), abs(z)) > 94.99 and pawn.on_ground


def test_the_depth_at_which_a_fall_ends_follows_the_solids():
    def deepest(pawn):
        pawn.put((5000, 0, 0))
        return max(y for _, y, _ in path(pawn, 400))

    pawn = among(lift := row())
    assert 980 < deepest(pawn) <= 1000
    pawn.solids.add_slab(cellar := Slab(Rectangle((0, 3000, 0), *FLAT, 400, 400)))
    assert 3970 < deepest(pawn) <= 4000
    pawn.solids.remove_slab(cellar)
    pawn.solids.place(lift, Placement((0, 900, 0), FLAT))
    assert 1880 < deepest(pawn) <= 1900


def test_a_lift_is_found_along_its_travel_and_those_far_away_are_not():
    solids = MovingSolids()
    for x in range(0, 500_000, 1000):
        lift = SolidRectangle(Rectangle((x, 0, 0), *FLAT, 200, 200))
        solids.add(lift, travel=Bounds((x - 100, -5000, -100), (x + 100, 0, 100)))
    assert [lift.pose.position for lift in solids.around(*[(7000, -4000, 0)] * 2)] == [(7000, 0, 0)]
