"""A real Chromium, a real server, and `Player`, which works a page as a person does."""

import io
import json
import re
import shutil
import time
from contextlib import contextmanager
from threading import Thread

from PIL import Image
from playwright.sync_api import sync_playwright

from pyengine.host.server import Server

RECORD_EVENTS = """
  window.pageEvents = [];
  addEventListener("message", ({ data }) => data?.source === "pyengine" && pageEvents.push(data));
"""
# Time stops until a test lets it pass, so that it can aim like a person on any machine.
# It then passes in few frames, each a little shorter than the game loop's LONGEST_FRAME.
MANUAL_CLOCK = """
  window.clock = { now: 0, until: 0, timers: [] };
  const [request, wait] = [requestAnimationFrame, setTimeout];
  performance.now = () => clock.now;
  window.setTimeout = (f, ms) =>
    document.documentElement.dataset.state === "loading"
      ? wait(f, ms)
      : clock.timers.push([clock.now + ms, f]);
  window.requestAnimationFrame = (f) => request(() => f(clock.now));
  (function tick() {
    clock.now = Math.min(clock.now + 200, clock.until);
    clock.timers = clock.timers.filter(([due, f]) => due > clock.now || void f());
    request(tick);
  })();
"""
HEAR = """
  window.notes = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (time) { notes.push(time); start.call(this, time); };
"""
LEAVING_IS_GUARDED = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
SLOW_PRESS = 120  # ms for which a person holds a button; a test's own click takes none
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Each new window would spend most of a second on its address bar, while the page is loading.
# Naming any feature replaces Playwright's own list, so this also has what we need from that.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,AimEnabled,"
    "LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch"
)
# The compositor that most players have, on a GPU made of software. It is no guide to speed.
EMULATED_GPU = (
    "--enable-gpu",
    "--ignore-gpu-blocklist",
    "--use-gl=angle",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
)


def chromium_path():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    assert path, "The browser tests need Chromium on the PATH."
    return path


def launch_chromium(browser_type, more_flags=(), more_off=(), gpu=False):
    features_off = ",".join([FEATURES_OFF, *more_off])
    flags = [f"--disable-features={features_off}", *more_flags]
    flags += EMULATED_GPU if gpu else ["--disable-gpu"]
    # Playwright would put the browser's shared memory in files on the disk, which is slower.
    return browser_type.launch(
        executable_path=chromium_path(), args=flags, ignore_default_args=["--disable-dev-shm-usage"]
    )


@contextmanager
def chromium():
    """With the engine and the processes that users have. conftest.py has a quicker one."""
    with sync_playwright() as playwright:
        yield launch_chromium(playwright.chromium)


@contextmanager
def serving(files):
    """Serve a dictionary of files, which may change meanwhile. Gives the address."""
    with Server(files if callable(files) else lambda: files, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server.url
        server.shutdown()


def as_files(documents):
    return {
        name: content if isinstance(content, bytes) else json.dumps(content).encode()
        for name, content in documents.items()
    }


class Player:
    """Someone at a page. Keeps a list of its console errors and its requests to other hosts."""

    def __init__(self, context, site):
        self.page = self.frame = page = context.new_page()
        self.site = site
        self.allowed = ["blob:", "data:"]  # a test may add a second server of its own
        self.faults = []
        self._touch = context.new_cdp_session(page)
        page.add_init_script(RECORD_EVENTS)
        page.on("console", lambda m: m.type == "error" and self.faults.append(m.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._check_request)

    def _check_request(self, request):
        if not request.url.startswith((self.site, *self.allowed)):
            self.faults.append(f"request to {request.url}")

    def ignore_errors(self, pattern):
        """This test provokes an error on purpose, and the browser reports it."""
        self.faults[:] = [fault for fault in self.faults if not re.search(pattern, fault)]

    def visit(self, address):
        self.page.goto(self.site + address)
        self.wait_until("document.documentElement.dataset.state !== 'loading'")

    def wait_until(self, expression):
        self.frame.wait_for_function(expression, timeout=60_000)

    def pass_time(self, ms):
        """For a page with the MANUAL_CLOCK."""
        self.frames(1)
        self.frame.evaluate(f"clock.until += {ms}")
        self.wait_until("clock.now === clock.until")
        self.frames(1)

    def wait_for(self, state):
        self.wait_until(f"document.documentElement.dataset.state === '{state}'")

    def frames(self, count=3, of=None):
        (of or self.frame).evaluate(
            "async (n) => { while (n--) await new Promise(requestAnimationFrame); }", count
        )

    @property
    def state(self):
        return self.frame.get_attribute("html", "data-state")

    def events(self, kind):
        self.page.wait_for_function(
            f"pageEvents.some((event) => event.type === '{kind}')", timeout=60_000
        )
        return [event for event in self.page.evaluate("pageEvents") if event["type"] == kind]

    def pose(self):
        """x, y, z, rx and ry of the camera, read off #world."""
        transform = self.frame.evaluate("document.getElementById('world').style.transform")
        _, rx, ry, x, y, z = (-float(n) for n in re.findall(r"(-?[\d.e-]+)(?:px|deg)", transform))
        return {"x": x, "y": y, "z": z, "rx": rx, "ry": (ry + 180) % 360 - 180}

    def wait_for_pose(self, reached):
        for _ in range(600):
            if reached(self.pose()):
                return
            self.frames(1)
        raise AssertionError(f"the camera stayed at {self.pose()}")

    def is_still(self):
        self.frames(6)
        before = self.pose()
        self.frames(10)
        return self.pose() == before

    @contextmanager
    def holding(self, key):
        self.page.keyboard.down(key)
        yield
        self.page.keyboard.up(key)

    def touch(self, kind, *points):
        """Real touches. Each finger is (x, y), and keeps its place in the list."""
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
        )

    def double_tap(self, x, y):
        """The touches carry their own times, so it is a double tap on a slow machine too."""
        start = time.time() - 0.3
        for n, kind in enumerate(("touchStart", "touchEnd") * 2):
            fingers = [{"x": x, "y": y}] if kind == "touchStart" else []
            touch = {"type": kind, "touchPoints": fingers, "timestamp": start + 0.08 * n}
            self._touch.send("Input.dispatchTouchEvent", touch)
        self.frames()

    def picture(self):
        """The game alone, without the HUD and the menus."""
        shot = self.page.screenshot(style="#hud, #hud *, #menu { visibility: hidden !important }")
        return Image.open(io.BytesIO(shot)).convert("RGB")
