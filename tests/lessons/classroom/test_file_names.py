import unicodedata

import pytest

from pyengine.lessons.classroom.files import read_file_name

IDS = ["hall", "long-hall", "halls", "week", "week-1", "work", "a-b", "a_b"]


@pytest.mark.parametrize(
    "ending",
    [
        *(".py", ".PY", ".py.txt", ".py.py", " (1).py", "(2).py", " (1).py.txt", ".py (1).txt"),
        *("-1.py", " (1)-2.py", " - Copy (2).py", ".work.json", ".work (1).json"),
        *(".work-1.json", "-1.work.json", ".work.json.txt"),
    ],
)
@pytest.mark.parametrize("id_", ["hall", "long-hall", "halls", "week-1", "work", "a-b", "a_b"])
@pytest.mark.parametrize("pupil", ["", "Pupil One", "Ученик 2", "تِلميذ", "pupil 1"])
def test_our_own_names_are_read_back_whatever_was_added_on_the_way(pupil, id_, ending):
    assert read_file_name("-".join([*pupil.split(), id_]) + ending, IDS) == (pupil, id_)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Pupil One_Long_Hall.py", ("Pupil One", "long-hall")),
        (".pupil-hall.py", ("pupil", "hall")),
        (unicodedata.normalize("NFD", "Élève-hall.py"), ("Élève", "hall")),
        ("marshall.py", ("", None)),
        ("Pupil-One-cellar.py", ("", None)),
        ("1.py", ("", None)),
        (".py", ("", None)),
    ],
)
def test_a_typed_name_fits_by_whole_words(name, expected):
    assert read_file_name(name, IDS) == expected
