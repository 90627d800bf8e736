"""A page that has much to load says so first, and does no work twice."""

from unittest.mock import Mock

import pytest

from pyengine.games import replay
from pyengine.games.maze import Maze
from pyengine.level.site import LARGE_FILE, Site
from pyengine.physics.slab import Slab
from tests.bridge.fake_page import SHORT_CAMPAIGN, FakePage
from tests.crowded_levels import CROWDED
from tests.levels import FLOOR, document, wall


def counted(monkeypatch, owner, name):
    """A mock that counts the calls of a function or a method, which still does its work."""
    calls = Mock(side_effect=getattr(owner, name))
    monkeypatch.setattr(owner, name, lambda *values: calls(*values))
    return calls


@pytest.mark.parametrize(("command", "then"), [("retry", "playing"), ("leave", "menu")])
def test_the_loading_screen_is_painted_before_a_large_level_is_built(monkeypatch, command, then):
    page = FakePage({"large.json": document(notes="x" * LARGE_FILE)}, level="large.json")
    assert page.facts["state"] == "menu"
    page.command("play")
    page.command("pause")
    builds = counted(monkeypatch, Maze, "ready_to_show")
    page.command(command)
    page.frame(16)
    assert (page.facts["state"], page.facts["moving"], builds.call_count) == ("loading", True, 0)
    page.frame(16)
    assert (page.facts["state"], builds.call_count, page.game.ticks) == (then, 1, 0)


def test_a_campaign_goes_on_to_a_large_level():
    large = SHORT_CAMPAIGN["levels/two.json"] | {"notes": "x" * LARGE_FILE}
    page = FakePage(SHORT_CAMPAIGN | {"levels/two.json": large}, autoplay="1")
    states = [page.frame(50).get("state") for _ in range(200)]
    assert [state for state in states if state][:2] == ["loading", "playing"]


def test_a_long_replay_reads_each_different_row_once_and_rests(monkeypatch):
    monkeypatch.setattr("pyengine.level.site.SLICE_SECONDS", -1)
    reads, rests = counted(monkeypatch, replay, "read_row"), counted(monkeypatch, Site, "rest")
    script = [[1, {"turn": n % 3}] for n in range(300)]
    files = SHORT_CAMPAIGN | {"long.json": {"format": 1, "script": script}}
    page = FakePage(files, level="one", replay="long.json")
    assert (reads.call_count, rests.call_count) == (3, 300)
    assert [each.turn for each in page.session.flow.options.replay.ticks()] == [0, 1, 2] * 100


def test_the_progress_bar_moves_while_many_pictures_are_fetched(monkeypatch):
    shown = counted(monkeypatch, Site, "show_progress")
    rows = [FLOOR, *(wall(n, -500, paint=f"{n}.png") for n in range(400))]
    FakePage({"many.json": document(rows)}, level="many.json")
    assert [call.args[1] for call in shown.call_args_list] == [0.25, 0.5, 0.75]


def test_the_view_behind_the_menu_is_found_with_few_traces_among_many_walls(monkeypatch):
    level = CROWDED["walls that the pawn touches"](1200)
    traces = counted(monkeypatch, Slab, "trace")
    page = FakePage({"crowded.json": level}, level="crowded.json")
    page.command("settings")
    assert traces.call_count < 6 * 1200
