"""The goal of predicting a program, in the page.

The sandbox runs the lesson's program, and is never sent the prediction. The right answer is not
written anywhere: the page works it out from that run. Each new try takes the next maze. A run
shows the right answer, so a prediction is practice, and counts for no score.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pyengine.errors import InputError, quote
from pyengine.lessons.cases.playback import TextPlayback
from pyengine.lessons.cases.printing import lines_of
from pyengine.lessons.goal import Playback, Verdict
from pyengine.lessons.lesson import read_lines, require
from pyengine.lessons.outcome import NO_TRACE, Trace, read_trace
from pyengine.lessons.pawn.board import LessonMaze
from pyengine.lessons.pawn.mazes import read_mazes
from pyengine.lessons.pawn.rules import GridPawn
from pyengine.lessons.pawn.walk import ReplayedWalk, replay_walk
from pyengine.lessons.predict.prediction import Prediction, on_one_line
from pyengine.level.document import inside, refuse_misspellings
from pyengine.untrusted import expect, read_list
from pyengine.words import Text, say

ASKS = ("end", "coins", "steps", "prints")
LONGEST_SHOWN = 200  # characters of an answer, in a message


@dataclass(frozen=True)
class PredictGoal:
    program: str
    asks: str  # one of ASKS
    mazes: Sequence[LessonMaze]  # a program that only prints needs none

    kind = "predict"
    names = ()

    @property
    def conditions(self) -> list[Text]:
        return [say(f"predict.ask.{self.asks}")]

    @property
    def has_view(self) -> bool:
        return bool(self.mazes)

    @property
    def rules(self) -> object:
        boards = [maze.board.in_order().as_data() for maze in self.mazes]
        return [self.kind, self.program, self.asks, boards]

    def maze_for(self, prediction: Prediction) -> LessonMaze | None:
        return self.mazes[(prediction.number - 1) % len(self.mazes)] if self.mazes else None

    def task(self, code: str) -> object:
        """For cases/sandbox.py: one case, which is to run the whole program."""
        maze = self.maze_for(Prediction.read(code))
        boards = [maze.board.as_data()] if maze else []
        return {"boards": boards, "cases": [{"call": None, "maze": 0, "input": None}]}

    def preview(self, code: str) -> Playback:
        return self._replay(Prediction.read(code), NO_TRACE).playback

    def judge(self, code: str, outcome: object) -> Verdict:
        prediction = Prediction.read(code)
        if not prediction.answer:
            return Verdict(False, say("predict.missing"), self.preview(code))
        [case] = read_list(expect(outcome, dict).get("cases"), 1, least=1)
        trace = read_trace(expect(case, dict).get("trace"), self.program)
        pawns, playback, failure = self._replay(prediction, trace)
        if failure and trace.mistake:  # a bump only ends the walk, and can be predicted
            return failure
        right = self._right_answer(prediction, pawns, trace)
        if self._meaning(prediction.answer) != self._meaning(right):
            return Verdict(False, self._correction(prediction.answer, right), playback)
        if prediction.number > 1:
            return Verdict(True, say("predict.right-later", number=prediction.number), playback)
        return Verdict(True, say("predict.right"), playback)

    def _replay(self, prediction: Prediction, trace: Trace) -> ReplayedWalk:
        maze = self.maze_for(prediction)
        if maze:
            number, total = (prediction.number - 1) % len(self.mazes) + 1, len(self.mazes)
            notice = say("pawn.which-maze", number=number, total=total) if total > 1 else None
            return replay_walk(maze, trace, notice)
        playback = TextPlayback(trace.steps)
        failure = trace.mistake and Verdict.of_mistake(trace.mistake, playback)
        return ReplayedWalk([], playback, failure)

    def _right_answer(self, prediction: Prediction, pawns: list[GridPawn], trace: Trace) -> str:
        maze = self.maze_for(prediction)
        if self.asks == "prints" or not maze:
            return on_one_line(trace.printed)
        if self.asks == "coins":
            return str(len(maze.board.coins & pawns[-1].taken))
        if self.asks == "steps":
            return str(sum(a.cell != b.cell for a, b in pairwise(pawns)))
        return str(pawns[-1].cell)

    def _meaning(self, answer: str) -> object:
        """Spaces, and the keyboard's kind of digits and quotes, do not count."""
        latin = re.sub(r"\d", lambda digit: str(int(digit[0])), answer)
        if self.asks == "prints":
            return re.findall(r"\w+|\S", " ".join(lines_of(latin)))
        return [number.lstrip("0") for number in re.findall(r"[\d.-]+", latin)]

    def _correction(self, predicted: str, right: str) -> Text:
        if not right:
            return say("predict.wrong.nothing")
        predicted, right = predicted[:LONGEST_SHOWN], right[:LONGEST_SHOWN]
        return say(f"predict.wrong.{self.asks}", predicted=predicted, right=right)


def read_goal(fields: dict[str, Any], level: object) -> PredictGoal:
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "program", "asks"))
        require(fields, "program", "asks")
        program = read_lines(fields["program"], '"program"').rstrip()
        if not program:
            raise InputError('"{name}" is missing. Add it.', name="program")
        asks = str(fields["asks"]).strip().lower()
        if asks not in ASKS:
            raise InputError(
                '"asks" is {value}. Choose from: {choices}.',
                value=quote(fields["asks"]),
                choices=", ".join(ASKS),
            )
    return PredictGoal(program, asks, read_mazes(level) if level or asks != "prints" else [])
