"""The pawn course's goal, in the page.

It replays a program's moves in its own copy of each maze, and checks the program's text
against the lesson's rules for code.
"""

import io
import tokenize
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from pyengine.errors import InputError, quote
from pyengine.lessons.goal import Playback, Verdict
from pyengine.lessons.outcome import Trace, read_trace
from pyengine.lessons.pawn.board import LessonMaze, MazeBoard
from pyengine.lessons.pawn.mazes import read_boolean, read_mazes
from pyengine.lessons.pawn.playback import WalkPlayback
from pyengine.lessons.pawn.rules import COUNTS, MOVES, NAMES, GridPawn, Objectives
from pyengine.level.document import inside, refuse_misspellings
from pyengine.mistakes.lookalikes import normalise_source
from pyengine.untrusted import BadOutcomeError, read_list
from pyengine.words import Text, say

EXTRA_STEPS = 60  # of an endless program, shown after the last step that did anything new


class Statement(NamedTuple):
    """Of an `if`, a `for` and the like, only the first line."""

    words: set[str]
    lines: range
    depth: int  # of its indent


class CodeRules(NamedTuple):
    """What a lesson asks of the program's text. The page only tokenises it, and never runs it."""

    max_lines: int | None = None
    uses: tuple[str, ...] = ()  # words such as "for" or "def"

    def fault(self, code: str, ran: Set[int]) -> Text | None:
        """`ran` has the lines that the program reached, in any maze."""
        if self == CodeRules():
            return None
        statements = list(_statements(normalise_source(code)))
        for word in self.uses:
            places = [n for n, statement in enumerate(statements) if word in statement.words]
            if not places:
                return say("pawn.must-use", name=word)
            if not any(_does_something(statements[n:], ran) for n in places):
                return say("pawn.must-run", name=word)
        if self.max_lines and len(statements) > self.max_lines:
            return say("pawn.too-many-lines", lines=len(statements), most=self.max_lines)
        return None


@dataclass(frozen=True)
class PawnGoal:
    mazes: Sequence[LessonMaze]
    objectives: Objectives
    code_rules: CodeRules

    kind = "pawn"
    names = NAMES

    @property
    def rules(self) -> object:
        boards = sorted(maze.board.in_order().as_data() for maze in self.mazes)
        asked = {
            "coins": self.objectives.coins,
            "prints": self.objectives.prints,
            "max_lines": self.code_rules.max_lines,
            "uses": sorted(set(self.code_rules.uses)),
        }
        return [self.kind, boards, {name: value for name, value in asked.items() if value}]

    def task(self, code: str) -> object:
        return {
            "boards": [maze.board.as_data() for maze in self.mazes],
            "objectives": self.objectives,
        }

    def preview(self) -> Playback:
        return self._playback(0, Trace([], None, []), [GridPawn.starting(self.mazes[0].board)])

    def judge(self, code: str, outcome: object) -> Verdict:
        traces = read_list(outcome, len(self.mazes), least=1)
        verdicts = []
        ran: set[int] = set()
        for number, data in enumerate(traces):
            trace = read_trace(data, code)
            ran |= trace.ran
            verdicts.append(self._judge_maze(number, trace))
            if not verdicts[-1].passed:
                return verdicts[-1]
        if len(traces) < len(self.mazes):
            raise BadOutcomeError
        if fault := self.code_rules.fault(code, ran):
            return Verdict(False, fault, verdicts[0].playback)
        return verdicts[0]

    def _judge_maze(self, number: int, trace: Trace) -> Verdict:
        board = self.mazes[number].board
        pawns = _replay(board, trace.moves)
        if pawns[-1].error:
            playback = self._playback(number, trace, pawns)
            return Verdict(False, say(f"pawn.{pawns[-1].error}"), playback, playback.steps[-1].line)
        if trace.mistake:
            if trace.mistake.kind != "endless":
                return Verdict.of_mistake(trace.mistake, self._playback(number, trace, pawns))
            last_new = _last_new_state(pawns)
            verdict = Verdict.of_mistake(
                trace.mistake, self._playback(number, trace, pawns[: last_new + EXTRA_STEPS])
            )
            keeps_walking = len({pawn.cell for pawn in pawns[last_new + EXTRA_STEPS :]}) > 1
            return verdict._replace(message=say("pawn.circles")) if keeps_walking else verdict
        fault = self.objectives.fault(board, pawns, "".join(step.printed for step in trace.steps))
        success = (
            say("pawn.passed-all", count=len(self.mazes)) if self.mazes[1:] else say("pawn.passed")
        )
        return Verdict(not fault, fault or success, self._playback(number, trace, pawns))

    def _playback(self, number: int, trace: Trace, pawns: list[GridPawn]) -> WalkPlayback:
        count = len(self.mazes)
        notice = say("pawn.which-maze", number=number + 1, total=count) if count > 1 else None
        return WalkPlayback(self.mazes[number], trace.steps, pawns, notice)


def read_goal(fields: dict[str, Any], level: object) -> PawnGoal:
    mazes = read_mazes(level)
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "coins", "prints", "max_lines", "uses"))
        prints, most, uses = fields.get("prints"), fields.get("max_lines"), fields.get("uses", [])
        if prints not in (None, *COUNTS):
            raise InputError('"prints" is {value}. Write "steps" or "coins".', value=quote(prints))
        if most is not None and not (type(most) is int and most > 0):
            raise InputError(
                '"max_lines" is {value}. Write a whole number, like 6.', value=quote(most)
            )
        if not (isinstance(uses, list) and all(str(word).isidentifier() for word in uses)):
            raise InputError(
                '"uses" is {value}. Write a list of words, like ["for", "if"].', value=quote(uses)
            )
        objectives = Objectives(read_boolean(fields, "coins"), prints)
    return PawnGoal(mazes, objectives, CodeRules(most, tuple(map(str, uses))))


def _replay(board: MazeBoard, moves: Sequence[str]) -> list[GridPawn]:
    """The pawn at the start and after each step, up to any error."""
    pawns = [GridPawn.starting(board)]
    for move in moves:
        if move and move not in MOVES:
            raise BadOutcomeError
        pawns.append(pawns[-1].after(move, board) if move else pawns[-1])
        if pawns[-1].error:
            break
    return pawns


def _last_new_state(pawns: Sequence[GridPawn]) -> int:
    """Cycle detection: the step after which the pawn only repeats earlier states."""
    firsts: dict[GridPawn, int] = {}
    for step, pawn in enumerate(pawns):
        firsts.setdefault(pawn._replace(heading=pawn.heading % 4), step)
    return max(firsts.values())


def _does_something(statements: Sequence[Statement], ran: Set[int]) -> bool:
    """Whether the first of these ran or, if it opens a block, something in that block did."""
    first, *rest = statements
    block = list(takewhile(lambda each: each.depth > first.depth, rest)) or [first]
    return any("pass" not in each.words and not ran.isdisjoint(each.lines) for each in block)


def _statements(source: str) -> Iterator[Statement]:
    """Comments, blank lines and docstrings are none, and a semicolon starts a new one."""
    depth = 0
    code: list[tokenize.TokenInfo] = []
    with suppress(tokenize.TokenError, SyntaxError, ValueError):  # only after a forged outcome
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            depth += (token.type == tokenize.INDENT) - (token.type == tokenize.DEDENT)
            if token.type == tokenize.NEWLINE or token.exact_type == tokenize.SEMI:
                if code:
                    lines = range(code[0].start[0], token.start[0] + 1)
                    yield Statement({each.string for each in code}, lines, depth)
                code = []
            elif token.type in (tokenize.NAME, tokenize.OP):
                code.append(token)
