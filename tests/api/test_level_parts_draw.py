"""An author's game shows a level's moving parts, doors and switches as the maze does."""

import re

import pytest

from pyengine.api.level_things import Tracked
from pyengine.games.game import View
from tests.api.levels import faces_of, stage_of, with_level
from tests.api.scenes import play
from tests.levels import FLOOR, document, hold, item, maze, platform, wall
from tests.scene.stages import world_divs
from tests.scene.test_parts import in_world, moving

DOOR = [*wall(0, -900), {"opens": "gate", "name": "door"}]
SWITCH = [*item(0, -100), {"name": "gate"}]


def playing(rows, **fields):
    scene, level = with_level(document(rows, **fields))
    scene.pawn(level.start)
    return scene, level


def world_of(scene):
    return world_divs(stage_of(scene))


def test_parts_and_items_are_drawn_as_in_the_maze():
    rows = [FLOOR, DOOR, moving(platform(200, 90, -700), [0, -200, 0])]
    rows += [[*platform(-200, 100, -700), {"hazard": True, "name": "pool"}]]
    items = {
        "switches": [SWITCH],
        "checkpoints": [item(0, -150)],
        "guards": [moving(item(-100, -600), [200, 0, 0])],
    }
    (scene, _), game = playing(rows, **items), maze(rows, **items)
    for ticks, forward in ((5, 0), (40, 1), (10, 1), (60, -1)):
        list(play(scene, ticks, forward=forward))
        hold(game, ticks, forward=forward)
        own, wanted = world_of(scene), world_divs(game.show(View()).stage)
        for name in ("switch0", "checkpoint0", "guard0", "map2-marking", "map3-spikes"):
            assert (name in own) == (name in wanted)
            if name in own:
                assert in_world(own[name]) == pytest.approx(in_world(wanted[name]), abs=0.5)
                assert own[name].children == wanted[name].children
    assert game.checkpoint and "checkpoint0" in own and "switch0" in own


@pytest.mark.parametrize("removed_first", [False, True])
def test_a_door_is_seen_to_sink_unless_it_was_gone_already(removed_first):
    scene, level = playing([FLOOR, DOOR], switches=[SWITCH])
    if removed_first:
        scene.remove(level["door"])
    assert any(level.mechanisms.opened for _ in play(scene, 100, forward=1))

    def top_after(ticks):
        list(play(scene, ticks))
        divs = world_of(scene).items()
        return min((in_world(d)[1] for n, d in divs if re.fullmatch("map1[ab]*", n)), default=None)

    assert top_after(21) == (None if removed_first else pytest.approx(-50, abs=4))
    assert top_after(21) is None


def test_what_the_author_moves_takes_its_way_along():
    lift = moving(platform(0, 90, 3000), [200, 0, 0], name="both")
    guard = moving(item(0, 3000), [200, 0, 0], name="both")
    scene, level = playing([FLOOR, lift], guards=[guard])
    list(play(scene, 50))
    level["both"].position += (0, 0, -40)
    list(play(scene, 50))
    divs = world_of(scene)
    assert in_world(divs["guard0"]) == pytest.approx((100, 50, -1000), abs=0.01)
    assert in_world(divs["map1"], 200, 200) == pytest.approx((100, 90, -1000), abs=2)


def test_a_frame_does_not_look_at_parts_that_are_hidden(monkeypatch):
    behind = [moving(platform(300 * n, 90, 3000), [0, -300, 0]) for n in range(30)]
    scene, _ = playing([FLOOR, *behind])
    scene.box((0.5, 0.5, 0.5), "red", at=(0, 0.5, -3))
    asked = []
    monkeypatch.setattr(Tracked, "drawn_at", lambda *_: asked.append(1) or (0, 0, 0))
    stage_of(scene)
    assert not asked


def test_a_shadow_comes_when_a_raft_does():
    scene, _ = playing([platform(0, 100, 0), moving(platform(600, 100, -400), [-600, 0, 0])])
    scene.box((0.3, 0.3, 0.3), "red", at=(0, 0.4, -4))
    list(play(scene, 20))
    without = len(faces_of(scene))
    list(play(scene, 200))
    assert len(faces_of(scene)) > without
