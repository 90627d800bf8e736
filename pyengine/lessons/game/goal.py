"""The `game` goal, in the page: it compares the facts from the sandbox with those wanted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyengine.errors import InputError, Message, read_message
from pyengine.lessons.cases.playback import TextPlayback
from pyengine.lessons.code_rules import CodeRules
from pyengine.lessons.game.cases import (
    GameCase,
    Wanted,
    fact_words,
    joined,
    read_case,
    wanted_words,
)
from pyengine.lessons.game.facts import FACTS
from pyengine.lessons.goal import FailedCase, Playback, Verdict
from pyengine.lessons.lesson import read_items
from pyengine.lessons.outcome import read_mistake, read_trace
from pyengine.level.document import inside, refuse_misspellings
from pyengine.mistakes.mistake import KINDS, Mistake
from pyengine.untrusted import expect, read_list, read_number, read_string
from pyengine.words import Text, say

MAX_CASES = 10
MAX_TICKS = 30_000  # in all cases together: five minutes of play
MAX_TRIES = 100  # of one case; more than a game has buttons
NO_PLAYBACK = TextPlayback(())  # there is nothing to watch: the pupil plays the game

# The kinds of mistake that mistakes/author.py adds for games.
GAME_KINDS = ("game-mesh", "game-module", "game-module-meant")
HAVE_TOO_MUCH_ADVICE = ("thrown", "lost", "won")  # facts with a phrase for being over the limit


def read_goal(fields: dict[str, Any], level: object) -> "GameGoal":
    if level is not None:
        raise InputError('a game makes its own scene. Take out "level".')
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "cases", "max_lines", "uses"))
        listed, cases = read_items(fields.get("cases"), "cases", MAX_CASES), []
        for count, case in enumerate(listed, start=1):
            with inside(Message("case {count}", count=count)):
                cases.append(read_case(case))
        if sum(row.ticks for case in cases for row in case.rows) > MAX_TICKS:
            raise InputError(
                "the cases play for more than {most:,} ticks in all. Shorten them.", most=MAX_TICKS
            )
        return GameGoal(cases, CodeRules.read(fields))


class TryReport(NamedTuple):
    """What the sandbox says of one game that it has played."""

    button: str
    facts: dict[str, float]
    error: Verdict | None
    started: bool
    ran: frozenset[int]

    def misses(self, case: GameCase) -> list[Wanted]:
        return [wanted for wanted in case.then if not wanted.allows(self.facts[wanted.fact])]


@dataclass(frozen=True)
class GameGoal:
    cases: Sequence[GameCase]
    code_rules: CodeRules

    kind = "game"
    program = None
    names = ()
    has_view = True

    @property
    def conditions(self) -> Sequence[Text]:
        return [*(case.condition for case in self.cases), *self.code_rules.conditions]

    @property
    def rules(self) -> object:
        cases = [[case.script, sorted(map(str, map(tuple, case.then)))] for case in self.cases]
        return [self.kind, cases, self.code_rules.as_data()]

    def task(self, code: str) -> object:
        return {"plays": [case.script for case in self.cases]}

    def preview(self, code: str) -> Playback:
        return NO_PLAYBACK

    def judge(self, code: str, outcome: object) -> Verdict:
        """An error in any case comes before the facts, since the pupil must mend that first."""
        played = [
            [_read_try(each, code) for each in read_list(tries, MAX_TRIES, least=1)]
            for tries in read_list(outcome, len(self.cases))
        ]
        for case, tries in zip(self.cases, played, strict=False):
            for each in tries:
                if each.error:
                    failed = FailedCase(case.played(each.button), "", "")
                    return each.error._replace(case=failed if each.started else None)
        read_list(played, len(self.cases), least=len(self.cases))
        for case, tries in zip(self.cases, played, strict=True):
            if verdict := _fault(case, tries):
                return verdict
        ran = frozenset[int]().union(*(each.ran for tries in played for each in tries))
        fault = self.code_rules.fault(code, ran)
        return Verdict(not fault, fault or say("check.passed"), NO_PLAYBACK)


def _fault(case: GameCase, tries: Sequence[TryReport]) -> Verdict | None:
    """A case is passed if any one of the game's buttons does what it asks."""
    best = max(tries, key=lambda each: (-len(each.misses(case)), each.facts["thrown"]))
    if not (misses := best.misses(case)):
        return None
    fact, least, _ = misses[0]
    if case.needs_button and not best.button:
        kind = "no-button"
    elif best.facts[fact] < least:
        kind = f"low.{fact}"
    else:
        kind = f"high.{fact}" if fact in HAVE_TOO_MUCH_ADVICE else "high"
    got = joined("check.also", [fact_words(each.fact, best.facts[each.fact]) for each in misses])
    failed = FailedCase(case.played(best.button), wanted_words(misses), got)
    return Verdict(False, say(f"check.{kind}"), NO_PLAYBACK, case=failed)


def _read_try(value: object, code: str) -> TryReport:
    fields, facts, error = expect(value, dict), {}, None
    trace = read_trace(fields.get("trace"), code)
    if mistake := trace.mistake:
        error = Verdict.of_mistake(mistake, NO_PLAYBACK)
        if mistake.kind == "endless":
            error = error._replace(message=say("check.endless"))
    elif "error" in fields:
        error = _read_error(fields["error"], code)
    else:
        reported = expect(fields.get("facts"), dict)
        facts = {name: read_number(reported.get(name), -1e308, 1e308) for name in FACTS}
    return TryReport(
        read_string(fields.get("button")), facts, error, fields.get("started") is True, trace.ran
    )


def _read_error(value: object, code: str) -> Verdict:
    """One of GameExplainer's, or a plain one of the API's. A page fails on an unknown phrase."""
    match value:
        case {"values": {"mistake": sentence, "below": str(below)} as values}:
            detail = below.partition("\n")[2] if "line" in values else below
            mistake = read_mistake(["other", values.get("line"), "", "", detail[:250]], code)
        case _:
            sentence, mistake = value, Mistake("other")
    match sentence:
        case {"key": str(key), "values": {"name": name, "meant": meant}}:
            kind = key.removeprefix("mistake.")
            known = kind if kind in KINDS or kind in GAME_KINDS else "other"
            message: Text = Mistake(known, None, read_string(name), read_string(meant)).sentence
        case _:
            message = read_message(sentence, phrases=False)
    return Verdict(False, message, NO_PLAYBACK, mistake.line, mistake.detail)
