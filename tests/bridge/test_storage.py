"""Versioned records: the text that is stored, newer formats, and a browser with no room."""

from pyengine.bridge.storage import VersionedStore
from tests.lessons.classroom.computer import Storage


def test_a_record_is_stored_as_it_is_given_and_read_only_in_its_own_format():
    store = VersionedStore(storage := Storage())
    store.write("a", {"name": "Ученик 1", "format": 2})
    assert storage == {"a": '{"name": "Ученик 1", "format": 2}'}
    assert (store.read("a", 2)["name"], store.read("a", 1)) == ("Ученик 1", {})


def test_beside_a_newer_record_ours_lasts_only_as_long_as_the_page():
    store = VersionedStore(storage := Storage(a='{"format": 2}'))
    store.write("a", {"format": 1, "score": 5})
    assert (store.read("a", 1)["score"], store.is_saved) == (5, False)
    assert storage == {"a": '{"format": 2}'}


def test_a_refused_record_is_saved_with_the_next_one_that_has_room():
    store = VersionedStore(storage := Storage())
    storage.full = True
    store.write("a", {"format": 1})
    assert not store.is_saved
    storage.full = False
    store.write("b", {"format": 1})
    assert store.is_saved
