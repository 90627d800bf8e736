"""A level's moving parts in a game of one's own. The maze is the reference."""

import pytest

from pyengine import Controls
from pyengine.api.solids import SceneSolids
from pyengine.games.maze import Maze
from tests.api.levels import stage_of, with_level
from tests.api.scenes import play
from tests.games.maze.test_mechanisms import LAVA, moves
from tests.levels import FLOOR, document, hold, item, parse, platform, wall

LIFT = [*platform(0, 100, 0), moves(300, -400, 0, wait=0.5) | {"name": "lift"}]
DOOR = [*wall(0, -300), {"opens": "red"}]
RED = [*item(0, -100), {"name": "red"}]


def playing(fields):
    scene, level = with_level(fields)
    return scene, level, scene.pawn(level.start)


@pytest.mark.parametrize(
    ("fields", "forward"),
    [
        (document([LIFT]), 0),
        (document([[*platform(0, 100, 0), moves(0, 300, 500)]]), 0),
        (document([FLOOR, [*wall(0, 100), moves(0, 0, -500)]]), 0),
        (document([FLOOR, DOOR], keys=[RED]), 1),
        (document([FLOOR, DOOR], switches=[RED]), 1),
        (document([FLOOR, DOOR], switches=[[*item(900, 0), {"name": "red"}]]), 1),
        (document([FLOOR, [*platform(0, 100, -601), LAVA]], checkpoints=[item(0, -200)]), 1),
        (document([FLOOR, [*platform(0, 100, -601), LAVA | {"name": "pool"}]]), 1),
        (document([FLOOR, [*platform(0, 100, -301), {"bounce": 400}]]), 1),
        (document(guards=[[*item(-600, -500), moves(1200, 0, 0, 3)]]), 1),
    ],
)
def test_the_pawn_goes_the_same_way_as_in_the_maze(fields, forward):
    scene, _, _ = playing(fields)
    in_maze = hold(Maze(parse(fields)), 600, forward=forward)
    for own, wanted in zip(play(scene, 600, forward=forward), in_maze, strict=True):
        assert own * 100 == pytest.approx(wanted, abs=4)  # one tick's move


def test_a_part_that_is_far_away_is_where_its_time_says_for_rays_and_touches():
    scene, level, _ = playing(
        document([FLOOR, [*wall(0, -3000), moves(0, 0, -1000) | {"name": "a"}]])
    )
    probe = scene.box((0.5, 0.5, 0.5), "red", at=(0, 0.5, -37.5))
    list(play(scene, 100))
    assert level["a"].position == pytest.approx((0, 0, -35))
    assert scene.ray((0, 0, 0), (0, 0, -1)).distance == pytest.approx(35, abs=0.01)
    assert not probe.touches(level["a"])
    list(play(scene, 50))
    assert probe.touches(level["a"])


def test_parts_that_are_far_away_cost_nothing_even_when_drawn(monkeypatch):
    far = [[*platform(1000 + 300 * n, 90, 0), moves(0, -300, 0)] for n in range(30)]
    scene, _, _ = playing(document([FLOOR, *far]))
    moved = []
    monkeypatch.setattr(SceneSolids, "move", lambda *arguments: moved.append(arguments))
    for _ in play(scene, 5):
        stage_of(scene)
    assert moved == []


def test_a_lift_carries_a_crate_while_the_pawn_is_far_away():
    scene, _, _ = playing(document([FLOOR, [*platform(3000, 90, 0), moves(0, -200, 0, wait=2)]]))
    crate = scene.box((0.5, 0.5, 0.5), "red", at=(30, 0.64, 0), mass=1)
    list(play(scene, 350))
    assert crate.position.y == pytest.approx(0.645 - 2, abs=0.02)


def test_a_part_that_the_author_moves_takes_its_track_and_its_danger_along():
    blade = [*wall(0, -2000), LAVA | moves(0, 0, 400) | {"name": "blade"}]
    scene, level, pawn = playing(document([FLOOR, blade]))
    list(play(scene, 10))
    level["blade"].move(0, 0, 17)
    assert next(n for n, _ in enumerate(play(scene, 120), start=11) if pawn.was_hurt) == 125
    level["blade"].solid = False
    assert not any(pawn.was_hurt for _ in play(scene, 400))


def test_the_author_sees_a_guard_touch_the_pawn_and_can_remove_it():
    scene, level, pawn = playing(document(guards=[item(0, -200)]))

    def step(controls):
        pawn.move(controls)
        for guard in level.guards:
            if pawn.touches(guard):
                scene.remove(guard)

    for _ in range(100):
        scene.tick(Controls(forward=1), step)
    assert (level.guards, pawn.position.z) == ([], pytest.approx(-3))


def test_a_key_that_the_author_picks_up_opens_its_door_even_if_they_have_one_name():
    scene, level, pawn = playing(
        document([FLOOR, [*wall(0, -300), {"opens": "red", "name": "red"}]], keys=[RED])
    )

    def step(controls):
        pawn.move(controls)
        if level.keys and pawn.touches(level.keys[0]):
            scene.remove(level.keys[0])

    for _ in range(200):
        scene.tick(Controls(forward=1), step)
    assert pawn.position.z == pytest.approx(-6)


def test_a_second_level_starts_its_own_clock():
    scene, _, _ = playing(document([LIFT]))
    list(play(scene, 130))
    level = scene.level("own.json")
    list(play(scene, 100))
    assert level["lift"].position == pytest.approx((1.5, -1, 0))
    assert scene.walker.position == pytest.approx((1.5, -1.5, 0), abs=0.02)


def test_a_key_opens_its_door_though_a_coin_is_picked_up_after_it_in_the_same_tick():
    scene, level, pawn = playing(document([FLOOR, DOOR], keys=[RED], coins=[item(0, -100)]))

    def step(controls):
        pawn.move(controls)
        for thing in (*level.keys, *level.coins):
            if pawn.touches(thing):
                scene.remove(thing)

    for _ in range(200):
        scene.tick(Controls(forward=1), step)
    assert pawn.position.z == pytest.approx(-6)
