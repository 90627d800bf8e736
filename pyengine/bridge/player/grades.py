"""What a SCORM export puts in the gradebook, and the progress that it keeps there.

Each level has a mark from 0 to 100: the best that the pupil has earned on it in this attempt.
The grade is the mean of the marks, rounded down, where a level not yet won counts as 0.

An attempt can have several resume texts: the LMS's, another tab's, one that was never sent.
They are merged level by level, and give the same outcome in any order.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from pyengine.bridge.gradebook import Gradebook, status_of
from pyengine.bridge.player.records import STORED_FIELDS, read_result
from pyengine.games.catalogue import GameInfo, Round
from pyengine.games.game import Result
from pyengine.words import say

FORMAT = 2  # of the resume text
MAX_RESUME = 4095  # characters
FULL_MARKS = 100


def is_assigned(query: Mapping[str, str], gradebook: Gradebook) -> bool:
    """Nothing but what the teacher has set can earn the grade."""
    assigned = dict(parse_qsl(gradebook.assignment))
    deciding = ("game", "level", "script", "size", "seed", "day")
    return bool(assigned) and all(query.get(key) == assigned.get(key) for key in deciding)


class Entry(NamedTuple):
    """What an attempt holds for one level."""

    mark: int = 0
    version: int = 0  # goes up whenever `result` is set or reset, so an old text cannot undo that
    result: Result | None = None  # in the campaign now being played. A reset keeps the mark.

    def merge(self, other: "Entry") -> "Entry":
        """The better mark, and the newer result. At equal versions, the higher score."""
        newer = max(self, other, key=lambda entry: (entry.version, (entry.result or ())[:3]))
        return newer._replace(mark=max(self.mark, other.mark))


class Grades:
    """The marks of one attempt. It is also that attempt's Progress."""

    def __init__(self, gradebook: Gradebook, info: GameInfo, rounds: Sequence[Round]) -> None:
        self._gradebook = gradebook
        self._info = info
        self._identities = [each.identity for each in rounds]
        self._entries: dict[str, Entry] = {}  # by the rounds' identities
        self._merged: set[str] = set()  # texts that need not be read again
        self._may_overwrite = True  # unless a newer release wrote what the gradebook holds
        target = gradebook.target
        self.notes = [say("gradebook.target", target=target)] if target else []
        self.sync()

    def sync(self) -> None:
        """Merge every known resume text, and give the gradebook the outcome."""
        self._merge()
        self._send()

    def marks(self) -> dict[int, int]:
        """By the numbers of the rounds that have one."""
        return {number: entry.mark for number, entry in self._numbered().items()}

    def results(self) -> dict[int, Result]:
        self._merge()
        return {number: entry.result for number, entry in self._numbered().items() if entry.result}

    def add(self, number: int, result: Result) -> None:
        self._merge()
        version = self._numbered().get(number, Entry()).version + 1
        self._update(self._identities[number], Entry(self._mark(result), version, result))
        self._send()

    def add_unfinished(self, number: int, so_far: Result) -> None:
        """A round that has not ended earns the mark of what it has reached."""
        self._merge()
        if (mark := self._mark(so_far)) > self.marks().get(number, 0):
            self._update(self._identities[number], Entry(mark))
            self._send()

    def reset(self) -> None:
        self._merge()
        for number, entry in self._numbered().items():
            if entry.result:
                self._update(self._identities[number], Entry(version=entry.version + 1))
        if len(self._identities) > 1:  # a commit can stall the page, so not before every run
            self._send()

    def _mark(self, result: Result) -> int:
        if target := self._gradebook.target:
            return max(0, min(FULL_MARKS, FULL_MARKS * result.score // target))
        if not result.won:
            return 0
        return result.score if self._info.score_is_percent else FULL_MARKS

    def _numbered(self) -> dict[int, Entry]:
        entries = self._entries
        return {n: entries[key] for n, key in enumerate(self._identities) if key in entries}

    def _update(self, identity: str, entry: Entry) -> None:
        self._entries[identity] = entry.merge(self._entries.get(identity, Entry()))

    def _merge(self) -> None:
        for text in set(self._gradebook.resumes()) - self._merged:
            self._merged.add(text)
            # What cannot be read was left in this activity by another package.
            with suppress(ValueError, TypeError, KeyError, zlib.error):
                record = json.loads(text)
                if record["format"] > FORMAT:
                    self._may_overwrite = False
                    continue
                for identity, entry in _unpack(record).items():
                    self._update(identity, entry)

    def _send(self) -> None:
        entries, count = self._numbered(), len(self._identities)
        if not entries:
            return
        if self._may_overwrite:
            text = _pack(self._entries)
            if len(text) > MAX_RESUME:  # leave out the levels that the teacher has removed
                text = _pack({self._identities[n]: entry for n, entry in entries.items()})
            self._gradebook.keep(text)
        finished = sum(entry.result is not None for entry in entries.values()) == count
        score = sum(self.marks().values()) // count
        self._gradebook.report(score, status_of(score, self._gradebook.pass_mark, finished))


def _pack(entries: Mapping[str, Entry]) -> str:
    """As a table in columns, which compresses better than rows."""
    rows = [
        (identity, mark, version, result and result[: len(STORED_FIELDS)])
        for identity, (mark, version, result) in sorted(entries.items())
    ]
    columns = json.dumps(list(zip(*rows, strict=True)), separators=(",", ":"))
    packed = b64encode(zlib.compress(columns.encode(), level=9))
    return json.dumps({"format": FORMAT, "levels": packed.decode()})


def _unpack(record: Mapping[str, Any]) -> dict[str, Entry]:
    levels = json.loads(zlib.decompress(b64decode(record["levels"])))
    if record["format"] == 1:
        return _from_format_1(*map(dict, levels))
    return {
        identity: Entry(
            int(mark),
            int(version),
            result and read_result(dict(zip(STORED_FIELDS, result, strict=True))),
        )
        for identity, mark, version, result in zip(*levels, strict=True)
    }


def _from_format_1(marks: dict[str, Any], results: dict[str, Any]) -> dict[str, Entry]:
    """It has no versions. A level with a mark and no result was won once, and then reset."""
    return {
        identity: Entry(int(mark), 1, read_result(results[identity]))
        if identity in results
        else Entry(int(mark), 2)
        for identity, mark in marks.items()
    }
