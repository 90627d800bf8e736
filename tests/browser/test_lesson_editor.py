"""A teacher writes lessons in the form. The tests in tests/bridge/ have each kind of goal."""

import json
from urllib.parse import urlsplit

from pyengine.publish.offer import files_in
from tests.browser.axe import assert_accessible
from tests.browser.harness import LEAVING_IS_GUARDED
from tests.browser.layout import out_of_reach
from tests.browser.pupil import choose, code_in, downloaded, pick, run, write
from tests.browser.teacher import finding, give_password, wait_for_form, write_answer

STARTER = "def total(numbers):\n    pass"
ANSWER = "def total(numbers):\n    return sum(numbers)  # secret"
ALL_STORED = """async () => {
  const result = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
  const drafts = (await result(indexedDB.open("pyengine-editor"))).transaction("entries");
  const entries = await result(drafts.objectStore("entries").getAll());
  return JSON.stringify([entries, localStorage, sessionStorage]);
}"""


def test_from_a_copy_and_a_new_lesson_to_a_course_that_a_pupil_opens(new_player):
    player = new_player()
    page = player.page
    player.visit("lesson.html?lesson=first-steps")
    assert not page.evaluate(
        "performance.getEntries().some(({name}) => /lesson-editor/.test(name))"
    )
    choose(player, "teacher", "Start from a copy")
    wait_for_form(player)

    # A copy, with a maze that is tapped and a floor that comes from the answer.
    page.fill("[name=title]", "Dot")
    page.check("[name=floor]")
    page.click("[name=tool-finish]")
    page.click(".maze-grid [aria-label^='1, 0']")
    page.click("[name=tool-sign]")
    page.click(".maze-grid [aria-label^='0, 0']")
    write_answer(player, "paint(read_sign())\nforward()")
    assert "Your answer passes" in finding(player)
    assert page.locator(".maze-grid .start").get_attribute("style").endswith("rgb(255, 0, 0);")
    assert_accessible(player)
    assert out_of_reach(player, [(360, 640), (768, 1024), (900, 600)]) == {}

    # A new lesson. Each mistake shows beside its field.
    page.click("#to-list")
    page.click("text=New lesson")
    page.fill("[name=title]", "Total")
    page.select_option("[name=kind]", "function")
    page.fill("[name='calls.0.call']", "total([1, 2])")
    page.fill("[name='calls.0.returns']", "three")
    page.click("#publish")
    page.locator("#problem-task", has_text="Fill this in").wait_for()
    assert "is not a value" in page.inner_text("[id='problem-calls.0.returns']")
    page.keyboard.type("Add them up.")
    page.fill("[name='calls.0.returns']", "3")
    write(player, ANSWER)
    write_answer(player, ANSWER)
    assert "only one case" in finding(player)
    page.fill("[name='calls.1.call']", "total([5, 6])")
    said = finding(player, "#publish")
    assert "starter code passes already" in said and "one case" not in said
    assert page.input_value("[name='calls.1.returns']") == "11"
    page.click("#tabs [name=starter]")
    write(player, STARTER)
    name, data = downloaded(player, lambda: page.click("#download"))
    lesson_id = json.loads(data)["id"]

    # It outlasts a reload, after which only the password opens the answer.
    page.fill("[name=title]", "Sums")
    assert page.evaluate(LEAVING_IS_GUARDED)
    page.click("#tabs [name=answer]")
    give_password(player, "пароль", "locked with your password")
    player.wait_until(f"!({LEAVING_IS_GUARDED})")
    player.visit(page.url.removeprefix(player.site))
    assert (page.input_value("[name=title]"), code_in(player)) == ("Sums", STARTER)
    assert "is locked" in finding(player)
    give_password(player, "1234", "not its password")
    assert code_in(player) == ""
    give_password(player, "пароль", "locked with your password")

    # What the teacher types as a pupil is stored nowhere.
    page.click("#try")
    player.frame = page.wait_for_selector("[name=pyengine-trial]").content_frame()
    player.frame.wait_for_selector("#run", timeout=60_000)
    assert "Well done" in run(player, ANSWER)
    player.frame = page
    page.click(".trial .close")
    stored = page.evaluate(ALL_STORED)
    assert ("Add them up." in stored, "secret" in stored) == (True, False)

    page.click("#to-list")
    page.click("text=New course")
    page.fill("[name=title]", "Week 1")
    page.click("text=Choose lessons")
    page.click("dialog summary:has-text('Program the pawn')")
    for title in "Dot", "First steps", "Sums":
        page.check(f"dialog label:has-text('{title}') >> nth=0")
    page.keyboard.press("Escape")
    page.click("[name=up-2]")
    assert_accessible(player)
    page.click("#publish")
    link = page.input_value("#share [name=link]", timeout=60_000)
    page.wait_for_selector("#share .scorm", timeout=60_000)
    [course] = files_in(urlsplit(link).fragment.removeprefix("files=")).values()
    dot, sums, ours = json.loads(course)["lessons"]
    assert (dot["id"][:4], dot["title"], set(dot["task"])) == (
        "dot-",
        "Dot",
        {"en", "ru", "ar", "nb"},
    )
    assert (sums["id"], ours, b"secret" in course) == (lesson_id, "first-steps", False)

    # The earlier file opens beside the later drafts, with the answer.
    page.keyboard.press("Escape")
    pick(player, "#file", {name: data})
    player.wait_until("document.title === 'Total'")
    page.click("#tabs [name=answer]")
    assert code_in(player) == ANSWER

    page.goto(link)
    player.wait_for("editing")
    page.click("#path button >> nth=1")
    player.wait_until("document.title === 'Sums'")
    assert code_in(player) == STARTER

    # The link alone is enough to change the course again.
    choose(player, "teacher", "Change this")
    wait_for_form(player)
    assert page.locator("#fields li .name").all_inner_texts() == ["Dot", "Sums", "First steps"]
