"""The goal of a walk through mazes, in the page: reach the finish, and whatever else is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyengine.errors import InputError, Message, quote
from pyengine.lessons.code_rules import CodeRules
from pyengine.lessons.goal import Playback, Verdict
from pyengine.lessons.outcome import NO_TRACE, Trace, read_trace
from pyengine.lessons.pawn.board import LessonMaze
from pyengine.lessons.pawn.mazes import read_boolean, read_floor, read_mazes
from pyengine.lessons.pawn.rules import COUNTS, NAMES, Objectives
from pyengine.lessons.pawn.walk import floor_data, replay_walk, wrong_cell
from pyengine.level.document import inside, refuse_misspellings
from pyengine.untrusted import BadOutcomeError, read_list
from pyengine.words import Text, say


@dataclass(frozen=True)
class PawnGoal:
    mazes: Sequence[LessonMaze]
    objectives: Objectives
    code_rules: CodeRules

    kind = "pawn"
    program = None
    names = NAMES
    has_view = True

    @property
    def rules(self) -> object:
        boards = [maze.board.in_order().as_data() for maze in self.mazes]
        if self.objectives.floor:
            floors = (floor_data(maze.wanted) for maze in self.mazes)
            boards = [[board, floor] for board, floor in zip(boards, floors, strict=True)]
        asked = {name: value for name, value in self.objectives._asdict().items() if value}
        return [self.kind, sorted(boards), asked | self.code_rules.as_data()]

    @property
    def conditions(self) -> list[Text]:
        asked = {
            "floor": self.objectives.floor,
            "keys": any(maze.board.keys for maze in self.mazes),
            "coins": self.objectives.coins,
            f"prints-{self.objectives.prints}": self.objectives.prints,
        }
        mazes = [say("rules.mazes", total=len(self.mazes))] if self.mazes[1:] else []
        objectives = [say(f"rules.{name}") for name, is_asked in asked.items() if is_asked]
        return [*mazes, *objectives, *self.code_rules.conditions]

    def task(self, code: str) -> object:
        return {
            "boards": [maze.board.as_data() for maze in self.mazes],
            "objectives": self.objectives,
        }

    def preview(self, code: str) -> Playback:
        return replay_walk(self.mazes[0], NO_TRACE, self._notice(0)).playback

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
        maze = self.mazes[number]
        pawns, playback, failure = replay_walk(maze, trace, self._notice(number))
        if failure:
            return failure
        if self.objectives.floor and (wrong := wrong_cell(pawns[-1].floor, maze.wanted)):
            return Verdict(False, wrong[1], playback)
        if fault := self.objectives.fault(maze.board, pawns, trace.printed):
            return Verdict(False, fault, playback)
        if self.mazes[1:]:
            return Verdict(True, say("pawn.passed-all", count=len(self.mazes)), playback)
        return Verdict(True, say("pawn.passed" if maze.board.finish else "pawn.done"), playback)

    def _notice(self, number: int) -> Text | None:
        count = len(self.mazes)
        return say("pawn.which-maze", number=number + 1, total=count) if count > 1 else None


def read_goal(fields: dict[str, Any], level: object) -> PawnGoal:
    mazes = read_mazes(level)
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "coins", "prints", "floor", "max_lines", "uses"))
        prints, floors = fields.get("prints"), fields.get("floor")
        if prints not in (None, *COUNTS):
            raise InputError('"prints" is {value}. Write "steps" or "coins".', value=quote(prints))
        objectives = Objectives(read_boolean(fields, "coins"), prints, floors is not None)
        if floors is not None:
            mazes = _with_wanted_floors(mazes, floors)
        if not (any(objectives) or any(maze.board.finish or maze.board.keys for maze in mazes)):
            raise InputError('with no finish, any program would pass. Ask for a "floor".')
        return PawnGoal(mazes, objectives, CodeRules.read(fields))


def _with_wanted_floors(mazes: Sequence[LessonMaze], floors: object) -> list[LessonMaze]:
    if not (isinstance(floors, list) and len(floors) == len(mazes)):
        raise InputError(
            '"floor" is {value}. Write a list with one floor for each maze: {count} in all.',
            value=quote(floors),
            count=len(mazes),
        )
    with_floors = []
    for count, (maze, rows) in enumerate(zip(mazes, floors, strict=True), start=1):
        with inside(Message("floor {count}", count=count)):
            with_floors.append(replace(maze, wanted=read_floor(rows, maze.board)))
    return with_floors
