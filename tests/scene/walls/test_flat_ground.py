"""Outside Chromium some ground is painted before the world. It must never hide anything."""

import random

import pytest

from pyengine.scene.camera import Camera, Window
from pyengine.scene.items import RenderState
from tests.levels import FLOOR, built_in, document, item, parse, picture_of, platform, wall
from tests.raycast import first_hit, ray_through

ELSEWHERE = Window(chromium=False)
STANDING = Camera((0, 0, 0), 10, 0)


def flat_rows(level, camera=STANDING, window=ELSEWHERE, ticks=0):
    stage = parse(level).renderer().render(RenderState(camera, window, ticks=ticks))
    ground = stage.children["backdrop"].children.get("ground")
    names = set(ground.children if ground else ())
    assert not names & stage.children["world"].children.keys()
    return {int(name.removeprefix("map").rstrip("ab")) for name in names}


def test_only_the_lowest_plain_floor_is_flat_and_only_from_above():
    rug = [0, 100, -300, 90, 0, 0, 200, 200, "red"]
    level = document([FLOOR, wall(0, -600), platform(0, 50, -400), rug])
    assert flat_rows(level) == {0}
    assert not flat_rows(level, window=Window())
    assert not flat_rows(level, Camera((0, 200, 0), -10, 0))
    for paint in ("#ff000080", picture_of("red")):
        assert not flat_rows(document([[*FLOOR[:8], paint]]))


def test_a_floor_stays_in_the_world_while_something_in_view_reaches_below_it():
    sinks = [*wall(0, -400), {"move": {"by": [0, 100, 0], "seconds": 1, "wait": 0}}]
    assert flat_rows(document([FLOOR, sinks])) == {0}
    assert not flat_rows(document([FLOOR, sinks]), ticks=50)
    x, _, *rest = item(0, -300)
    assert not flat_rows(document([FLOOR], coins=[[x, 150, *rest]]))


@pytest.mark.parametrize("name", ["maze-3", "maze-5", "maze-6"])
def test_no_ray_meets_a_row_behind_flat_ground(name):
    level, rng, met = built_in(name), random.Random(name), 0
    for coin in rng.sample(level["coins"], 3):
        camera = Camera((coin[0], coin[1] - 50, coin[2]), 25, rng.uniform(0, 360))
        flat = [level["map"][number] for number in flat_rows(level, camera)]
        for _ in range(15):
            ray = ray_through((rng.uniform(0, 1200), rng.uniform(0, 800)), *camera[1:])
            number, point = first_hit(flat, camera.position, ray)
            if number is not None:
                met += 1
                behind = [a + b / 100 for a, b in zip(point, ray, strict=True)]
                assert first_hit(level["map"], behind, ray)[0] is None
    assert met > 10
