"""A campaign: rounds that are won one after another, in any order. flow.py adds the screens."""

from collections.abc import Sequence

from pyengine.bridge.player.records import Progress
from pyengine.games.catalogue import Round
from pyengine.games.game import Result


class Campaign:
    def __init__(self, rounds: Sequence[Round], progress: Progress) -> None:
        self.rounds = rounds
        self._progress = progress
        self.results: dict[int, Result] = {}  # the progress as the screens show it, latest last
        self.number = 0  # of the round being played
        self._go_to_next_round()

    @property
    def round(self) -> Round:
        return self.rounds[self.number]

    @property
    def next_number(self) -> int:
        """The first round not yet won, counting from this one and wrapping to the start."""
        count, results = len(self.rounds), self._unfinished_campaign()
        first = self.number if results and not self._finished else 0
        numbers = (number % count for number in range(first, first + count))
        return next(number for number in numbers if number not in results)

    @property
    def _finished(self) -> bool:
        return len(self.results) == len(self.rounds)

    @property
    def _is_stored_as_finished(self) -> bool:
        """It stays so while the last round is tried again."""
        return len(self._progress.results()) == len(self.rounds)

    def _unfinished_campaign(self) -> dict[int, Result]:
        """The results so far, with the one shown last still last. Empty after the last round."""
        results = self._progress.results()
        if len(results) == len(self.rounds):
            return {}
        shown = {number: results.pop(number) for number in self.results if number in results}
        return results | shown

    def _go_to_next_round(self) -> None:
        self.number, self.results = self.next_number, self._unfinished_campaign()

    def _reset_if_finished(self) -> None:
        if self._is_stored_as_finished:
            self._progress.reset()
            self.results = {}

    def _add_result(self, result: Result) -> None:
        self._progress.add(self.number, result)
        self.results = self._progress.results()
        self.results.pop(self.number, None)  # so that the latest is always last
        self.results[self.number] = result
