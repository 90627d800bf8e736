"""Among thousands of slabs in one place, few are tested, and the answer is that of testing all."""

import random

import pytest

from pyengine.games.maze import Maze, level_solids
from pyengine.geometry import box_tree
from pyengine.physics import slab
from pyengine.physics.slab import Slab
from tests.crowded_levels import CROWDED
from tests.levels import FLOOR, hold, item, maze, parse, platform, wall

STAYS = {"move": {"by": [0, 0, 10], "seconds": 1, "wait": 100}}


def use_the_tree_past(monkeypatch, count):
    for module in (slab, level_solids):
        monkeypatch.setattr(module, "MAX_TESTED", count)


def random_walk(seed):
    """With an odd seed the rows are on a grid, so that many are hit at the very same moment."""
    rng, step = random.Random(seed), 50 if seed % 2 else 1
    rows = [FLOOR]
    for _ in range(40):
        x, y, z = (rng.randrange(-most, most + 1, step) for most in (400, 50, 400))
        turn = (rng.choice([0, 0, 70, 90]), rng.randrange(0, 180, 45 if seed % 2 else 1), 0)
        options = rng.choice([{}, {"opens": "a"}, {"opens": "b"}])
        rows += [[x, 50 + y, z, *turn, 200, 200, "red", options]] * rng.choice([1, 3])
    game = maze(rows, keys=[[*item(0, -30), {"name": "a"}], [*item(0, 3000), {"name": "b"}]])
    turns = [rng.choice([0, 3.6, -7.2]) for _ in range(6)]
    return [hold(game, 25, forward=1, turn=turn, jump=rng.random() < 0.3) for turn in turns]


@pytest.mark.parametrize("seed", range(6))
def test_the_tree_gives_the_same_walk_as_testing_every_slab(seed, monkeypatch):
    one_by_one = random_walk(seed)
    use_the_tree_past(monkeypatch, 0)
    monkeypatch.setattr(box_tree, "MAX_MEMBERS", 2)
    assert random_walk(seed) == one_by_one


@pytest.mark.parametrize(
    "name", ["walls in one place", "walls that the pawn touches", "doors that the pawn touches"]
)
def test_a_tick_tests_few_of_the_thousands_of_rows_that_the_pawn_touches(name, monkeypatch):
    game = Maze(parse(CROWDED[name](2500)))
    hold(game, 120 if name == "walls in one place" else 5, forward=1)
    assert len(game.pawn.solids.near(game.pawn.position)) == 2500
    tested, trace = [], Slab.trace
    monkeypatch.setattr(Slab, "trace", lambda *args: tested.append(1) or trace(*args))
    hold(game, 1, forward=1)
    assert 0 < len(tested) < 400


def test_the_pawn_walks_through_a_pile_of_doors_that_are_open_and_stops_at_a_shut_one(monkeypatch):
    use_the_tree_past(monkeypatch, 20)
    doors = [[*wall(0, -100 - n / 10), {"opens": "a" if n < 50 else "b"}] for n in range(100)]
    keys = [[*item(0, 0), {"name": "a"}], [*item(0, 3000), {"name": "b"}]]
    assert hold(maze([FLOOR, *doors], keys=keys), 30, forward=1)[-1][2] == pytest.approx(-55)


@pytest.mark.parametrize("order", [1, -1])
def test_of_a_door_and_a_lift_that_are_hit_at_once_the_earlier_row_counts(order):
    rows = [[*platform(-10, 100, 0), {"opens": "a"}], [*platform(10, 100, 0), STAYS]][::order]
    solids = maze(rows, keys=[[*item(0, 3000), {"name": "a"}]]).pawn.solids
    assert solids.trace((0, 40, 0), (0, 20, 0)).slab.rectangle.centre[0] == rows[0][0]
