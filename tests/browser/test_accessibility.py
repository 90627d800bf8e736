"""Every screen under axe-core, in small windows, and as a screen reader hears it."""

import re

import pytest

from tests.browser.axe import assert_accessible
from tests.browser.harness import MANUAL_CLOCK, PHONE
from tests.browser.test_campaign import CAMPAIGN
from tests.browser.test_languages import NO_PYTHON, as_drawn
from tests.browser.test_trail import FILE
from tests.translations import phrases

pytestmark = pytest.mark.one_visit

# Like a screen reader, this hears only what is added to a live region that is already rendered.
LISTEN = """
  window.spoken = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      const live = target.closest?.("[aria-live], [role=log], [role=status], [role=alert]");
      if (!live?.checkVisibility({ visibilityProperty: true })) continue;
      for (const node of addedNodes) spoken.push(node.textContent.trim());
    }
  }).observe(document, { childList: true, subtree: true });
"""
# Only the grid of levels may be taller than the screen.
OVERFLOWING = """[...document.querySelectorAll(".screen, .card button")]
  .filter((box) => box.scrollWidth > box.clientWidth
    || (box.scrollHeight > box.clientHeight && !box.querySelector(".tiles")))
  .map((box) => box.innerText)"""
SMALL = [{"width": 640, "height": 360}, {"width": 360, "height": 640}]


def announced(player):
    """What has been announced since the last call."""
    return player.page.evaluate("spoken.splice(0)")


def check(player):
    """The screen fits a phone either way up, and axe-core finds nothing on it."""
    for size in SMALL:
        player.page.set_viewport_size(size)
        player.page.evaluate("document.querySelector('#menu .card')?.getAnimations()[0]?.finish()")
        player.page.evaluate("document.fonts.ready.then(() => {})")
        assert player.page.evaluate(OVERFLOWING) == [], size
    assert_accessible(player)


def check_menu(player, *submenus):
    check(player)
    for submenu in submenus:
        player.page.click(f"#menu [name={submenu}]")
        check(player)
        player.page.click("#menu [name=back]")


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_home_page_and_the_loading_screen(new_player, language):
    player = new_player(script=NO_PYTHON)
    page = player.page
    page.goto(f"{player.site}?lang={language}")
    check(player)
    page.click("a.maze")
    page.wait_for_selector("#progress")
    check(player)


@pytest.mark.parametrize("language", ["ru", "ar", "nb"])
def test_the_mazes_menus(new_player, language):
    player = new_player(**PHONE, reduced_motion="reduce")
    player.visit(f"?game=maze&lang={language}")
    check_menu(player, "levels", "form", "instructions", "settings")
    player.page.tap("[name=play]")
    assert_accessible(player)
    player.page.tap("#pause")
    assert phrases(language)["maze.maze-1"] in player.page.inner_text("#menu")
    check_menu(player)


def test_pickups_and_results_are_announced_once_and_tab_shows_the_focus(new_player):
    player = new_player(CAMPAIGN, script=LISTEN)
    page = player.page
    player.visit("?game=maze&level=one")
    assert announced(player)[-1] == "Building the world…"
    page.keyboard.press("Shift+Tab")
    ring = "getComputedStyle(document.activeElement, '::after').borderTopWidth"
    assert page.evaluate(f"[document.activeElement.id, {ring}]") == ["container", "3px"]
    page.keyboard.press("Tab")
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"

    page.keyboard.press("Enter")
    assert page.evaluate(ring) == "0px"
    with player.holding("KeyW"):
        page.wait_for_selector(".chip.keys:has-text('1 / 1')")
    with player.holding("KeyS"):
        player.wait_for("over")
    *play, result = announced(player)
    assert [" ".join(line.split()) for line in play if not line.startswith("Look")] == [
        "Walk W A S D, or ↑ ↓ The clock starts when you move.",
        "Locked. Find the key first.",
        "Coins: 1 of 1",
        "Keys: 1 of 1",
        "The finish is open!",
    ]
    time = r"0:\d\d\.\d"
    figures = f"Score 100\n<b>One</b>\nCoins 1 / 1\nTime {time}\nBest {time}"
    medals = "New medal: Finish\nNew medal: Every coin"
    assert re.fullmatch(f"You made it!\n{figures}\n{medals}", result)
    check(player)


@pytest.mark.parametrize(("game", "language"), [("runner", "ru"), ("stack", "ar")])
def test_an_arcade_game_keeps_still_and_quiet_until_it_is_over(new_player, game, language):
    player = new_player(script=LISTEN, reduced_motion="reduce")
    page, words = player.page, phrases(language)
    player.visit(f"?game={game}&seed=1&lang={language}")
    check_menu(player, "instructions", "settings")
    assert page.evaluate("document.getAnimations().length") == 0
    before = page.inner_html("#container")
    player.frames(10)
    assert page.inner_html("#container") == before

    announced(player)
    page.click("[name=play]")
    assert_accessible(player)
    while game == "stack" and player.state == "playing":  # Runner crashes by itself
        page.keyboard.press("Space")
        player.frames(2)
    player.wait_for("over")
    hint, result = announced(player)
    assert hint == words[f"{game}.hint.keys"]
    score = f"{words['counter.score']} {page.inner_text('#menu strong')}"
    assert result.split("\n")[:2] == [words[f"{game}.lost"], score]
    check(player)
    page.keyboard.press("KeyR")
    page.keyboard.press("KeyP")
    check(player)


def test_a_score_is_announced_when_it_stops_changing(new_player):
    player = new_player(script=LISTEN + MANUAL_CLOCK)
    player.visit("?game=stack")
    for _ in range(3):  # start, and drop two layers
        player.page.keyboard.press("Space")
        player.pass_time(1250)
    player.pass_time(1500)
    assert [text for text in announced(player) if text.startswith("Score")] == ["Score 2"]


def test_trail_and_an_error_on_an_arabic_page(new_player):
    player = new_player({"bend.jpg": FILE}, script=LISTEN)
    player.visit("?game=trail&level=bend.jpg&lang=ar")
    check_menu(player, "levels", "instructions")
    player.page.click("[name=play]")
    check(player)
    assert phrases("ar")["help.steer.keys"] in announced(player)[-1]
    for key in ["ArrowDown", "ArrowRight"] * 100:
        if player.state == "playing":
            player.page.keyboard.press(key)
            player.frames(5)
    player.wait_for("over")
    check(player)

    player.visit("?game=x&lang=ar")
    message = player.page.inner_text("#message")
    assert announced(player).count(message) == 1
    assert "لا توجد لعبة" in player.page.inner_text("#message:lang(ar)")
    player.page.add_style_tag(content="#message { white-space: nowrap }")
    assert as_drawn(player, "#message").startswith(".maze, stack, runner, trail")
    assert_accessible(player)
