"""The pawn's rules: its moves, the functions that a program calls, and what a walk must achieve.

The sandbox follows them as the program runs, and the page does so again to judge it.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pyengine.lessons.pawn.board import MazeBoard, beside
from pyengine.level.plan import Cell
from pyengine.words import Text, say

FORWARD, LEFT, RIGHT, PICK_UP = MOVES = ("F", "L", "R", "P")
COUNTS = ("steps", "coins")  # what a lesson can ask a program to print


class GridPawn(NamedTuple):
    cell: Cell
    heading: int  # left turns from north; it goes on counting past a full circle
    taken: frozenset[Cell] = frozenset()  # where it has picked something up
    error: str | None = None  # "bump" or "nothing-here"; either is the end of the walk

    @staticmethod
    def starting(board: MazeBoard) -> "GridPawn":
        return GridPawn(board.start, board.heading)

    def after(self, move: str, board: MazeBoard) -> "GridPawn":
        cell, heading, taken, _ = self
        if move == FORWARD:
            if board.is_open(cell, heading):
                return GridPawn(beside(cell, heading), heading, taken)
            return self._replace(error="bump")
        if move == PICK_UP:
            if cell not in taken and (cell in board.keys or cell in board.coins):
                return GridPawn(cell, heading, taken | {cell})
            return self._replace(error="nothing-here")
        return GridPawn(cell, heading + (move == LEFT) - (move == RIGHT), taken)


def max_moves(board: MazeBoard) -> int:
    """Several times what it takes to search every cell. Any more is walking in circles."""
    return min(1000 + 60 * len(board.ways), 25_000)


class Commands:
    """The functions that a program has with no import."""

    def __init__(self, board: MazeBoard, on_move: Callable[[str], None]) -> None:
        self._board = board
        self._on_move = on_move
        self.pawn = GridPawn.starting(board)

    def forward(self) -> None:
        """Walk one cell."""
        self._move(FORWARD)

    def turn_left(self) -> None:
        """Turn a quarter of a circle, on the spot."""
        self._move(LEFT)

    def turn_right(self) -> None:
        """Turn a quarter of a circle, on the spot."""
        self._move(RIGHT)

    def pick_up(self) -> None:
        """Take the coin or the key in this cell."""
        self._move(PICK_UP)

    def wall_ahead(self) -> bool:
        return self._wall(0)

    def wall_left(self) -> bool:
        return self._wall(1)

    def wall_right(self) -> bool:
        return self._wall(-1)

    def at_finish(self) -> bool:
        return self.pawn.cell == self._board.finish

    def coin_here(self) -> bool:
        return self.pawn.cell in self._board.coins and self.pawn.cell not in self.pawn.taken

    def key_here(self) -> bool:
        return self.pawn.cell in self._board.keys and self.pawn.cell not in self.pawn.taken

    def coins_left(self) -> int:
        return len(self._board.coins - self.pawn.taken)

    def keys_left(self) -> int:
        return len(self._board.keys - self.pawn.taken)

    def position(self) -> Cell:
        """The pawn's column and row, from the top left."""
        return self.pawn.cell

    def _wall(self, left_turns: int) -> bool:
        return not self._board.is_open(self.pawn.cell, self.pawn.heading + left_turns)

    def _move(self, move: str) -> None:
        self.pawn = self.pawn.after(move, self._board)
        self._on_move(move)


NAMES = tuple(name for name in vars(Commands) if not name.startswith("_"))


class Objectives(NamedTuple):
    """What a walk must achieve, besides reaching the finish with every key."""

    coins: bool = False  # all must be picked up
    prints: str | None = None  # one of the COUNTS, which must be the last number printed

    def fault(self, board: MazeBoard, pawns: Sequence[GridPawn], printed: str) -> Text | None:
        """What is wrong with a walk that is over. `pawns` are its states, from the start."""
        last = pawns[-1]
        if last.cell != board.finish:
            if any(pawn.cell == board.finish for pawn in pawns):
                return say("pawn.walked-past")
            return say("pawn.short" if len(set(pawns)) > 1 else "pawn.no-moves")
        if keys := len(board.keys - last.taken):
            return say("pawn.keys-left", count=keys)
        if self.coins and (coins := len(board.coins - last.taken)):
            return say("pawn.coins-left", count=coins)
        if self.prints:
            steps = sum(a.cell != b.cell for a, b in pairwise(pawns))
            right = steps if self.prints == "steps" else len(board.coins & last.taken)
            numbers = re.findall(r"-?\d+(?:\.\d+)?", printed[-200:])
            if not numbers:
                return say("pawn.no-number")
            if float(numbers[-1]) != right:
                return say(f"pawn.wrong-{self.prints}", printed=numbers[-1], right=right)
        return None
