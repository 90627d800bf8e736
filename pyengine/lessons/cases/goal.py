"""The goals "function" and "output", in the page: they compare each case with what is wanted."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pyengine.lessons.cases.case import Case, read_cases, read_function_name
from pyengine.lessons.cases.playback import JoinedPlayback, TextPlayback
from pyengine.lessons.cases.printing import printed_lines, wrong_printing
from pyengine.lessons.cases.values import as_python, matches
from pyengine.lessons.code_rules import CodeRules
from pyengine.lessons.goal import FailedCase, Playback, Verdict
from pyengine.lessons.lesson import require
from pyengine.lessons.outcome import INPUT, MAX_SHOWN, NO_TRACE, Step, Trace, read_trace
from pyengine.lessons.pawn.board import LessonMaze
from pyengine.lessons.pawn.mazes import read_mazes
from pyengine.lessons.pawn.rules import NAMES
from pyengine.lessons.pawn.walk import ReplayedWalk, replay_walk, wrong_cell
from pyengine.level.document import inside, refuse_misspellings
from pyengine.untrusted import BadOutcomeError, expect, read_list, read_string
from pyengine.words import Text, say

LONGEST_LABEL = 60  # characters of a call or a value, in a sentence or over the view
CALL_SECONDS = 0.8  # for which a playback shows the call, before it is made


def read_goal(fields: dict[str, Any], level: object) -> "CasesGoal":
    mazes = read_mazes(level) if level else []
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "function", "cases", "max_lines", "uses"))
        require(fields, "cases")
        kind = fields["kind"].strip().lower()
        are_calls = kind == "function"
        is_named = are_calls and "function" in fields
        function = read_function_name(fields["function"]) if is_named else ""
        cases = read_cases(fields["cases"], are_calls, function, mazes)
        return CasesGoal(kind, function, cases, mazes, CodeRules.read(fields))


@dataclass(frozen=True)
class CasesGoal:
    kind: str
    function: str  # that the program must define, if any
    cases: Sequence[Case]
    mazes: Sequence[LessonMaze]  # there may be none
    code_rules: CodeRules

    program = None

    @property
    def names(self) -> Sequence[str]:
        return NAMES if self.mazes else ()

    @property
    def has_view(self) -> bool:
        return bool(self.mazes)

    @property
    def rules(self) -> object:
        boards = [maze.board.in_order().as_data() for maze in self.mazes]
        cases = [case.as_data() for case in self.cases]
        return [self.kind, self.function, cases, boards, self.code_rules.as_data()]

    @property
    def conditions(self) -> list[Text]:
        first, *others = self.cases
        example = _example(first)
        if example and any(_given(c) == _given(first) and c.maze != first.maze for c in others):
            example = say("rules.example-in-maze", example=example)
        conditions = [
            len(self.cases) > 1 and say("rules.cases", total=len(self.cases)),
            example,
            any(case.floor for case in self.cases) and say("rules.floor"),
        ]
        return [*(each for each in conditions if each), *self.code_rules.conditions]

    def task(self, code: str) -> object:
        return {
            "function": self.function,
            "cases": [case.for_sandbox() for case in self.cases],
            "boards": [maze.board.as_data() for maze in self.mazes],
        }

    def preview(self, code: str) -> Playback:
        return self._replay(NO_TRACE, 0).playback

    def judge(self, code: str, outcome: object) -> Verdict:
        fields = expect(outcome, dict)
        own_trace = read_trace(fields["own"], code) if fields.get("own") else NO_TRACE
        own = self._replay(own_trace, None)
        if own.failure:
            return own.failure
        verdict = self._judge_cases(code, read_list(fields.get("cases"), len(self.cases), least=1))
        if verdict.passed and any(own_trace.moves):  # end on what the pupil made for themselves
            return verdict._replace(playback=JoinedPlayback(verdict.playback, own.playback))
        if any(own_trace.moves) or own_trace.printed:
            return verdict._replace(playback=JoinedPlayback(own.playback, verdict.playback))
        return verdict

    def _judge_cases(self, code: str, outcomes: list[object]) -> Verdict:
        verdicts = []
        ran: set[int] = set()
        for number, outcome in enumerate(outcomes):
            fields = expect(outcome, dict)
            trace = read_trace(fields.get("trace"), code)
            ran |= trace.ran
            verdicts.append(self._judge_case(number, trace, fields))
            if not verdicts[-1].passed:
                return verdicts[-1]
        if len(outcomes) < len(self.cases):
            raise BadOutcomeError
        if fault := self.code_rules.fault(code, ran):
            return Verdict(False, fault, verdicts[0].playback)
        return verdicts[0]

    def _judge_case(self, number: int, trace: Trace, outcome: dict[str, Any]) -> Verdict:
        case, shown = self.cases[number], read_string(outcome.get("shown", ""), MAX_SHOWN)
        pawns, playback, failure = self._replay(_with_call(trace, case, shown), number)

        def failed(message: Text, wanted: str = _wanted(case), got: str = "") -> Verdict:
            return Verdict(False, message, playback, case=FailedCase(_given(case), wanted, got))

        if failure:
            message = failure.message
            if failure.detail.startswith("EOFError"):
                message = say("case.no-more-input", total=len(case.input or ()))
            return failed(message)._replace(line=failure.line, detail=failure.detail)
        if "missing" in outcome:
            return failed(say("case.missing", name=read_string(outcome["missing"])))
        if case.call and "shown" not in outcome:
            return failed(say("case.left-early"))
        if case.floor is not None and (wrong := wrong_cell(pawns[-1].floor, case.floor)):
            cell, message = wrong
            tiles = (floor.at(cell) for floor in (case.floor, pawns[-1].floor))
            return failed(message, *(f"{cell}: {str(tile) or '-'}" for tile in tiles))
        if case.returns and not ("value" in outcome and matches(outcome["value"], *case.returns)):
            return failed(_wrong_value(shown, *case.returns, trace), got=shown)
        if case.prints is not None and (fault := wrong_printing(trace, case.prints)):
            return failed(fault, "\n".join(case.prints), "\n".join(printed_lines(trace)))
        message = (
            say("case.passed-all", total=len(self.cases)) if self.cases[1:] else say("case.passed")
        )
        return Verdict(True, message, playback)

    def _replay(self, trace: Trace, number: int | None) -> ReplayedWalk:
        """Of the case with this number, or else of the program's own lines."""
        if not self.mazes:
            playback = TextPlayback(trace.steps)
            return ReplayedWalk(
                [], playback, trace.mistake and Verdict.of_mistake(trace.mistake, playback)
            )
        trace = trace._replace(moves=["" if move == INPUT else move for move in trace.moves])
        if number is None:
            return replay_walk(self.mazes[0], trace, say("case.own-lines"))
        case, total = self.cases[number], len(self.cases)
        label = textwrap.shorten(_given(case), LONGEST_LABEL, placeholder=" …")
        notice = say("case.which", number=number + 1, total=total, call=label)
        return replay_walk(case.maze_of(self.mazes), trace, notice if label else None)


