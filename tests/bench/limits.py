"""The hardest legal levels and files: their cost at the limit and at a tenth, and in a page."""

import gc
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from pyengine.bridge.frame import heap
from pyengine.games.game import View
from pyengine.games.maze import Maze
from pyengine.games.replay import Replay
from pyengine.level import Level
from pyengine.level.importers.conversion import convert
from pyengine.level.tracing import trace
from tests import large_files
from tests.bench import largest_files
from tests.bench.bench import COUNT_FRAMES, Frames
from tests.browser.harness import as_files
from tests.crowded_levels import CROWDED, limit_of

IN_THE_PAGE = (
    *("walls in one place", "long diagonal walls", "walls that cross everywhere"),
    *("a mosaic floor", "gradients", "coins", "doors that the pawn touches"),
    *("hazards", "keys and doors"),
)
FILES = {  # how each is made, and how it is read
    "a text maze": (large_files.text_maze, lambda data: convert(data, "maze.txt")),
    "a text maze of one room": (large_files.text_room, lambda data: convert(data, "maze.txt")),
    "a picture of 200 corridors": (large_files.straight_picture, trace),
    "an askew picture of 35": (large_files.askew_picture, trace),
    "the same, with thick walls": (large_files.thick_askew_picture, trace),
    "a script": (large_files.long_script, lambda data: convert(data, "maze.js")),
    "a replay": (large_files.long_replay, lambda data: Replay.read(data, "replay")),
}
PLAY_SECONDS = 3


class Play(NamedTuple):
    first_frame: float  # seconds from asking for the page, with an empty cache
    rate: float  # frames a second, while walking and turning
    pause: float  # seconds from the key until the menu is drawn


def measure(bench):
    measure_levels(bench)
    measure_reading(bench)
    measure_play(bench)
    largest_files.measure(bench)


def measure_levels(bench):
    for name, level in CROWDED.items():
        few, many = as_files({n: level(n) for n in (limit_of(name) // 10, limit_of(name))}).values()
        _report_growth(bench, f"{name}: first frame", _first_frame, few, many)


def measure_reading(bench):
    for name, (make, read) in FILES.items():
        _report_growth(bench, f"{name}: reading", read, make(0.1), make(1))


def _report_growth(bench, label, work, few, many):
    tenth, whole = median(_seconds(work, few) for _ in range(3)), _seconds(work, many)
    bench.report(f"{label}, {whole:.1f} s / at a tenth", whole / tenth, at_most=12)


def measure_play(bench):
    for name in IN_THE_PAGE:
        runs = [played(bench, CROWDED[name](limit_of(name))) for _ in range(bench.runs)]
        play = Play(*map(median, zip(*runs, strict=True)))
        label = f"{name}, after {play.first_frame:.1f} s: frames / display"
        bench.report(label, play.rate / bench.display_rate)
        bench.report(f"{name}: pause / one second", play.pause, at_most=1)


def _first_frame(data):
    """From the file's bytes to the divs."""
    Maze(Level.parse(data, "")).show(View())


def _seconds(work, data):
    """Of CPython, with the garbage collector set as in a page that is loading."""
    heap.start_loading()
    gc.collect()
    gc.freeze()  # or our own objects would count for the large level only, which fills the heap
    start = process_time()
    work(data)
    seconds = process_time() - start
    gc.unfreeze()
    heap.stop_loading()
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
