"""Program the pawn was released with no extras. They change nothing in a pupil's result."""

import json

import pytest

from pyengine.host.contents import finish_at_once
from pyengine.lessons.courses import BUNDLE
from pyengine.lessons.sandbox import run
from tests.bridge.lesson.fake_page import hand_in, opened
from tests.lessons.classroom.computer import Storage
from tests.lessons.classroom.school import COURSE, WALK
from tests.lessons.courses import MODELS
from tests.levels import DATA

# What release 0.1.0 wrote for a pupil who had passed seven lessons. Never change it.
RELEASED = json.loads((DATA / "pawn-course-1.json").read_bytes())
PROGRAMS = {
    each["lesson"]: each["code"] for each in json.loads(RELEASED["course file"])["programs"]
}
EXTRAS = {name: MODELS[name] for name in ("staircase-predict", "staircase-mend", "search-predict")}


def pass_extras(page, **query):
    for name, code in EXTRAS.items():
        finish_at_once(page.open({"lesson": "pawn", "at": name, **query}))
        page.workspace.type(code)
        assert hand_in(page, code)["passed"]


def programs_in(page):
    programs = json.loads(page.files.course_file(""))["programs"]
    return {each["lesson"]: each["code"] for each in programs}


def passed_in(page):
    lessons = page.path.courses()[0]["lessons"]
    return {each["id"] for main in lessons for each in (main, *main["extras"]) if each["passed"]}


@pytest.mark.parametrize("source", ["storage", "course file"])
def test_released_work_opens_whole_and_extras_do_not_change_its_progress(source):
    page = opened(storage=Storage(RELEASED["storage"] if source == "storage" else {}))
    if source == "course file":
        page.files.open("pawn.work.json", RELEASED[source].encode(), only_if_newer=False)
    before = page.pupil_list()
    assert '"passed": 7, "total": 10' in json.dumps(before)

    pass_extras(page)
    finish_at_once(page.open({"lesson": "pawn"}))
    assert (page.workspace.lesson.id, page.pupil_list()) == ("count-the-steps", before)

    home = opened()
    home.files.open("pawn.work.json", page.files.course_file("").encode(), only_if_newer=False)
    assert programs_in(home) == PROGRAMS | EXTRAS
    assert passed_in(home) == {*PROGRAMS, *EXTRAS} - {"count-the-steps"}


def test_a_released_attempt_keeps_its_score_and_the_lms_keeps_the_extras_too():
    page = opened(lesson="pawn", export="scorm")
    assert page.for_gradebook([RELEASED["resume"]], 70)[1:] == (RELEASED["score"], "passed")
    pass_extras(page, export="scorm")
    text, *result = page.for_gradebook([], 71)
    assert result == [RELEASED["score"], "incomplete"]

    home = opened(lesson="pawn", export="scorm")
    home.for_gradebook([text], 70)
    assert programs_in(home) == PROGRAMS | EXTRAS
    assert passed_in(home) == {*PROGRAMS, *EXTRAS} - {"count-the-steps"}


def test_an_extra_can_be_shared_alone_or_with_its_whole_course():
    alone, course = finish_at_once(opened(lesson="search-mend").offers())
    assert list(alone["files"]) == ["levels/lessons/search-mend.json"]
    assert course["files"] == ["levels/lessons/pawn.json", BUNDLE]


def test_a_handed_in_extra_is_graded_against_itself_and_not_its_lesson():
    page = opened(lesson="staircase")
    finish_at_once(page.start_grading(is_export=False))
    for name, code in EXTRAS.items():
        page.grading.add(f"Ada-Harder-{name}.py", code.encode())
    rows = page.grading.rows(whole_course=False)
    assert [(row["pupil"], row["lesson"]) for row in rows] == [("Ada Harder", n) for n in EXTRAS]
    for name, code in EXTRAS.items():
        assert page.grading.judge(name, code, run(page.grading.job(name, code)))["passed"]


def test_grading_a_course_never_misses_an_extra_that_was_not_done():
    pupil, teacher = opened(storage=Storage(RELEASED["storage"])), opened()
    pass_extras(pupil)
    finish_at_once(teacher.start_grading(is_export=False))
    teacher.grading.add("pawn.work.json", pupil.files.course_file("").encode())
    rows = teacher.grading.rows(whole_course=True)
    assert [row["lesson"] for row in rows if row.get("extra")] == list(EXTRAS)
    assert len(rows) == 10 + len(EXTRAS)


def with_a_prediction(**query):
    course = COURSE | {"lessons": ["staircase-predict", *COURSE["lessons"]]}
    return opened({"own.json": course}, lesson="own.json", **query)


def test_a_prediction_among_a_courses_lessons_earns_no_score():
    page = with_a_prediction(export="scorm")
    assert hand_in(page, MODELS["staircase-predict"])["passed"]
    assert page.path.outline()["lesson"]["isExtra"]
    assert page.for_gradebook([], 70)[1] == 0
    assert [offer["levels"] for offer in finish_at_once(page.offers())] == [0, 2]
    finish_at_once(page.open({"lesson": "own.json", "at": "hall", "export": "scorm"}))
    assert hand_in(page, WALK)["passed"]
    assert page.for_gradebook([], 70)[1] == 50


def test_the_class_overview_counts_a_prediction_with_the_extras():
    page = with_a_prediction()
    finish_at_once(page.start_grading(is_export=True))
    files = [["a.py", "P", lesson, "passed"] for lesson in ("staircase-predict", "hall")]
    [table] = page.grading.overview(files)["tables"]
    assert (table["lessons"]["cells"], table["extras"]["cells"]) == ([[[1]]], [[[0]]])


def test_starting_a_prediction_again_does_not_bring_back_the_maze_that_was_seen():
    page = with_a_prediction()
    page.workspace.type("# Prediction 1: (0, 0)")
    for _ in range(2):
        page.workspace.start_again()
        question = page.prediction.question(page.workspace.code())
        assert (question["number"], question["answer"]) == (2, "")
