"""A browser that cannot run the pages is told why, and the oldest that can are built for."""

import json
import re
from pathlib import Path

import pytest

from pyengine.host.cli import main
from pyengine.host.contents import read
from tests.browser.axe import assert_accessible
from tests.translations import phrases

ROOT = Path(__file__).parents[2]
OLDEST = json.loads((ROOT / "web/js/oldest-browsers.json").read_text())
PAGES = ["index.html", "editor.html", "lesson.html"]
FROM_2017 = """
  delete window.DecompressionStream, delete window.AbortSignal;
  delete Object.hasOwn, delete Object.fromEntries, delete Promise.allSettled;
  delete Promise.prototype.finally, delete Array.prototype.at, delete Array.prototype.flatMap;
  delete String.prototype.replaceAll, delete Element.prototype.replaceChildren;
"""
NO_WEBASSEMBLY = "delete window.WebAssembly"  # as in Lockdown Mode


def said(player):
    player.page.wait_for_selector("#broken")
    assert player.state == "error"
    return player.page.inner_text("body")


@pytest.mark.parametrize(
    ("script", "key"),
    [(FROM_2017, "too-old"), (NO_WEBASSEMBLY, "no-webassembly")],
    ids=["old", "off"],
)
def test_every_page_names_the_cause_and_the_oldest_browsers(new_player, script, key):
    player = new_player(script=script)
    for page, language in zip([*PAGES, ""], ["en", "ru", "nb", "ar"], strict=True):
        player.page.goto(f"{player.site}{page}?lang={language}", wait_until="commit")
        words = phrases(language)
        cause = words[f"guard.{key}"].format(feature="DecompressionStream")
        assert said(player) == f"{cause}\n\n{words['guard.oldest'].format(**OLDEST)}"


def test_a_policy_that_forbids_webassembly_is_named(new_player, site):
    policy = (
        b"""<meta http-equiv=Content-Security-Policy content="script-src 'self' 'unsafe-inline'">"""
    )
    page = read(site["index.html"]).replace(b"<title>", policy + b"<title>")
    player = new_player({"index.html": page})
    player.page.goto(player.site, wait_until="commit")
    assert "needs WebAssembly" in said(player)
    assert_accessible(player)
    player.ignore_errors("Content Security")


def test_a_single_file_says_so_too(new_player, tmp_path):
    file = tmp_path / "stack.html"
    assert main(["export", "--game", "stack", "--format", "html", "-o", str(file)]) == 0
    player = new_player(script=NO_WEBASSEMBLY)
    player.site = file.as_uri()
    player.page.goto(player.site, wait_until="commit")
    assert "needs WebAssembly" in said(player)


def test_the_guard_has_no_syntax_from_after_2015(site):
    guard = re.search(r"<script>(.*?)</script>", read(site["index.html"]).decode(), re.DOTALL)[1]
    assert "DecompressionStream" in guard
    assert re.findall(r"\?\?|\?\.\D|catch\{|\basync\b|\bawait\b|\{\.\.\.", guard) == []


def test_the_style_sheets_suit_the_oldest_browsers(site):
    """Safari 16.4 has no nesting, and Chrome 112 knows masks only with a prefix."""
    styles = "".join(read(file).decode() for name, file in site.items() if name.endswith(".css"))
    styles = re.sub(r"""url\(("[^"]*"|'[^']*')\)""", "", styles)
    assert "&" not in styles
    assert len(re.findall(r"[{;]mask:", styles)) == styles.count("-webkit-mask:") > 0


def test_the_manual_names_the_same_browsers():
    manual = (ROOT / "docs/sharing.md").read_text(encoding="utf-8")
    for name, version in OLDEST.items():
        assert re.search(rf"\| {name.title()}[^|]*\| {re.escape(version)} \|", manual)
