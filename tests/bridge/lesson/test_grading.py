"""Whose each hand-in is, and which lesson it is graded against."""

import pytest

from pyengine.bridge.lesson.grading import ClassGrading
from pyengine.host.contents import finish_at_once
from pyengine.lessons.classroom.files import BUILT_IN_IDS
from pyengine.lessons.lesson import Course, read_lesson
from pyengine.lessons.sandbox import run
from tests.bridge.lesson.fake_page import opened
from tests.lessons import courses, pupils
from tests.lessons.classroom.school import COURSE, WALK, course_work, zipped
from tests.lessons.engine import course as engine


def marking_of(files, is_export=False, **query):
    page = opened(**query or {"lesson": "halls.json"})
    finish_at_once(page.start_grading(is_export))
    for name, data in files.items() if isinstance(files, dict) else files:
        page.grading.add(name, data)
    return page.grading


def test_every_hand_in_gets_a_row_and_a_name_of_its_own():
    course = course_work("", long_hall="3")
    files = [("a.py", b"1"), ("a.py", b"2"), ("b.json", course), ("c.py", None), (".d.py", b"4")]
    assert [(row["file"], row["lesson"], row["code"]) for row in marking_of(files).rows(True)] == [
        ("a.py", "hall", "1"),
        ("a.py (2)", "hall", "2"),
        ("b.json", "hall", None),
        ("b.json", "long-hall", "3"),
        ("c.py", "hall", None),
        (".d.py", "hall", "4"),
    ]


@pytest.mark.parametrize(
    "query", [{"lesson": "halls.json"}, {"lesson": "halls.json", "at": "hall", "only": "1"}, {}]
)
def test_a_file_named_for_one_of_the_sites_lessons_is_graded_against_it(query):
    files = {f"Pupil-One-{name}.py": code.encode() for name, code in pupils.ANSWERS.items()}
    grading = marking_of(files, **query or {"lesson": "engine"})
    rows = grading.rows(False)
    assert [row["lesson"] for row in rows] == list(pupils.ANSWERS)
    for row in rows:
        outcome = run(grading.job(row["lesson"], row["code"]))
        assert grading.judge(row["lesson"], row["code"], outcome)["passed"]


def test_any_other_file_is_graded_against_the_open_lesson():
    files = {
        "Pupil One_3_assignsubmission_file_long-hall (1).py": WALK,
        "twopupil_4_567_Pupil-Two-long-hall-1.py": WALK,
        "long-hall/main.py": WALK,
        "halls.py": WALK,
    }
    rows = marking_of({"a.zip": zipped(files)}).rows(False)
    assert [row["lesson"] for row in rows] == ["long-hall", "long-hall", "hall", "hall"]


@pytest.mark.parametrize(
    ("name", "lesson"),
    [
        ("staircase final.py", "staircase"),
        ("Copy of Staircase_mend - Pupil One.py", "staircase-mend"),
        ("research notes.py", "first-steps"),
        ("Pupil Search_3_assignsubmission_file_main.py", "first-steps"),
    ],
)
def test_a_lessons_id_may_be_anywhere_in_the_name(name, lesson):
    [row] = marking_of({name: b""}, lesson="first-steps").rows(False)
    assert (row["lesson"], "unknownLesson" in row) == (lesson, False)


@pytest.mark.parametrize(
    ("name", "is_unknown"),
    [
        ("Pupil-One-staircase.py", True),
        ("bar-chart final.py", True),
        ("Pupil-One-engine-jump (1).py", True),
        ("Pupil-One-coins-0a1b2c3d.py", True),
        ("onepupil_11_401_Pupil-One-lesson-0a1b2c3d-1.py", True),
        ("Pupil-One-week-13.py", True),
        ("Pupil-One-week-2-1.py", False),
        ("homework-20250901.py", False),
        ("main.py", False),
    ],
)
def test_a_name_may_point_to_a_lesson_that_the_page_does_not_have(name, is_unknown):
    [row] = rows_in_own_lesson("week-2", "Coins", [name], others=[])
    assert (row["lesson"], row.get("unknownLesson", False)) == ("week-2", is_unknown)


def test_the_list_of_built_in_ids_is_complete():
    assert {*courses.LESSONS, *engine.ANSWERS} == BUILT_IN_IDS


def test_a_file_named_after_the_open_lessons_title_is_graded_against_it():
    built_in = Course("pawn", None, [pupils.shipped("search"), pupils.shipped("staircase")])
    names = ["search.py", "Pupil-One-coin-search.py", "staircase.py"]
    rows = rows_in_own_lesson("own", "Coin search", names, others=[built_in])
    assert [row["lesson"] for row in rows] == ["own", "own", "staircase"]


