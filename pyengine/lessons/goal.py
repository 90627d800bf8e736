"""What a lesson asks for, and the verdict that it gives on a program.

Each kind of goal is a package with two modules:

goal.py      read_goal(fields, level) -> Goal     in the page, which can be trusted
sandbox.py   play(program, task) -> outcome       in the sandbox, which the program can change
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.game import Frame, View
from pyengine.lessons.outcome import Step
from pyengine.mistakes.mistake import Mistake
from pyengine.words import Text

KINDS = {
    "pawn": "pyengine.lessons.pawn",
    "function": "pyengine.lessons.cases",
    "output": "pyengine.lessons.cases",
    "game": "pyengine.lessons.game",
    "predict": "pyengine.lessons.predict",
    "engine": "pyengine.lessons.engine",
}


class Playback(Protocol):
    @property
    def steps(self) -> Sequence[Step]: ...

    def show(self, position: float, view: View, from_above: bool) -> Frame:
        """At position 2.5, two steps are done and the third is half way."""


class FailedCase(NamedTuple):
    """A string is as Python would write it, and a phrase is prose. Any may be empty."""

    call: Text
    wanted: Text
    got: Text


class Verdict(NamedTuple):
    """What a pupil gets back for a program: whether it passed, why, and something to watch."""

    passed: bool | None  # None for "not graded": the run did not finish
    message: Text
    playback: Playback
    line: int | None = None  # the one at fault
    detail: str = ""  # Python's own words for an error
    case: FailedCase | None = None

    @staticmethod
    def of_mistake(mistake: Mistake, playback: Playback) -> "Verdict":
        return Verdict(False, mistake.sentence, playback, mistake.line, mistake.detail)

    def summary(self) -> dict[str, Any]:
        """JSON data, for the page."""
        plain = {name: getattr(self, name) for name in ("passed", "message", "line", "detail")}
        return plain | {"case": self.case and self.case._asdict()}


class Goal(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def names(self) -> Sequence[str]:
        """The functions that a program may use with no import."""

    @property
    def conditions(self) -> Sequence[Text]:
        """What a program must do to pass, for the pupil to read before the first run."""

    @property
    def has_view(self) -> bool:
        """Whether its playbacks draw anything."""

    @property
    def rules(self) -> object:
        """All that decides a verdict, as JSON data. A stored pass has the checksum of this."""

    @property
    def program(self) -> str | None:
        """The lesson's own program, if that is run in place of the pupil's."""

    def task(self, code: str) -> object:
        """All that the sandbox needs to know, as JSON data."""

    def preview(self, code: str) -> Playback:
        """What there is to see before the pupil's work is run."""

    def judge(self, code: str, outcome: object) -> Verdict:
        """The outcome may be forged. One that makes no sense raises BadOutcomeError."""


def read_kind(fields: object) -> str:
    return str(fields.get("kind", "pawn")).strip().lower() if isinstance(fields, dict) else ""


def read_goal(fields: object, level: object) -> Goal:
    if not isinstance(fields, dict):
        raise InputError('"goal" is {value}. Write it like {"coins": true}.', value=quote(fields))
    kind = read_kind(fields)
    if kind not in KINDS:
        raise InputError(
            "goal: there is no kind {value}.{hint} Choose from: {choices}.",
            value=quote(kind),
            hint=did_you_mean(kind, KINDS),
            choices=", ".join(KINDS),
        )
    goal: Goal = import_module(f"{KINDS[kind]}.goal").read_goal(fields, level)
    return goal
