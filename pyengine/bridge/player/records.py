"""What the player remembers between visits: settings, progress, and best times and scores.

Each is a small record under a key of its own, so two tabs do not overwrite each other's best
results. A record is read again just before it is changed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from pyengine.bridge.storage import Storage, VersionedStore
from pyengine.games.catalogue import GameInfo, Round
from pyengine.games.game import Counter, Result

FORMAT = 1
STORED_FIELDS = ("won", "score", "seconds", "counters")  # of a Result
RANGES = {
    "volume": (0.0, 1.0),
    "music": (0.0, 1.0),
    "frame_music": (0.0, 1.0),
    "sensitivity": (0.2, 3.0),
}
# Progress says how long its campaign was. Release 0.1.0 did not: its maze had this many levels.
FIRST_CAMPAIGN_LENGTHS = {"maze/progress/05cbb8d3": 8}


@dataclass
class Settings:
    volume: float = 0.7  # of the sounds
    music: float = 0.5
    frame_music: float = 0.0  # in place of `music`, on a page that is inside another
    sensitivity: float = 1.0
    invert: bool = False
    ghosts: bool = True

    def change(self, name: str, value: object) -> None:
        if name in ("invert", "ghosts"):
            setattr(self, name, bool(value))
        elif name in RANGES and isinstance(value, int | float):
            low, high = RANGES[name]
            setattr(self, name, max(low, min(high, value)))


class Progress(Protocol):
    """How far the player has come in a campaign.

    Another tab, or a gradebook, can change it at any time. So nobody writes the whole of it: one
    can only add a result, or reset it. A finished campaign stays whole until the next one starts.
    """

    def results(self) -> dict[int, Result]:
        """The results as they are now, by the numbers of their rounds."""

    def add(self, number: int, result: Result) -> None: ...

    def reset(self) -> None: ...


class UnsavedProgress:
    """For a demo, and for a game of one round."""

    def __init__(self) -> None:
        self._results: dict[int, Result] = {}

    def results(self) -> dict[int, Result]:
        return dict(self._results)

    def add(self, number: int, result: Result) -> None:
        self._results[number] = result

    def reset(self) -> None:
        self._results.clear()


class Records:
    """One game's stored records. It is also the Progress of a campaign outside an LMS."""

    def __init__(self, storage: Storage, info: GameInfo, rounds: Sequence[Round]) -> None:
        self.storage = storage
        self._store = VersionedStore(storage)
        self._info = info
        self._identities = [each.identity for each in rounds]
        # By its first round, so that progress is kept when levels are added to the end.
        self._progress_key = f"{info.name}/progress/{rounds[0].identity}"
        self.settings = Settings()
        stored = self._read("settings")
        for name, value in stored.items():
            self.settings.change(name, value)
        if "music" not in stored:  # from before there was music: whoever wanted quiet still does
            self.settings.music = min(self.settings.music, self.settings.volume)

    def change_setting(self, name: str, value: float) -> None:
        self.settings.change(name, value)
        stored = {"music": self.settings.music} | self._read("settings")
        self._write("settings", stored | {name: asdict(self.settings)[name]})

    def results(self) -> dict[int, Result]:
        stored = self._progress()
        found = (read_result(stored.get(identity)) for identity in self._identities)
        return {number: result for number, result in enumerate(found) if result}

    def add(self, number: int, result: Result) -> None:
        won = {self._identities[number]: as_record(result)}
        self._write_progress(self._progress() | won)

    def reset(self) -> None:
        self._write_progress({})

    def all_progress(self) -> list[dict[str, Any]]:
        """The record of each campaign that has been played, with results by their identities."""
        return [self._read(key) for key in self._store.keys(f"{self._info.name}/progress/")]

    def form_values(self) -> dict[str, Any]:
        """What the fields of the game's form were last time."""
        return self._read(f"{self._info.name}/form")

    def keep_form_values(self, values: Mapping[str, int]) -> None:
        self._write(f"{self._info.name}/form", self.form_values() | dict(values))

    def best(self, round_: Round) -> Result | None:
        return read_result(self._read(self._best_key(round_)))

    def keep_if_best(self, round_: Round, result: Result) -> None:
        best = self.best(round_)
        if not best or self.beats(result, best):
            self._write(self._best_key(round_), as_record(result))

    def beats(self, result: Result, other: Result) -> bool:
        """A win beats a loss, and a faster win a slower one. Otherwise the higher score does."""
        if result.won and other.won:
            return (-result.seconds, result.score) > (-other.seconds, other.score)
        return (result.won, result.score) > (other.won, other.score)

    def _progress(self) -> dict[str, Any]:
        """Someone who has won all of a campaign that has grown since goes on to the new levels."""
        stored = self._read(self._progress_key)
        length = stored.get("length", FIRST_CAMPAIGN_LENGTHS.get(self._progress_key))
        if not (isinstance(length, int) and length < len(self._identities)):
            return stored
        name = self._info.name
        bests = {each: self._read(f"{name}/best/{each}") for each in self._identities[:length]}
        return bests | stored if all(bests.values()) else stored

    def _write_progress(self, record: dict[str, Any]) -> None:
        self._write(self._progress_key, record | {"length": len(self._identities)})

    def _best_key(self, round_: Round) -> str:
        return f"{self._info.name}/best/{round_.identity}"

    def _read(self, key: str) -> dict[str, Any]:
        return self._store.read(key, FORMAT)

    def _write(self, key: str, record: dict[str, Any]) -> None:
        self._store.write(key, record | {"format": FORMAT})


def as_record(result: Result) -> dict[str, Any]:
    return {name: getattr(result, name) for name in STORED_FIELDS}


def read_result(record: Any) -> Result | None:
    """None if the record is missing or damaged."""
    try:
        counters = [
            Counter(str(name), int(n), total and int(total))
            for name, n, total in record["counters"]
        ]
        return Result(bool(record["won"]), int(record["score"]), float(record["seconds"]), counters)
    except (KeyError, TypeError, ValueError):
        return None
