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

pytestmark = pytest.mark.one_visit


@pytest.mark.parametrize(
    ("course", "answers"),
    [("pawn", pupils.ANSWERS), ("engine", engine.ANSWERS)],
    ids=["pawn", "engine"],
)
def test_the_model_answers_pass_and_the_starters_do_not(new_player, site, course, answers):
    """Each program costs a Python of its own, so tests/lessons/ tries the other starters."""
    starters = {name: pupils.shipped(name).starter.pick("en") for name in list(answers)[:2]}
    teacher = new_player()
    teacher.visit(f"lesson.html?lesson={course}")
    grade(
        teacher,
        {"model.json": course_work("", **answers), "idle.json": course_work("", **starters)},
    )
    results = graded(teacher, lambda: teacher.page.click("text=Grade every lesson"))
    assert [(each["lesson"], each["passed"]) for each in results] == [
        *((name, True) for name in answers),
        *((name, False if name in starters else None) for name in answers),
    ]
    assert teacher.page.locator(".grid tbody .total").all_inner_texts() == ["0", str(len(answers))]
    teacher.page.click(".grid tr:last-child td:nth-child(3) button")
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
        "pupil-5/halls.work.json": course_work("pupil-6", hall=WALK),
        "pupil-7/staircase.py": pupils.ANSWERS["staircase"],
    }
    results = grade(
        teacher, {"class.zip": zipped(from_lms), "=1+1.json": course_work("@4", hall=WALK)}
    )
    assert [(each["file"], each["pupil"], each["passed"]) for each in results] == [
        ("ученик-1/hall.py", "ученик-1", True),
        ("<i>pupil-2/hall.py", "<i>pupil-2", False),
        ("pupil-3/hall.py", "pupil-3", None),
        ("pupil-5/halls.work.json", "pupil-5", True),
        ("pupil-7/staircase.py", "pupil-7", True),
        ("=1+1.json", "@4", True),
    ]
    warning = teacher.page.inner_text("td .warning")
    assert "pupil-6" in warning and results[3]["message"].endswith(warning)
    assert results[1]["message"].startswith("Line 2: ") and "UTF-8" in results[2]["message"]
    assert_accessible(teacher)
    _, data = downloaded(teacher, lambda: teacher.page.click("text=Download as CSV"))
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))
    assert [row[3] for row in rows] == ["Result", "passed", "failed", "not graded", *["passed"] * 3]
    assert rows[4][1] == "pupil-5" and rows[4][4].endswith(warning)
    assert rows[6][:2] == ["'=1+1.json", "'@4"]

    _, data = downloaded(teacher, lambda: teacher.page.click("text=table of pupils"))
    heads, *lines = csv.reader(data.decode("utf-8-sig").splitlines())
    assert heads[:2] == ["Pupil", "Hall"] and len(lines) == 6
    assert ["'@4", "passed", "1", "not handed in", "0"] in lines
    assert teacher.page.locator(".grid").first.get_by_role("img", name="not graded").count() == 1

    teacher.page.click(".mistakes summary:has-text('1 pupil')")
    teacher.page.click(".mistakes button:has-text('<i>pupil-2')")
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


def test_a_stopped_grading_goes_on_and_a_file_opens_in_its_own_lesson(new_player):
    teacher = new_player(HALLS)
    teacher.visit("lesson.html?lesson=halls.json")
    files = {"a.py": b"", "p2-staircase.py": pupils.ANSWERS["staircase"].encode()}
    # Stop is pressed as soon as it appears, on any machine.
    teacher.page.evaluate("""() => new MutationObserver((_, observer) => {
      const stop = document.querySelector(".class .buttons button");
      if (stop) observer.disconnect(), stop.click();
    }).observe(document.body, { childList: true })""")
    assert [each["passed"] for each in grade(teacher, files)] == [None, None]
    results = graded(teacher, lambda: teacher.page.click("text=Try the unfinished ones again"))
    assert [each["passed"] for each in results] == [False, True]
    teacher.page.click("td button:has-text('staircase')")
    teacher.page.wait_for_selector("#review")
    assert teacher.page.inner_text("#title") == pupils.shipped("staircase").title.pick("en")


def test_a_file_for_a_lesson_that_is_not_here_never_fails(new_player):
    teacher = new_player(HALLS)
    teacher.visit("lesson.html?lesson=halls.json")
    results = grade(teacher, {"p1-coins-0a1b2c3d.py": b"", "p2-coins-0a1b2c3d.py": WALK.encode()})
    assert [each["passed"] for each in results] == [None, True]
    assert "for another" in results[0]["message"]
    assert teacher.page.locator("text=Try the unfinished ones again").count() == 0
