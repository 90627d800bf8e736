"""Lifts, doors, hazards, springs, checkpoints and guards, played through the maze's rules."""

from cProfile import Profile
from math import cos, radians, sin
from pstats import Stats

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import Controls
from pyengine.games import sound
from pyengine.games.maze import Maze
from pyengine.physics.shapes import Solid
from tests.crowded_levels import CROWDED
from tests.levels import FLOOR, hold, item, maze, parse, platform, wall

LAVA = {"hazard": True}


def moves(dx, dy, dz, seconds=2, **more):
    return {"move": {"by": [dx, dy, dz], "seconds": seconds, **more}}


def there_and_back(tick, seconds, wait):
    """The fraction of the way, worked out by walking through the four stages."""
    time = tick / 100
    while True:
        for length, start, end in ((seconds, 0, 1), (wait, 1, 1), (seconds, 1, 0), (wait, 0, 0)):
            if length and time <= length:
                return start + (end - start) * time / length
            time -= length


def sounds_of(game, ticks, **controls):
    return [made for _ in range(ticks) for made in game.step(Controls(**controls))]


@pytest.mark.parametrize("by", [(0, -400, 0), (0, 400, 0), (600, 0, -300), (-200, -300, 500)])
@pytest.mark.parametrize(("seconds", "wait"), [(2, 0), (0.7, 0.35)])
def test_a_platform_carries_the_pawn_there_and_back(by, seconds, wait):
    game = maze([[*platform(0, 100, 0), moves(*by, seconds, wait=wait)]])
    for tick, position in enumerate(hold(game, 900), start=1):
        fraction = there_and_back(tick, seconds, wait)
        wanted = [start + fraction * way for start, way in zip((0, 50, 0), by, strict=True)]
        assert position == pytest.approx(wanted, abs=0.01)


def test_a_lift_that_was_far_away_is_where_its_time_says():
    lift = [*platform(0, 100, -3000, 600, 600), moves(0, -40, 0, 3, wait=0.5)]
    game = maze([platform(0, 100, -1300, 600, 2800), lift])
    hold(game, 1000, forward=1)
    for tick, (_, y, _) in enumerate(hold(game, 700), start=1001):
        assert y == pytest.approx(50 - 40 * there_and_back(tick, 3, 0.5), abs=0.01)


def test_rows_of_one_name_move_and_open_together():
    floor, side = [*platform(0, 100, 0), {"name": "Lift"}], wall(0, -100, width=200)
    game = maze([floor, [*side, {"name": "lift"} | moves(0, -400, 0)]])
    assert hold(game, 200)[-1] == pytest.approx((0, -350, 0), abs=0.01)


@settings(max_examples=25)
@given(st.integers(0, 359), st.sampled_from([0.25, 1, 4]), st.sampled_from([-1, 0, 1]))
def test_a_wall_pushes_the_pawn_but_never_through_another(ry, seconds, forward):
    x, z = -sin(radians(ry)), -cos(radians(ry))
    fixed = wall(300 * x, 300 * z, ry, 4000)
    pusher = [*wall(-200 * x, -200 * z, ry, 4000), moves(700 * x, 0, 700 * z, seconds)]
    game = maze([FLOOR, fixed, pusher], start=[0, 50, 0, 0, ry])
    path = hold(game, round(100 * seconds), forward=forward)
    assert max(px * x + pz * z for px, _, pz in path) == pytest.approx(250, abs=0.01)
    assert all(y == pytest.approx(50, abs=0.01) for _, y, _ in path)


def test_a_lift_does_not_push_the_pawn_through_a_ceiling_or_a_floor():
    rising = maze(
        [[*platform(0, 100, 0), moves(0, -600, 0)], platform(0, -200, 0, 900, 900), FLOOR]
    )
    assert min(y for _, y, _ in hold(rising, 900)) >= -150.01
    sinking = maze([FLOOR, [*platform(0, -100, 0), moves(0, 400, 0)]])
    assert max(y for _, y, _ in hold(sinking, 900)) <= 50.01


def test_parts_that_are_far_away_are_never_moved(monkeypatch):
    far = [[*platform(1000 + 300 * n, 100, 0), moves(0, -300, 0)] for n in range(200)]
    game = maze([FLOOR, *far], guards=[[*item(900, 300 * n), moves(300, 0, 0)] for n in range(200)])
    placed = []
    monkeypatch.setattr(Solid, "place", lambda solid, pose: placed.append(solid))
    hold(game, 300, forward=1)
    assert placed == []


@pytest.mark.parametrize("kind", ["keys", "switches"])
def test_a_door_is_solid_until_its_own_key_or_switch_is_reached(kind):
    openers = [[*item(0, -100), {"name": "blue"}], [*item(0, 200), {"name": "Red"}]]
    game = maze([FLOOR, [*wall(0, -300), {"opens": "red"}]], **{kind: openers})
    assert hold(game, 200, forward=1)[-1][2] == pytest.approx(-250)
    assert sounds_of(game, 150, forward=-1)[-1] == sound.DOOR
    assert hold(game, 300, forward=1)[-1][2] == pytest.approx(-700)
    assert game.keys == (2 if kind == "keys" else 0)


def test_a_switch_is_not_needed_for_the_finish_and_scores_nothing():
    game = maze(switches=[item(900, 0)], checkpoints=[item(0, -100)], finish=[item(0, -300)])
    hold(game, 100, forward=1)
    assert (game.result.score, game.keys, game.coins) == (100, 0, 0)


def test_a_trapdoor_drops_the_pawn_and_an_open_hazard_is_harmless():
    rows = [
        [*platform(0, 100, 0, 600, 600), {"opens": "a"}],
        [*platform(0, 300, 0, 600, 600), {"opens": "a"} | LAVA],
        platform(0, 500, 0, 600, 600),
    ]
    game = maze(rows, switches=[[*item(0, 0), {"name": "a"}]])
    assert hold(game, 200)[-1] == pytest.approx((0, 450, 0))


