"""A browser's storage, and the tabs that share it."""

from itertools import count

from pyengine.bridge.storage import VersionedStore
from pyengine.lessons.classroom.identity import Slots
from pyengine.lessons.classroom.pupils import Pupils
from pyengine.lessons.classroom.workbook import Workbook

CLOCK = count(2_000_000_000).__next__


class Storage(dict):
    full = False

    def read(self, key):
        return self.get(key, "")

    def write(self, key, text):
        self[key] = text
        return not self.full

    def remove(self, key):
        del self[key]

    def keys(self, prefix=""):
        return [key for key in self if key.startswith(prefix)]


class Tab:
    def __init__(self, storage=None, site="/", clock=CLOCK, is_export=False):
        self.storage = Storage() if storage is None else storage
        self.store = VersionedStore(self.storage)
        self.pupils = Pupils(self.store, clock)
        slots = Slots(self.store, site, is_export)
        self.book = Workbook(self.store, self.pupils, slots, clock, f"visit {CLOCK()}")

    def versions(self, lesson):
        """The code, and then the earlier versions."""
        work = self.book.work(lesson)
        return [work.code, *(version.code for version in work.earlier)]


def from_browser(local_storage):
    return Storage({key.removeprefix("pyengine/"): text for key, text in local_storage.items()})
