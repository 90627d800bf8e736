"""The pawn's rules: its moves, the functions that a program calls, and what a walk must achieve.

The sandbox follows them as the program runs, and the page does so again to judge it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from pyengine.lessons.pawn.board import MazeBoard, beside
from pyengine.lessons.pawn.floor import BARE_FLOOR, LONGEST_COLOUR, MAX_BLOCKS, Floor, colour_code
from pyengine.level.cell_set import Cell
from pyengine.mistakes.describe import describe
from pyengine.words import Text, say

FORWARD, LEFT, RIGHT, PICK_UP, PUT_DOWN, READ_SIGN = MOVES = ("F", "L", "R", "P", "D", "S")
PAINT = "paint "  # a move too, with the colour after it
COUNTS = ("steps", "coins")  # what a lesson can ask a program to print


class GridPawn(NamedTuple):
    cell: Cell
    heading: int  # left turns from north; it goes on counting past a full circle
    taken: frozenset[Cell] = frozenset()  # where it has picked something up
    error: str | None = None  # such as "bump". It is the end of the walk
    floor: Floor = BARE_FLOOR

    @staticmethod
    def starting(board: MazeBoard) -> "GridPawn":
        return GridPawn(board.start, board.heading)

    def after(self, move: str, board: MazeBoard) -> "GridPawn":
        cell, heading, taken, _, floor = self
        if move == FORWARD:
            if board.is_open(cell, heading):
                return GridPawn(beside(cell, heading), heading, taken, floor=floor)
            return self._replace(error="bump")
        if move == PICK_UP and cell not in taken and (cell in board.keys or cell in board.coins):
            return self._replace(taken=taken | {cell})
        if move in (PICK_UP, PUT_DOWN):
            return self._with_blocks(floor.at(cell).blocks + (1 if move == PUT_DOWN else -1))
        if move.startswith(PAINT):
            return self._with_colour(move.removeprefix(PAINT))
        return GridPawn(cell, heading + (move == LEFT) - (move == RIGHT), taken, floor=floor)

    def _with_blocks(self, blocks: int) -> "GridPawn":
        if not 0 <= blocks <= MAX_BLOCKS:
            return self._replace(error="nothing-here" if blocks < 0 else "too-high")
        tile = self.floor.at(self.cell)._replace(blocks=blocks)
        return self._replace(floor=self.floor.with_tile(self.cell, tile))

    def _with_colour(self, colour: str) -> "GridPawn":
        if not colour_code(colour):
            return self._replace(error="not-a-colour")
        tile = self.floor.at(self.cell)._replace(colour=colour.lower())
        return self._replace(floor=self.floor.with_tile(self.cell, tile))


def max_moves(board: MazeBoard) -> int:
    """Several times what it takes to search every cell. Any more is walking in circles."""
    return min(1000 + 60 * len(board.ways), 25_000)


class MovingPawn(Protocol):
    board: MazeBoard

    @property
    def pawn(self) -> GridPawn: ...

    def move(self, move: str) -> None: ...


class Commands:
    """The functions that a program has with no import."""

    def __init__(self, walk: MovingPawn) -> None:
        self._walk = walk

    def forward(self) -> None:
        """Walk one cell."""
        self._walk.move(FORWARD)

    def turn_left(self) -> None:
        """Turn a quarter of a circle, on the spot."""
        self._walk.move(LEFT)

    def turn_right(self) -> None:
        """Turn a quarter of a circle, on the spot."""
        self._walk.move(RIGHT)

    def pick_up(self) -> None:
        """Take the coin or the key in this cell, or else the top block."""
        self._walk.move(PICK_UP)

    def put_down(self) -> None:
        """Add a block to the tower in this cell."""
        self._walk.move(PUT_DOWN)

    def paint(self, colour: Any) -> None:
        """Colour this cell and its tower, like paint("red")."""
        if isinstance(colour, tuple | list) and len(colour) == 3:
            colour = colour_code(colour) or colour
        text = colour.strip() if isinstance(colour, str) else describe(colour)
        self._walk.move(PAINT + text[:LONGEST_COLOUR])

    def read_sign(self) -> str:
        """The text on the sign in this cell, or "" if there is no sign."""
        self._walk.move(READ_SIGN)
        return self._walk.board.signs.get(self._walk.pawn.cell, "")

    def wall_ahead(self) -> bool:
        return self._wall(0)

    def wall_left(self) -> bool:
        return self._wall(1)

    def wall_right(self) -> bool:
        return self._wall(-1)

    def at_finish(self) -> bool:
        return self._walk.pawn.cell == self._walk.board.finish

    def coin_here(self) -> bool:
        return (
            self._walk.pawn.cell in self._walk.board.coins
            and self._walk.pawn.cell not in self._walk.pawn.taken
        )

    def key_here(self) -> bool:
        return (
            self._walk.pawn.cell in self._walk.board.keys
            and self._walk.pawn.cell not in self._walk.pawn.taken
        )

    def coins_left(self) -> int:
        return len(self._walk.board.coins - self._walk.pawn.taken)

    def keys_left(self) -> int:
        return len(self._walk.board.keys - self._walk.pawn.taken)

    def position(self) -> Cell:
        """The pawn's column and row, from the top left."""
        return self._walk.pawn.cell

    def _wall(self, left_turns: int) -> bool:
        return not self._walk.board.is_open(
            self._walk.pawn.cell, self._walk.pawn.heading + left_turns
        )


NAMES = tuple(name for name in vars(Commands) if not name.startswith("_"))


class Objectives(NamedTuple):
    """What a walk must achieve, besides reaching the finish with every key."""

    coins: bool = False  # all must be picked up
    prints: str | None = None  # one of the COUNTS, which must be the last number printed
    floor: bool = False  # it must be as wanted, which only the page can tell

    def fault(self, board: MazeBoard, pawns: Sequence[GridPawn], printed: str) -> Text | None:
        """What is wrong with a walk that is over. `pawns` are its states, from the start."""
        last = pawns[-1]
        if board.finish and last.cell != board.finish:
            if any(pawn.cell == board.finish for pawn in pawns):
                return say("pawn.walked-past")
            return say("pawn.short" if len(set(pawns)) > 1 else "pawn.no-moves")
        if keys := len(board.keys - last.taken):
            return say("pawn.keys-left" if board.finish else "rules.keys", count=keys)
        if self.coins and (coins := len(board.coins - last.taken)):
            return say("pawn.coins-left" if board.finish else "rules.coins", count=coins)
        if self.prints:
            steps = sum(a.cell != b.cell for a, b in pairwise(pawns))
            right = steps if self.prints == "steps" else len(board.coins & last.taken)
            numbers = re.findall(r"-?\d+(?:\.\d+)?", printed[-200:])
            if not numbers:
                return say("pawn.no-number" if board.finish else f"rules.prints-{self.prints}")
            if float(numbers[-1]) != right:
                return say(f"pawn.wrong-{self.prints}", printed=numbers[-1], right=right)
        return None
