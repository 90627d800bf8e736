"""A level's medals: for the finish, for every coin, and for a win within the par time.

Each may be earned in a different run, and none is ever taken away. So they have a record of their
own, which only grows. It is read again just before it is changed, as another tab may add to it.
"""

from collections.abc import Sequence

from pyengine.bridge.player.records import Records, read_result
from pyengine.bridge.storage import Storage, VersionedStore
from pyengine.games.catalogue import GameInfo, Round
from pyengine.games.game import Result
from pyengine.words import tenths

FORMAT = 1


def medals_of(round_: Round) -> list[str]:
    """Those that this round has to give."""
    return ["finish", *(["coins"] if round_.coins else []), *(["par"] if round_.par else [])]


def medals_for(round_: Round, result: Result | None) -> set[str]:
    """Those that one run earns. Times are compared as the player sees them, in tenths."""
    if not (result and result.won):
        return set()
    earned = {
        "finish": True,
        "coins": all(counter.value == counter.total for counter in result.counters),
        "par": tenths(result.seconds) <= tenths(round_.par or 0),
    }
    return {name for name in medals_of(round_) if earned[name]}


class Medals:
    def __init__(self, storage: Storage, info: GameInfo) -> None:
        self._store = VersionedStore(storage)
        self._game = info.name

    def earned(self, round_: Round) -> set[str]:
        record = self._store.read(self._key(round_), FORMAT)
        return {name for name, value in record.items() if value is True}

    def award(self, round_: Round, *results: Result | None) -> set[str]:
        """Keep what these runs have earned, and give the medals that are new."""
        earned = self.earned(round_)
        new = {name for result in results for name in medals_for(round_, result)} - earned
        if new:
            record = dict.fromkeys(sorted(earned | new), True)
            self._store.write(self._key(round_), record | {"format": FORMAT})
        return new

    def award_stored_results(self, records: Records, rounds: Sequence[Round]) -> None:
        """Results from before there were medals count too. Call it before any is replaced."""
        campaigns = records.all_progress()
        for round_ in rounds:
            latest = (read_result(progress.get(round_.identity)) for progress in campaigns)
            self.award(round_, records.best(round_), *latest)

    def _key(self, round_: Round) -> str:
        return f"{self._game}/medals/{round_.identity}"
