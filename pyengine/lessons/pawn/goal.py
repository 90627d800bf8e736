"""In the page: walks a program's moves again, through our own copy of each maze."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pyengine.errors import InputError, quote
from pyengine.lessons.outcome import Garbled, Trace, read_list, read_trace
from pyengine.lessons.pawn.aims import COUNTS, Aims
from pyengine.lessons.pawn.board import Board
from pyengine.lessons.pawn.commands import NAMES
from pyengine.lessons.pawn.mazes import read_mazes, read_switch
from pyengine.lessons.pawn.playback import Stroll
from pyengine.lessons.pawn.setting import Setting
from pyengine.lessons.pawn.style import Style
from pyengine.lessons.pawn.walk import MOVES, Pawn
from pyengine.lessons.verdict import Playback, Verdict
from pyengine.level.document import inside, refuse_misspellings
from pyengine.words import say

ENCORE = 60  # steps of an endless program that are shown after the last one that did anything new


@dataclass(frozen=True)
class PawnGoal:
    mazes: Sequence[Setting]
    aims: Aims
    style: Style

    kind = "pawn"
    names = NAMES

    @property
    def rules(self) -> object:
        boards = sorted(maze.board.in_order().as_data() for maze in self.mazes)
        asked = {
            "coins": self.aims.coins,
            "prints": self.aims.prints,
            "max_lines": self.style.max_lines,
            "uses": sorted(set(self.style.uses)),
        }
        return [self.kind, boards, {name: value for name, value in asked.items() if value}]

    def task(self, code: str) -> object:
        return {"boards": [maze.board.as_data() for maze in self.mazes], "aims": self.aims}

    def still(self) -> Playback:
        return self._stroll(0, Trace([], None, []), [Pawn.starting(self.mazes[0].board)])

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
            raise Garbled
        if fault := self.style.shortfall(code, ran):
            return Verdict(False, fault, verdicts[0].playback)
        return verdicts[0]

    def _judge_maze(self, number: int, trace: Trace) -> Verdict:
        board = self.mazes[number].board
        pawns = _retrace(board, trace.moves)
        if pawns[-1].accident:
            stroll = self._stroll(number, trace, pawns)
            return Verdict(False, say(f"pawn.{pawns[-1].accident}"), stroll, stroll.steps[-1].line)
        if trace.mistake:
            if trace.mistake.kind != "endless":
                return trace.mistake.verdict(self._stroll(number, trace, pawns))
            news = _last_news(pawns)
            verdict = trace.mistake.verdict(self._stroll(number, trace, pawns[: news + ENCORE]))
            keeps_walking = len({pawn.cell for pawn in pawns[news + ENCORE :]}) > 1
            return verdict._replace(message=say("pawn.circles")) if keeps_walking else verdict
        fault = self.aims.shortfall(board, pawns, "".join(step.printed for step in trace.steps))
        praise = (
            say("pawn.passed-all", count=len(self.mazes)) if self.mazes[1:] else say("pawn.passed")
        )
        return Verdict(not fault, fault or praise, self._stroll(number, trace, pawns))

    def _stroll(self, number: int, trace: Trace, pawns: list[Pawn]) -> Stroll:
        count = len(self.mazes)
        notice = say("pawn.which-maze", number=number + 1, total=count) if count > 1 else None
        return Stroll(self.mazes[number], trace.steps, pawns, notice)


def _retrace(board: Board, moves: Sequence[str]) -> list[Pawn]:
    """The pawn at the start and after each step, up to any accident."""
    pawns = [Pawn.starting(board)]
    for move in moves:
        if move and move not in MOVES:
            raise Garbled
        pawns.append(pawns[-1].after(move, board) if move else pawns[-1])
        if pawns[-1].accident:
            break
    return pawns


def _last_news(pawns: Sequence[Pawn]) -> int:
    """The step after which the pawn only ever stood where and as it had stood before."""
    firsts: dict[Pawn, int] = {}
    for step, pawn in enumerate(pawns):
        firsts.setdefault(pawn._replace(heading=pawn.heading % 4), step)
    return max(firsts.values())


def read_goal(fields: dict[str, Any], level: object) -> PawnGoal:
    mazes = read_mazes(level)
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "coins", "prints", "max_lines", "uses"))
        prints, most, uses = fields.get("prints"), fields.get("max_lines"), fields.get("uses", [])
        if prints not in (None, *COUNTS):
            raise InputError(f'"prints" is {quote(prints)}. Write "steps" or "coins".')
        if most is not None and not (type(most) is int and most > 0):
            raise InputError(f'"max_lines" is {quote(most)}. Write a whole number, like 6.')
        if not (isinstance(uses, list) and all(str(word).isidentifier() for word in uses)):
            raise InputError(f'"uses" is {quote(uses)}. Write a list of words, like ["for", "if"].')
        aims = Aims(read_switch(fields, "coins"), prints)
    return PawnGoal(mazes, aims, Style(most, tuple(map(str, uses))))