@pytest.mark.parametrize("lava_y", [100, 99, 90])
@pytest.mark.parametrize("lava_first", [False, True])
def test_lava_hurts_when_the_pawn_crosses_its_edge_and_not_beside_it(lava_y, lava_first):
    lava, floor = [*platform(0, lava_y, -600, 400, 400), LAVA], platform(0, 100, 0, 2000, 800)
    beside = platform(600, 100, -900, 800, 1000)
    rows = [lava, floor, beside] if lava_first else [floor, beside, lava]
    game = maze(rows, coins=[item(0, -100)])
    path = hold(game, 140, forward=1)
    assert min(z for _, _, z in path) == pytest.approx(-400, abs=3)
    assert (path[133], game.coins) == ((0, 50, 0), 1)

    game = maze(rows, start=[205, 50, 0, 0, 0])
    assert hold(game, 400, forward=1)[-1] == pytest.approx((205, 50, -1200))


def test_of_lava_and_a_floor_in_one_plane_the_one_on_top_counts():
    sea, path = [*FLOOR, LAVA], platform(0, 100, 0, 100, 2000)
    assert sounds_of(maze([sea, path]), 300, forward=1) == []
    assert sounds_of(maze([sea, path]), 20, strafe=1) == [sound.HURT]
    assert sounds_of(maze([path, sea]), 20) == [sound.HURT]


def test_the_pawn_cannot_walk_along_the_rim_of_lava():
    game = maze([platform(0, 100, 0), [*platform(-130, 100, -600, 200, 1000), LAVA]])
    assert sounds_of(game, 60, forward=1) == [sound.HURT]


def test_a_jump_clears_a_strip_of_lava():
    game = maze([FLOOR, [*platform(0, 100, -150, 900, 250), LAVA]])
    hold(game, 2)
    hold(game, 1, forward=1, jump=True)
    assert sounds_of(game, 200, forward=1) == []


@pytest.mark.parametrize(
    "row", [wall(0, -200), platform(0, 20, -300), [0, 50, -300, 45, 30, 0, 300, 300, "red"]]
)
def test_any_hazard_hurts_when_it_is_walked_into(row):
    assert sound.HURT in sounds_of(maze([FLOOR, [*row, LAVA]]), 120, forward=1)


def test_a_hazard_that_moves_catches_a_pawn_that_runs_from_it():
    game = maze([FLOOR, [*wall(0, 100), LAVA | moves(0, 0, -800)]])
    assert sounds_of(game, 60, forward=1) == [sound.HURT]


@pytest.mark.parametrize("danger", [[[*wall(0, -900), LAVA]], []])
def test_a_hazard_or_a_fall_ends_at_the_last_checkpoint(danger):
    checkpoints = [item(0, -200), [0, 70, -500, 0, 0, 0, 50, 50, "lime"], item(500, 0)]
    game = maze([platform(0, 100, 0, 1900, 1900), *danger], checkpoints=checkpoints)
    assert sounds_of(game, 200, forward=1) == [sound.CHECKPOINT] * 2
    path = hold(game, 400, forward=1)
    assert pytest.approx((0, 50, -500)) in path
    assert max(z for _, _, z in path) <= -500


def test_a_guard_catches_the_pawn_when_its_path_comes_by():
    game = maze(guards=[[*item(-600, -300), moves(1200, 0, 0, 4)]])
    hold(game, 100, forward=1)
    hold(game, 200)
    assert (game.respawned_at, game.pawn.position) == (184, (0, 50, 0))  # 551 px at 3 px a tick


def test_a_coin_that_moves_is_taken_where_it_is():
    game = maze(coins=[[*item(0, -600), moves(0, 0, 600)]])
    hold(game, 183)
    assert game.coins == 0
    hold(game, 1)
    assert game.coins == 1


@pytest.mark.parametrize("height", [1, 60, 300, 1234.5, 10_000])
@pytest.mark.parametrize("drop", [0, 500])
def test_a_spring_throws_the_pawn_as_high_as_it_says(height, drop):
    game = maze([FLOOR, [*platform(0, 100, 0), {"bounce": height}]], start=[0, 50 - drop, 0, 0, 0])
    while not game.bounced:
        game.step(Controls())
    top = min(y for _, y, _ in hold(game, 1000, jump=True))
    assert 50 - top == pytest.approx(height, abs=0.01)


def test_a_spring_does_nothing_from_below():
    game = maze([FLOOR, [*platform(0, -50, 0), {"bounce": 300}]])
    assert sounds_of(game, 200, jump=True) == []


@pytest.mark.parametrize("name", ["lifts under the pawn", "hazards under the floor"])
def test_a_tick_among_rows_in_one_place_takes_work_in_proportion_to_their_number(name):
    def calls_in_a_tick(count):
        game = Maze(parse(CROWDED[name](count)))
        hold(game, 2)
        with Profile() as profile:
            hold(game, 1)
        return Stats(profile).total_calls

    assert calls_in_a_tick(300) < 11 * calls_in_a_tick(30)


def test_hundreds_of_walls_in_one_place_push_the_pawn_as_the_foremost_does_alone():
    push = {"move": {"by": [0, 0, 600], "seconds": 2}}
    walls = [[*wall(0, -100 + n / 100), push] for n in range(200)]
    crowded, alone = maze([FLOOR, *walls]), maze([FLOOR, walls[-1]])
    for game in (crowded, alone):
        hold(game, 30)
    assert crowded.pawn.position == pytest.approx(alone.pawn.position, abs=0.01)
    assert alone.pawn.position[2] > 30
