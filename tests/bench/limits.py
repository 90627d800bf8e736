"""The hardest legal levels: the first frame at the limit and at a tenth, and play in a page."""

import gc
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from pyengine.games.game import View
from pyengine.games.maze import Maze
from pyengine.level import Level
from tests.bench.bench import COUNT_FRAMES, Frames
from tests.browser.harness import as_files
from tests.crowded_levels import CROWDED, limit_of

IN_THE_PAGE = ("a mosaic floor", "walls that cross everywhere", "walls that the pawn touches")
PLAY_SECONDS = 3


class Play(NamedTuple):
    first_frame: float  # seconds from asking for the page, with an empty cache
    rate: float  # frames a second, while walking and turning
    pause: float  # seconds from the key until the menu is drawn


def measure(bench):
    for name, level in CROWDED.items():
        few, many = as_files({n: level(n) for n in (limit_of(name) // 10, limit_of(name))}).values()
        tenth, whole = median(_first_frame(few) for _ in range(3)), _first_frame(many)
        label = f"{name}: first frame, {whole:.1f} s / at a tenth"
        bench.report(label, whole / tenth, at_most=12)
    for name in IN_THE_PAGE:
        play = played(bench, CROWDED[name](limit_of(name)))
        label = f"{name}, after {play.first_frame:.1f} s: frames / display"
        bench.report(label, play.rate / bench.display_rate)
        bench.report(f"{name}: pause / one second", play.pause, at_most=1)


def _first_frame(data):
    """Seconds of CPython, from the file's bytes to the divs."""
    gc.collect()
    gc.freeze()  # or our own objects would count for the large level only, which fills the heap
    start = process_time()
    Maze(Level.parse(data, "")).show(View())
    seconds = process_time() - start
    gc.unfreeze()
    return seconds


def played(bench, level, query=""):
    bench.add({"crowded.json": level})
    with bench.visitor(COUNT_FRAMES) as player:
        keyboard, start = player.page.keyboard, perf_counter()
        player.visit(f"?game=maze&level=crowded.json{query}")
        player.wait_for("menu")
        keyboard.press("Enter")
        player.wait_for("playing")
        player.frames(2)
        first_frame = perf_counter() - start
        with player.holding("KeyW"):
            for key in ("ArrowLeft", "ArrowRight") * PLAY_SECONDS:
                with player.holding(key):
                    player.page.wait_for_timeout(500)
            start = perf_counter()
            keyboard.press("Escape")
            player.wait_for("paused")
            player.frames(2)
            pause = perf_counter() - start
        times = [ms / 1000 for ms in player.page.evaluate("frameTimes")]
    return Play(first_frame, Frames.at(times).rate, pause)