def rows_in_own_lesson(id_, title, names, others):
    lesson = read_lesson(COURSE["lessons"][0] | {"format": 1, "id": id_, "title": title})
    grading = ClassGrading([Course(id_, lesson.title, [lesson]), *others], lesson, "en")
    for name in names:
        grading.add(name, WALK.encode())
    return grading.rows(False)


def test_a_course_file_is_graded_in_its_own_course():
    grading = marking_of({"a.json": course_work("", staircase="1")})
    assert [row["passed"] for row in grading.rows(False)] == [None]
    assert grading.has_more_lessons()
    assert [row["lesson"] for row in grading.rows(True)] == list(pupils.ANSWERS)
    assert not marking_of({"long-hall.py": b"1"}).has_more_lessons()


LAYOUTS = {
    "moodle": {
        "Pupil One_11_assignsubmission_file_/hall.py": "Pupil One",
        "Pupil Two_12_assignsubmission_file/week 1/my-hall.py": "Pupil Two",
        "Ученик 3_13_assignsubmission_file_task_1_2_a.py": "Ученик 3",
        "Pupil Four_14_assignsubmission_onlinetext/onlinetext.html": "Pupil Four",
        "Default group_assignsubmission_file/hall.py": "Default group",
    },
    "moodle, with one name twice": {
        "Pupil One_11_assignsubmission_file/hall.py": "Pupil One 11",
        "Pupil One_12_assignsubmission_file/hall.py": "Pupil One 12",
        "Pupil Two_13_assignsubmission_file/hall.py": "Pupil Two",
    },
    "moodle, two assignments": {
        "week_1_2_a.zip/Pupil One_11_assignsubmission_file/hall.py": "Pupil One",
        "week 2/Pupil One_52_assignsubmission_file/hall.py": "Pupil One",
    },
    "canvas": {
        "onepupil_11_401_hall.py": "onepupil",
        "twopupil_LATE_12_402_Pupil-Two-hall-1.py": "twopupil",
        "submissions/élève3_13_403_a_1_2_b.py": "élève3",
        "fourpupil_14_text.html": "fourpupil",
        "fivepupil_15_405_work.zip/hall.py": "fivepupil",
        "LATE_anon_aB3dE_406_hall.py": "anon_aB3dE",
        "sevenpupil_17_407_12.py": "sevenpupil",
    },
    "folders": {"7A/Pupil One/hall.py": "Pupil One", "7A/Pupil Two/my-hall.py": "Pupil Two"},
    "one folder": {"7A/Pupil One/hall.py": "Pupil One", "7A/Pupil One/long-hall.py": "Pupil One"},
    "folders in classes": {"7A/p1/a.py": "p1", "7A/p2/a.py": "p2", "7B/p3/a.py": "p3"},
    "one name in two classes": {
        "year 7/A/p1/hall.py": "p1 (A)",
        "year 7/A/p2/hall.py": "p2",
        "year 7/B/P1/long-hall.py": "P1 (B)",
        "year 7/B/p3/hall.py": "p3",
    },
    "the same names in two classes": {f"{c}/p{n}/a.py": f"p{n} ({c})" for c in "AB" for n in "123"},
    "one name in two classes' folders": {
        f"{c}/p{n}-hall.py": f"p{n} ({c})" if n == "1" else f"p{n}"
        for c, numbers in (("A", "123"), ("B", "145"))
        for n in numbers
    },
    "one name in two classes' zips": {
        "A/p1_11_assignsubmission_file/hall.py": "p1 (A)",
        "A/p2_12_assignsubmission_file/hall.py": "p2",
        "B/p1_21_assignsubmission_file/hall.py": "p1 (B)",
    },
    "a late file": {"7A/p1/hall.py": "p1", "7A/p2/hall.py": "p2", "p1-hall.py": "p1"},
    "one class in two weeks": {
        f"week {week}/p{n}/{lesson}.py": f"p{n}"
        for week, lesson in enumerate(["hall", "long-hall"])
        for n in "123"
    },
    "folders in pupils": {"p1/one/a.py": "p1", "p1/two/a.py": "p1", "p2/one/a.py": "p2"},
    "folders in lessons": {"hall/p1/a.py": "p1", "long-hall/p1/a.py": "p1", "hall/p2/a.py": "p2"},
    "numbered files": {"p1/task_1_2_a.py": "p1", "p2/task_1_2_a.py": "p2"},
    "many versions": {f"p1/{word}-hall.py": "p1" for word in ("my", "new", "old")}
    | {"p2/a.py": "p2", "p3/a.py": "p3"},
    "dated folder": {"7a_2025_10_week/p1/a.py": "p1", "7a_2025_10_week/p2/a.py": "p2"},
    "zips": {"Pupil One.zip/hall.py": "Pupil One", "Pupil-Two-hall.zip/hall.py": "Pupil Two"},
    "downloads": {"Pupil-One-hall (1).py": "Pupil One", "p2-long-hall.py.txt": "p2", "a.py": ""},
    "a class's folder": {"7A/p1-hall.py": "p1", "7A/p2-long-hall.py": "p2", "7A/hall.py": ""},
    "a class's folder, no names": {"7A/a.py": "", "7A/b.py": ""},
    "classes' folders": {f"{c}/{c}{n}-hall.py": f"{c}{n}" for c in "AB" for n in range(3)},
    "mixed": {"7A/p1/hall.py": "p1", "7A/p2/hall.py": "p2", "7A/p3-hall.py": "p3"},
}


