"""Counts the frames that were really drawn, and prints ratios."""

import json
from contextlib import contextmanager
from time import perf_counter

from tests.browser.harness import Player, as_files

# As little as a page can draw on every frame, to learn the display's rate.
METRONOME = b"""<html data-state=playing>
  <div id=dot style="width: 9px; height: 9px; background: red"></div>
  <script>
    (function beat(t) { dot.style.marginLeft = t % 500 + "px"; requestAnimationFrame(beat); })(0);
  </script>"""

COUNT_FRAMES = """window.frameTimes = [];
  requestAnimationFrame(function count(t) { frameTimes.push(t); requestAnimationFrame(count); })"""


class Bench:
    # Lets a benchmark hurry through the part of a game that it does not measure.
    CLOCK = """
      window.clock = { speed: 1, real: 0, told: 0 };
      const ask = requestAnimationFrame;
      window.requestAnimationFrame = (f) => ask((now) => {
        clock.told += (now - clock.real) * clock.speed;
        clock.real = now;
        f(clock.told);
      });"""

    def __init__(self, browser, url, files, seconds):
        self.browser, self.url, self.files, self.seconds = browser, url, files, seconds
        self.missed = False
        self.add({"metronome.html": METRONOME})
        self.display_rate = self.drawn_rate("metronome.html", seconds=3)
        print(f"Chromium {browser.version}, 1200 x 800, {self.display_rate:.1f} frames a second\n")

    def add(self, documents):
        self.files |= as_files(documents)

    @contextmanager
    def playing(self, address, script=""):
        with self.browser.new_context(viewport={"width": 1200, "height": 800}) as context:
            context.add_init_script(script)
            player = Player(context, self.url)
            player.visit(address)
            player.wait_for("playing")
            yield player

    def drawn_rate(self, address, seconds=None):
        with self.playing(address) as player:
            player.page.wait_for_timeout(1000)
            player.page.evaluate(COUNT_FRAMES)
            events = self._trace(player, seconds or self.seconds, "viz", "benchmark")
            played = player.page.evaluate(
                "(frameTimes.length - 1) / (frameTimes.at(-1) - frameTimes[0])"
            )
        times = [event["ts"] for event in events if event["name"] == "Display::DrawAndSwap"]
        # A CSS animation in the HUD draws frames even when the game has no new one to show.
        return min((len(times) - 1) / (max(times) - min(times)) * 1e6, played * 1000)

    def frame_cost(self, player, seconds):
        """Ms of CPU for each drawn frame: Python, style, paint and compositing, on all threads."""
        events = self._trace(player, seconds, "viz", "toplevel")
        tasks = ("ThreadControllerImpl::RunTask", "ThreadPool_RunTask")
        busy = sum(event.get("tdur", 0) for event in events if event["name"] in tasks)
        return busy / 1000 / sum(event["name"] == "Display::DrawAndSwap" for event in events)

    def _trace(self, player, seconds, *categories):
        self.browser.start_tracing(page=player.page, categories=categories)
        player.page.wait_for_timeout(1000 * seconds)
        return json.loads(self.browser.stop_tracing())["traceEvents"]

    def frames(self, label, address, at_least=None):
        self.report(
            f"{label}: drawn frames / display",
            self.drawn_rate(address) / self.display_rate,
            at_least,
        )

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
