"""In the page: walks a program's moves again through the page's own copy of a maze."""

from collections.abc import Sequence
from typing import NamedTuple

from pyengine.errors import closest
from pyengine.lessons.goal import Playback, Verdict
from pyengine.lessons.outcome import Trace
from pyengine.lessons.pawn.board import LessonMaze, MazeBoard
from pyengine.lessons.pawn.floor import MAX_BLOCKS, Floor, colour_code
from pyengine.lessons.pawn.playback import WalkPlayback
from pyengine.lessons.pawn.rules import MOVES, PAINT, GridPawn
from pyengine.level.cell_set import Cell
from pyengine.scene.colour import NAMES as COLOUR_NAMES
from pyengine.untrusted import BadOutcomeError
from pyengine.words import Text, say

EXTRA_STEPS = 60  # of an endless program, shown after the last step that did anything new


class ReplayedWalk(NamedTuple):
    pawns: list[GridPawn]  # at the start, and after each step
    playback: Playback
    failure: Verdict | None  # if the pawn or the program stopped with an error


def replay_walk(maze: LessonMaze, trace: Trace, notice: Text | None) -> ReplayedWalk:
    """`notice` is written over the view."""
    pawns, mistake = _pawns_after(maze.board, trace.moves), trace.mistake
    is_endless = mistake and mistake.kind == "endless" and not pawns[-1].error
    shown = _last_new_state(pawns) + EXTRA_STEPS if is_endless else len(pawns)
    has_ended = trace.steps and not (mistake or pawns[-1].error)
    wrong = wrong_cell(pawns[-1].floor, maze.wanted) if maze.wanted and has_ended else None
    playback = WalkPlayback(maze, trace, pawns[:shown], notice, wrong[0] if wrong else None)

    failure = None
    if error := pawns[-1].error:
        last = len(pawns) - 2
        failure = Verdict(
            False, _sentence(error, trace.moves[last]), playback, trace.steps[last].line
        )
    elif mistake:
        failure = Verdict.of_mistake(mistake, playback)
        if len({pawn.cell for pawn in pawns[shown:]}) > 1:
            failure = failure._replace(message=say("pawn.circles"))
    return ReplayedWalk(pawns, playback, failure)


def wrong_cell(floor: Floor, wanted: Floor) -> tuple[Cell, Text] | None:
    """The first cell that is not as wanted, and what is wrong with it."""
    for cell in sorted({*floor, *wanted}, key=lambda cell: cell[::-1]):
        got, right, place = floor.at(cell), wanted.at(cell), str(cell)
        if got.blocks != right.blocks:
            return cell, say("floor.blocks", cell=place, got=got.blocks, wanted=right.blocks)
        if colour_code(got.colour) != colour_code(right.colour):
            fault = "colour" if got.colour and right.colour else "painted" if got.colour else "bare"
            return cell, say(f"floor.{fault}", cell=place, got=got.colour, wanted=right.colour)
    return None


def floor_data(floor: Floor) -> list[object]:
    """For a goal's `rules`."""
    return [[cell, colour_code(tile.colour), tile.blocks] for cell, tile in floor.items()]


def _pawns_after(board: MazeBoard, moves: Sequence[str]) -> list[GridPawn]:
    """It stops at an error."""
    pawns = [GridPawn.starting(board)]
    for move in moves:
        if move and move not in MOVES and not move.startswith(PAINT):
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


def _sentence(error: str, move: str) -> Text:
    if error == "too-high":
        return say("pawn.too-high", most=MAX_BLOCKS)
    if error != "not-a-colour":
        return say(f"pawn.{error}")
    colour = move.removeprefix(PAINT)
    if not colour:
        return say("pawn.no-colour")
    if meant := closest(colour, COLOUR_NAMES.keys() - {"transparent"}, cutoff=0.75):
        return say("pawn.colour-meant", name=colour, meant=meant)
    return say("pawn.not-a-colour", name=colour)
