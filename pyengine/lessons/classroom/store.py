"""JSON records in the browser's storage. Each says which format it has."""

import json
from collections.abc import Iterable
from typing import Any, Protocol


class Storage(Protocol):
    def read(self, key: str) -> str:
        """The text stored under a key. Empty if there is none."""

    def write(self, key: str, text: str) -> bool:
        """False if it will not outlast the page."""

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str) -> Iterable[str]: ...


class Store:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._refused: set[str] = set()  # keys that the browser would not store
        self._beside_newer: dict[str, str] = {}  # kept here, since a newer release has the key

    @property
    def is_saved(self) -> bool:
        return not (self._refused or self._beside_newer)

    def read(self, key: str, format_: int) -> dict[str, Any]:
        """Empty if there is no record of that format."""
        record = _parse(self._beside_newer.get(key) or self._storage.read(key))
        return record if record.get("format") == format_ else {}

    def write(self, key: str, format_: int, record: dict[str, Any]) -> None:
        text = json.dumps({"format": format_} | record, ensure_ascii=False)
        storage = self._storage
        if _parse(storage.read(key)).get("format", format_) != format_:
            self._beside_newer[key] = text
        elif storage.write(key, text):
            # There may be room for the others now.
            waiting = self._refused - {key}
            self._refused = {k for k in waiting if not storage.write(k, storage.read(k))}
        else:
            self._refused.add(key)

    def keys(self, prefix: str) -> list[str]:
        return list(self._storage.keys(prefix))

    def remove(self, key: str) -> None:
        self._storage.remove(key)
        self._beside_newer.pop(key, None)
        self._refused.discard(key)


def _parse(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return {}
