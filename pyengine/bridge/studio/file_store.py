"""The levels and pictures of projects, which are too large for the storage that holds records.

A file's key is made from its bytes. So a stored file never changes, and projects can share it.
"""

from collections.abc import Collection, Iterable
from hashlib import sha256
from typing import Any, Protocol

KEEP_UNUSED = 24 * 60 * 60  # seconds; another tab may be just about to use a new file


class FileStorage(Protocol):
    """web/js/runtime/file-store.js is behind it. It never fails."""

    async def read_file(self, key: str) -> Any:
        """An ArrayBuffer, or None."""

    async def write_file(self, key: str, data: bytes) -> bool:
        """False if the browser refused it. It can then be read only until the page closes."""

    async def remove_file(self, key: str) -> None: ...

    async def files_before(self, time: float) -> Iterable[str]:
        """The keys of the files that were written before this time."""


def key_of(data: bytes) -> str:
    return f"{sha256(data).hexdigest()[:24]}-{len(data)}"


def size_of(key: str) -> int:
    return int(key.rpartition("-")[2])


class FileStore:
    def __init__(self, storage: FileStorage) -> None:
        self._storage = storage
        self.refused: set[str] = set()  # keys that the browser would not store

    async def add(self, data: bytes) -> str:
        """Gives its key."""
        key = key_of(data)
        if await self._storage.write_file(key, data):
            self.refused.discard(key)
        else:
            self.refused.add(key)
        return key

    async def read(self, key: str) -> bytes | None:
        found = await self._storage.read_file(key)
        return None if found is None else bytes(found.to_bytes())

    async def retry(self) -> None:
        """There may be room now for the files that were refused."""
        for key in list(self.refused):
            if (data := await self.read(key)) is not None:
                await self.add(data)

    async def delete(self, keys: Iterable[str]) -> None:
        for key in keys:
            await self._storage.remove_file(key)

    async def delete_all_but(self, used: Collection[str], now: float) -> None:
        old = await self._storage.files_before(now - KEEP_UNUSED)
        await self.delete([key for key in old if key not in used])
