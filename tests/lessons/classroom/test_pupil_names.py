import pytest

from pyengine.lessons.classroom.pupil_names import is_same_person


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("First Last", "LAST, first", True),
        ("First Last", "First", True),
        ("First Middle Last", "First L.", True),
        ("First Last", "firstlast", True),
        ("First O'Last", "First O Last", True),
        ("Élève Første", "eleve forste", True),
        ("Blå Grün Sjø", "Blaa Gruen Sjoe", True),
        ("Ученик Четвёртый", "четвертый ученик", True),
        ("التلميذة الأولى", "التِلميذه الاولي", True),
        ("First Last", "First Other", False),
        ("First Last", "Other Last", False),
        ("First Last", "First O.", False),
        ("First Last", "Firs", False),
        ("pupil-12", "pupil-1", False),
        ("Ученик Первый", "Ученик Второй", False),
    ],
)
def test_two_ways_to_write_a_name(one, other, is_same):
    assert is_same_person(one, other) == is_same_person(other, one) == is_same


@pytest.mark.parametrize(
    ("canvas", "typed", "is_same"),
    [
        ("lastfirst", "First Last", True),
        ("lastfirst", "First", True),
        ("lastfirst", "First Middle Last", True),
        ("lastfirstmiddle", "First", True),
        ("lastonemiddle", "One Last", True),
        ("førsteélève", "Eleve", True),
        ("1pupil", "Pupil 1", True),
        ("12pupil", "Pupil 1", False),
        ("lastfirst", "First Other", False),
        ("lastfirst", "Ast", False),
    ],
)
def test_canvas_joins_the_words_of_a_name(canvas, typed, is_same):
    assert is_same_person(canvas, typed, is_joined=True) == is_same
