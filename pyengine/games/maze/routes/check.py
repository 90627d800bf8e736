"""What is wrong with a level. A route counts only once it has been played to a win."""

from collections.abc import Iterator
from typing import NamedTuple

from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import Autopilot, wait_for_ground
from pyengine.games.maze.routes.moves import MoveTester
from pyengine.games.maze.routes.search import AStarSearch
from pyengine.games.maze.routes.time_slicing import run_to_end
from pyengine.games.maze.routes.tour import reachable_items
from pyengine.games.maze.rules import Item
from pyengine.geometry.vector import Vector, scale
from pyengine.level import Level
from pyengine.level.item_kinds import ItemRole
from pyengine.physics.pawn import stride
from pyengine.physics.slab import CLEARANCE, Slab, Solids

SHUT_IN = 60  # strides; with walls nearer than this all round, and nothing in reach, we are shut in
TRACK_TICKS = 8  # between two points of the track that a run leaves


class LevelFault(NamedTuple):
    name: str  # for the editor, which has its own words for each
    message: str
    item: Item | None = None


class CheckResult(NamedTuple):
    finishable: bool
    problems: list[str]
    ticks: int  # that the route took
    faults: list[LevelFault]  # the problems again, as data
    track: list[Vector]  # where the pawn went


def check(level: Level) -> CheckResult:
    faults = list(_start_in_a_wall(level))
    if not level.with_role(ItemRole.FINISH):
        message = 'finish: there is none, so the level never ends. Add a "finish" row.'
        faults.append(LevelFault("no-finish", message))
    run = Playthrough(level, last_key_last=False)
    if run.missed and run.maze.keys_needed:  # perhaps the open finish was in the way
        run = max(
            run, Playthrough(level, last_key_last=True), key=lambda r: (r.maze.won, r.maze.coins)
        )
    faults += run.faults()
    problems = [fault.message for fault in faults]
    return CheckResult(run.maze.won, problems, run.maze.ticks, faults, run.track)


class Playthrough:
    """One game, played by the autopilot from start to end, and the items that it did not take."""

    def __init__(self, level: Level, last_key_last: bool) -> None:
        self.maze = maze = Maze(level)
        self._tester = tester = MoveTester(maze)
        for controls in wait_for_ground(maze):
            maze.step(controls)
        self._landed, self._start = maze.pawn.on_ground, maze.pawn.position
        self.track = [self._start]
        for controls in Autopilot(
            maze, tester, time_sliced=False, last_key_last=last_key_last
        ).play():
            maze.step(controls)
            if maze.won or maze.ticks % TRACK_TICKS == 0:
                self.track.append(maze.pawn.position)

        left = [item for item in maze.items if item.taken_at is None]
        left = [item for item in left if not (maze.won and item.kind.role is ItemRole.FINISH)]
        search = AStarSearch(tester, run_to_end(tester.graph.add_node(self._start)), left)
        found = run_to_end(reachable_items(search))
        self.lost = [item for item in left if item not in found]  # no way leads to these
        self.missed = [item for item in left if item in found and item.kind.role is ItemRole.SCORE]
        self._found_any = bool(found or maze.coins or maze.keys or maze.won)
        self._gave_up = search.gave_up

    def faults(self) -> Iterator[LevelFault]:
        maze = self.maze
        if not (self._landed or maze.won):
            yield LevelFault(
                "no-ground", "start: there is no ground under it. Move it over a floor."
            )
            return
        if self.lost and not self._found_any and _is_shut_in(maze.pawn.solids, self._start):
            message = "start: it is shut in, as if inside a thick wall. Move it into the open."
            yield LevelFault("shut-in", message)
        for item in self.lost:
            message = f"{_name(item)}: no route found to it. Move it, or open a way."
            yield LevelFault("lost", message, item)
        needed_but_lost = {item.kind.role for item in self.lost} & {ItemRole.KEY, ItemRole.FINISH}
        if maze.won:
            for item in self.missed:
                message = (
                    f"{_name(item)}: no route found that takes it and then wins. Add a way back."
                )
                yield LevelFault("no-way-back", message, item)
        elif maze.level.with_role(ItemRole.FINISH) and not needed_but_lost:
            cause = "no route found that takes every key and then gets there"
            yield LevelFault("no-tour", f"finish: {cause}. Add a way back.")
        if self._gave_up:
            limit = f"{self._tester.limit:,} spots"
            message = f"map: the search stopped at its limit of {limit}. Wall in the open ground."
            yield LevelFault("gave-up", message)


def _start_in_a_wall(level: Level) -> Iterator[LevelFault]:
    """A start that is only close to a wall is fine: the pawn steps away from it."""
    for row, surface in enumerate(level.map, start=1):
        depth, _ = Slab(surface.rectangle).way_out(level.start.position)
        if depth > CLEARANCE / 2 and not surface.rectangle.is_ground:
            message = f"start: it is inside the wall in map row {row}. Move it 50 or more away."
            yield LevelFault("in-a-wall", message)


def _is_shut_in(solids: Solids, start: Vector) -> bool:
    return all(solids.trace(start, scale(stride(1, 0, ry), SHUT_IN)) for ry in range(0, 360, 15))


def _name(item: Item) -> str:
    x, y, z = item.position
    return f"{item.kind.field} row {item.number + 1}, at ({x:g}, {y:g}, {z:g})"
