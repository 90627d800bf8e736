"""The editor and what is round it: a missing picture, another tab, and the game it came from."""

import io

from PIL import Image

from tests.browser.author import Author
from tests.browser.axe import assert_accessible
from tests.browser.harness import Player
from tests.levels import FLOOR, document, wall

SIZES = [(1366, 768), (1024, 600), (768, 1024), (844, 390), (360, 640), (900, 600)]
MISPLACED_BUTTONS = """() => {
  const plan = document.getElementById("plan").getBoundingClientRect();
  const buttons = document.querySelectorAll("#top button, #plan-panel button, #note");
  return [...buttons].filter((button) => {
    const { left, right, top, bottom, width } = button.getBoundingClientRect();
    const covers = left < plan.right && right > plan.left && top < plan.bottom && bottom > plan.top;
    const outside = bottom > innerHeight || right > innerWidth;
    return width && (covers || outside);
  }).map((button) => button.title || button.id);
}"""


def test_edit_a_game_mend_its_picture_paste_in_another_tab_and_go_back(new_player):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(picture, "PNG")
    level = document([FLOOR, wall(0, -300, paint="brick.png")], title="Hall")
    player = new_player({"hall.json": level})
    page = player.page
    author = Author(player, "?level=hall.json&from=game%3Dmaze%26level%3Dhall.json")
    with page.expect_file_chooser() as chooser:
        page.click("#missing button:text('brick.png')")
    chooser.value.set_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.wait_for_selector("#missing", state="hidden")
    author.click("theme")
    assert_accessible(player)
    page.click("#themes [name=night]")
    assert author.saved()["theme"] == "night"

    author.press("v", "Control+a")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        author.press("Control+s")  # its note has two lines and a button
        author.wait_for_note("beside it")
        assert page.evaluate(MISPLACED_BUTTONS) == [], (width, height)
    author.press("Control+c")

    other = Author(Player(page.context, player.site), "?level=random&size=2&seed=1")
    rows = len(other.saved()["map"])
    other.press("Control+v")
    other.click("paste")
    other.page.wait_for_selector("#changes:visible")
    other.player.frames(5)
    assert [row[8] for row in other.saved()["map"][rows + 1 :: 2]] == ["brick.png"] * 2
    assert other.page.is_hidden("#missing")
    other.page.focus("#title")
    other.press("Control+a", "Control+c")
    other.page.focus("#plan")
    other.press("Control+v")
    other.wait_for_note("holds no part of a level")
    assert other.page.locator("[name=back]").count() == 0 and other.player.faults == []
    other.page.close()

    author.reload()
    assert page.is_hidden("#missing")
    page.click("#top [name=back]")
    page.wait_for_url("**/index.html?game=maze&level=hall.json")
    player.ignore_errors("404")
