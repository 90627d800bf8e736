"""An author's levels as they are on disk right now, and a page that reloads when they change."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from zlib import crc32

from pyengine.errors import InputError
from pyengine.host.contents import Files, level_files, own_files, read

WATCHER = """<script>
  setInterval(async () => {
    const now = await fetch("version").then((answer) => answer.text(), () => null);
    if (now && now !== "%s") location.reload();
  }, 500);
</script>"""


class Preview:
    def __init__(self, site: Files, path: Path) -> None:
        self._site = site
        self._path = path
        self._own = own_files(path)
        self._version = self._version_on_disk()
        self._lock = Lock()

    def files(self) -> Files:
        # An editor may be halfway through saving. Then what we had will do for a moment.
        with self._lock, suppress(OSError, InputError):
            if self._version_on_disk() != self._version:
                self._own = own_files(self._path, check=False)
                self._version = self._version_on_disk()
        page = read(self._site["index.html"]) + (WATCHER % self._version).encode()
        return self._site | self._own | {"index.html": page, "version": self._version.encode()}

    def _version_on_disk(self) -> str:
        watched = {*level_files(self._path), *self._own.values()}
        times = sorted(
            (f, f.stat().st_mtime_ns) for f in watched if isinstance(f, Path) and f.exists()
        )
        return str(crc32(repr(times).encode()))
