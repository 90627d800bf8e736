from pyengine.host.local import finish_at_once
from tests.bridge.test_lesson_page import opened
from tests.lessons.classroom.school import course_work


def test_every_hand_in_gets_a_row_and_a_name_of_its_own():
    page = opened(lesson="halls.json")
    finish_at_once(page.start_marking(is_export=False))
    files = [
        ("a.py", b"1"),
        ("a.py", b"2"),
        ("b.json", course_work("", long_hall="3")),
        ("c.py", None),
    ]
    for file in files:
        page.marking.add(*file)
    rows = [(row["file"], row["lesson"], row["code"]) for row in page.marking.rows(True)]
    assert rows == [
        ("a.py", "hall", "1"),
        ("a.py (2)", "hall", "2"),
        ("b.json", "hall", None),
        ("b.json", "long-hall", "3"),
        ("c.py", "hall", None),
    ]
