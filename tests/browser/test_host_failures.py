"""A page in the cache opens when its host is down, and an open page learns of a new release."""

import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Event, Thread
from urllib.parse import urlsplit

from pyengine.host.contents import read
from tests.browser.author import Author
from tests.browser.axe import assert_accessible
from tests.browser.caching import wait_until_cached
from tests.browser.hosts import MOODLE_TYPES

BACK_IN_VIEW = "document.dispatchEvent(new Event('visibilitychange'))"
# The first wait for the host (runtime/network.js) ends. One that starts after that never does.
ONE_WAIT = """
  const every = setInterval;
  let steps = 0;
  window.setInterval = (step, ms) => {
    let count = 0;
    return steps < 30 && every(() => { steps = Math.max(steps, ++count); step(); }, ms);
  };
"""


class Host:
    """It lets the browser's own cache keep nothing. `failure` is a status, or a way to hang."""

    def __init__(self):
        self.failure = None
        self.asked = []

    @contextmanager
    def serving(self, files):
        host, closed = self, Event()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                path = urlsplit(self.path).path[1:] or "index.html"
                host.asked.append(path)
                if host.failure == "hangs":
                    closed.wait()
                elif isinstance(host.failure, int) or path not in files:
                    self.send_error(host.failure or 404)
                else:
                    self.send_file(path, read(files[path]))

            def send_file(self, path, body):
                self.send_response(200)
                self.send_header("Content-Type", MOODLE_TYPES.get(PurePosixPath(path).suffix, ""))
                self.send_header("Content-Length", str(len(body)))
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
                if host.failure == "hangs halfway":
                    self.wfile.write(body[: len(body) // 2])
                    closed.wait()
                else:
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}/"
            finally:
                closed.set()
                server.shutdown()


def publish_next_release(files):
    """Every part gets another name, and the old ones are gone."""
    renamed = {name: name.replace("-", "-new", 1) for name in files if name.endswith(".bin")}
    for name in [name for name in files if name.endswith(".html")]:
        page = re.sub(r'"release":"\w+"', '"release":"next"', read(files[name]).decode())
        files[name] = re.sub(r"assets/[\w-]+\.bin", lambda m: renamed[m[0]], page).encode()
    for old, new in renamed.items():
        files[new] = files.pop(old)


def test_a_cached_game_opens_whatever_is_wrong_with_the_host(new_player):
    host = Host()
    player = new_player(host=host.serving)
    player.visit("?game=maze")
    wait_until_cached(player, "index.html", "maze-4", "main-", ".css", "woff2", ".svg", ".snapshot")
    for host.failure in (502, "hangs", "hangs halfway"):
        host.asked.clear()
        player.visit("?game=maze")
        player.page.keyboard.press("Enter")
        player.wait_for("playing")
        assert not [path for path in host.asked if re.search(r"\.(css|bin)$|main-", path)]
    player.ignore_errors("502")


def test_only_the_first_file_waits_for_a_host_that_hangs(new_player):
    """A lesson asks for one file after another."""
    host = Host()
    player = new_player(host=host.serving)
    page = player.page
    player.visit("lesson.html")
    wait_until_cached(player, "lesson.html", "lessons-", "lesson-", ".css", "woff2", ".snapshot")
    assert len([path for path in host.asked if path.startswith("levels/")]) > 1
    host.failure = "hangs"
    page.add_init_script(ONE_WAIT)
    player.visit("lesson.html")
    assert player.state == "editing"


def test_a_player_is_told_of_a_new_release_after_the_game(new_player, site):
    files = dict(site)
    player = new_player(files=files)
    page = player.page
    player.visit("?game=maze&level=maze-1")
    page.keyboard.press("Enter")
    player.wait_for("playing")
    publish_next_release(files)
    page.evaluate(BACK_IN_VIEW)
    page.wait_for_selector("#update", state="attached")
    assert player.state == "playing" and not page.is_visible("#update")
    page.keyboard.press("Escape")
    page.click("#menu button:has-text('Share')")  # its pack is gone
    page.wait_for_selector("#share :text('has been updated')")
    page.keyboard.press("Escape")
    page.click("#menu button:has-text('Main menu')")
    page.wait_for_selector("#update")
    assert_accessible(player)
    page.click("#update :text('Later')")
    assert not page.is_visible("#update")
    player.ignore_errors("404")


def test_no_level_of_a_new_release_reaches_an_open_page(new_player, site):
    files = dict(site)
    player = new_player(files=files)
    player.visit("")
    publish_next_release(files)
    player.page.click("#games .maze")
    player.wait_for("error")
    assert player.page.inner_text("#message").startswith("This site has been updated.")
    with player.page.expect_navigation():
        player.page.click("button:visible:text-is('Reload')")
    player.wait_for("menu")
    assert not player.page.is_visible("#update")


def test_the_open_draft_is_there_after_the_reload(new_player, site):
    files = dict(site)
    player = new_player(files=files)
    author, page = Author(player), player.page
    author.put("coins", 200, 0)
    level = author.saved()
    publish_next_release(files)
    author.click("check")  # its worker is gone
    notice, toolbar = (page.locator(part).bounding_box() for part in ("#update", "#top"))
    assert notice["y"] >= toolbar["y"] + toolbar["height"]
    with page.expect_navigation():
        page.locator("#update button", has_text="Reload").press("Enter")
    player.wait_for("editing")
    assert author.saved() == level and level["coins"]
    player.ignore_errors("404")


def test_a_page_whose_script_went_with_its_release_does_not_name_a_filter_as_the_cause(
    new_player, site
):
    files = {name: file for name, file in site.items() if not name.endswith(".js")}
    player = new_player(files=files)
    old = read(files["index.html"])
    publish_next_release(files)
    player.page.route(
        "**/?game=stack", lambda route: route.fulfill(body=old, content_type="text/html"), times=1
    )
    player.visit("?game=stack")
    assert "has just been updated" in player.page.inner_text("#broken")
    player.ignore_errors("404")
