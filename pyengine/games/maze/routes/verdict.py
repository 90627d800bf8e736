"""What is wrong with a level. The search only suggests a route: the game itself is the judge."""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.games.maze.routes.moves import Moves
from pyengine.games.maze.routes.pilot import Pilot, landing
from pyengine.games.maze.routes.search import Search
from pyengine.games.maze.routes.thinking import think_through
from pyengine.games.maze.routes.tour import findable
from pyengine.games.maze.rules import Item, Rules
from pyengine.geometry.vector import Vector, scale
from pyengine.level import Level
from pyengine.physics.pawn import stride
from pyengine.physics.slab import CLEARANCE, Slab
from pyengine.physics.solids import Solids

LISTS = {"coin": "coins", "key": "keys", "finish": "finish"}
CELL = 60  # strides; with walls nearer than this all round, and nothing in reach, we are shut in


class Verdict(NamedTuple):
    finishable: bool
    problems: list[str]
    ticks: int  # that the route took


def check(level: Level) -> Verdict:
    maze = Rules(level)
    problems = list(_start_in_a_wall(level))
    if not level.finish:
        problems.append('finish: there is none, so the level never ends. Add a "finish" row.')
    for controls in landing(maze):
        maze.step(controls)
    if not (maze.pawn.on_ground or maze.won):
        problems.append("start: there is no ground under it. Move it over a floor.")
        return Verdict(False, problems, maze.ticks)

    start, moves = maze.pawn.position, Moves(maze)
    for controls in Pilot(maze, moves, in_a_page=False).play():
        maze.step(controls)
    problems += _left_behind(maze, moves, start)
    return Verdict(maze.won, problems, maze.ticks)


def _start_in_a_wall(level: Level) -> Iterator[str]:
    """A start that is merely close to a wall is fine: the pawn steps away from it."""
    for row, surface in enumerate(level.map, start=1):
        depth, _ = Slab(surface.rectangle).way_out(level.start.position)
        if depth > CLEARANCE / 2 and not surface.rectangle.is_ground:
            yield f"start: it is inside the wall in map row {row}. Move it 50 or more away."


def _left_behind(maze: Rules, moves: Moves, start: Vector) -> Iterator[str]:
    """Why the route did not take each of the things that it did not."""
    left = [item for item in maze.items if item.taken_at is None]
    if maze.won:
        left = [item for item in left if item.kind != "finish"]
    search = Search(moves, think_through(moves.chart.mark(start)), left)
    reachable = think_through(findable(search))
    if left and not (reachable or maze.coins or maze.keys) and _is_shut_in(moves.chart.solids, start):
        yield "start: it is shut in on every side, as inside a thick wall. Move it into the open."
    lost = [item for item in left if item not in reachable]
    for item in lost:
        yield f"{_name(item)}: no route found to it. Move it, or open a way."
    if maze.won:
        for item in left:
            if item in reachable:
                yield f"{_name(item)}: no route found that takes it and then wins. Add a way on."
    elif maze.level.finish and all(item.kind == "coin" for item in lost):
        yield "finish: no route found that takes every key and then gets there. Add a way back."
    if search.gave_up:
        yield f"map: the search stopped at its limit of {moves.limit:,} spots. Wall in open ground."


def _is_shut_in(solids: Solids, start: Vector) -> bool:
    return all(solids.trace(start, scale(stride(1, 0, ry), CELL)) for ry in range(0, 360, 15))


def _name(item: Item) -> str:
    x, y, z = item.position
    return f"{LISTS[item.kind]} row {item.number + 1}, at ({x:g}, {y:g}, {z:g})"
