"""Levels that can be finished, each in its own way, and levels that cannot."""

import pytest

from pyengine.games.maze.routes.check import check
from pyengine.geometry.rotation import sin_cos
from pyengine.level.generator import generate
from tests.levels import FLOOR, STANDING, document, item, parse, platform, wall

HOME = platform(0, 100, 0, 400, 400)


def checked(rows, start=STANDING, **fields):
    return check(parse(document(rows, start, **fields)))[:2]


def raised(x, z, height):
    """An item for someone who stands this far above the FLOOR."""
    return [x, 50 - height, *item(x, z)[2:]]


def enclosure(x, z, size=400, height=200):
    half = size / 2
    return [
        *(wall(x, z + side, 0, size, height) for side in (-half, half)),
        *(wall(x + side, z, 90, size, height) for side in (-half, half)),
    ]


def hall(height):
    """Just wide enough for the pawn, from z = 100 to -1100, under a low roof."""
    sides = [wall(x, -500, 90, 1200, height) for x in (-50, 50)]
    return [platform(0, y, -500, 100, 1200) for y in (100, 100 - height)] + sides


@pytest.mark.parametrize("width", [100, 113, 150])
@pytest.mark.parametrize(("angle", "offset"), [(0, 0), (0, 37.3), (17, 5), (45, 81), (118, -260)])
def test_a_narrow_corridor_with_a_bend_is_found_at_any_angle_and_offset(width, angle, offset):
    sin, cos = sin_cos(angle)

    def turned(x, z):
        return offset + x * cos + z * sin, offset + z * cos - x * sin

    outline = [(-300, 300), (-300, -300), (0, -300), (0, -1200), (900, -1200)]
    outline += [(900, width - 1200), (width, width - 1200), (width, -300), (300, -300), (300, 300)]
    walls = [
        wall(*turned((x + u) / 2, (z + w) / 2), angle + 90 * (x == u), abs(x - u + z - w))
        for (x, z), (u, w) in zip(outline, outline[1:] + outline[:1], strict=True)
    ]
    x, z = turned(-170, 90)
    finish = item(*turned(800, width / 2 - 1200))
    assert checked([FLOOR, *walls], [x, 50, z, 0, 0], finish=[finish]) == (True, [])


@pytest.mark.parametrize(
    ("rows", "finish"),
    [
        pytest.param([platform(0, 100, -750, 400, 400)], item(0, -750), id="a gap of 350"),
        pytest.param([platform(0, -70, -400, 400, 400)], raised(0, -400, 170), id="a ledge"),
        pytest.param([platform(0, 900, -700, 400, 400)], raised(0, -700, -800), id="a drop"),
        pytest.param([], item(0, -450), id="a finish over nothing"),
        pytest.param(
            [platform(0, 100, -500, 400, 600), wall(0, -400, height=120)],
            item(0, -700),
            id="a low wall",
        ),
        pytest.param(
            [platform(0, 100 - 30 * n, -180 - 40 * n, 120, 40) for n in range(1, 16)],
            raised(0, -780, 450),
            id="steep stairs",
        ),
        pytest.param(
            [[0, -150, -633, 60, 0, 0, 150, 1000, "red"], platform(0, -400, -1166)],
            raised(0, -1166, 500),
            id="a ramp",
        ),
    ],
)
def test_the_way_may_need(rows, finish):
    assert checked([HOME, *rows], finish=[finish]) == (True, [])


def test_coins_are_taken_from_overhead_from_a_corner_and_from_over_a_gap():
    rows = [HOME, wall(0, 200), wall(200, 0, 90, 400), platform(0, 100, -650, 400, 400)]
    coins = [raised(-100, 0, 160), item(175, 175), raised(0, -330, 110)]
    assert checked(rows, coins=coins, finish=[item(0, -750)]) == (True, [])


def test_a_drop_with_no_way_back_waits_until_all_above_is_taken():
    rows = [platform(0, 100, 800, 400, 2000), platform(0, 500, -500, 600, 600)]
    keys = [raised(0, -350, -400), item(0, 1700)]
    finish = [raised(0, -700, -400)]
    assert checked(rows, keys=keys, coins=[item(100, 1500)], finish=finish) == (True, [])