def _with_call(trace: Trace, case: Case, shown: str) -> Trace:
    """The call and its value are shown with the output, as at Python's own prompt."""
    if not case.call:
        return trace
    call = textwrap.indent(case.call[:MAX_SHOWN], ">>> ")
    steps = [Step(None, printed=f"{call}\n", seconds=CALL_SECONDS), *trace.steps]
    if case.returns and shown:
        new_line = "\n" if trace.printed[-1:] not in ("", "\n") else ""
        steps.append(steps[-1]._replace(printed=f"{new_line}{shown}\n"))
    return trace._replace(steps=steps, moves=["", *trace.moves, ""][: len(steps)])


def _given(case: Case) -> str:
    answers = [f"input() → {as_python(answer)}" for answer in case.input or ()]
    return "\n".join([case.call, *answers]).strip()[:MAX_SHOWN]


def _wanted(case: Case) -> str:
    return as_python(*case.returns)[:MAX_SHOWN] if case.returns else "\n".join(case.prints or ())


def _example(case: Case) -> Text | None:
    """Only if it fits in a sentence."""
    given, wanted = case.call or " ⏎ ".join(case.input or ()), _wanted(case).replace("\n", " ⏎ ")
    if not wanted or max(len(given), len(wanted)) > LONGEST_LABEL or set(given + wanted) & {*"\n`"}:
        return None
    if case.call and case.input:
        return None
    kind = (
        "returns"
        if case.returns
        else "call-prints"
        if case.call
        else "input"
        if given
        else "prints"
    )
    return say(f"rules.example-{kind}", given=given, wanted=wanted)


def _wrong_value(shown: str, wanted: object, trace: Trace) -> Text:
    if shown == "None":
        is_printed = str(wanted) in printed_lines(trace)
        return say("case.printed-not-returned" if is_printed else "case.returned-nothing")
    if shown == as_python(str(wanted)):
        return say("case.text-not-value")
    return say("case.wrong-value")
