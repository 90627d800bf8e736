"""A site's files as a Site, for opening on this computer what a page would open."""

from collections.abc import Coroutine
from typing import Any, TypeVar
from urllib.parse import unquote

from pyengine.host import pixels
from pyengine.host.contents import Files, read
from pyengine.level.pixels import Pixels
from pyengine.level.site import Site

T = TypeVar("T")


class LocalSite(Site):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self._files = files
        self.missing: list[str] = []  # the names that were asked for in vain

    async def read(self, address: str) -> bytes | None:
        if (name := unquote(address)) in self._files:
            return read(self._files[name])
        self.missing.append(name)
        return None

    async def decode(self, data: bytes, name: str) -> Pixels:
        return pixels.decode(data, name)

    async def load_pack(self, pack: str) -> None:
        """Here every module is at hand."""


def finish_at_once(work: Coroutine[Any, Any, T]) -> T:
    """A LocalSite never really waits, so work on one needs no event loop."""
    try:
        work.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("it waited for something")
