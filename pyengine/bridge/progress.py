"""How far the player has come in a campaign.

Another tab, or a gradebook, can change it at any time. So nobody writes the whole of it: one can
only add a result, or reset it. A finished campaign stays whole until the next one starts.
"""

from typing import Protocol

from pyengine.games.game import Result


class Progress(Protocol):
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
