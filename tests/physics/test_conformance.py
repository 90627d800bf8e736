"""Movement recorded from the tutorial's code, and the cases where we must do better than it."""

import json
import math

import pytest

from pyengine import Controls, Level
from pyengine.games.maze import Maze
from tests.levels import DATA, LEVELS, hold, maze


def cases(name):
    loaded = json.loads((DATA / name).read_text())
    return pytest.mark.parametrize("case", loaded, ids=[case["name"] for case in loaded])


def assert_within(position, bounds, tick):
    for axis, value in zip("xyz", position, strict=True):
        low, high = bounds.get(axis, (-math.inf, math.inf))
        assert low <= value <= high, f"{axis} at tick {tick}"


@cases("pawn.json")
def test_pawn(case):
    game = maze(case["map"], case["start"])
    path = [game.pawn.position]
    for ticks, controls in case["script"]:
        path += hold(game, ticks, **controls)
    for check in case.get("checks", []):
        assert_within(path[check["tick"]], check, check["tick"])
    for tick in range(1, len(path)):
        assert_within(path[tick], case.get("always", {}), tick)
        assert math.dist(path[tick][::2], path[tick - 1][::2]) <= case.get("largest_step", math.inf)


@cases("routes.json")
def test_route(case):
    game = Maze(Level.load(LEVELS / case["level"]))
    key_tick = None
    for ticks, controls in case["script"]:
        for _ in range(ticks):
            game.step(Controls(**controls))
            key_tick = key_tick or (game.keys and game.ticks)
    assert (game.won, game.coins) == (True, case["coins"])
    assert (key_tick, game.ticks) == pytest.approx((case["key_tick"], case["won_tick"]), abs=1)