@pytest.mark.parametrize("is_zipped", [True, False])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_pupil_is_read_from_the_layout(layout, is_zipped):
    files = {}
    for path in LAYOUTS[layout]:
        outer, is_inside, inner = path.partition(".zip/")
        files |= {f"{outer}.zip": zipped({inner: WALK})} if is_inside else {path: WALK.encode()}
    rows = marking_of({"class.zip": zipped(files)} if is_zipped else files).rows(False)
    assert [row["pupil"] for row in rows] == list(LAYOUTS[layout].values())


@pytest.mark.parametrize(
    ("path", "inside", "pupil", "is_flagged"),
    [
        ("Pupil One_1_assignsubmission_file/a.json", "Pupil Two", "Pupil One", True),
        ("Pupil One_1_assignsubmission_file/a.json", "one pupil", "Pupil One", False),
        ("Pupil One_1_assignsubmission_file/a.json", "", "Pupil One", False),
        ("onepupil_1_2_halls.work.json", "Pupil Two", "onepupil", True),
        ("onepupil_1_2_halls.work.json", "Pupil One", "onepupil", False),
        ("anon_aB3dE_2_halls.work.json", "Pupil One", "anon_aB3dE", False),
        ("Pupil One/Pupil-Two-halls.work.json", "Pupil Two", "Pupil One", True),
        ("Pupil-One-halls.work (1).json", "", "Pupil One", False),
        ("Pupil-O-One-halls.work.json", "Pupil O'One", "Pupil O'One", False),
    ],
)
def test_a_course_file_with_another_name_inside_is_flagged(path, inside, pupil, is_flagged):
    [row] = marking_of({"a.zip": zipped({path: course_work(inside, hall=WALK)})}).rows(False)
    assert (row["pupil"], "warning" in row) == (pupil, is_flagged)


def test_moodles_anonymous_participants_are_numbered_and_not_flagged():
    files = {
        f"Participant_{n}_assignsubmission_file/a.json": course_work(f"Pupil {n}", hall=WALK)
        for n in (7, 8)
    }
    rows = marking_of(files).rows(False)
    assert [(row["pupil"], "warning" in row) for row in rows] == [
        ("Participant 7", False),
        ("Participant 8", False),
    ]


def test_an_extra_has_a_row_only_where_there_is_a_program_for_it():
    hall = COURSE["lessons"][0]
    extras = {"hall": [hall | {"id": "tried"}, hall | {"id": "left"}]}
    page = opened({"a.json": COURSE | {"extras": extras}}, lesson="a.json")
    finish_at_once(page.start_grading(is_export=True))
    page.grading.add("a.json", course_work("", hall=WALK, tried=WALK))
    rows = [(r["lesson"], r.get("extra"), r.get("isMissing")) for r in page.grading.rows(True)]
    assert rows == [("hall", None, None), ("tried", True, None), ("long-hall", None, True)]


def test_a_course_file_is_graded_for_each_lesson_that_a_loose_file_brings_into_the_table():
    files = {"a.json": course_work("", hall="1", long_hall="2"), "p2-long-hall.py": b"3"}
    assert [row["code"] for row in marking_of(files).rows(False)] == ["1", "2", "3"]
    assert [row["code"] for row in marking_of([*files.items()][:1]).rows(False)] == ["1"]
