"""Whose work is this? Pupils who share a computer, and a lesson inside another site's page."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE, SLOW_PRESS, Player, serving
from tests.browser.hosts import frame, page_of
from tests.browser.pupil import HALLS, choose, code_in, downloaded, grade, pick, run, write
from tests.lessons.classroom.school import WALK, course_work

IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.3 Safari/605.1.15"
)
CHOOSE_IN_ANOTHER_TAB = """(current) => {
  const frame = document.body.appendChild(document.createElement("iframe"));
  const { localStorage } = frame.contentWindow;
  const key = "pyengine/lessons/pupils";
  localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), current });
}"""
RECORD_PERSIST = "StorageManager.prototype.persist = async () => (window.persisted = true)"


def type_name(player, name, key="Enter"):
    player.frame.click("#show-work")
    player.frame.get_by_label("Your name").click()
    player.page.keyboard.press("Control+a")
    player.page.keyboard.type(name)
    if key:
        player.page.keyboard.press(key)


def answer(player, text):
    player.frame.click(f"dialog button:has-text('{text}')")


def showing(player):
    passed = player.frame.locator("#path .passed").count()
    return player.frame.inner_text("#pupil"), code_in(player), passed


def test_no_name_file_or_removal_moves_one_pupils_work_to_another(new_player):
    player = new_player(HALLS, **PHONE)
    page = player.page
    player.visit("lesson.html?lesson=halls.json")
    page.click("#show-work")
    assert page.is_disabled("button:has-text('whole course')"), "there is nothing to put in it"
    page.keyboard.press("Escape")
    type_name(player, "Pupil On", "Escape")
    run(player, WALK)
    type_name(player, "Pupil O", key=None)
    page.click("dialog button:has-text('this program')", delay=SLOW_PRESS)
    file = downloaded(player, lambda: answer(player, "Call me Pupil O"))
    assert file == ("Pupil-O-hall.py", WALK.encode()), "the download waits for the name"
    type_name(player, "Pupil One")
    assert_accessible(player)
    answer(player, "Call me Pupil One")
    assert showing(player) == ("Pupil One", WALK, 1)
    name, course = downloaded(player, lambda: choose(player, "work", "whole course"))

    type_name(player, "Pupil Two", "Escape")
    answer(player, "new pupil: Pupil Two")
    assert showing(player) == ("Pupil Two", "# start\n", 0)
    write(player, "# the second pupil's")
    pick(player, "#one-file", {name: course})
    page.wait_for_selector("#verdict:has-text('working as Pupil One')")
    assert showing(player) == ("Pupil One", WALK, 1)

    page.click("#show-work")
    page.get_by_label("Take Pupil Two off the list").click()
    assert "Carry on" not in page.inner_text("dialog")
    page.reload()
    player.wait_for("editing")
    page.click("#show-work")
    page.click("summary")
    assert_accessible(player)
    answer(player, "Bring back Pupil Two")
    page.click("#show-courses")
    answer(player, "1 Hall")
    page.wait_for_selector("#title:text-is('Hall')")
    assert showing(player) == ("Pupil Two", "# the second pupil's", 0)

    pick(player, "#one-file", {"Pupil-Three-long-hall.py": b"# the third pupil's"})
    answer(player, "new pupil: Pupil Three")
    page.wait_for_selector("#title:text-is('Long-Hall')")
    assert showing(player) == ("Pupil Three", "# the third pupil's", 0)

    # The second click falls on the dialog's backdrop, and the second tap on the next pupil's bin.
    page.set_viewport_size({"width": 1200, "height": 800})
    page.dblclick("#show-work")
    bins = page.locator("dialog[open] .bin")
    assert bins.count() == 2
    page.set_viewport_size(PHONE["viewport"])
    bins.first.hover()  # waits until it has come to rest
    box = bins.first.bounding_box()
    player.double_tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(bins).to_have_count(1)

    page.keyboard.press("Escape")
    type_name(player, "Pupil Four", key=None)
    answer(player, "a new pupil")
    assert showing(player)[0] == "Pupil Four"
    type_name(player, "Pupil Five")  # its question must not stay open for another tab's pupil
    page.evaluate(CHOOSE_IN_ANOTHER_TAB, 0)
    page.wait_for_selector("#pupil:text-is('Pupil One')")
    assert page.locator("dialog[open]").count() == 0


def test_download_gives_a_teacher_the_hand_in_that_is_showing(new_player):
    teacher = new_player(HALLS)
    teacher.visit("lesson.html?lesson=halls.json")
    write(teacher, "# the teacher's own")
    grade(teacher, {"a.json": course_work("Pupil One", hall=WALK)})
    teacher.page.click("td button")
    teacher.page.wait_for_selector("#review")
    file = downloaded(teacher, lambda: teacher.page.keyboard.press("Control+s"))
    assert file == ("Pupil-One-hall.py", WALK.encode())


def test_in_safari_a_frame_from_another_site_carries_its_work_to_a_tab_of_its_own(new_player):
    player = new_player(HALLS, user_agent=IPAD, script=RECORD_PERSIST)
    lesson = f"{player.site}lesson.html?lesson=halls.json&at=hall"
    with serving({"index.html": page_of(frame(lesson, width=800, height=560))}) as school:
        player.allowed.append(school := school.replace("127.0.0.1", "localhost"))
        player.page.goto(school)
        player.frame = player.page.frames[1]
        player.wait_for("editing")
        assert player.frame.is_visible("#own-tab")
        run(player, WALK)
        assert player.frame.evaluate("window.persisted")
        with player.page.context.expect_page() as opened:
            player.frame.click("#own-tab button")
        opened.value.wait_for_selector("#verdict:has-text('come along')", timeout=60_000)
    assert opened.value.url == lesson and not opened.value.is_visible("#own-tab")

    next_day = Player(player.page.context, player.site)
    next_day.visit("lesson.html?lesson=halls.json&at=hall")
    assert showing(next_day) == ("No name", WALK, 1)
