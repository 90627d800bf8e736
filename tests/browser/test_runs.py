"""From a pupil's run to a friend's ghost, and to the teacher's table and race."""

import csv

from tests.browser.axe import assert_accessible
from tests.levels import document, item

HALL = {"levels/hall.json": document(title="Hall", finish=[item(0, -420)])}
FILL_STORAGE = """() => {
  let filler = "";
  for (let more = 2 ** 22; more >= 1; more /= 2)
    try {
      localStorage.filler = filler + "x".repeat(more);
      filler = localStorage.filler;
    } catch {}
}"""


def drag(player, text="", files=()):
    tools = player.page.context.new_cdp_session(player.page)
    items = [{"mimeType": "text/uri-list", "data": text}] if text else []
    data = {"items": items, "files": list(map(str, files)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        tools.send("Input.dispatchDragEvent", {"type": kind, "x": 30, "y": 300, "data": data})


def win_and_share(player, name):
    with player.holding("KeyW"):
        player.wait_for("over")
    player.page.click("[name=share]")
    assert player.page.input_value("[name=runner]") == ""
    player.page.fill("[name=runner]", name)
    return player.page.input_value("#share [name=link]")


def downloaded(player, button):
    with player.page.expect_download() as download:
        player.page.click(button)
    return download.value


def test_a_run_goes_to_a_friend_and_both_to_the_teacher(new_player, tmp_path):
    ann = new_player(HALL)
    ann.visit("?game=maze&level=hall&play=1")
    link = win_and_share(ann, "<i>Ann</i>")
    file = downloaded(ann, ".save-run")
    file.save_as(saved := tmp_path / file.suggested_filename)
    (result,) = ann.events("result")
    ann.page.keyboard.press("Escape")

    # In a full store, the run gives way to anything else.
    runs = "Object.keys(localStorage).filter((key) => key.includes('/runs/')).length"
    assert ann.page.evaluate(runs) == 1
    ann.page.evaluate(FILL_STORAGE)
    ann.page.click("[name=leave]")
    ann.page.click("[name=settings]")
    ann.page.uncheck("[name=ghosts]")
    assert ann.page.evaluate(runs) == 0
    assert '"ghosts": false' in ann.page.evaluate("localStorage['pyengine/settings']")
    ann.page.close()

    bo = new_player(HALL)
    page = bo.page
    bo.visit(link.removeprefix(ann.site))
    assert "A run by <i>Ann</i>" in page.inner_text("#menu")
    page.click("[name=watch-run]")
    assert bo.events("result") == [result | {"demo": True}]
    assert page.evaluate("Object.keys(localStorage).filter((key) => /best|runs/.test(key))") == []
    page.click("[name=race-run]")
    bo.wait_for("playing")
    page.keyboard.press("Space")
    page.wait_for_selector("#overlay .ghost", state="attached")
    assert page.inner_text(".name-tags").strip() == "<i>Ann</i>"
    second = win_and_share(bo, "=Bo")
    page.keyboard.press("Escape")

    drag(bo, files=[saved])
    page.wait_for_selector(".card.main:has-text('A run by <i>Ann</i>')")
    drag(bo, text=second)
    page.wait_for_selector("#class-race table")
    assert page.locator("#class-race td.name").all_inner_texts() == ["<i>Ann</i>", "=Bo"]
    assert_accessible(bo)
    text = downloaded(bo, "[name='race.csv']").path().read_text(encoding="utf-8-sig")
    _, first, last = csv.reader(text.splitlines())
    assert first[:5] == ["Hall", "1", "<i>Ann</i>", "100", str(result["seconds"])]
    assert last[1:3] == ["2", "'=Bo"]

    page.click("[name='race.watch']")
    page.select_option("#racers select", index=2)
    page.wait_for_selector(".name-tags :text('=Bo')")
    bo.wait_for("over")
    page.click("#class-race .close")
    bo.wait_for("menu")
    assert page.locator("#racers, .name-tags").count() == 0
