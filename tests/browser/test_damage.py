"""A file that does not arrive whole gives a message and a retry button, never an endless wait."""

import fnmatch

import pytest

from pyengine.host.contents import read
from tests.browser.axe import assert_accessible

DAMAGES = {
    "missing": lambda _: None,
    "cut": lambda data: data[:-40],
    "filtered": lambda _: b"<!doctype html><h1>This site is blocked</h1>",
}
AT_START = ["main-*.js", "player-*.css", "wasm-*", "glue-*", "library-*"]
RETRY = "button:visible:has-text('Try again')"


def named(site, pattern):
    """The file that index.html would fetch."""
    page = read(site["index.html"]).decode()
    ours = [name for name in site if name in page or name.startswith("levels/")]
    (name,) = fnmatch.filter(ours, f"*/{pattern}")
    return name


def visit_damaged(new_player, site, pattern, damage, address="?game=maze"):
    """Gives the player, and a function that mends the file."""
    name = named(site, pattern)
    files = site | {name: DAMAGES[damage](read(site[name]))}
    if files[name] is None:
        del files[name]
    player = new_player(files=files)
    player.page.goto(player.site + address)
    player.wait_for("error")
    player.ignore_errors(
        "." if name.endswith(".js") else "404"
    )  # a broken script is any syntax error
    return player, lambda: files.update(site)


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("pattern", AT_START)
def test_every_file_that_the_page_starts_on(new_player, site, pattern, damage):
    player, _ = visit_damaged(new_player, site, pattern, damage)
    assert "did not arrive whole" in player.page.inner_text("body")
    assert player.page.is_visible(RETRY) and not player.page.is_visible("#progress")


@pytest.mark.parametrize(
    ("pattern", "address"),
    [
        ("main-*.js", "?game=stack"),
        ("wasm-*", "?game=stack"),
        ("importers-*", "?game=maze&level=levels/trail-1.png"),
        ("maze-1.json", "?game=maze&level=maze-1"),
    ],
)
def test_trying_again_gets_past_a_filters_page_in_the_cache(new_player, site, pattern, address):
    player, mend = visit_damaged(new_player, site, pattern, "filtered", address)
    mend()
    player.page.click(RETRY)
    player.wait_for("menu")
    assert not player.page.is_visible(RETRY)


def test_every_page_says_so_in_the_pupils_language(new_player, site):
    player = new_player(files={name: site[name] for name in site if not name.endswith(".js")})
    for page in [name for name in site if name.endswith(".html")]:
        player.visit(f"{page}?lang=ar")
        assert player.page.inner_text("button:visible") == "حاول مرة أخرى"
        assert player.page.evaluate("getComputedStyle(broken).direction") == "rtl"
    assert_accessible(player)
    player.ignore_errors("404")


@pytest.mark.parametrize("pattern", ["player-*.css", "maze-1.json"])
def test_a_file_that_never_comes_is_given_up_on(new_player, site, pattern):
    player = new_player()
    page, name = player.page, named(site, pattern)
    page.clock.install()
    page.route(f"**/{name}", lambda _: None)
    with page.expect_request(f"**/{name}", timeout=60_000):
        page.goto(player.site + "?game=maze&level=maze-1", wait_until="commit")
    page.wait_for_function("document.readyState !== 'loading'", polling=50)
    page.clock.fast_forward("02:00")
    page.wait_for_selector(RETRY)
    assert player.state == "error" and "Check the connection" in page.inner_text("body")
    page.unroute_all(behavior="ignoreErrors")


def test_a_part_may_wait_its_turn_but_not_for_ever(new_player, site):
    """HTTP/2 can send files one after another, and a class shares one slow connection."""
    player = new_player()
    page, held = player.page, {}
    page.clock.install()
    page.route("**/*.bin", lambda route: held.update({route.request.url: route}))
    page.goto(player.site + "?game=stack")
    while len(held) < 3:
        player.wait_until("performance.now() < 20_000")
    for pattern in ("wasm-*", "glue-*"):
        page.clock.fast_forward(20_000)
        before = page.get_attribute("#progress", "value")
        with page.expect_request_finished():
            held[player.site + named(site, pattern)].continue_()
        player.wait_until(f"progress.value > {before}")
        assert player.state == "loading"
    while player.state == "loading":
        page.clock.fast_forward(10_000)
    assert named(site, "library-*") in page.inner_text("#message")
    page.unroute_all(behavior="ignoreErrors")
