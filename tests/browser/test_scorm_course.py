"""A course of lessons in an LMS that behaves as Moodle does."""

import json

import pytest

from tests.browser.axe import assert_accessible
from tests.browser.harness import Player
from tests.browser.hosts import LATE_API, Lms, exported
from tests.browser.pupil import choose, code_in, pick, run, write
from tests.lessons.classroom.school import COURSE, HALL, RELEASED, WALK, course_work

LONG_WALK = WALK + "forward()"
# The page's own clock, run 20 times faster.
FAST_CLOCK = """const [now, wait] = [performance.now.bind(performance), setTimeout];
  performance.now = () => now() * (window.fast ? 20 : 1);
  window.setTimeout = (f, ms, ...rest) => wait(f, ms / (window.fast ? 20 : 1), ...rest);"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "halls.json").write_text(json.dumps(COURSE))
    return exported(folder, str(folder / "halls.json"))


def log_in(pupil, lms, **launch):
    lms.launch(pupil, **launch)
    pupil.wait_for("editing")
    return pupil


def computer(new_player, lms, **options):
    return log_in(new_player(files=lms.files, host=lms.serving, **options), lms)


def ticks(pupil):
    return pupil.frame.locator("#path .passed").count()


def test_a_course_scores_the_fraction_passed_and_follows_the_pupil(new_player, package):
    lms = Lms(package)
    school = computer(new_player, lms)
    assert school.frame.inner_text("#pupil") == "Pupil, 1"
    pick(school, "#one-file", {"claim.json": course_work("", long_hall="# unfinished")})
    school.frame.wait_for_selector("#title:text-is('Long-Hall')")
    school.frame.dispatch_event("#path button", "click")
    school.frame.wait_for_selector("#title:text-is('Hall')")
    assert "Well done" in run(school, WALK)
    school.frame.click("#next")
    school.frame.wait_for_selector("#title:text-is('Long-Hall')")
    assert lms.grade() == ("incomplete", "50")
    notice, controls = (school.frame.locator(n).bounding_box() for n in ("#gradebook", "#lesson"))
    assert notice["y"] >= controls["y"] + controls["height"] - 1
    assert_accessible(school)

    home = computer(new_player, lms)
    assert code_in(home) == "# unfinished"
    assert "whole course" in run(home, LONG_WALK)
    assert lms.grade() == ("passed", "100")


def test_a_pass_counts_only_in_its_own_attempt_and_the_code_outlives_a_login(new_player, package):
    lms = Lms(package)
    lms.upload(package, "other")
    pupil = computer(new_player, lms)
    run(pupil, WALK)
    assert lms.grade() == ("incomplete", "50")

    lms.log_out()
    log_in(pupil, lms, activity="other")
    assert (lms.grade(activity="other"), ticks(pupil)) == (("incomplete", None), 0)
    assert code_in(pupil) == WALK and "not in this attempt" in pupil.frame.inner_text("#run-again")
    run(pupil, WALK)
    assert lms.grade(activity="other") == ("incomplete", "50")

    lms.record().clear()  # the teacher deletes the attempt
    log_in(pupil, lms)
    assert (lms.grade(), ticks(pupil)) == (("incomplete", None), 0)


def test_typing_is_committed_only_after_a_pause(new_player, package):
    lms = Lms(package)
    pupil = computer(new_player, lms, script=FAST_CLOCK)
    write(pupil, "#")
    before = len(lms.commits)
    pupil.page.keyboard.type(" slow typing", delay=400)
    assert len(lms.commits) == before

    pupil.frame.evaluate("window.fast = true")
    with pupil.page.expect_response("**/commit"):
        pupil.page.keyboard.type("!")
    assert code_in(computer(new_player, lms)) == "# slow typing!"


def test_a_second_tab_follows_the_first_and_commits_none_of_its_typing(new_player, package):
    lms = Lms(package)
    first = computer(new_player, lms)
    second = log_in(Player(first.page.context, first.site), lms)
    before = len(lms.commits)
    write(first, "# typed")
    second.frame.wait_for_selector(".cm-line:has-text('# typed')")
    assert len(lms.commits) == before

    run(first, WALK)
    second.frame.wait_for_selector("#path .passed", state="attached")
    assert not second.frame.is_visible("#run-again") and second.faults == []


def test_a_frame_that_is_loaded_again_sends_all_of_a_commit_that_failed(new_player, package):
    lms = Lms(package)
    pupil = computer(new_player, lms)
    lms.reachable = False
    run(pupil, WALK)
    pupil.frame.goto("about:blank")
    lms.reachable = True
    pupil.frame.goto(f"{pupil.site}package/index.html")
    pupil.wait_for("editing")
    assert lms.grade() == ("incomplete", "50")
    at_home = computer(new_player, lms)
    assert (ticks(at_home), code_in(at_home)) == (1, WALK)
    pupil.ignore_errors("net::ERR_")


def test_a_changed_lesson_that_is_uploaded_again_keeps_the_code_and_its_versions(
    new_player, package, tmp_path
):
    harder = COURSE | {"lessons": [HALL | {"goal": {"uses": ["while"]}}]}
    (tmp_path / "halls.json").write_text(json.dumps(harder))
    lms = Lms({})
    lms.upload(package, "mod_scorm/content/1")
    lms.upload(exported(tmp_path, str(tmp_path / "halls.json")), "mod_scorm/content/2")
    pupil = new_player(files=lms.files, host=lms.serving)
    log_in(pupil, lms, address="mod_scorm/content/1/index.html")
    write(pupil, "# a first try")
    run(pupil, WALK)

    lms.start_new_attempt()
    log_in(pupil, lms, address="mod_scorm/content/2/index.html")
    assert (lms.grade(), ticks(pupil), code_in(pupil)) == (("incomplete", None), 0, WALK)
    assert "task has changed" in pupil.frame.inner_text("#run-again")
    choose(pupil, "work", "Earlier versions")
    assert "# a first try" in pupil.frame.inner_text("dialog")


def test_an_api_that_appears_late_brings_its_passes_and_gets_the_new_ones(new_player, package):
    lms = Lms(package)
    run(computer(new_player, lms), WALK)
    pupil = computer(new_player, lms, script=LATE_API)
    pupil.frame.dispatch_event("#path button:nth-child(2)", "click")
    pupil.frame.wait_for_selector("#title:text-is('Long-Hall')")
    run(pupil, LONG_WALK)
    pupil.page.evaluate("window.arrived = true")
    pupil.frame.wait_for_selector("text=Recorded: 100 of 100", timeout=60_000)
    assert (lms.grade(), ticks(pupil), code_in(pupil)) == (("passed", "100"), 2, LONG_WALK)


def test_what_release_0_1_0_left_unsent_is_sent(new_player, package):
    lms = Lms(package)
    lms.record().update(RELEASED["lms"])
    stored = RELEASED["storage with an unsent result"] | {"login": "1"}
    script = f"if (/player.html/.test(location)) Object.assign(localStorage, {json.dumps(stored)})"
    pupil = computer(new_player, lms, script=script)
    assert (lms.grade(), ticks(pupil), code_in(pupil)) == (("passed", "100"), 2, LONG_WALK)
