"""The rules of movement, swept over angles, heights and sizes."""

from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin, tan

import pytest

from pyengine import Controls
from tests.levels import FLOOR, built_in, hold, maze, platform, tiled, wall
from tests.raycast import own_point, rotate

BEARINGS = [0, 17, 45, 90, 133.3, 180, 251]


def turned(rows, ry):
    """Floors, ramps and walls made for someone facing -z, turned for someone facing ry."""
    result = []
    for x, y, z, rx, row_ry, _, *rest in rows:
        angles = [0, row_ry + ry, 0] if rx == 0 else [90, 0, -ry]
        result.append([*rotate((x, y, z), "y", ry), *angles, *rest])
    return result


def facing(ry, rows, x=0):
    return maze([FLOOR, *turned(rows, ry)], [*rotate((x, 50, 0), "y", ry), 0, ry])


def ahead(position, ry):
    return -rotate(position, "y", -ry)[2]


def ramp(slope):
    """It rises from FLOOR at z = -200, towards -z."""
    up, along = 1000 * sin(radians(slope)), 1000 * cos(radians(slope))
    return [0, 100 - up, -200 - along, 90 - slope, 0, 0, 3000, 2000, "tan"]


def largest_step(path):
    return max(dist(a[::2], b[::2]) for a, b in pairwise(path))


@pytest.mark.parametrize("ry", BEARINGS)
@pytest.mark.parametrize(("forward", "strafe"), [(1, 0), (1, 1), (-1, 0.4), (50, -50)])
def test_nothing_is_faster_than_three_a_tick(ry, forward, strafe):
    path = hold(facing(ry, []), 20, forward=forward, strafe=strafe)
    assert [dist(a, b) for a, b in pairwise(path)] == pytest.approx([3] * 19)


def test_half_a_stick_is_half_the_speed():
    assert hold(maze(), 10, forward=0.5)[-1] == (0, 50, -15)


def test_a_jump_follows_the_parabola_on_every_tick():
    game = maze()
    hold(game, 1)
    heights = [50 - y for _, y, _ in hold(game, 1, jump=True) + hold(game, 100)]
    assert heights == pytest.approx([5 * n - 0.05 * n * (n - 1) for n in range(1, 102)], abs=1e-6)


@pytest.mark.parametrize("ry", BEARINGS)
@pytest.mark.parametrize("slant", [5, 30, 60, 85])
def test_along_a_wall_the_pawn_keeps_its_distance_and_the_speed_that_is_left(ry, slant):
    rows = turned([wall(x, -50, width=500) for x in range(-2000, 1, 500)], ry)
    path = hold(maze([FLOOR, *rows], [0, 50, 0, 0, ry + slant]), 500, forward=1)
    assert [own_point(point, rows[0])[2] for point in path] == pytest.approx([50] * 500, abs=0.01)
    assert dist(path[0], path[-1]) == pytest.approx(499 * 3 * sin(radians(slant)), abs=0.01)


@pytest.mark.parametrize("ry", BEARINGS)
@pytest.mark.parametrize("x", [0, 5, 20, 30, 44, 46, 49.9])
def test_the_end_of_a_wall_throws_nobody_sideways(ry, x):
    path = hold(facing(ry, [wall(0, -500, 90, 400)], x), 200, forward=1)
    assert largest_step(path) < 6
    # Head on, it stops the pawn. Otherwise the pawn loses only the time it takes to edge round.
    lost = 600 - ahead(path[-1], ry)
    assert lost == pytest.approx(345) if x < 21 else -0.01 < lost < 50 - x


@pytest.mark.parametrize("x", [-3, -1, 0, 2])
def test_walking_straight_at_an_outside_corner_does_not_stop_the_pawn(x):
    block = [wall(-500, -200, 0, 600), wall(-200, -500, 90, 600)]
    path = hold(maze([FLOOR, *block], [x, 50, 0, 0, 45]), 150, forward=1)
    assert min(dist(a, b) for a, b in pairwise(path)) > 2


@pytest.mark.parametrize("slant", [30, 45, 60])
def test_having_walked_round_the_end_of_a_wall_the_pawn_stays_round(slant):
    game = maze([FLOOR, wall(0, -500, 90, 400)], [50, 50, -255, 0, slant])
    assert [x for x, _, _ in hold(game, 50, forward=1)] == pytest.approx([50] * 50)


