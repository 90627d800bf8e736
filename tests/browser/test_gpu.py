"""Chromium's GPU compositor, which most players have, draws what its software compositor draws.

test_look.py and test_textures.py check the software one against the ray caster.
"""

import io
import random
from contextlib import ExitStack

import pytest
from PIL import Image

from pyengine import ball, box
from pyengine.api.drawing.draw import SceneDrawing
from pyengine.games.game import View
from pyengine.scene.camera import Camera, Window
from pyengine.scene.items import RenderState
from tests.api.levels import with_level
from tests.browser.harness import serving
from tests.browser.other_browsers import Chromium, fraction_that_differs
from tests.browser.stage import Stage, stage_files
from tests.browser.test_textures import check_pictures
from tests.levels import built_in, parse, picture_of

WINDOW = Window(600, 400)
MOST_DIFFERENT = 0.002  # of the pixels


@pytest.fixture(scope="module")
def stages(launch):
    """A stage on the GPU, and one in software."""
    with ExitStack() as stack:
        site, stages = stack.enter_context(serving(stage_files())), []
        for browser, status in ((launch(False, gpu=True), "enabled"), (launch(False), "disabled")):
            page = browser.new_page(viewport={"width": WINDOW.width, "height": WINDOW.height})
            stages.append(Stage(Chromium(stack.enter_context(page)), site))
            gpu = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["gpu"]
            assert gpu["featureStatus"]["gpu_compositing"].startswith(status)
        yield stages


def assert_alike(stages, divs, pictures, folder):
    shots = []
    for name, stage in zip(("gpu", "software"), stages, strict=True):
        stage.show(stage.batch_of(divs, pictures))
        shots.append(Image.open(io.BytesIO(stage.browser.screenshot())).convert("RGB"))
        shots[-1].save(folder / f"{name}.png")
    assert len(shots[0].getcolors(WINDOW.width * WINDOW.height)) > 100  # it is not empty
    assert fraction_that_differs(*shots) < MOST_DIFFERENT, f"see {folder}"


def painted(name, walls, floor):
    level = built_in(name)
    return level | {"map": [[*row[:8], floor if row[3] else walls] for row in level["map"]]}


LEVELS = {
    "walls": built_in("maze-2"),
    "open": built_in("maze-4"),
    "moving parts": built_in("maze-10"),
    "doors and hazards": built_in("maze-14"),
    "pictures": painted("maze-2", picture_of("#c02020", "#2020c0"), "radial-gradient(lime, teal)"),
}


@pytest.mark.parametrize("name", LEVELS)
def test_a_level(stages, tmp_path, name):
    document, rng = LEVELS[name], random.Random(name)
    renderer = parse(document).renderer()
    for x, y, z, *_ in [document["start"], *rng.sample(document["coins"], 2)]:
        eye = (x + 20, y - 50, z + 20)
        camera = Camera(eye, rng.uniform(0, 25), rng.uniform(0, 360))
        divs = renderer.render(RenderState(camera, WINDOW, ticks=rng.uniform(0, 500)))
        assert_alike(stages, divs, renderer.pictures, tmp_path)


def test_meshes_in_a_level(stages, tmp_path):
    scene, _ = with_level(built_in("maze-2"))
    scene.look((0, 0, 0), 5, 10)
    scene.add(ball(0.5, "red"), at=(-1, 0.5, -3))  # half of it is in a wall
    scene.add(box((1, 1, 1), "gold"), at=(0.6, 0.5, -4))
    frame = SceneDrawing(scene).show(View(WINDOW))
    assert frame.stage.children["overlay"].children["meshes"].faces
    assert_alike(stages, frame.stage, frame.pictures, tmp_path)


def test_pictures_on_meshes_are_where_rays_meet_them(stages):
    check_pictures(stages[0])
