"""Authors' games with very many things: their frames, and how they fare at the limits."""

from contextlib import contextmanager
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from pyengine.api.game import OwnGame
from pyengine.api.scene import MAX_THINGS
from pyengine.api.solids import MAX_LOOSE
from pyengine.games.game import View
from pyengine.host.build import PROJECT
from pyengine.host.own_work import own_files
from tests.bench.bench import fastest
from tests.bench.examples import REPLAYS, rate_and_speed

SCENE = """
from random import choice, random, uniform
from pyengine import Scene, ball, cylinder

scene = Scene()
scene.box((60, 1, 60), "yellowgreen", at=(0, 0.5, 0))
for number in range({count}):
    colour = choice(["tomato", "gold", "white", "dodgerblue"])
    place = (uniform(-{reach}, {reach}), uniform(-6, -0.5), uniform(-{reach}, {reach}))
    {line}

def step(controls):
    scene.look((0, -2, {back}), rx=8, ry=scene.seconds * {turn})
"""
BALL = "scene.add(ball(0.4, colour), at=place)"
AT_THE_LIMIT = {
    "balls": (MAX_THINGS - 1, "scene.ball(0.4, colour, at=place)"),
    "boxes": (MAX_THINGS - 1, "scene.box((1, 1, 1), colour, at=place)"),
    "cylinders": (MAX_THINGS - 1, "scene.add(cylinder(0.3, 1, colour), at=place)"),
    "labels": (MAX_THINGS - 1, "scene.label(random(), at=place)"),
    "loose balls": (MAX_LOOSE, "scene.ball(0.4, colour, at=place, mass=1)"),
    "loose boxes": (MAX_LOOSE, "scene.box((1, 1, 1), colour, at=place, mass=1)"),
}
SEEDS = count()
PLACES = {"spread out": 25, "in a heap": 1}  # metres from the middle


def scene(line, count=1000, reach=25, back=0, turn=30):
    return SCENE.format(line=line, count=count, reach=reach, back=back, turn=turn)


def measure(bench):
    # Its two layers of ground become 32 x 32.
    builder = (PROJECT / "examples/07_blocks.py").read_text().replace("-5, 6", "-16, 16")
    idle, building = {"format": 1, "script": [[10_000, {}]]}, REPLAYS / "07_blocks.replay.json"
    for label, source, replay, target in (
        ("1,000 still balls, turning", scene(BALL), idle, 0.5),
        ("1,000 still balls, all in view", scene(BALL, reach=15, back=35, turn=0.5), idle, 0.5),
        ("1,000 moving balls, turning", scene(f"{BALL}.velocity = (0.5, 0, 0)"), idle, 0.5),
        ("the block builder with 2,057 blocks", builder, building.read_bytes(), 0.8),
    ):
        with own_game(bench, source):
            bench.add({"r.json": replay})
            rate, speed = rate_and_speed(bench, "?game=own&replay=r.json")
        bench.report(f"{label}: drawn frames / display", rate / bench.display_rate, target)
        bench.report(f"{label}: the game's time / the clock's", speed)


def measure_first_frames(bench):
    for (name, (most, line)), (where, reach) in product(AT_THE_LIMIT.items(), PLACES.items()):
        whole, tenth = (first_frame(scene(line, n, reach, back=60)) for n in (most, most // 10))
        label = f"first frame in CPython, {most:,} {name} {where} / a tenth"
        bench.report(label, whole / tenth, at_most=12)


def measure_pause(bench):
    for (name, (most, line)), (where, reach) in product(AT_THE_LIMIT.items(), PLACES.items()):
        source = scene(line, most, reach, back=30, turn=1)
        with own_game(bench, source), bench.playing("?game=own&play=1") as player:
            player.page.wait_for_timeout(2000)
            start = perf_counter()
            player.page.keyboard.press("p")
            player.wait_for("paused")
            player.frames(2)
            seconds = perf_counter() - start
        bench.report(f"{most:,} {name} {where}: seconds to pause", seconds, at_most=0.5)


@contextmanager
def own_game(bench, source):
    with TemporaryDirectory() as folder:
        (script := Path(folder) / "game.py").write_text(source)
        bench.files |= own_files(script)[0]
        yield


def first_frame(source):
    """Each run has a seed of its own, so that it finds none of its labels in a cache."""
    return fastest(lambda: OwnGame(source.encode(), "game.py", next(SEEDS)).show(View()), times=3)
