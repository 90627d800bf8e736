"""What a pupil gets back for a program: whether it passed, why, and something to watch."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pyengine.games.game import Frame, View
from pyengine.games.sound import Sound
from pyengine.words import Text


class Step(NamedTuple):
    """One line of the program being carried out."""

    line: int | None
    variables: Mapping[str, str] = {}  # once the line has run
    printed: str = ""  # by this step alone
    seconds: float = 0.15  # that it takes to watch, at the ordinary speed
    sounds: Sequence[Sound] = ()


class Playback(Protocol):
    @property
    def steps(self) -> Sequence[Step]: ...

    def show(self, position: float, view: View, from_above: bool) -> Frame:
        """At position 2.5, two steps are done and the third is half way."""


class Verdict(NamedTuple):
    passed: bool | None  # None for "not graded": the run did not finish
    message: Text
    playback: Playback
    line: int | None = None  # the one at fault
    detail: str = ""  # Python's own words for an error

    def summary(self) -> dict[str, Any]:
        """JSON data, for the page."""
        return {name: getattr(self, name) for name in ("passed", "message", "line", "detail")}
