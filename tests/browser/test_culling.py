"""Screenshots of every shipped level with culling on and off, which must be alike.

The page here is only the stage. Python runs outside it, where a test can take culling away.
"""

import json
import random
import re
from math import atan2, degrees, hypot

import pytest
from PIL import ImageChops, ImageFilter

from pyengine import Level
from pyengine.bridge.diff import EMPTY_DIV, difference
from pyengine.games.maze import Maze
from pyengine.games.maze.routes.nav_node import JUMP_HEIGHT
from pyengine.host.build import WEB
from pyengine.host.contents import site_files
from pyengine.physics.pawn import Pawn
from pyengine.scene import renderer
from pyengine.scene.camera import Camera, Window
from pyengine.scene.detail import BARE
from pyengine.scene.items import RenderState
from pyengine.scene.visible_set import BARE_CELL, VisibleSet
from tests.levels import LEVELS

CAMPAIGN = json.loads((LEVELS / "campaign.json").read_text())["levels"]
WINDOW = Window(600, 400)
PAGE = b"""<!doctype html><link rel=icon href="art/icon.svg">
  <link rel=stylesheet href="assets/player.css">
  <body style="margin: 0"><div id=container style="width: 600px; height: 400px"></div>
  <script type=module>window.stage = await import("./js/ui/stage.js")</script>"""


@pytest.fixture
def screenshot(new_player, site, monkeypatch):
    [styles] = [file for name, file in site.items() if re.fullmatch(r"assets/player-.*\.css", name)]
    files = site | {"assets/player.css": styles}
    files |= {
        f"{folder}/{name}": file
        for folder in ("js", "art")
        for name, file in site_files(WEB / folder).items()
    }
    player = new_player(files=files | {"index.html": PAGE}, viewport={"width": 600, "height": 400})
    player.page.goto(player.site)
    player.wait_until("window.stage")

    def screenshot(level, camera, culling):
        monkeypatch.setattr(renderer, "VisibleSet", culling)
        # With decoration, a view that holds more would be given less of it.
        stage = level.renderer().render(RenderState(camera, WINDOW, BARE))
        change = json.dumps(difference(EMPTY_DIV, stage))
        player.page.evaluate(
            "(c) => { stage.clearStage(); stage.changeStage(JSON.parse(c)); }", change
        )
        return player.picture()

    return screenshot


class Everything(VisibleSet):
    """However far, and in whatever direction. What culling keeps comes first, as it did."""

    def in_view(self, world, camera, window, detail):
        x, y, z = camera.position

        def leaves(thing):
            top, bottom = thing.heights
            distance = hypot(thing.distance_from_above(x, z), max(top - y, y - bottom, 0))
            parts = thing.parts(distance * BARE_CELL.lod_bias)
            if not parts:
                yield thing
            for part in parts:
                if part.in_front(camera.position) >= 0:
                    yield from leaves(part)

        return dict.fromkeys([*super().in_view(world, camera, window, detail), *leaves(world)])


def poses(level, rng):
    """Standing and in mid-jump: at random, and looking across the level from its edge."""
    solids = Maze(level).pawn.solids
    grounds = [surface.rectangle for surface in level.map if surface.rectangle.is_ground]

    def somewhere(jump):
        ground = rng.choice(grounds)
        x, y, z = ground.to_world(*(rng.uniform(-0.45, 0.45) * side for side in ground[4:]))
        return Pawn(solids, (x, y - 50 - jump, z)).position

    for jump in (0, JUMP_HEIGHT):
        yield Camera(somewhere(jump), rng.uniform(-10, 10), rng.uniform(0, 360))
        yield Camera(somewhere(jump * rng.random()), rng.uniform(-60, 80), rng.uniform(0, 360))
        x, y, z = max((somewhere(jump) for _ in range(20)), key=lambda at: hypot(at[0], at[2]))
        yield Camera((x, y, z), 5, degrees(atan2(x, z)))


def difference_box(a, b):
    """Where two pictures differ by more than a hairline, which browsers leave where they cut."""
    differs = ImageChops.difference(a, b).point(lambda value: 255 * (value > 6)).convert("L")
    return differs.filter(ImageFilter.MinFilter(3)).getbbox()


@pytest.mark.parametrize("name", CAMPAIGN)
def test_culling_changes_no_picture(screenshot, name):
    level = Level.load(LEVELS / f"{name}.json")
    for camera in poses(level, random.Random(name)):
        on, off = (screenshot(level, camera, culling) for culling in (VisibleSet, Everything))
        assert not difference_box(on, off), camera


def test_the_comparison_notices_a_far_thing_that_is_missing(screenshot):
    def short_view_distance(_reach):
        return VisibleSet(2000)

    level = Level.load(LEVELS / "maze-6.json")
    assert difference_box(
        *(screenshot(level, level.start, c) for c in (short_view_distance, Everything))
    )
