"""A class's hand-ins become a table of results."""

import csv

import pytest

from tests.browser.axe import assert_accessible
from tests.browser.pupil import (
    HALLS,
    code_in,
    downloaded,
    drop,
    grade,
    graded,
    run,
    write,
)
from tests.lessons import pupils
from tests.lessons.classroom.school import WALK, course_work, zipped
from tests.lessons.engine import course as engine


@pytest.mark.parametrize(
    ("course", "answers"),
    [("pawn", pupils.ANSWERS), ("engine", engine.ANSWERS)],
    ids=["pawn", "engine"],
)
def test_the_model_answers_pass_and_the_starters_do_not(new_player, site, course, answers):
    starters = {name: pupils.shipped(name).starter.pick("en") for name in answers}
    teacher = new_player()
    teacher.visit(f"lesson.html?lesson={course}")
    grade(
        teacher,
        {"model.json": course_work("", **answers), "idle.json": course_work("", **starters)},
    )
    results = graded(teacher, lambda: teacher.page.click("text=Grade every lesson"))
    assert [(each["lesson"], each["passed"]) for each in results] == [
        (name, passed) for passed in (True, False) for name in answers
    ]
    teacher.page.click("tr:nth-child(2) button")
    teacher.page.wait_for_selector("#review")
    assert "Well done" in run(teacher, list(answers.values())[1])


def test_an_lms_zip_becomes_a_table_and_a_csv(new_player):
    teacher = new_player(HALLS)
    teacher.visit("lesson.html?lesson=halls.json")
    write(teacher, "# the teacher's own")
    from_lms = {
        "ученик-1/hall.py": b"\xef\xbb\xbf" + WALK.replace("\n", "\r\n").encode(),
        "<i>pupil-2/hall.py": "print('passed')\nforward(",
        "pupil-3/hall.py": WALK.encode("utf-16"),
        "__MACOSX/._hall.py": b"\0",
    }
    results = grade(
        teacher, {"class.zip": zipped(from_lms), "=1+1.json": course_work("@4", hall=WALK)}
    )
    assert [(each["file"], each["passed"]) for each in results] == [
        ("ученик-1/hall.py", True),
        ("<i>pupil-2/hall.py", False),
        ("pupil-3/hall.py", None),
        ("=1+1.json", True),
    ]
    assert results[1]["message"].startswith("Line 2: ") and "UTF-8" in results[2]["message"]
    assert_accessible(teacher)
    _, data = downloaded(teacher, lambda: teacher.page.click("text=Download as CSV"))
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))
    assert [row[3] for row in rows] == ["Result", "passed", "failed", "not graded", "passed"]
    assert rows[4][:2] == ["'=1+1.json", "'@4"]

    teacher.page.click("td button:has-text('<i>pupil-2')")
    teacher.page.wait_for_selector("#review")
    assert code_in(teacher) == from_lms["<i>pupil-2/hall.py"]
    assert "Well done" in run(teacher, WALK)
    assert_accessible(teacher)
    teacher.page.click("#back-to-own")
    assert code_in(teacher) == "# the teacher's own"
    assert teacher.page.locator("#path .passed").count() == 0

    drop(teacher, {"mine.py": "# dropped"})
    teacher.page.click("text=Open it as my work")
    teacher.page.wait_for_selector("#verdict:has-text('mine.py')")
    assert code_in(teacher) == "# dropped"
