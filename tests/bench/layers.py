"""The most layers and pixels in each level, along its route. A tablet has little memory for them.

A layer of one flat colour has no bitmap in Chromium, so there we also ask for the memory in use.
Other browsers get other divs, and we count every box in their 3D world as a bitmap.
"""

import json
from contextlib import closing

from pyengine.games.game import View
from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.scene.camera import Window
from tests.browser.harness import launch_chromium, serving
from tests.browser.other_browsers import Chromium
from tests.browser.stage import Stage, stage_files
from tests.levels import built_in, parse, picture_of

POSES = 20  # along each route
SCALE = 2  # px of a tablet's screen for each px of CSS
MB_PER_PIXEL = 4 * SCALE * SCALE / 1e6
HEADINGS = """\
                Chromium's GPU compositor             other browsers
                layers   Mpx of boxes   MB in use     layers   Mpx of bitmaps   MB"""


def measure(bench):
    levels = {name: built_in(name) for name in built_in("campaign")["levels"]}
    rows = [[*row[:8], picture_of("#c06040", "#905030")] for row in levels["maze-2"]["map"]]
    levels["pictures"] = levels["maze-2"] | {"map": rows}
    print(f"At 1200 x 800, on a screen with {SCALE} px for each px of CSS\n{HEADINGS}")
    browser = launch_chromium(bench.browser.browser_type, gpu=True)
    with closing(browser), serving(stage_files()) as site:
        for name, level in levels.items():
            ours, others = _frames_along_route(level)
            busiest = max(ours, key=lambda frame: _count(frame.stage))
            layers, boxes, in_use = _in_chromium(browser, site, busiest)
            count = max(_count(frame.stage, in_bitmaps=False) for frame in others)
            bitmaps = max(_bitmap_pixels(frame.stage.children["world"]) for frame in others)
            print(
                f"{name:<14}{layers:8}{boxes / 1e6:15.1f}{in_use / 1e6:12.1f}"
                f"{count:11}{bitmaps / 1e6:17.1f}{bitmaps * MB_PER_PIXEL:5.0f}",
                flush=True,
            )


def _frames_along_route(level):
    """For Chromium, and for other browsers."""
    game = Maze(parse(level))
    route = [(controls, game.step(controls))[0] for controls in autopilot(game, 0)]
    ours, others = [], []
    for frames, window in ((ours, Window()), (others, Window(chromium=False))):
        game = Maze(parse(level))
        for tick, controls in enumerate(route):
            if tick % (len(route) // POSES) == 0:
                frames.append(game.show(View(window)))
            game.step(controls)
    return ours, others


def _count(div, in_bitmaps=True):
    """The divs that have a transform. Outside Chromium, quads are part of their parent's bitmap."""
    inside = div.children.values() if in_bitmaps or "quad-parent" not in div.classes else ()
    return ("transform" in div.style) + sum(_count(each, in_bitmaps) for each in inside)


def _bitmap_pixels(div):
    if "square" not in div.classes:
        return sum(map(_bitmap_pixels, div.children.values()))
    width, height = (int(div.style.get(side, "200px")[:-2]) for side in ("width", "height"))
    return width * height


def _in_chromium(browser, site, frame):
    """The layers that draw something, the px of their boxes, and the bytes of all their bitmaps."""
    viewport, trees = {"width": 1200, "height": 800}, []
    with browser.new_page(viewport=viewport, device_scale_factor=SCALE) as page:
        stage, tools = Stage(Chromium(page), site), page.context.new_cdp_session(page)
        tools.on("LayerTree.layerTreeDidChange", lambda tree: trees.append(tree.get("layers")))
        tools.send("LayerTree.enable")
        stage.show(stage.batch_of(frame.stage, frame.pictures))
        page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})  # waits until it is drawn
        browser.start_tracing(page=page, categories=["-*", "disabled-by-default-memory-infra"])
        tools.send("Tracing.requestMemoryDump", {"levelOfDetail": "light"})
        events = json.loads(browser.stop_tracing())["traceEvents"]
    layers = [layer for layer in trees[-1] if layer["drawsContent"]]
    dumps = (event["args"].get("dumps", {}).get("allocators", {}) for event in events)
    tiles = [dump["cc/tile_memory"]["attrs"]["size"] for dump in dumps if "cc/tile_memory" in dump]
    boxes = sum(layer["width"] * layer["height"] for layer in layers)
    return len(layers), boxes, max(int(size["value"], 16) for size in tiles)
