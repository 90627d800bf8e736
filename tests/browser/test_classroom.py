"""A teacher shares lessons with a class."""

import json

from tests.browser.hosts import frame, page_of
from tests.browser.pupil import (
    choose,
    downloaded,
    drop,
    run,
)
from tests.lessons.classroom.school import COURSE, HALL, LONG_HALL, WALK


def test_a_dropped_course_is_shared_as_a_link_and_as_one_file(new_player, tmp_path):
    teacher = new_player()
    teacher.visit("lesson.html")
    drop(teacher, {"bad.json": json.dumps(HALL | {"hints": 3})})
    teacher.page.wait_for_selector("#verdict:has-text('bad.json')")
    course = COURSE | {"lessons": ["a.json", LONG_HALL]}
    drop(teacher, {"a.json": json.dumps(HALL), "мой курс.json": json.dumps(course)})
    teacher.wait_until("location.hash")
    teacher.page.reload()
    teacher.wait_for("editing")
    choose(teacher, "teacher", "Share")
    teacher.page.select_option("#share select", "Two halls")
    _, page = downloaded(teacher, lambda: teacher.page.click("#share .file button"))
    assert "only=" not in teacher.page.input_value("#share [name=link]")
    (tmp_path / "halls.html").write_bytes(page)

    pupil = new_player(offline=True)
    pupil.site = (tmp_path / "halls.html").as_uri()
    pupil.visit("")
    assert "Well done" in run(pupil, WALK)
    pupil.page.click("#next")
    pupil.page.wait_for_selector("#title:text-is('Long-Hall')")
    pupil.page.click("#show-teacher")
    assert "Share" not in pupil.page.inner_text("dialog")

    framed = new_player(
        files={"index.html": page_of(frame("a.html", "allow-scripts")), "a.html": page}
    )
    framed.page.goto(framed.site)
    framed.frame = framed.page.frames[1]
    framed.wait_for("editing")
    assert "Well done" in run(framed, WALK)
    assert framed.frame.is_visible("#unsaved") and framed.events("result")[0]["won"]
