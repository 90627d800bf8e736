"""Counts the frames that were really drawn, and prints ratios."""

import json
from contextlib import contextmanager
from itertools import pairwise
from statistics import median
from time import perf_counter
from typing import NamedTuple

from tests.browser.harness import Player, as_files

# As little as a page can draw on every frame, to learn the display's rate.
MINIMAL_ANIMATION = b"""<html data-state=playing>
  <div id=dot style="width: 9px; height: 9px; background: red"></div>
  <script>
    (function tick(t) { dot.style.marginLeft = t % 500 + "px"; requestAnimationFrame(tick); })(0);
  </script>"""

SCORE = "+document.querySelector('.score').lastChild.textContent"
COUNT_FRAMES = """window.frameTimes = [];
  requestAnimationFrame(function count(t) {
    // The first frame has waited for the level to load, and has the time at which it began to wait.
    const time = frameTimes.length ? t : performance.now();
    if (document.documentElement.dataset.state === "playing") frameTimes.push(time);
    requestAnimationFrame(count);
  });"""


class Frames(NamedTuple):
    rate: float  # a second
    longest: float  # seconds

    @staticmethod
    def at(times):
        """From the time of each, in seconds."""
        return Frames(
            (len(times) - 1) / (times[-1] - times[0]), max(b - a for a, b in pairwise(times))
        )


class Bench:
    # Lets a benchmark fast-forward through the part of a game that it does not measure.
    CLOCK = """
      window.clock = { speed: 1, real: 0, reported: 0 };
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (f) => request((now) => {
        clock.reported += (now - clock.real) * clock.speed;
        clock.real = now;
        f(clock.reported);
      });"""

    def __init__(self, browser, url, files, seconds, runs):
        self.browser, self.url, self.files = browser, url, files
        self.seconds, self.runs = seconds, runs
        self.missed = False
        self.add({"minimal.html": MINIMAL_ANIMATION})
        self.display_rate = self.drawn("minimal.html", seconds=3).rate
        print(f"Chromium {browser.version}, 1200 x 800, {self.display_rate:.1f} frames a second\n")

    def add(self, documents):
        self.files |= as_files(documents)

    @contextmanager
    def visitor(self, script="", slowed=1):
        with self.browser.new_context(viewport={"width": 1200, "height": 800}) as context:
            context.add_init_script(script)
            player = Player(context, self.url)
            tools = context.new_cdp_session(player.page)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
            yield player

    @contextmanager
    def playing(self, address, script="", slowed=1):
        with self.visitor(script, slowed) as player:
            player.visit(address)
            player.wait_for("playing")
            yield player

    def drawn(self, address, seconds=None, slowed=1, script=""):
        """The median of some runs, each in a new profile."""
        runs = [self._drawn_once(address, seconds, slowed, script) for _ in range(self.runs)]
        return Frames(*map(median, zip(*runs, strict=True)))

    def _drawn_once(self, address, seconds, slowed, script):
        """The frames from the start of play. The trace begins earlier, since that stalls a page."""
        with self.visitor(COUNT_FRAMES + script, slowed) as player:
            self.browser.start_tracing(page=player.page, categories=["viz"])
            player.visit(address)
            player.wait_for("playing")
            player.page.wait_for_timeout(1000 * (seconds or self.seconds))
            played = [ms / 1000 for ms in player.page.evaluate("frameTimes")]
            events = json.loads(self.browser.stop_tracing())["traceEvents"]
        swaps = sorted(e["ts"] / 1e6 for e in events if e["name"] == "Display::DrawAndSwap")
        swaps = [time for time in swaps if time >= swaps[-1] - (played[-1] - played[0])]
        # A CSS animation in the HUD draws frames even when the game has no new one to show.
        ours, screens = Frames.at(played), Frames.at(swaps)
        return Frames(min(ours.rate, screens.rate), max(ours.longest, screens.longest))

    def frame_cost(self, player, seconds):
        """Ms of CPU for each drawn frame: Python, style, paint and compositing, on all threads."""
        self.browser.start_tracing(page=player.page, categories=["viz", "toplevel"])
        player.page.wait_for_timeout(1000 * seconds)
        events = json.loads(self.browser.stop_tracing())["traceEvents"]
        tasks = ("ThreadControllerImpl::RunTask", "ThreadPool_RunTask")
        busy = sum(event.get("tdur", 0) for event in events if event["name"] in tasks)
        return busy / 1000 / sum(event["name"] == "Display::DrawAndSwap" for event in events)

    def frames(self, label, address, at_least=None, longest=None, slowed=1):
        """Reports the rate, and perhaps the longest frame in display intervals. Gives the rate."""
        drawn = self.drawn(address, slowed=slowed)
        self.report(f"{label}: drawn frames / display", drawn.rate / self.display_rate, at_least)
        if longest:
            intervals = round(drawn.longest * self.display_rate)
            self.report(f"{label}: longest frame / display's", intervals, at_most=longest)
        return drawn.rate

    @property
    def has_tutorial(self):
        return "baseline/maze/index.html" in self.files

    def report(self, label, ratio, at_least=None, at_most=None):
        verdict = ""
        if at_least or at_most:
            met = ratio >= at_least if at_least else ratio <= at_most
            self.missed |= not met
            verdict = (
                f"{'meets' if met else 'MISSES'} {'>=' if at_least else '<='} {at_least or at_most}"
            )
        print(f"{label:<72}{ratio:6.2f}  {verdict}", flush=True)


def fastest(work, times=5):
    """Seconds for the quickest of a few runs: the one least disturbed by anything else."""
    seconds = []
    for _ in range(times):
        start = perf_counter()
        work()
        seconds.append(perf_counter() - start)
    return min(seconds)
