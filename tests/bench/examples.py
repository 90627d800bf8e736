"""Authors' games, which run in the sandbox: their frames, their lag, and how soon they start."""

import json
from pathlib import Path
from random import Random
from statistics import median, median_low
from time import perf_counter

from pyengine.host.build import PROJECT
from pyengine.host.own_work import own_files
from tests.levels import document, item

REPLAYS = PROJECT / "tests/data/examples"
FLOOR = Path(__file__).with_name("turning.py")

# The page's own frames go on whatever the game does. So count the jobs that the game is given,
# and, in the sandbox's frame, those that have changed the picture.
COUNT_JOBS = """
  window.jobTimes = [];
  window.changes = window.gameSeconds = 0;
  const send = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.job) jobTimes.push(performance.now() / 1000);
    if (message?.outcome) gameSeconds = JSON.parse(message.outcome).seconds ?? gameSeconds;
    send.call(this, message, ...rest);
  };
  if (parent !== window) {
    const everything = { attributes: true, childList: true, subtree: true };
    new MutationObserver(() => changes++).observe(document, everything);
  }"""

# When the watched div changes its style, a dot is added. Element Timing tells when that dot, and so
# the change, reached the screen. All times are ms by one clock.
TIME_PICTURES = """
  window.moves = [];
  window.pictures = [];
  const absolute = (time) => performance.timeOrigin + time;
  addEventListener("mousemove", ({ timeStamp }) => moves.push(absolute(timeStamp)));
  new PerformanceObserver((list) => {
    for (const { renderTime, element } of list.getEntries()) {
      pictures.push(absolute(renderTime));
      element?.remove();
    }
  }).observe({ type: "element" });
  window.watch = (id) => new MutationObserver(() => {
    const dot = document.body.appendChild(document.createElement("p"));
    dot.setAttribute("elementtiming", "dot");
    dot.append(".");
    dot.style.position = "fixed";
  }).observe(document.getElementById(id), { attributeFilter: ["style"] });"""


def measure(bench):
    for script in sorted((PROJECT / "examples").glob("*.py")):
        bench.files |= own_files(script)[0] | {"r.json": REPLAYS / f"{script.stem}.replay.json"}
        rate = drawn_rate(bench, "?game=own&replay=r.json")
        bench.report(f"{script.name}: drawn frames / display", rate / bench.display_rate, 0.9)
    measure_lag(bench)
    measure_start(bench)


def drawn_rate(bench, address):
    return rate_and_speed(bench, address)[0]


def rate_and_speed(bench, address):
    """The game's frames a second, less those that were never put on the screen; and its seconds
    for each of the clock's. They are those of the run with the median rate.
    """
    return median_low(_one_run(bench, address) for _ in range(bench.runs))


def _one_run(bench, address):
    with bench.visitor(COUNT_JOBS) as player:
        page = player.page
        bench.browser.start_tracing(page=page, categories=["viz"])
        player.visit(address)
        stage = page.frames[1]
        page.evaluate("jobTimes.length = 0")
        start = stage.evaluate("gameSeconds")
        page.wait_for_timeout(1000 * bench.seconds)
        played = stage.evaluate("gameSeconds") - start
        times, changes = page.evaluate("jobTimes"), stage.evaluate("changes")
        events = json.loads(bench.browser.stop_tracing())["traceEvents"]
    swaps = sum(event["name"] == "Display::DrawAndSwap" for event in events)
    seconds = times[-1] - times[0]
    return (len(times) - 1) / seconds * min(1, swaps / changes), played / seconds


def measure_lag(bench):
    """The maze runs in the page. Both games show a floor, and one thing that keeps turning."""
    bench.files |= own_files(FLOOR)[0]
    bench.add({"levels/floor.json": document(coins=[item(0, -400)])})
    in_page = lag(bench, "?game=maze&level=floor&look=classic", 0, "world")
    sandboxed = lag(bench, "?game=own", 1, "container")
    print(f"  mouse to screen: {in_page:.0f} ms in the page, {sandboxed:.0f} ms in the sandbox")
    later = (sandboxed - in_page) / 1000 * bench.display_rate
    bench.report("looking around: display frames later than in the page", later, at_most=0.5)


def lag(bench, address, frame_number, watched, moves=40):
    """The median of the ms from a movement of the mouse to its picture on the screen."""
    pauses = Random(1)
    with bench.visitor(TIME_PICTURES) as player:
        page = player.page
        player.visit(address)
        page.click("[name=play]")
        player.wait_until("document.pointerLockElement")
        page.wait_for_timeout(2000)
        stage = page.frames[frame_number]
        stage.evaluate("(id) => watch(id)", watched)
        page.mouse.move(610, 400)
        page.wait_for_timeout(500)
        page.evaluate("moves.length = 0")
        for count in range(moves):
            page.mouse.move(600 + count % 2 * 10, 400)
            page.wait_for_timeout(pauses.uniform(150, 170))  # so at any moment of a frame
            while not stage.evaluate("(t) => pictures.at(-1) > t", page.evaluate("moves.at(-1)")):
                page.wait_for_timeout(50)
        times, pictures = page.evaluate("moves"), stage.evaluate("pictures")
    return median(min(p - time for p in pictures if p > time) for time in times)


def measure_start(bench, times=5):
    bench.files |= own_files(PROJECT / "examples/04_gems.py")[0]
    maze, own, again = [], [], []
    for _ in range(times):
        for address, seconds in (("?game=maze", maze), ("?game=own", own)):
            with bench.visitor() as player:
                start = perf_counter()
                player.visit(address)
                seconds.append(perf_counter() - start)
                if seconds is own:
                    again.append(seconds_to_start_again(player))
    print(f"  to the menu: the maze {median(maze):.2f} s, an author's game {median(own):.2f} s")
    bench.report("first visit: an author's game / the maze", median(own) / median(maze))
    bench.report("a new game in the spare sandbox / one second", median(again), at_most=1)


def seconds_to_start_again(player):
    player.page.keyboard.press("Enter")
    player.page.keyboard.press("p")
    player.page.wait_for_timeout(3000)
    start = perf_counter()
    player.page.evaluate("document.querySelector('[name=retry]').click()")
    player.wait_for("playing")
    return perf_counter() - start
