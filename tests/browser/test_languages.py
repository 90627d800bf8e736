"""Choosing a language, and how each one is written and laid out."""

import json
import re

from pyengine.host.contents import read as read_file
from tests.browser.harness import as_files
from tests.levels import FLOOR, document, item, wall
from tests.test_words import LANG, PLURALS, read

# The characters of an element from left to right, as they are drawn.
AS_DRAWN = """(element) => {
  const [walker, range, drawn] = [document.createTreeWalker(element, 4), new Range(), []];
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.matches(".visually-hidden")) continue;
    for (let n = 0; n < node.length; n++) {
      range.setStart(node, n);
      range.setEnd(node, n + 1);
      drawn.push([range.getBoundingClientRect().x, node.data[n]]);
    }
  }
  return drawn.sort(([a], [b]) => a - b).map(([, character]) => character).join("");
}"""
# The home page and the loading screen need none, so its download never ends.
NO_PYTHON = "window.fetch = () => new Promise(() => {});"


def as_drawn(player, selector):
    return re.sub("[\u2066-\u2069]", "", player.page.locator(selector).first.evaluate(AS_DRAWN))


def spoken(page):
    return page.get_attribute("html", "lang"), page.get_attribute("html", "dir")


def test_the_address_comes_first_then_the_export_then_the_browser(new_player, site):
    exported = read_file(site["index.html"]).replace(b"<html", b'<html data-query="lang=ar"', 1)
    player = new_player(
        files=site | as_files({"export.html": exported}),
        script=NO_PYTHON
        + "Object.defineProperty(navigator, 'languages', {value: ['de', 'nn-NO', 'en']})",
    )
    page = player.page
    for address, language in {
        "": "nb",
        "?lang=RU-ru": "ru",
        "?lang=no": "nb",
        "?lang=en_GB": "en",
        "?lang=constructor": "nb",
        "export.html?lang=": "ar",
        "export.html?lang=ru": "ru",
    }.items():
        page.goto(player.site + address)
        assert spoken(page) == (language, "rtl" if language == "ar" else "ltr"), address
        assert page.inner_text("#home p") == read(LANG, language)["home.tagline"]

    categories = "(code) => new Intl.PluralRules(code).resolvedOptions().pluralCategories"
    assert {code: set(page.evaluate(categories, code)) for code in PLURALS} == PLURALS


def test_a_page_fetches_only_the_alphabets_that_it_shows(new_player):
    for query, alphabets in {
        "": {"latin"},
        "&lang=ru": {"latin", "cyrillic"},
        "&lang=ar": {"latin", "arabic"},
    }.items():
        player = new_player(script=NO_PYTHON, locale="ja-JP")  # with no font in its cache
        page = player.page
        page.goto(f"{player.site}?game=stack{query}")
        page.wait_for_selector("#message:not(:empty)")
        page.evaluate("document.fonts.ready.then(() => {})")
        fetched = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
        assert set(re.findall(r"rubik-(\w+)", json.dumps(fetched))) == alphabets


def test_arabic_lasts_from_page_to_page_and_keeps_figures_and_titles_in_order(new_player):
    keys = [item(900, z) for z in (0, 200)]
    level = document([FLOOR, wall(0, -170)], title="Go (2)!", finish=[item(0, -120)], keys=keys)
    player = new_player(
        {"levels/campaign.json": {"format": 1, "levels": ["a"]}, "levels/a.json": level}
    )
    page, words = player.page, read(LANG, "ar")
    page.goto(player.site)
    page.click("#languages [lang=ar]")
    page.wait_for_selector("[dir=rtl] #more [href$='editor.html?lang=ar']")
    assert page.get_attribute("#more a >> nth=1", "href").endswith("lesson.html?lang=ar")
    page.click("a.maze")
    player.wait_for("playing")
    assert page.url.endswith("?game=maze&lang=ar")
    with player.holding("KeyW"):
        page.wait_for_selector("#notice:not(:empty)")
        assert page.text_content("#notice") == words["maze.locked"]["two"]
    assert as_drawn(player, ".chip.keys") == "0 / 2"
    assert re.fullmatch(r"0:\d\d", as_drawn(player, "#clock"))

    page.keyboard.press("KeyP")
    assert as_drawn(player, "#menu p") == "Go (2)!"
    page.keyboard.press("ArrowDown")
    before = page.locator(":focus").bounding_box()["x"]
    page.keyboard.press("ArrowLeft")
    assert page.locator(":focus").bounding_box()["x"] < before
    page.click("[name=instructions]")
    assert "← →" in as_drawn(player, "td:has-text('←')")
    assert "W A S D" in as_drawn(player, "td:has-text('W')")

    page.click("[name=back]")
    page.click("[name=leave]")
    page.click("[name=home]")
    page.wait_for_selector("#home a.maze")
    assert spoken(page) == ("ar", "rtl")
