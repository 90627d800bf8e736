"""The author's run, as proof for a level through which the search finds no route."""

import json

import pytest

from pyengine.games.maze.routes.check import check
from pyengine.games.maze.routes.proof import play_run
from pyengine.games.maze.routes.time_slicing import run_to_end
from pyengine.host.cli import main
from tests.bridge.fake_page import FakePage
from tests.games.maze.routes.stories import HOME, raised
from tests.levels import document, item, parse, platform, replay

# The key is in a pit, and the only way out is to fall off the world. The search does not plan that.
PIT = platform(0, 500, -500, 600, 600)
ITEMS = {"keys": [raised(0, -500, -400)], "finish": [item(0, 150)]}
WIN = replay(
    [170, {"forward": 1}], [30, {}], [125, {"strafe": 1}], [160, {}], [99, {"forward": -1}]
)


def pit_level(run, **fields):
    return document([HOME, PIT], run=run, **ITEMS | fields)


def test_a_run_that_wins_is_the_proof_and_is_called_so(tmp_path, capsys):
    assert not check(parse(pit_level(None))).finishable
    (file := tmp_path / "pit.json").write_text(json.dumps(pit_level(WIN)))
    assert main(["check", str(file)]) == 0
    said = capsys.readouterr().out
    assert "finishable. The search found no route, but the author's run was played to a win" in said


def test_a_route_that_was_found_is_the_proof_before_any_run():
    found = check(parse(document([HOME], finish=[item(0, 150)], run=replay([99, {"forward": -1}]))))
    assert (found.finishable, found.problems, found.by_run) == (True, [], False)


def test_what_the_run_took_or_came_near_is_reached_and_the_rest_is_not():
    in_the_fall, beside_the_way, far_off = raised(375, -510, -900), item(-150, 0), item(2000, 0)
    found = check(parse(pit_level(WIN, coins=[in_the_fall, beside_the_way, far_off])))
    assert found.finishable
    assert [problem[:11] for problem in found.problems] == ["coins row 3"]


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (replay(*WIN["script"][:-1]), "run: it does not win. Win the level"),
        (replay([10**9, {}]), "run: it does not win in its first 0 minutes."),
        (replay([1, {"forwards": 1}]), "run: it cannot be read: script row 1: there is no control"),
        ("fast", "run: it cannot be read"),
    ],
)
def test_any_other_run_proves_nothing(run, expected, monkeypatch):
    monkeypatch.setattr("pyengine.games.maze.routes.proof.MAX_TICKS", 1000)
    monkeypatch.setattr("pyengine.games.maze.routes.check.MAX_TICKS", 1000)
    monkeypatch.setattr("pyengine.games.maze.routes.check.MAX_MINUTES", 0)
    found = check(parse(pit_level(run)))
    assert not found.finishable
    assert found.problems[0].startswith(expected)


def test_play_run_stops_at_the_win():
    endless = replay(*WIN["script"], [10**9, {}])
    game = run_to_end(play_run(parse(pit_level(endless))))
    assert game.won and game.ticks < 600
    assert run_to_end(play_run(parse(pit_level(None)))) is None


@pytest.mark.parametrize(("run", "results"), [(WIN, [(True, True)]), (replay([5, {}]), [])])
def test_autoplay_plays_the_run_when_it_finds_no_route(run, results):
    page = FakePage({"levels/pit.json": pit_level(run)}, level="pit", autoplay="1")
    for _ in range(200):
        page.frame(50)
    assert [(result["won"], result["demo"]) for result in page.results] == results


def test_an_unknown_theme_is_a_problem():
    [problem] = check(parse(document([HOME], finish=[item(0, 150)], theme="Nihgt"))).problems
    assert problem.startswith("theme: there is no theme 'nihgt'. Did you mean 'night'? Choose from")
