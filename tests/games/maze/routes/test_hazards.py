"""Hazards that stay still, checkpoints and springs."""

import pytest

from tests.games.maze.routes.stories import (
    HOME,
    autoplay,
    corridor,
    lava,
    moving,
    problems,
    raised,
    spring,
    wins_cleanly,
    with_options,
)
from tests.levels import item, platform, wall

END = {"finish": [item(0, -1300)]}


@pytest.mark.parametrize("angle", [0, 58])
@pytest.mark.parametrize("y", [100, 98], ids=["painted", "raised"])
def test_a_strip_of_lava_is_jumped_unless_it_is_too_wide(y, angle):
    assert wins_cleanly([*corridor(1400), lava(0, y, -600, 300, 270)], angle, **END)
    assert not problems([*corridor(1400), lava(0, y, -600, 300, 340)], angle, **END)[0]


def test_it_walks_round_lava_and_round_a_guard_that_stands_still():
    rows = [platform(0, 100, -600, 900, 1600), lava(-100, 100, -600, 700, 700)]
    assert wins_cleanly(rows, guards=[item(0, -1100)], **END)


@pytest.mark.parametrize(("height", "can_win"), [(40, True), (100, True), (160, False)])
def test_a_low_burning_wall_is_jumped(height, can_win):
    rows = [*corridor(1400), with_options(wall(0, -600, 0, 300, height), hazard=True)]
    game, put_back = autoplay(rows, **END)
    assert (game.won, put_back) == (can_win, 0)


@pytest.mark.parametrize("depth", [0, 20, 150])
def test_a_lava_pit_is_crossed_by_its_stepping_stones(depth):
    rows = [lava(0, 100 + depth, -700, 1000, 1000), HOME, platform(0, 100, -1400, 400, 400)]
    stones = [platform(x, 100, z, 100, 100) for x, z in ((-80, -450), (90, -720), (0, -980))]
    assert wins_cleanly(rows + stones, coins=[item(90, -720)], **END)
    assert not problems(rows + stones[:1], **END)[0]


def test_a_coin_over_lava_is_taken_in_a_jump():
    rows = [*corridor(1400), lava(0, 100, -600, 300, 200)]
    assert wins_cleanly(rows, coins=[raised(0, -600, 110)], **END)


def test_it_drops_across_a_gap_into_a_cave():
    cave = [platform(0, y, -700, 400, 400) for y in (140, 600)]
    rows = [HOME, *cave, lava(0, 900, -300, 400, 400), [0, 370, -900, 0, 0, 0, 400, 460, "red"]]
    rows += [[x, 370, -700, 0, 90, 0, 400, 460, "red"] for x in (-200, 200)]
    assert wins_cleanly(rows, finish=[raised(0, -800, -500)])


PIT = platform(0, 500, -500, 600, 600)
IN_THE_PIT = {"keys": [raised(0, -500, -400)], "finish": [item(0, 150)]}


def test_a_fall_leads_back_to_a_checkpoint_when_nothing_else_does():
    game, put_back = autoplay([HOME, PIT], checkpoints=[item(0, 0)], **IN_THE_PIT)
    assert (game.won, put_back) == (True, 1)


WALLED_PIT = [HOME, PIT] + [
    [x, 300, z, 0, ry, 0, 600, 400, "red"]
    for x, z, ry in ((-300, -500, 90), (300, -500, 90), (0, -200, 0), (0, -800, 0))
]


@pytest.mark.parametrize(
    ("rows", "guards"),
    [([lava(200, 500, -700, 200, 200)], []), ([], [moving(raised(-200, -700, -400), (400, 0, 0))])],
    ids=["lava", "a guard"],
)
def test_a_hazard_leads_back_to_the_start_but_not_past_a_checkpoint(rows, guards):
    game, put_back = autoplay(WALLED_PIT + rows, guards=guards, **IN_THE_PIT)
    assert (game.won, put_back) == (True, 1)
    on_the_key = IN_THE_PIT["keys"]
    assert not problems(WALLED_PIT + rows, guards=guards, checkpoints=on_the_key, **IN_THE_PIT)[0]


def test_stairs_are_better_than_being_put_back():
    stairs = [platform(260, 100 + 40 * n, 150 - 50 * n, 120, 50) for n in range(1, 10)]
    assert wins_cleanly([HOME, PIT, *stairs], checkpoints=[item(0, 0)], **IN_THE_PIT)


def test_a_checkpoint_over_nothing_or_on_a_hazard_is_a_problem():
    rows = [HOME, lava(600, 100, 0, 200, 200)]
    checkpoints = [item(0, 100), item(-600, 0), raised(600, 0, 80)]
    assert problems(rows, checkpoints=checkpoints, finish=[item(0, -150)]) == (
        True,
        [
            "checkpoints row 2, at (-600, 50, 0): there is no ground under it. "
            "Move it over safe ground.",
            "checkpoints row 3, at (600, -30, 0): it is on a hazard. Move it over safe ground.",
        ],
    )


def test_a_start_on_a_hazard_is_a_problem():
    found = problems([HOME, lava(0, 100, 0, 200, 200)], finish=[item(0, -150)])
    assert found == (False, ["start: it is on a hazard. Move it to safe ground."])


@pytest.mark.parametrize("angle", [0, 140])
@pytest.mark.parametrize("y", [100, 85], ids=["painted", "raised"])
def test_a_spring_leads_to_a_ledge_unless_it_is_too_high(y, angle):
    def tower(height):
        rows = [HOME, spring(0, y, -130, 400), platform(0, 100 - height, -400, 300, 300)]
        return {"rows": rows, "angle": angle, "finish": [raised(0, -450, height)]}

    assert wins_cleanly(**tower(390))
    assert not problems(**tower(520))[0]


def test_coins_above_and_beside_a_spring_are_taken_in_the_air():
    coins = [raised(0, -130, 480), raised(170, -130, 400), raised(0, -400, 450)]
    assert wins_cleanly([HOME, spring(0, 100, -130, 500)], coins=coins, finish=[item(0, 150)])


@pytest.mark.parametrize(("gap", "can_win"), [(700, True), (860, True), (1000, False)])
def test_a_strong_spring_makes_a_long_flight(gap, can_win):
    """A bounce of 1,000 px lasts 283 ticks, in which the pawn goes 849 px."""
    rows = [HOME, spring(0, 100, -140, 1000), platform(0, 100, -400 - gap, 400, 400)]
    assert problems(rows, finish=[item(0, -500 - gap)])[0] == can_win


def test_it_goes_from_spring_to_spring():
    springs = [spring(100 * (n % 2), 100 - 150 * n, -130 - 400 * n, 350) for n in range(4)]
    rows = [HOME, *springs, platform(0, -600, -1750, 300, 300)]
    assert wins_cleanly(rows, coins=[raised(100, -530, 400)], finish=[raised(0, -1800, 700)])


def test_the_start_may_be_on_a_spring():
    rows = [spring(0, 100, 0, 300), platform(0, -100, -400, 300, 300)]
    assert wins_cleanly(rows, finish=[raised(0, -450, 200)])