@pytest.mark.parametrize("sides", [8, 16, 32])
@pytest.mark.parametrize("press", [10, 45])
def test_the_pawn_slides_round_the_outside_of_a_tower(sides, press):
    width = 1200 * tan(radians(180 / sides))
    bearings = [n * 360 / sides for n in range(sides)]
    rows = [wall(*rotate((0, 0, 600), "y", ry)[::2], ry, width) for ry in bearings]
    game = maze([FLOOR, *rows], [0, 50, 650, 0, 0])
    turned_by = 0
    for _ in range(1200):
        x, _, z = game.pawn.position
        bearing = degrees(atan2(x, z))
        game.pawn.ry = bearing - 90 + press
        x, _, z = hold(game, 1, forward=1)[0]
        turned_by += (degrees(atan2(x, z)) - bearing + 180) % 360 - 180
    assert radians(turned_by) * 650 / 1200 > 0.6 * 3 * cos(radians(press))


@pytest.mark.parametrize("slope", [10, 20, 30, 36])
def test_over_the_top_of_a_ramp_the_pawn_stays_down_and_the_eye_does_not_jolt(slope):
    top, crest = 100 - 2000 * sin(radians(slope)), -200 - 2000 * cos(radians(slope))
    game = maze([FLOOR, ramp(slope), platform(0, top, crest - 1000, 3000, 2000)])
    hold(game, 1)
    for forward in [1] * 1100 + [-1] * 500:
        game.step(Controls(forward=forward))
        assert game.pawn.on_ground and abs(game.eye[1] - game.previous_eye[1]) < 6


@pytest.mark.parametrize("setback", [1, 3, 15])
def test_a_cliff_of_walls_set_back_from_each_other_cannot_be_jumped_up(setback):
    cliff = [[0, 50 - 100 * n, -200 - setback * n, 0, 0, 0, 900, 100, "tan"] for n in range(10)]
    path = hold(maze([FLOOR, *cliff]), 1500, forward=1, jump=True)
    assert min(y for _, y, _ in path) > 50 - 127.6


@pytest.mark.parametrize("x", [-4, 0, 3])
def test_a_corridor_exactly_as_wide_as_the_pawn_can_be_entered(x):
    game = facing(0, [wall(-50, -500, 90), wall(50, -500, 90)], x)
    assert hold(game, 300, forward=1)[-1] == pytest.approx((0, 50, -900), abs=0.01)


@pytest.mark.parametrize("angle", [4, 10, 30, 60, 120])
def test_a_wedge_stops_the_pawn_where_both_walls_are_50_away(angle):
    half = radians(angle / 2)
    sides = [
        wall(s * 1500 * sin(half), 1500 * cos(half), 90 + s * angle / 2, 3000) for s in (1, -1)
    ]
    path = hold(maze([FLOOR, *sides], [7, 50, 2000, 0, 0]), 900, forward=1)
    assert path[-1] == pytest.approx((0, 50, 50 / sin(half)), abs=0.1)


@pytest.mark.parametrize("slope", [5, 20, 30, 36.5])
def test_gentle_slopes_are_climbed_stood_on_and_walked_down_without_leaving_them(slope):
    game = maze([FLOOR, ramp(slope)])
    *_, top = hold(game, 400, forward=1)
    assert top[1] == pytest.approx(
        100 + (top[2] + 200) * tan(radians(slope)) - 50 / cos(radians(slope))
    )
    assert top[2] < -800
    assert hold(game, 200)[-1] == pytest.approx(top)
    for _ in range(400):
        game.step(Controls(forward=-1))
        assert game.pawn.on_ground


@pytest.mark.parametrize("slope", [37.5, 45, 60, 80])
@pytest.mark.parametrize("strafe", [0, 1])
def test_steep_slopes_cannot_be_walked_up(slope, strafe):
    path = hold(maze([FLOOR, ramp(slope)]), 400, forward=1, strafe=strafe)
    assert [y for _, y, _ in path] == pytest.approx([50] * 400)


@pytest.mark.parametrize("slope", [37.5, 45, 60, 80])
def test_steep_slopes_cannot_be_jumped_up_either(slope):
    path = hold(maze([FLOOR, ramp(slope)]), 1500, forward=1, jump=True)
    assert min(y for _, y, _ in path) > 50 - 127.6


