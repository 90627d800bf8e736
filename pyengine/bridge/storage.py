"""Versioned records in the browser's storage: JSON objects whose "format" is their version.

A record in a format that this release does not know was written by a newer one. It is never
overwritten. Ours is then kept in memory until the page closes.
"""

import json
from collections.abc import Iterable
from typing import Any, Protocol


class Storage(Protocol):
    """web/js/runtime/storage.js is the other end. It never fails."""

    def read(self, key: str) -> str:
        """The text stored under a key. Empty if there is none."""

    def write(self, key: str, text: str) -> bool:
        """False if the browser refused it. It can then be read only until the page closes."""

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str) -> Iterable[str]: ...


class VersionedStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._refused: set[str] = set()  # keys that the browser would not store
        self._in_memory: dict[str, str] = {}  # texts whose keys a newer release has used

    @property
    def is_saved(self) -> bool:
        """Whether all that was written will outlast the page."""
        return not (self._refused or self._in_memory)

    def read(self, key: str, format_: int) -> dict[str, Any]:
        """Empty if there is no record of that format."""
        record = _parse(self._in_memory.get(key) or self._storage.read(key))
        return record if record.get("format") == format_ else {}

    def write(self, key: str, record: dict[str, Any]) -> None:
        """The record must have a "format"."""
        storage, format_ = self._storage, record["format"]
        text = json.dumps(record, ensure_ascii=False)
        if _parse(storage.read(key)).get("format", format_) != format_:
            self._in_memory[key] = text
        elif storage.write(key, text):
            self._refused.discard(key)
            self.retry()
        else:
            self._refused.add(key)

    def retry(self) -> None:
        """There may be room now for those that were refused."""
        storage = self._storage
        self._refused = {key for key in self._refused if not storage.write(key, storage.read(key))}

    def keys(self, prefix: str) -> list[str]:
        return list(self._storage.keys(prefix))

    def remove(self, key: str) -> None:
        self._storage.remove(key)
        self._in_memory.pop(key, None)
        self._refused.discard(key)


def _parse(text: str) -> dict[str, Any]:
    """A damaged record counts as none."""
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return {}
