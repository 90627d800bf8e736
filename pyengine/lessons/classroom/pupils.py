"""The pupils who share a computer. Each has a number, and a name if they have given one."""

import unicodedata
from collections.abc import Callable
from typing import Any, Protocol

from pyengine.words import Text

FORMAT = 1
PUPILS = "lessons/pupils"
REMOVED = "lessons/removed"
MAX_NAME = 100  # characters
KEEP_REMOVED = 365 * 24 * 60 * 60  # seconds for which a removed pupil can be brought back


def work_prefix(pupil: int) -> str:
    """The keys of all of a pupil's work begin with this."""
    return f"lessons/{pupil}/"


class RecordStore(Protocol):
    """Versioned records, each with its "format". The page passes that of bridge/storage.py."""

    def read(self, key: str, format_: int) -> dict[str, Any]: ...

    def write(self, key: str, record: dict[str, Any]) -> None: ...

    def keys(self, prefix: str) -> list[str]: ...

    def remove(self, key: str) -> None: ...


class Pupils:
    def __init__(self, store: RecordStore, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock
        self.current = self._last_chosen()
        self._delete_long_removed()

    @property
    def names(self) -> list[str]:
        names = self._store.read(PUPILS, FORMAT).get("names")
        names = [str(name) for name in names] if isinstance(names, list) else []
        return names + [""] * (self.current + 1 - len(names))

    @property
    def name(self) -> str:
        return self.names[self.current]

    def others(self) -> list[int]:
        """Those who have left a name or some work here, the newest first."""
        here = [n for n, name in enumerate(self.names) if name or self._has_work(n)]
        return [number for number in reversed(here) if number != self.current]

    def listing(self, about: Callable[[int], Text]) -> dict[str, Any]:
        """For web/js/ui/pupils.js. `about` says what work a pupil has."""
        names, removed = self.names, self.removed()
        current, *others = (
            {"number": n, "name": names[n], "about": about(n), "removed": n in removed}
            for n in (self.current, *self.others())
        )
        return {"current": current, "others": others}

    def named(self, name: str) -> list[int]:
        """All who have this name, in any letter case and with any spaces or hyphens."""
        wanted = _letters(name)
        return [n for n, each in enumerate(self.names) if wanted and _letters(each) == wanted]

    def owner(self, name: str) -> int | None:
        """Whose name this is, typed or in a file. It may be empty. None if we must ask."""
        if found := self.named(name):
            return found[0] if len(found) == 1 else None
        return None if self.name or self._has_work(self.current) else self.current

    def rename(self, name: str) -> None:
        self._write_name(self.current, name.strip()[:MAX_NAME])

    def choose(self, number: int) -> None:
        """A number that nobody has yet makes a new pupil. The others' work stays as it is."""
        self.current = number
        self._write_name(number, self.name)
        removed = self.removed()
        if removed.pop(number, None) is not None:
            self._write_removed(removed)

    def add(self, name: str) -> None:
        """Start as a new pupil. The number is chosen only now, since another tab may add one."""
        self.choose(len(self.names))
        self.rename(name)

    def follow(self) -> bool:
        """Be whoever was chosen last, in any tab. True if that is someone else."""
        before, self.current = self.current, self._last_chosen()
        return self.current != before

    # Anyone can take a pupil off the list, so that must not delete their work.

    def remove(self, number: int) -> None:
        self._write_removed(self.removed() | {number: self._clock()})

    def removed(self) -> dict[int, float]:
        """When each of them was removed."""
        try:
            return {int(n): float(time) for n, time in self._store.read(REMOVED, FORMAT)["pupils"]}
        except (KeyError, TypeError, ValueError):
            return {}

    def _delete_long_removed(self) -> None:
        removed = self.removed()
        for number, time in list(removed.items()):
            if self._clock() - time > KEEP_REMOVED and number in self.others():
                for key in self._store.keys(work_prefix(number)):
                    self._store.remove(key)
                self._write_name(number, "")
                del removed[number]
                self._write_removed(removed)

    def _last_chosen(self) -> int:
        current = self._store.read(PUPILS, FORMAT).get("current")
        return current if isinstance(current, int) else 0

    def _has_work(self, number: int) -> bool:
        return bool(self._store.keys(work_prefix(number)))

    def _write_name(self, number: int, name: str) -> None:
        names = self.names
        names[number] = name
        self._store.write(PUPILS, {"format": FORMAT, "current": self.current, "names": names})

    def _write_removed(self, removed: dict[int, float]) -> None:
        self._store.write(REMOVED, {"format": FORMAT, "pupils": list(removed.items())})


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", name.casefold())))
