"""The time from an empty cache to a maze in play, and to a pupil's first run.

The baseline is stock Pyodide reaching an empty prompt.
"""

import gzip
from collections import defaultdict
from contextlib import contextmanager
from statistics import median
from threading import Thread

from pyengine.host.build import WEB
from pyengine.host.contents import read
from pyengine.host.server import Handler, Server
from tests.browser.harness import chromium_path

MAZE = "index.html?game=maze&play=1"
STOCK = "stock/index.html"
PAGES = {  # under a name for each visit
    ("stock",): STOCK,
    ("a maze in play", "a second visit"): MAZE,
    ("a first run in the studio",): "studio.html?example=hello",
    ("a first run in a lesson",): "lesson.html",
}
TARGETS = {
    "a maze in play": 0.5,
    "a second visit": 0.3,
    "a first run in the studio": 1.2,
    "a first run in a lesson": 1.2,
}
STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
STOCK_PAGE = b"""<html><script type=module>
  import { loadPyodide } from "./pyodide.mjs";
  (await loadPyodide()).runPython("pass");
  document.documentElement.dataset.state = "playing";
</script>"""
# Notes when the progress bar first moves, and when the first frame of play has been drawn.
# On a page with a program, it presses Run as soon as that shows.
STOPWATCH = """
  window.marks = {};
  let pressed;
  const afterFrame = (f) => requestAnimationFrame(() => setTimeout(f));
  new MutationObserver(() => {
    const mark = (name) => afterFrame(() => { marks[name] ??= performance.now() / 1000; });
    const { state, run } = document.documentElement.dataset;
    if (document.getElementById("progress")?.value > 0) mark("moving");
    if (state === "playing" || run === "playing" || run === "ended") mark("playing");
    if (state === "editing") pressed ??= afterFrame(() => document.getElementById("run").click());
  }).observe(document, { subtree: true, attributeFilter: ["value", "data-state", "data-run"] });
"""
SCHOOL_NETWORK = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": -1,
}


@contextmanager
def gzipping_host(files):
    """A host that gzips whatever gains by it, and adds up what it sends."""
    zipped = {name: gzip.compress(read(content), 6) for name, content in files.items()}
    worth_it = {name for name in files if len(zipped[name]) < 0.99 * len(read(files[name]))}
    sent = []

    class Gzipping(Handler):
        def end_headers(self):
            name = self.path.partition("?")[0][1:]
            if name in worth_it:
                self.send_header("Content-Encoding", "gzip")
            sent.append(len(bodies.get(name, b"")))
            super().end_headers()

        def send_header(self, keyword, value):
            script = keyword == "Content-Type" and self.path.endswith(".mjs")
            super().send_header(keyword, "text/javascript" if script else value)

    bodies = {name: zipped[name] if name in worth_it else read(files[name]) for name in files}
    with Server(lambda: bodies, "127.0.0.1", 0) as server:
        server.RequestHandlerClass = Gzipping
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server.url, sent
        server.shutdown()


def visits(browser, address, count, conditions=None):
    """The marks of so many visits by one new browser profile."""
    found = []
    with browser.new_context(viewport={"width": 1200, "height": 800}) as context:
        context.add_init_script(STOPWATCH)
        for number in range(count):
            page = context.new_page()
            if conditions:
                network = context.new_cdp_session(page)
                network.send("Network.enable")
                network.send("Network.emulateNetworkConditions", conditions)
            page.goto(address, wait_until="commit")
            page.wait_for_function("window.marks?.playing", polling=250, timeout=60_000)
            found.append(page.evaluate("marks"))
            page.wait_for_timeout(3000 if number + 1 < count else 0)  # a very short game
            page.close()
    return found


def measure(bench):
    stock = {
        f"stock/{n}": WEB / "node_modules/pyodide" / n for n in (*STOCK_FILES, "pyodide-lock.json")
    }
    # The other suites switch off the address bar, on which each new window spends 0.6 s of CPU.
    with (
        bench.browser.browser_type.launch(executable_path=chromium_path()) as browser,
        gzipping_host(bench.files | stock | {STOCK: STOCK_PAGE}) as (url, sent),
    ):
        measure_times(bench, browser, url)
        measure_download(bench, browser, url, sent)


def measure_times(bench, browser, url):
    seconds = defaultdict(list)
    for _ in range(bench.runs):
        for names, address in PAGES.items():
            for name, marks in zip(names, visits(browser, url + address, len(names)), strict=True):
                seconds[name].append(marks["playing"])
    prompt = median(seconds["stock"])
    for name, target in TARGETS.items():
        ours = median(seconds[name])
        bench.report(f"{name}, {ours:.2f} s / stock's {prompt:.2f}", ours / prompt, at_most=target)


def measure_download(bench, browser, url, sent):
    slowly = {}
    for address in (STOCK, MAZE):
        sent.clear()
        (marks,) = visits(browser, url + address, 1, SCHOOL_NETWORK)
        slowly[address] = marks | {"megabytes": sum(sent) / 1e6}
    ours, theirs = slowly[MAZE], slowly[STOCK]
    label = f"megabytes to start, beside stock Pyodide's {theirs['megabytes']:.2f}"
    bench.report(label, ours["megabytes"], at_most=5.4)
    label = f"seconds at 10 Mbit/s / stock Pyodide's {theirs['playing']:.1f}"
    bench.report(label, ours["playing"] / theirs["playing"], at_most=1)
    bench.report("seconds until the progress bar moves, at 10 Mbit/s", ours["moving"], at_most=1)
