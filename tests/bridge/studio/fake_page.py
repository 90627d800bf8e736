"""The studio under CPython."""

from itertools import count
from types import SimpleNamespace

from pyengine.bridge.studio.page import StudioPage
from pyengine.host.build import PROJECT
from pyengine.host.contents import LocalSite, finish_at_once
from pyengine.host.examples import example_files
from tests.lessons.classroom.computer import Storage

EXAMPLES = {f"examples/{n}": data for n, data in example_files(PROJECT / "examples").items()}
VISITS = count()


class Browser(Storage):
    """Both storages. As in the page, what is refused can be read until `close_tabs`."""

    def __init__(self, records=()):
        super().__init__(records)
        self.files, self.now, self.files_full = {}, 2_000_000_000, False
        self._kept, self._kept_files = dict(self), {}

    def clock(self):
        self.now += 1
        return self.now

    def write(self, key, text):
        if not self.full:
            self._kept[key] = text
        return super().write(key, text)

    def remove(self, key):
        self._kept.pop(key, None)
        self.pop(key, None)

    async def read_file(self, key):
        return SimpleNamespace(to_bytes=lambda: self.files[key][0]) if key in self.files else None

    async def write_file(self, key, data):
        self.files[key] = (data, self.now)
        if not self.files_full:
            self._kept_files[key] = self.files[key]
        return not self.files_full

    async def remove_file(self, key):
        del self.files[key], self._kept_files[key]

    async def files_before(self, time):
        return [key for key, (_, written) in self._kept_files.items() if written <= time]

    def close_tabs(self):
        self.clear()
        self.update(self._kept)
        self.files = dict(self._kept_files)

    def new_tab(self):
        request = {"language": "en", "visit": f"visit{next(VISITS)}"}
        page = StudioPage(LocalSite(EXAMPLES), self, request, self.clock)
        page.open()
        finish_at_once(page.tidy())
        return page


def open_files(page, files):
    return finish_at_once(page.open_files(list(files), *files.values()))


def downloaded(page):
    files = {}
    finish_at_once(page.download(files.__setitem__))
    return files


def names(page):
    return [each["name"] for each in page.projects() if not each["deleted"]]
