"""What was played once works without the server, and two releases never mix."""

import json
import re

from pyengine.host.contents import read
from tests.browser.caching import wait_until_cached
from tests.browser.harness import Player, serving
from tests.levels import FLOOR, document
from tests.translations import phrases


def release(site, name, title):
    page = re.sub(rb'"release":"\w+"', b'"release":"%s"' % name.encode(), read(site["index.html"]))
    level = json.dumps(document([[*FLOOR[:8], "lost.png"]], title=title)).encode()
    return site | {"index.html": page, "levels/one.json": level, "levels/two.json": level}


def play_until_cached(player, level, name):
    player.visit(f"?game=maze&level={level}")
    wanted = (
        f"index.html {level}.json lost.png main- .css wasm- glue- library- publish- woff2".split()
    )
    return wait_until_cached(player, f"pyengine / {name}", *wanted)


def test_a_game_played_once_works_offline_and_a_new_release_replaces_it_whole(browser, site):
    files = release(site, "first", "Old")
    with browser.new_context() as context:
        with serving(files) as url:
            player = Player(context, url)
            (cached,) = play_until_cached(player, "one", "first").values()
            unused = "stdlib|importers|editor|lesson|maze-1|trail-|arabic"
            assert not [name for name in cached if re.search(unused, name)]
            files |= release(site, "second", "New")
            assert list(play_until_cached(player, "two", "second")) == ["pyengine / second"]
            player.ignore_errors("404")  # the picture
            assert player.faults == []

        context.set_offline(True)
        context.new_cdp_session(player.page).send("Network.clearBrowserCache")
        player.visit("index.html?game=maze&level=two&seed=1")
        assert "New" in player.page.inner_text("#menu")
        player.page.click("#menu [name=share]")
        assert "level=two" in player.page.input_value("#share [name=link]")
        player.page.wait_for_selector("#share :text('SCORM zip could not be made')")
        player.page.click("#share .close")
        player.page.click("#menu [name=play]")
        player.wait_for("playing")
        player.visit("?game=maze&level=one&lang=nb")  # played only in the old release
        assert phrases("nb")["error.fetch"] in player.page.inner_text("#message")
        assert player.page.locator("#message:lang(nb)").count() == 1


def test_later_visits_start_from_a_snapshot_with_a_new_seed(new_player, site):
    files = release(site, "first", "Old")
    player = new_player(files=files)
    page = player.page

    def wait_for_snapshot(name):
        """Wait until that release has stored a whole one."""
        size = f"""async () => {{
          const cache = await caches.open("pyengine / {name}");
          const key = (await cache.keys()).find(({{ url }}) => url.endsWith(".snapshot"));
          return key ? (await (await cache.match(key)).blob()).size : 0;
        }}"""
        while page.evaluate(size) < 1000:
            player.wait_until("performance.now() < 60_000")

    def link_with_seed():
        player.visit("?game=stack")
        page.click("#menu button:has-text('Share')")
        return page.input_value("#share [name=link]")

    link_with_seed()
    wait_for_snapshot("first")
    player.wait_until("navigator.serviceWorker.controller")
    restored = link_with_seed()
    files |= release(site, "second", "New")
    assert link_with_seed() != restored
    wait_for_snapshot("second")

    page.evaluate("""async () => {
      const cache = await caches.open("pyengine / second");
      const key = (await cache.keys()).find(({ url }) => url.endsWith(".snapshot"));
      await cache.put(key, new Response("damaged"));
    }""")
    assert "seed=" in link_with_seed()
    wait_for_snapshot("second")
