"""A case of a `game` goal: what is played, and what must then be so. Also the words for both."""

from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.lessons.game.facts import FACTS
from pyengine.lessons.game.play import Row, read_play
from pyengine.lessons.lesson import write_like
from pyengine.level.document import inside, number, refuse_misspellings
from pyengine.words import Text, say

EXAMPLE = '{"play": [[100, {"forward": 1}]], "then": {"won": true}}'
# The words for an axis that is above zero, and below it.
DIRECTIONS = {
    "forward": ("forward", "back"),
    "strafe": ("right", "left"),
    "turn": ("turn-left", "turn-right"),
    "tilt": ("look-down", "look-up"),
}


class Wanted(NamedTuple):
    """The values that one fact may have. False counts as 0, and True as 1."""

    fact: str
    least: float
    most: float

    def allows(self, value: float) -> bool:
        return self.least <= value <= self.most

    @property
    def words(self) -> Text:
        if self.least == self.most:
            return fact_words(self.fact, self.least)
        limit = "at-least" if self.most == inf else "at-most" if self.least == -inf else "between"
        values = {"least": f"{self.least:g}", "most": f"{self.most:g}"}
        return say(f"check.{limit}", fact=say(f"check.fact.{self.fact}"), **values)


class GameCase(NamedTuple):
    script: list[Any]  # the rows as JSON, for the sandbox
    rows: list[Row]
    then: list[Wanted]

    @property
    def needs_button(self) -> bool:
        return any(row.button for row in self.rows)

    @property
    def condition(self) -> Text:
        """Shorter than `played`: it leaves out how long a row may wait for its event."""
        rows = [
            _doing(row, "") if row.until else _row_words(row, "") for row, _ in groupby(self.rows)
        ]
        return say("check.condition", played=_in_turn(rows), wanted=wanted_words(self.then))

    def played(self, button: str = "") -> Text:
        """`button` is the name of the game's own, once that is known."""
        rows = []
        for row, same in groupby(self.rows):
            words, times = _row_words(row, button), len(list(same))
            rows.append(say("check.times", row=words, times=times) if times > 1 else words)
        return _in_turn(rows)


def read_case(fields: object) -> GameCase:
    if not isinstance(fields, dict):
        raise write_like(fields, EXAMPLE)
    refuse_misspellings(fields, ("play", "then"))
    script, then = fields.get("play", []), fields.get("then")
    rows = read_play(script)
    if not (isinstance(then, dict) and then):
        raise write_like(fields, EXAMPLE)
    with inside("then"):
        return GameCase(script, rows, [_read_wanted(fact, value) for fact, value in then.items()])


def _read_wanted(fact: str, value: object) -> Wanted:
    if fact not in FACTS:
        raise InputError(
            "there is no fact {value}.{hint} Choose from: {choices}.",
            value=quote(fact),
            hint=did_you_mean(fact, FACTS),
            choices=", ".join(FACTS),
        )
    if FACTS[fact] is bool:
        if not isinstance(value, bool):
            raise InputError(
                "{name} is {value}. Write true or false.", name=fact, value=quote(value)
            )
        return Wanted(fact, float(value), float(value))
    if not isinstance(value, dict):
        return Wanted(fact, number(value, fact), number(value, fact))
    limits = {name: number(limit, fact) for name, limit in value.items()}
    least, most = limits.pop("at_least", -inf), limits.pop("at_most", inf)
    if limits or not value or least > most:
        with inside(fact):
            raise write_like(value, '{"at_least": 1, "at_most": 5}')
    return Wanted(fact, least, most)


def wanted_words(then: list[Wanted]) -> Text:
    return joined("check.also", [wanted.words for wanted in then])


def fact_words(fact: str, value: float) -> Text:
    shown = say("check.yes" if value else "check.no") if FACTS[fact] is bool else f"{value:g}"
    return say("check.is", fact=say(f"check.fact.{fact}"), value=shown)


def joined(key: str, parts: list[Text]) -> Text:
    return reduce(lambda first, second: say(key, first=first, second=second), parts)


def _in_turn(rows: list[Text]) -> Text:
    return joined("check.then", rows) if rows else say("check.start")


def _doing(row: Row, button: str) -> Text:
    return joined("check.and", list(_doings(row, button)) or [say("check.do.wait")])


def _row_words(row: Row, button: str) -> Text:
    doing, seconds = _doing(row, button), f"{row.ticks / TICKS_PER_SECOND:g}"
    if row.until:
        return say(
            "check.until", doing=doing, seconds=seconds, event=say(f"check.until.{row.until}")
        )
    return say("check.for", doing=doing, seconds=seconds)


def _doings(row: Row, button: str) -> Iterator[Text]:
    for axis, (above, below) in DIRECTIONS.items():
        if amount := getattr(row.controls, axis):
            yield say(f"check.do.{above if amount > 0 else below}")
    if row.controls.jump:
        yield say("check.do.jump")
    if row.aim:
        yield say("check.do.aim")
    for action in sorted(row.controls.actions):
        yield say("check.do.hold", button=say("check.button", name=action))
    if row.button:
        named = say("check.button", name=button) if button else say("check.any-button")
        yield say(f"check.do.{row.button}", button=named)
