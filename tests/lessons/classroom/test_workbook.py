import json

import pytest

from pyengine.lessons.classroom.versions import MAX_EARLIER
from pyengine.lessons.lesson import read_lesson
from tests.lessons.classroom import school
from tests.lessons.classroom.computer import Storage, Tab, from_browser
from tests.lessons.classroom.school import RELEASED, WALK

HALL, LONG_HALL = read_lesson(school.HALL), read_lesson(school.LONG_HALL)
HARDER_HALL = read_lesson(school.HALL | {"goal": {"uses": ["while"]}})


def type_slowly(tab, code):
    """Backspace down to what the old code and the new share, and then one letter at a time."""
    text = tab.book.work(HALL).code or ""
    while text != code:
        text = code[: len(text) + 1] if code.startswith(text) else text[:-1]
        tab.book.type(HALL, text)


def test_what_release_0_1_0_stored_opens_whole_and_is_left_as_it_is():
    tab = Tab(from_browser(RELEASED["storage"]))
    assert (tab.pupils.name, tab.versions(LONG_HALL)) == ("Pupil Two", ["# the second pupil's"])
    assert not tab.book.is_passed(HALL)
    tab.pupils.choose(0)
    work = tab.book.work(HALL)
    assert tab.versions(HALL) == ["# changed since", "# before the starter"]
    assert (tab.book.is_passed(HALL), *work.passes.values(), work.hints) == (True, WALK, 1)

    tab.book.type(HALL, "# changed since then")
    assert tab.book.is_passed(HALL) and not tab.book.is_passed(HARDER_HALL)
    assert tab.versions(HALL)[1:] == ["# changed since", "# before the starter"]
    assert tab.storage["lessons/0/hall"] == RELEASED["storage"]["pyengine/lessons/0/hall"]


def test_format_1_code_is_within_reach_of_each_lesson_that_it_may_be_for():
    storage = from_browser(RELEASED["storage"])
    Tab(storage).pupils.choose(0)
    namesake = read_lesson(school.LONG_HALL | {"id": "hall"})
    assert Tab(storage, "/a/").book.is_passed(HALL)
    other_site = Tab(storage, "/b/")
    assert other_site.versions(namesake) == [None, WALK, "# changed since", "# before the starter"]
    assert not other_site.book.is_passed(namesake)


def test_typing_in_a_tab_of_release_0_1_0_is_not_left_behind():
    tab = Tab(from_browser(RELEASED["storage"]))
    tab.book.type(LONG_HALL, "# new release")
    old = json.loads(tab.storage["lessons/1/long-hall"])
    tab.storage["lessons/1/long-hall"] = json.dumps(old | {"code": "# old tab", "time": 3e9})
    assert tab.versions(LONG_HALL)[:2] == ["# old tab", "# new release"]


def test_small_edits_make_no_versions():
    tab = Tab()
    for code in ("forwadr", WALK + "turn_lfet", WALK + "turn_left()"):
        type_slowly(tab, code)
    assert tab.versions(HALL) == [WALK + "turn_left()"]


@pytest.mark.parametrize("new", ["", "x", "# something else, pasted over it"])
@pytest.mark.parametrize("slowly", [True, False], ids=["backspace", "select all"])
def test_a_program_that_is_typed_over_is_kept(new, slowly):
    tab = Tab()
    type_slowly(tab, WALK)
    type_slowly(tab, new) if slowly else tab.book.type(HALL, new)
    assert tab.versions(HALL) == [new, WALK]


def test_another_tab_and_other_code_keep_what_was_there():
    first = Tab()
    second = Tab(first.storage)
    first.book.type(HALL, "for")
    second.book.type(HALL, "fore")
    second.book.put(HALL, "starter")
    assert first.versions(HALL) == ["starter", "fore", "for"]


def test_a_tab_that_only_looks_or_passes_changes_no_code():
    first = Tab()
    second = Tab(first.storage)
    first.book.type(HALL, "new")
    second.book.show_hints(HALL, 1)
    second.book.mark_passed(HALL, "old")
    assert first.versions(HALL) == ["new"]


def test_a_program_that_passed_outlasts_a_new_pass_and_a_full_list_of_versions():
    tab = Tab()
    tab.book.mark_passed(HALL, "first")
    tab.book.mark_passed(HALL, "second")
    for number in range(MAX_EARLIER + 5):
        tab.book.put(HALL, f"# {number}")
    _, *earlier = tab.versions(HALL)
    assert (len(earlier), earlier[-2:]) == (MAX_EARLIER, ["# 5", "first"])


def test_a_newer_format_is_left_alone_and_the_pupil_is_told():
    newer = json.dumps({"format": 3, "text": "theirs"})
    tab = Tab(Storage({"lessons/0/hall/0": newer}))
    tab.book.type(HALL, "mine")
    assert (tab.storage["lessons/0/hall/0"], tab.versions(HALL)) == (newer, ["mine"])
    assert not tab.store.is_saved


@pytest.mark.parametrize("text", ["{", "[1]", "null", '{"format": N}', '{"format": N, "code": 5}'])
def test_a_damaged_record_counts_as_none(text):
    formats = {"0/hall": 1, "0/hall/0": 2, "pupils": 1, "removed": 1, "versions/hall": 1}
    tab = Tab(Storage({f"lessons/{key}": text.replace("N", str(n)) for key, n in formats.items()}))
    assert tab.versions(HALL) == [None]
    tab.book.type(HALL, "mine")
    assert tab.store.is_saved


def test_full_storage_is_known_until_a_write_gets_through():
    tab = Tab()
    tab.storage.full = True
    tab.book.type(HALL, "a")
    assert not tab.store.is_saved
    tab.storage.full = False
    tab.book.type(LONG_HALL, "b")
    assert tab.store.is_saved
