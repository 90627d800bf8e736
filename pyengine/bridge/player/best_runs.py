"""The player's best run on each level, which is their ghost.

Runs are far larger than records, and matter less. So each has a key of its own, and all of them
together have a budget. web/js/runtime/storage.js removes them when anything else needs the room.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pyengine.bridge.player.records import as_record, read_result
from pyengine.bridge.storage import Storage, VersionedStore
from pyengine.errors import InputError
from pyengine.games.catalogue import Round
from pyengine.games.game import Result
from pyengine.games.packing import unpack
from pyengine.games.run import Run

FORMAT = 1
PREFIX = "runs/"
BUDGET = 400_000  # characters of packed scripts, for all games. Browsers store 2.5 million or more.
MAX_RUNS = 100

Record = dict[str, Any]


class BestRuns:
    def __init__(
        self, storage: Storage, game: str, beats: Callable[[Result, Result], bool]
    ) -> None:
        self._store, self._game, self._beats = VersionedStore(storage), game, beats

    def best(self, round_: Round) -> Run | None:
        """On any seed."""
        return _read_run(self._store.read(self._keys(round_, None)[0], FORMAT))

    def ghost(self, round_: Round, seed: int, start: int) -> Run | None:
        """The best on this very course. `start` is a checksum of its first state."""
        for key in self._keys(round_, seed):
            record = self._store.read(key, FORMAT)
            run = _read_run(record)
            if run and record.get("start") == start and (run.seed == seed or not round_.is_seeded):
                return run
        return None

    def keep_if_best(self, round_: Round, run: Run, start: int, seed_is_set: bool) -> None:
        """A seed that a link has set will come again, so it has a best of its own too."""
        for key in self._keys(round_, run.seed if seed_is_set else None):
            record = self._store.read(key, FORMAT)
            old = _read_run(record) if record.get("start") == start else None
            if not old or self._beats(run.result, old.result):
                fields = {"script": run.script, "seed": run.seed, "start": start}
                self._write(key, as_record(run.result) | fields | {"level": round_.name[:100]})

    def _keys(self, round_: Round, seed: int | None) -> list[str]:
        key = f"{PREFIX}{self._game}/{round_.identity}"
        return [key, f"{key}/{seed}"] if round_.is_seeded and seed is not None else [key]

    def _write(self, key: str, record: Record) -> None:
        """To make room, remove the oldest of the level name that has the most runs.

        All random mazes have one name, so they push out each other, and not the campaign's runs.
        """
        room = BUDGET - _size(record)
        if room < 0:
            return
        found = {each: self._store.read(each, FORMAT) for each in self._store.keys(PREFIX)}
        others = {each: other for each, other in found.items() if other and each != key}
        number = 1 + max(map(_number, others.values()), default=0)
        while len(others) >= MAX_RUNS or sum(map(_size, others.values())) > room:
            levels = {each: str(other.get("level")) for each, other in others.items()}
            counts = Counter(levels.values())
            oldest = min(others, key=lambda each: (-counts[levels[each]], _number(others[each])))
            self._store.remove(oldest)
            del others[oldest]
        self._store.write(key, record | {"format": FORMAT, "number": number})


def _read_run(record: Record) -> Run | None:
    """None if it is missing or damaged."""
    result, script, seed = read_result(record), record.get("script"), record.get("seed")
    if not (result and isinstance(script, str) and isinstance(seed, int)):
        return None
    try:
        next(unpack(script), None)  # which tests the checksum
    except InputError:
        return None
    return Run(script, seed, result)


def _number(record: Record) -> int:
    """A newer run has a higher one."""
    return number if isinstance(number := record.get("number"), int) else 0


def _size(record: Record) -> int:
    return len(str(record.get("script")))
