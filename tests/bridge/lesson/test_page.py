"""Opening a lesson, its passes, and the playback of a program."""

import re

import pytest

from pyengine.errors import InputError
from pyengine.games.game import View
from pyengine.host.build import WEB
from pyengine.host.contents import LocalSite, finish_at_once
from pyengine.lessons.courses import BUNDLE, open_courses, open_lessons
from tests.bridge.fake_page import local_site
from tests.bridge.lesson.fake_page import BUILT, hand_in, opened
from tests.lessons.classroom.computer import Storage
from tests.lessons.classroom.school import HALL, WALK
from tests.lessons.pupils import FILES

STILL = {"size": [600, 400], "chromium": True, "reduced_motion": False, "speed": 1, "above": True}


def place(page):
    return page.workspace.course.id, page.workspace.lesson.id


def play_to_end(page, speed=1):
    """The last of each value that was sent, and the ms until the playback stopped."""
    facts, time = page.player.frame(STILL | {"time": 0}), 0
    while facts["moving"]:
        time += 20
        facts |= page.player.frame(STILL | {"time": time, "speed": speed})
    return facts, time


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, ("pawn", "first-steps")),
        ({"lesson": " Any-Maze"}, ("pawn", "any-maze")),
        ({"lesson": "any-maze", "only": "1"}, ("any-maze", "any-maze")),
        ({"lesson": "pawn", "export": "html", "at": "search"}, ("pawn", "search")),
        ({"lesson": "halls.json", "at": "long-hall"}, ("halls", "long-hall")),
        ({"lesson": "halls.json", "at": "hall", "only": "1"}, ("hall", "hall")),
    ],
)
def test_an_address_opens_its_lesson_and_so_does_the_one_that_the_page_gives(query, expected):
    page = opened(**query)
    assert place(page) == expected
    again = page.path.outline()["lesson"]["query"]
    assert place(opened(**again)) == expected


def test_a_misspelt_lesson_is_guessed():
    with pytest.raises(InputError, match="Did you mean 'any-maze'"):
        opened(lesson="any-mase")


def test_an_offer_names_just_the_files_that_it_needs():
    lesson, course = finish_at_once(opened(lesson="any-maze").offers())
    assert lesson["files"] == ["levels/lessons/any-maze.json"]
    assert course["query"] == {"lesson": "pawn"}
    assert course["files"] == ["levels/lessons/pawn.json", BUNDLE]


@pytest.mark.parametrize("name", ["pawn", "any-maze"])
def test_the_export_of_a_course_opens_it_and_each_of_its_lessons(name):
    carried = LocalSite(BUILT | {"levels/lessons/pawn.json": FILES["pawn.json"]})
    assert finish_at_once(open_lessons(name, carried)).id == name


def test_only_ones_own_pass_counts_and_a_course_opens_where_there_is_work_left():
    page = opened(lesson="halls.json", export="scorm")
    assert hand_in(page, WALK, own=False)["passed"] and page.for_gradebook([], 70)[1] == 0
    assert hand_in(page, WALK)["passed"] and page.for_gradebook([], 70)[1] == 50
    assert not hand_in(page, "")["passed"] and page.for_gradebook([], 70)[1] == 50
    finish_at_once(page.open({"lesson": "halls.json"}))
    assert place(page) == ("halls", "long-hall")


@pytest.mark.parametrize(("pass_mark", "status"), [(50, "passed"), (51, "incomplete")])
def test_a_course_is_passed_at_the_pass_mark_and_never_failed(pass_mark, status):
    page = opened(lesson="halls.json", export="scorm")
    hand_in(page, WALK)
    assert page.for_gradebook([], pass_mark)[1:] == (50, status)


def test_a_changed_task_asks_for_a_new_run_and_offers_its_starter():
    before = opened({"a.json": HALL}, storage := Storage(), lesson="a.json")
    before.workspace.type(WALK)
    hand_in(before, WALK)
    assert before.workspace.why_run_again() is None

    harder = HALL | {"goal": {"uses": ["while"]}, "starter": "while"}
    page = opened({"a.json": harder}, storage, lesson="a.json")
    assert not page.path.outline()["lesson"]["passed"]
    assert (page.workspace.code(), page.workspace.why_run_again()["starter"]) == (WALK, True)
    page.workspace.start_again()
    assert (page.workspace.code(), page.workspace.versions()[0][1]) == ("while", WALK)
    assert page.workspace.why_run_again() is None


def test_each_step_shows_its_line_and_what_it_left():
    page = opened(lesson="halls.json")
    hand_in(page, "x = 1\nprint(x)\nforward()\nx = 2")
    seen, facts = [], {}
    for move in [page.player.step] * 4 + [lambda: page.player.seek(1)]:
        move()
        facts |= play_to_end(page)[0]
        seen.append((facts["line"], dict(facts["variables"])["x"], facts["output"]))
    assert seen == [(1, "1", ""), (2, "1", "1\n"), (3, "1", "1\n"), (4, "2", "1\n"), (1, "1", "")]


@pytest.mark.parametrize("speed", [0.5, 4])
def test_a_playback_lasts_its_length_over_the_speed(speed):
    page = opened(lesson="halls.json")
    seconds = hand_in(page, WALK)["seconds"]
    page.player.play()
    assert play_to_end(page, speed)[1] == pytest.approx(1000 * seconds / speed, abs=21)


@pytest.mark.parametrize("from_above", [True, False])
def test_no_div_on_the_stage_takes_an_id_that_the_page_uses(from_above):
    taken = set(re.findall(r' id="([^"]+)"', (WEB / "lesson.html").read_text()))
    for course in finish_at_once(open_courses(local_site({}))):
        for lesson in course.lessons:
            layers = lesson.goal.preview("").show(0, View(), from_above).stage.children
            assert not taken & {*layers, *(n for each in layers.values() for n in each.children)}
