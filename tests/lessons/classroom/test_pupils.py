from pyengine.lessons.classroom.pupils import KEEP_REMOVED
from pyengine.lessons.lesson import read_lesson
from tests.lessons.classroom import school
from tests.lessons.classroom.computer import CLOCK, Tab

HALL = read_lesson(school.HALL)


def computer_of(*names):
    tab = Tab()
    for number, name in names:
        tab.pupils.choose(number)
        tab.pupils.rename(name)
        tab.book.type(HALL, name)
    return tab


def test_a_new_pupil_starts_clean_and_the_last_one_loses_nothing():
    tab = Tab()
    stale = Tab(tab.storage)
    tab.book.type(HALL, "first")
    tab.book.mark_passed(HALL, "first")
    tab.pupils.choose(1)
    assert (tab.versions(HALL), tab.book.is_passed(HALL)) == ([None], False)
    stale.book.type(HALL, "first, still")
    assert tab.versions(HALL) == [None]
    assert stale.pupils.follow()
    tab.pupils.choose(0)
    assert (tab.versions(HALL)[0], tab.book.is_passed(HALL)) == ("first, still", True)


def test_two_tabs_that_each_add_a_pupil_make_two_pupils():
    tab = computer_of((0, "One"))
    other = Tab(tab.storage)
    other.pupils.add("Two")
    other.book.type(HALL, "the second pupil's")
    tab.pupils.add("Three")
    assert (tab.pupils.names, tab.versions(HALL)) == (["One", "Two", "Three"], [None])


def test_a_removed_pupil_can_come_back_for_a_year():
    tab = computer_of((1, "gone"), (2, "back"), (10, "stays"))
    tab.pupils.remove(1)
    tab.pupils.remove(2)
    soon = Tab(tab.storage, clock=lambda: CLOCK() + KEEP_REMOVED - 1000)
    assert (soon.pupils.others(), list(soon.pupils.removed())) == ([2, 1], [1, 2])
    soon.pupils.choose(2)
    assert soon.versions(HALL) == ["back"]

    late = Tab(tab.storage, clock=lambda: CLOCK() + KEEP_REMOVED)
    assert "gone" not in str(tab.storage) and late.pupils.removed() == {}
    assert (late.versions(HALL), late.book.work(HALL, 10).code) == (["back"], "stays")


def test_work_with_no_name_goes_to_nobody_without_asking():
    tab = Tab()
    tab.book.type(HALL, "the last pupil left this tab open")
    assert tab.pupils.owner("Pupil One") is None


def test_two_pupils_with_one_name_must_be_asked_about():
    assert computer_of((0, "Pupil"), (1, "pupil")).pupils.owner("Pupil") is None


def test_a_name_belongs_to_the_pupil_who_has_it_or_else_we_ask():
    assert (Tab().pupils.owner("Pupil One"), Tab().pupils.owner("")) == (0, 0)
    pupils = computer_of((0, "Ученик Один"), (1, "Pupil Two")).pupils
    names = ["ученик один", "PUPIL-TWO", "Pupil Three", ""]
    assert [pupils.owner(name) for name in names] == [0, 1, None, None]
