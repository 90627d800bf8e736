"""The shipped levels, and how the autopilot moves through them."""

import json
from itertools import combinations, islice, pairwise

import pytest

from pyengine import Controls, Level
from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.geometry.polygon import cut
from pyengine.level.generator import generate
from tests.bridge.fake_page import SHORT_CAMPAIGN, FakePage
from tests.levels import LEVELS, document, item, maze, parse, platform

CAMPAIGN = json.loads((LEVELS / "campaign.json").read_text())["levels"]


def record(game):
    script = []
    for controls in autopilot(game, 0):
        game.step(controls)
        script.append(controls)
    return script


def crosses(a, b):
    """Whether rectangle b goes through a, by more than a rounding."""
    corners = [a.to_own(corner) for corner in b.corners()]
    for axis, half in enumerate((a.width / 2 - 0.1, a.height / 2 - 0.1)):
        corners = cut(cut(corners, axis, half, keep=-1), axis, -half, keep=1)
    return any(z > 0.1 for *_, z in corners) and any(z < -0.1 for *_, z in corners)


@pytest.mark.parametrize("name", CAMPAIGN)
def test_every_shipped_level_is_won_with_all_its_coins_by_replay(name):
    level = Level.load(LEVELS / f"{name}.json")
    replayed = Maze(level)
    for controls in record(Maze(level)):
        replayed.step(controls)
        assert not replayed.pawn.fell_off
    assert replayed.won
    assert replayed.coins == len(level.coins) > 0
    assert replayed.result.seconds <= level.par <= 1.5 * replayed.result.seconds


@pytest.mark.parametrize("name", CAMPAIGN[2:])
def test_our_own_levels_are_cheap_to_draw_and_no_rectangles_cross(name):
    level = Level.load(LEVELS / f"{name}.json")
    assert len(level.map) <= 400
    assert all(surface.paint.is_colour for surface in level.map)
    rows = [(n, s.rectangle, s.rectangle.bounds()) for n, s in enumerate(level.map, start=1)]
    crossing = [
        (m, n)
        for (m, a, around_a), (n, b, around_b) in combinations(rows, 2)
        if around_a.touches(around_b) and crosses(a, b) and crosses(b, a)
    ]
    assert crossing == []


def test_it_faces_where_it_goes_and_turns_smoothly():
    script = record(Maze(Level.load(LEVELS / "maze-1.json")))
    walking = [controls for controls in script if controls.forward or controls.strafe]
    assert len(walking) > 0.85 * len(script)
    assert sum(controls.forward > 0.8 for controls in walking) > 0.9 * len(walking)
    assert max(abs(controls.turn) for controls in script) <= 2.6
    assert max(abs(a.turn - b.turn) for a, b in pairwise(script)) < 1


def test_it_crosses_open_ground_in_a_straight_line():
    game = maze(finish=[item(700, -1100)])
    for controls in autopilot(game, 0):
        game.step(controls)
        x, _, z = game.pawn.position
        assert x * 1100 + z * 700 == pytest.approx(0, abs=1)
    assert game.won


def test_it_sets_off_within_two_seconds_in_a_large_maze():
    game = Maze(parse(generate(40, 40, 1)))
    start = game.pawn.position
    for controls in islice(autopilot(game, 0), 200):
        game.step(controls)
    assert game.pawn.position[::2] != start[::2]


def test_it_finds_a_new_way_when_it_is_knocked_off_its_route():
    game = maze(
        [platform(0, 100, 0, 400, 2000), platform(0, 250, 0, 1400, 2000)], finish=[item(0, -900)]
    )
    for controls in autopilot(game, 0):
        game.step(controls)
        if game.ticks == 100:
            game.pawn.position = (600, 200, 0)
    assert game.won


def test_it_stands_still_and_stops_when_there_is_no_way():
    game = maze([platform(0, 100, 0)], finish=[item(0, -2000)])
    assert all(c == Controls(tilt=c.tilt) for c in record(game))
    assert not game.won


def test_autoplay_starts_again_when_it_ends_and_is_marked_as_a_demo():
    files = SHORT_CAMPAIGN | {"levels/two.json": document(finish=[item(0, -200)])}
    page = FakePage(files, autoplay="1")
    for _ in range(100):
        page.frame(50)
        assert page.facts["state"] == "playing"
    assert [result["level"] for result in page.results[:3]] == ["one", "two", "one"]
    assert all(result["demo"] and result["score"] == 100 for result in page.results)