def test_a_coin_behind_the_finish_is_fetched_before_the_key_opens_it():
    items = {"keys": [item(0, 90)], "finish": [item(0, -500)], "coins": [item(0, -900)]}
    assert checked(hall(110), **items) == (True, [])


def test_a_far_finish_on_open_ground_is_found():
    rows = [platform(0, 100, 0, 1e6, 1e6)]
    assert checked(rows, finish=[item(21_000, -17_000)]) == (True, [])


@pytest.mark.parametrize("loops", [False, True])
def test_a_generated_maze_is_finished(loops):
    assert check(parse(generate(10, 10, 3, loops)))[:2] == (True, [])


YARD = platform(0, 100, -400, 1000, 1400)
PIT = platform(0, 500, -500, 600, 600)


@pytest.mark.parametrize(
    ("rows", "fields", "expected"),
    [
        ([HOME], {}, ["finish: there is none"]),
        (
            [YARD, *enclosure(0, -700)],
            {"finish": [item(0, -700)]},
            ["finish row 1, at (0, 50, -700): no route found to it"],
        ),
        (
            [YARD, *enclosure(0, -700)],
            {"keys": [item(200, 0), item(0, -700)], "finish": [item(-200, 0)]},
            ["keys row 2, at (0, 50, -700): no route found to it"],
        ),
        ([HOME, platform(0, 100, -860, 400, 400)], {"finish": [item(0, -860)]}, ["finish row 1"]),
        ([HOME, platform(0, -85, -400)], {"finish": [raised(0, -400, 185)]}, ["finish row 1"]),
        (
            [YARD, wall(-444, -400, 0, 800), wall(444, -400, 0, 800)],
            {"finish": [item(0, -900)]},
            ["finish row 1"],
        ),
        (
            [HOME, PIT],
            {"keys": [raised(0, -500, -400)], "finish": [item(0, 150)]},
            ["finish: no route found that takes every key and then gets there"],
        ),
        (
            [YARD, *enclosure(0, 0, 200)],
            {"finish": [item(0, -700)]},
            ["start: it is shut in", "finish"],
        ),
        ([platform(0, 100, -900)], {"finish": [item(0, -900)]}, ["start: there is no ground"]),
        (
            [platform(0, 100, 0, 1e6, 1e6)],
            {"finish": [raised(0, -500, 400)]},
            ["finish row 1", "map: the search stopped at its limit of 5,050 spots"],
        ),
    ],
    ids=[
        "no finish",
        "a walled-in finish",
        "a walled-in key",
        "too wide a gap",
        "too high a ledge",
        "too narrow a door",
        "a key in a pit",
        "a walled-in start",
        "no floor",
        "an endless floor",
    ],
)
def test_no_route_is_found_with(rows, fields, expected):
    finishable, problems = checked(rows, **fields)
    assert not finishable
    assert len(problems) == len(expected), problems
    assert all(map(str.startswith, problems, expected)), problems


@pytest.mark.parametrize(
    ("rows", "coin", "expected"),
    [
        ([HOME], raised(0, -100, 300), "coins row 1, at (0, -250, -100): no route found to it"),
        ([HOME, PIT], raised(0, -500, -400), "no route found that takes it and then wins"),
        ([HOME, wall(0, -5)], item(100, 150), "start: it is inside the wall in map row 2"),
    ],
)
def test_a_level_can_be_finishable_and_still_have_a_problem(rows, coin, expected):
    finishable, [problem] = checked(rows, coins=[coin], finish=[item(0, 150)])
    assert finishable
    assert expected in problem


def test_a_route_counts_only_if_the_game_is_won_by_it(monkeypatch):
    monkeypatch.setattr("pyengine.games.maze.rules.MazeRules.finish_open", False)
    finishable, _ = checked([HOME], finish=[item(0, -150)])
    assert not finishable
