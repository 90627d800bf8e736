"""What a player is shown and told in a level with doors, lifts, hazards and springs."""

import re

import pytest

from pyengine.games import sound
from pyengine.games.game import View
from pyengine.words import say
from tests.levels import FLOOR, hold, item, maze, platform, wall
from tests.scene.stages import world_divs
from tests.scene.test_parts import in_world, moving

LAVA = [*platform(0, 100, -500), {"hazard": True}]
DOOR = [*wall(0, -400), {"opens": "gate"}]


def layer(game, name, **view):
    return game.show(View(**view)).stage.children[name]


def walk_until(game, has_happened, forward=1):
    assert any(hold(game, 1, forward=forward) and has_happened() for _ in range(600))


def test_a_lift_stays_still_under_its_rider_between_ticks():
    game = maze([moving(platform(0, 100, 0), [310, -170, 90], seconds=0.7, wait=0.1)])
    hold(game, 5, tilt=12)
    gaps = []
    for _ in range(170):
        hold(game, 1)
        for blend in (0.2, 0.9):
            stage = game.show(View(blend=blend)).stage
            shift = re.findall(r"(-?[\d.]+)px", stage.children["world"].style["transform"])[1:]
            corner = in_world(world_divs(stage)["map0"])
            gaps.append([float(a) + b for a, b in zip(shift, corner, strict=True)])
    assert all(max(axis) - min(axis) < 0.3 for axis in zip(*gaps, strict=True))


@pytest.mark.parametrize(("field", "needs"), [("keys", "key"), ("switches", "switch")])
def test_a_door_says_what_it_needs_and_then_that_it_has_opened(field, needs):
    game = maze([FLOOR, DOOR], **{field: [[*item(0, 200), {"name": "gate"}]]})
    assert game.show(View()).notice is None
    hold(game, 300, forward=1)
    assert game.show(View()).notice == say(f"maze.needs-{needs}", symbol="▲")
    walk_until(game, lambda: game.opened, forward=-1)
    assert game.show(View()).notice == say("maze.opened", symbol="▲")
    hold(game, 260)
    assert game.show(View()).notice == (say("maze.unlocked") if field == "keys" else None)


def test_a_hazard_turns_the_view_red_for_a_moment_and_says_where_the_player_is():
    game = maze([FLOOR, LAVA], checkpoints=[item(0, -150)])
    unreached = layer(game, "world").children["checkpoint0"].children
    walk_until(game, lambda: game.checkpoint)
    assert game.show(View()).notice == say("maze.checkpoint")
    assert layer(game, "world").children["checkpoint0"].children != unreached
    walk_until(game, lambda: game.respawned_at)
    assert game.show(View()).notice == say("maze.back-to-checkpoint")
    assert "hurt" in layer(game, "overlay").children
    assert not layer(game, "overlay", reduced_motion=True).children
    assert "checkpoint0" not in layer(game, "world").children  # it would fill the window
    hold(game, 60)
    assert not layer(game, "overlay").children


@pytest.mark.parametrize("name", ["SWITCH", "DOOR", "CHECKPOINT", "SPRING", "HURT"])
def test_a_browser_can_play_each_sound(name):
    assert all(note.is_playable for note in getattr(sound, name))


def test_a_spring_stretches_when_it_throws():
    game = maze([FLOOR, [*platform(0, 100, -300), {"bounce": 100}]])

    def height():
        coil = layer(game, "world").children["map1-sign0"]
        return in_world(coil, 0, 50)[1] - in_world(coil, 0, -50)[1]

    at_rest = height()
    walk_until(game, lambda: game.bounced)
    hold(game, 7)
    assert height() > 1.5 * at_rest
    hold(game, 39, forward=-1)
    assert height() == pytest.approx(at_rest)


def test_the_map_shows_a_stepping_stone_over_the_lava_and_the_lava_over_the_floor():
    game = maze([FLOOR, LAVA, platform(0, 100, -500, 60, 60), platform(300, 90, -500)])
    hold(game, 1, actions=frozenset({"map"}))
    layer(game, "world")
    hold(game, 20)
    divs = layer(game, "overlay").children["minimap"].children["map"].children
    rows = sorted((int(d.style["z-index"]), name) for name, d in divs.items() if "row" in name)
    assert [name for _, name in rows] == ["row0", "row1", "row2"]


def test_the_map_shows_each_part_where_it_is_now_and_no_door_that_has_opened():
    raft = moving(platform(-200, 90, -300), [400, 0, 0])
    spring = [*platform(200, 100, -300), {"bounce": 100}]
    game = maze(
        [FLOOR, [*wall(0, -800), {"opens": "gate"}], LAVA, raft, spring],
        switches=[[*item(0, -100), {"name": "gate"}]],
        guards=[moving(item(100, -600), [-200, 0, 0])],
    )
    hold(game, 100, actions=frozenset({"map"}))

    def on_map():
        return layer(game, "overlay").children["minimap"].children["map"].children

    divs = on_map()
    kinds = [divs[f"row{n}"].classes.split()[-1] for n in range(1, 5)]
    assert kinds == ["door", "hazard", "moving", "spring"]
    assert re.fullmatch(r"translate\(-?0.0px,-30.0px\)", divs["row3"].style["transform"])
    assert re.fullmatch(r"translate\(-?0.0px,-60.0px\)", divs["guard0"].style["transform"])
    assert divs["row1"].children["badge"].style == divs["switch0"].children["badge"].style
    walk_until(game, lambda: game.opened)
    assert "row1" not in on_map() and "switch0" in on_map()
