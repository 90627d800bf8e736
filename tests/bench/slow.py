"""Where the machine is too slow: Chromium with its CPU slowed four times, and Firefox."""

from contextlib import closing
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

from pyengine.games.stack import Stack, autopilot
from tests.bench.bench import COUNT_FRAMES, Frames
from tests.bench.games import MAZE_2, MAZE_4, TUTORIAL, routes
from tests.browser.other_browsers import Firefox
from tests.golden import autopilot_replay, record_replay

SLOWED = 4
REPLAY_TICKS = 1000
RECORD_END_TIME = """addEventListener("message", ({ data }) => {
  if (data.type === "replayed") window.end = [data.ticks, performance.now() - frameTimes[0]];
});"""


def measure_slowed(bench):
    bench.frames("maze 2, detail=full, CPU slowed", f"{MAZE_2}&detail=full", 0.8, slowed=SLOWED)
    ours = bench.frames("maze 2, CPU slowed", MAZE_2, at_least=0.8, slowed=SLOWED)
    if bench.has_tutorial:
        theirs = bench.drawn(TUTORIAL, slowed=SLOWED).rate
        _beside_tutorial(bench, "CPU slowed", ours, theirs, bench.display_rate)
    bench.frames("maze 4 on autoplay, CPU slowed", MAZE_4, at_least=0.8, slowed=SLOWED)


def measure_slowed_levels(bench):
    for name, address, _ in routes(bench):
        bench.frames(f"{name}, CPU slowed", address, at_least=0.8, slowed=SLOWED)


def measure_slowed_games(bench):
    replays = {
        "stack": record_replay(Stack(), autopilot, 1, REPLAY_TICKS),
        "runner": autopilot_replay(2, REPLAY_TICKS),
    }
    for game, replay in replays.items():
        label, address = f"{game.title()}, CPU slowed", f"?game={game}&seed={replay['seed']}"
        bench.frames(label, f"{address}&autoplay=1", at_least=0.5, slowed=SLOWED)
        bench.add({"timed.json": replay})
        with bench.playing(
            f"{address}&replay=timed.json", COUNT_FRAMES + RECORD_END_TIME, SLOWED
        ) as player:
            player.wait_until("window.end")
            ticks, ms = player.page.evaluate("end")
        bench.report(f"{label}: the game's time / the clock's", 10 * ticks / ms, at_least=0.98)


def measure_firefox(bench):
    """It has no trace, so these are the page's animation frames."""
    window = {"width": 1200, "height": 886}  # 800 px under its toolbars
    with TemporaryDirectory() as folder, closing(Firefox(folder, window)) as firefox:

        def rate(address, seconds=bench.seconds):
            return median(rate_once(address, seconds) for _ in range(bench.runs))

        def rate_once(address, seconds):
            firefox.visit(bench.url + address)
            while firefox.evaluate("document.documentElement.dataset.state") in ("loading", None):
                sleep(0.1)
            firefox.evaluate(f"(() => {{ {COUNT_FRAMES} }})()")
            sleep(seconds)
            return Frames.at([ms / 1000 for ms in firefox.evaluate("frameTimes")]).rate

        display = rate("minimal.html", seconds=3)
        size = firefox.evaluate("`${innerWidth} x ${innerHeight}`")
        print(f"Firefox, {size}, {display:.1f} frames a second")
        rates = {
            "maze 2": rate(MAZE_2),
            "maze 2, detail=full": rate(f"{MAZE_2}&detail=full"),
            "maze 4 on autoplay": rate(MAZE_4),
            "Stack on autoplay": rate("?game=stack&seed=1&autoplay=1"),
            "Runner on autoplay": rate("?game=runner&seed=2&autoplay=1"),
        }
        for label, ours in rates.items():
            target = 0.6 if label.startswith("maze 2") else None
            bench.report(f"{label}, Firefox: frames / display", ours / display, target)
        if bench.has_tutorial:
            _beside_tutorial(bench, "Firefox", rates["maze 2"], rate(TUTORIAL), display)


def _beside_tutorial(bench, where, ours, theirs, display):
    """The target is 2.5 times the tutorial's frames, or else 0.95 of the display's."""
    target = round(min(2.5, 0.95 * display / theirs), 2)
    bench.report(f"maze 2, {where}: frames / the tutorial's {theirs:.1f}", ours / theirs, target)
