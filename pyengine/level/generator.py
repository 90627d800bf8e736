"""Generates mazes with a randomised depth-first search, also called the recursive backtracker.

Links hold a maze's size and seed, so these must give the same maze for ever. Of all that `random`
offers, Python promises only that `Random(seed).random()` will never change, so we use nothing else.

Rooms are the cells whose column and row are both odd. A door is the cell between two rooms.

    # # # # #
    # r d r #
    # # # d #
    # r d r #
    # # # # #
"""

import re
from collections.abc import Callable
from math import ceil
from random import Random, SystemRandom
from typing import Any

from pyengine.errors import InputError, quote
from pyengine.level.cell_set import Cell, CellSet
from pyengine.level.document import MAX_NUMBER
from pyengine.level.item_kinds import COIN, KEY
from pyengine.level.plan import CORRIDOR, THIN_WALL, Plan, farthest, level_from_plan, neighbours

NextRandom = Callable[[], float]  # gives the next random number, from 0 up to 1

MIN_SIDE, MAX_SIDE = 2, 100  # rooms

BRANCHING = 0.1  # the probability that a step goes on from an earlier room, and starts a branch
ROOMS_PER_LOOP = 12  # with loops, one more door is opened for every so many rooms
START = (1, 1)
PAR_PER_ROOM = 1.25  # seconds; it takes 0.83 to walk straight through one


def random_seed() -> int:
    """A new seed, short enough to pass on to a friend."""
    return SystemRandom().randrange(1_000_000)


def generate(columns: int, rows: int, seed: int, loops: bool = False) -> dict[str, Any]:
    """A level's document."""
    plan = generate_plan(columns, rows, seed, loops)
    return level_from_plan(plan, generated_title(columns, rows, seed, loops))


def generated_title(columns: int, rows: int, seed: int, loops: bool) -> str:
    return f"Maze {columns}x{rows}{' with loops' if loops else ''}, seed {seed}"


def generate_plan(columns: int, rows: int, seed: int, loops: bool = False) -> Plan:
    """Without loops there is exactly one way between any two rooms."""
    _check_limits(columns, rows, seed)
    random = Random(seed).random
    rooms = [(2 * column + 1, 2 * row + 1) for row in range(rows) for column in range(columns)]
    ground = _carve_passages(rooms, random)
    if loops:
        ground.update(_closed_doors(rooms, ground, random)[: 1 + len(rooms) // ROOMS_PER_LOOP])
    grid = CellSet.whole_grid(2 * columns + 1, 2 * rows + 1)
    finish, key, coins = _place_items(rooms, grid & ground, (columns + rows) // 4, random)

    widths = [THIN_WALL, CORRIDOR] * columns + [THIN_WALL]
    depths = [THIN_WALL, CORRIDOR] * rows + [THIN_WALL]
    return Plan((grid - ground).rows(), widths, depths, START, finish, {KEY: [key], COIN: coins})


def par_seconds(plan: Plan) -> int:
    """A time for a good run, from the shortest route to the key and on to the finish."""
    from_key = plan.ground.flood_fill(plan.items[KEY])
    rooms = (from_key[plan.start] + from_key[plan.finish]) // 2
    return 5 * ceil(rooms * PAR_PER_ROOM / 5)


def read_size(text: str) -> tuple[int, int]:
    """Columns and rows from "12x8", or from "12" for a square."""
    if not (match := re.fullmatch(r"(\d{1,9})(?: ?[xX\u00d7] ?(\d{1,9}))?", text.strip())):
        raise InputError(
            "size: {value} is not columns by rows. Write it like 10x10.", value=quote(text)
        )
    return int(match[1]), int(match[2] or match[1])


def _check_limits(columns: int, rows: int, seed: int) -> None:
    if not (MIN_SIDE <= columns <= MAX_SIDE and MIN_SIDE <= rows <= MAX_SIDE):
        raise InputError(
            "size: a maze cannot be {columns} by {rows}. Keep each side from {least} to {most}.",
            columns=quote(columns),
            rows=quote(rows),
            least=MIN_SIDE,
            most=MAX_SIDE,
        )
    if not 0 <= seed <= MAX_NUMBER:
        raise InputError(
            "seed: this is {value}. Keep it from 0 to {most:,}.", value=quote(seed), most=MAX_NUMBER
        )


def _carve_passages(rooms: list[Cell], random: NextRandom) -> set[Cell]:
    """Depth-first backtracker: go to a random unvisited neighbour, or back when there is none.

    Gives the open cells. Now and then a random room moves to the top of the stack, which makes more
    branches. That variant is known as the growing tree algorithm.
    """
    ground = {START}
    unvisited = set(rooms) - ground
    stack = [START]
    while unvisited:
        if random() < BRANCHING:
            other = int(random() * len(stack))
            stack[other], stack[-1] = stack[-1], stack[other]
        here = stack[-1]
        if choices := [room for room in neighbours(here, reach=2) if room in unvisited]:
            there = choices[int(random() * len(choices))]
            ground.update([_door(here, there), there])
            unvisited.remove(there)
            stack.append(there)
        else:
            stack.pop()
    return ground


def _door(here: Cell, there: Cell) -> Cell:
    return (here[0] + there[0]) // 2, (here[1] + there[1]) // 2


def _closed_doors(rooms: list[Cell], ground: set[Cell], random: NextRandom) -> list[Cell]:
    """The doors that are still closed, shuffled. Each one that is opened makes a loop."""
    pairs = [(here, there) for here in rooms for there in neighbours(here, reach=2) if here < there]
    doors = [_door(here, there) for here, there in pairs if there in ground]
    return sorted((door for door in doors if door not in ground), key=lambda _: random())


def _place_items(
    rooms: list[Cell], ground: CellSet, coins: int, random: NextRandom
) -> tuple[Cell, Cell, list[Cell]]:
    """The finish is farthest away, the key makes the longest detour, and coins are in dead ends."""
    from_start = ground.flood_fill([START])
    finish = farthest({room: from_start[room] for room in rooms})
    from_finish = ground.flood_fill([finish])
    free = [room for room in rooms if room not in (START, finish)]
    key = farthest({room: from_start[room] + from_finish[room] for room in free})
    free.remove(key)

    def is_passage(room: Cell) -> bool:  # and not a dead end
        return sum(door in ground for door in neighbours(room)) > 1

    return finish, key, sorted(free, key=lambda room: (is_passage(room), random()))[:coins]