def test_a_v_between_steep_slopes_can_be_jumped_from():
    sides = [[0, 0, s * 250, -s * 30, 0, 0, 1000, 1000, "tan"] for s in (1, -1)]
    game = maze(sides, [0, -100, 20, 0, 0])
    *_, bottom = hold(game, 400)
    assert min(y for _, y, _ in hold(game, 60, jump=True)) == pytest.approx(bottom[1] - 127.5)


@pytest.mark.parametrize("ry", [0, 33, 90])
@pytest.mark.parametrize(("rise", "tread"), [(3, 30), (20, 50), (35, 20), (49, 100)])
@pytest.mark.parametrize("closed", [False, True])
def test_stairs_are_walked_up_with_or_without_risers(ry, rise, tread, closed):
    rows = []
    for n in range(1, 7):
        depth = 2000 if n == 6 else tread
        rows.append(platform(0, 100 - n * rise, -200 - (n - 1) * tread - depth / 2, 300, depth))
        if closed:
            rows.append(
                [0, 100 - (n - 0.5) * rise, -200 - (n - 1) * tread, 0, 0, 0, 300, rise, "tan"]
            )
    *_, top = hold(facing(ry, rows), 350, forward=1)
    assert (top[1], ahead(top, ry)) == pytest.approx((50 - 6 * rise, 1050), abs=0.01)


@pytest.mark.parametrize("height", [51, 70, 95])
def test_ground_above_the_pawns_centre_blocks_it(height):
    game = facing(0, [platform(0, 100 - height, -400)])
    assert hold(game, 200, forward=1)[-1] == pytest.approx((0, 50, -255))


@pytest.mark.parametrize(("height", "reached"), [(100, True), (175, True), (180, False)])
def test_a_jump_reaches_ground_that_its_centre_gets_above(height, reached):
    game = facing(0, [platform(0, 100 - height, -1100, 200, 2000)])
    hold(game, 1)
    hold(game, 1, jump=True)
    assert hold(game, 200, forward=1)[-1][1] == pytest.approx(50 - height * reached)


def test_a_step_under_a_low_ceiling_is_not_taken():
    game = facing(0, [platform(0, 70, -400), platform(0, -10, 0, 2000, 2000)])
    assert hold(game, 200, forward=1)[-1] == pytest.approx((0, 50, -255))


@pytest.mark.parametrize("size", [0.5, 20, 1e9])
@pytest.mark.parametrize("drop", [10, 5000, 2_000_000])
def test_any_fall_ends_on_any_tile(size, drop):
    game = maze([platform(0, 100, 0, size, size)], [0, 50 - drop, 0, 0, 0])
    path = hold(game, int((drop * 20) ** 0.5) + 50)
    assert max(y for _, y, _ in path) == pytest.approx(50) == path[-1][1]


@pytest.mark.parametrize("y", [51, 80, 100])
def test_a_start_sunk_into_the_floor_comes_up_out_of_it(y):
    assert hold(maze(start=[0, y, 0, 0, 0]), 5)[-1] == pytest.approx((0, 50, 0))


def test_a_start_in_too_narrow_a_passage_can_walk_out_but_not_through_the_walls():
    game = facing(0, [wall(-30, 0, 90), wall(30, 0, 90)])
    assert all(abs(x) < 30 for x, _, _ in hold(game, 50, strafe=1) + hold(game, 50, strafe=-1))
    assert hold(game, 200, forward=1)[-1][2] == pytest.approx(-600)


def test_falling_off_the_world_ends_at_the_start_even_beside_an_endless_wall():
    game = maze([platform(0, 100, 0), [900, 0, 0, 0, 90, 0, 100, 1e9, "red"]], [0, 50, 0, 10, 20])
    hold(game, 70, forward=1, turn=0.1)
    hold(game, 300)
    assert (game.pawn.position, game.pawn.rx, game.pawn.ry) == ((0, 50, 0), 10, 20)


def test_the_view_cannot_tip_over():
    game = maze()
    hold(game, 100, tilt=7)
    assert game.pawn.rx == 90
    hold(game, 1, tilt=-500)
    assert game.pawn.rx == -90


def test_a_tick_looks_at_the_same_few_rectangles_in_a_level_100_times_the_size():
    def looked_at(times):
        game = maze(tiled(built_in("maze-2"), times)["map"], [0, 0, 0, 0, 0])
        return [len(game.pawn.solids.near(p)) for p in hold(game, 400, forward=1, turn=0.9)]

    assert looked_at(10) == looked_at(1)
    assert max(looked_at(1)) < 12
