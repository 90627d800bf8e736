"""What is wrong with a level. A route counts only once it has been played to a win."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.controls import Controls
from pyengine.games.maze.routes.autopilot import Autopilot, wait_for_ground
from pyengine.games.maze.routes.moves import MoveTester
from pyengine.games.maze.routes.proof import run_controls
from pyengine.games.maze.routes.respawns import drop_pawn, has_landed
from pyengine.games.maze.routes.search import AStarSearch, Situation
from pyengine.games.maze.routes.steering import has_footing
from pyengine.games.maze.routes.terrain import NO_NAMES, Terrain
from pyengine.games.maze.routes.time_slicing import Job, run_to_end
from pyengine.games.maze.routes.timetable import cycle
from pyengine.games.maze.routes.tour import doors_needed, reachable_items
from pyengine.games.maze.rules import Item, MazeRules
from pyengine.games.packing import MAX_MINUTES, MAX_TICKS
from pyengine.geometry.vector import Vector, scale
from pyengine.level import Level
from pyengine.level.item_kinds import ItemKind, ItemRole
from pyengine.physics.pawn import stride
from pyengine.physics.slab import CLEARANCE, Slab, Solids
from pyengine.scene.themes import THEMES

SHUT_IN = 60  # strides; with walls nearer than this all round, and nothing in reach, we are shut in
TRACK_TICKS = 8  # between two points of the track that a game leaves
STOP_SPACING = 500  # px between the places on the author's run from which we search too
DROPS = 20  # times in the cycle of the moving parts at which we try a checkpoint
TO_REACH = (ItemRole.SCORE, ItemRole.KEY, ItemRole.SWITCH, ItemRole.FINISH)


class LevelFault(NamedTuple):
    name: str  # for the editor, which has its own words for each
    message: str
    item: Item | None = None
    subject: str = ""  # the name of the door or the theme that it is about


class CheckResult(NamedTuple):
    finishable: bool
    problems: list[str]
    ticks: int  # that the route took
    faults: list[LevelFault]  # the problems again, as data
    track: list[Vector]  # where the pawn went
    by_run: bool  # whether the proof is the author's run, and not a route that we found


def check(level: Level) -> CheckResult:
    faults = [*_start_in_a_wall(level), *_unknown_theme(level)]
    if not level.with_role(ItemRole.FINISH):
        message = 'finish: there is none, so the level never ends. Add a "finish" row.'
        faults.append(LevelFault("no-finish", message))
    authors = None
    if level.run is not None:
        try:
            authors = Playthrough(MazeRules(level))
            authors.play(run_controls(level))
            faults += _lost_run(authors.maze)
        except InputError as error:
            message = f"run: it cannot be read: {error} Win the level in the editor for a new one."
            faults.append(LevelFault("bad-run", message))
    survey = Survey(level, authors, last_key_last=False)
    if survey.missed and survey.ours.maze.keys_needed:  # perhaps the open finish was in the way
        again = Survey(level, authors, last_key_last=True)
        survey = max(survey, again, key=lambda each: (each.ours.maze.won, each.ours.maze.coins))
    faults += survey.faults()
    problems, maze = [fault.message for fault in faults], survey.proof.maze
    by_run = survey.proof is authors
    return CheckResult(maze.won, problems, maze.ticks, faults, survey.proof.track, by_run)


class Playthrough:
    """One game, and where its pawn went."""

    def __init__(self, maze: MazeRules) -> None:
        self.maze = maze
        self.track = [maze.pawn.position]
        # Where it first stood in each cell of space, and at which tick.
        self.stops: dict[tuple[float, ...], tuple[Vector, int]] = {}

    def play(self, script: Iterable[Controls]) -> None:
        maze, pawn = self.maze, self.maze.pawn
        for controls in script:
            maze.step(controls)
            if maze.won or maze.ticks % TRACK_TICKS == 0:
                self.track.append(pawn.position)
                if pawn.on_ground:
                    cell = tuple(at // STOP_SPACING for at in pawn.position)
                    self.stops.setdefault(cell, (pawn.position, maze.ticks))
            if maze.won:
                return

    def has_reached(self, item: Item) -> bool:
        """It may be an item of another game of the same level."""
        if item.kind.role is ItemRole.FINISH:
            return self.maze.won
        return (item.kind, item.number) in self._taken

    @cached_property
    def _taken(self) -> set[tuple[ItemKind, int]]:
        return {(item.kind, item.number) for item in self.maze.items if item.taken_at is not None}


class Survey:
    """The autopilot plays a level from start to end. Then we look for whatever it did not take."""

    def __init__(self, level: Level, authors: Playthrough | None, last_key_last: bool) -> None:
        maze = MazeRules(level)
        self._tester = tester = MoveTester(maze)
        self._terrain = tester.terrain
        if maze.mechanisms.hurts(maze.pawn.position, 0):  # it may stand there, with no fall
            maze.step(Controls())
        for controls in wait_for_ground(maze):
            maze.step(controls)
        self._landed, self._start = has_footing(maze.pawn), maze.pawn.position
        stops = [(self._start, maze.ticks)]
        self.ours = self.proof = Playthrough(maze)
        self.ours.play(Autopilot(maze, tester, False, last_key_last).play())
        if authors and authors.maze.won and not maze.won:
            self.proof = authors
            stops += authors.stops.values()

        left = [i for i in maze.items if i.kind.role in TO_REACH and not self.ours.has_reached(i)]
        left = [item for item in left if not (authors and authors.has_reached(item))]
        self._opened = frozenset([*maze.opened, *(authors.maze.opened if authors else ())])
        self._search = self._search_from(stops if left else stops[:1], left)
        found = run_to_end(reachable_items(self._search, self._terrain))
        self._opened = self._opened.union(*map(self._terrain.opened_by, found))
        self.lost = [item for item in left if item not in found]  # no way leads to these
        coins = [item for item in left if item in found and item.kind.role is ItemRole.SCORE]
        self.missed = coins if self.proof is self.ours else []  # an author need not take them all
        self._found_any = bool(found or any(maze.taken.values()) or self.proof.maze.won)
        self._gave_up = self._search.gave_up

    def _search_from(self, stops: list[tuple[Vector, int]], wanted: list[Item]) -> AStarSearch:
        first, *others = (run_to_end(self._situation(*stop)) for stop in stops)
        search = AStarSearch(self._tester, first, wanted, may_respawn=True)
        search.allow_doors(self._opened)
        for other in others:
            search.add_start(other)
        return search

    def _situation(self, position: Vector, tick: int) -> Job[Situation]:
        node = yield from self._tester.add_node(position, tick)
        return Situation(node, tick=None if (yield from self._tester.is_refuge(node)) else tick)

    def faults(self) -> Iterator[LevelFault]:
        maze, won = self.ours.maze, self.proof.maze.won
        yield from _bad_checkpoints(maze, self._terrain)
        if not (self._landed or won):
            if maze.respawned_at is None:
                message = "start: there is no ground under it. Move it over a floor."
                yield LevelFault("no-ground", message)
            else:
                yield LevelFault("start-hurts", "start: it is on a hazard. Move it to safe ground.")
            return
        solids = self._terrain.fixed.solids
        if self.lost and not self._found_any and _is_shut_in(solids, self._start):
            message = "start: it is shut in, as if inside a thick wall. Move it into the open."
            yield LevelFault("shut-in", message)
        yield from self._lost_items()
        needed_but_lost = {item.kind.role for item in self.lost} & {ItemRole.KEY, ItemRole.FINISH}
        if won:
            for item in self.missed:
                message = (
                    f"{_name(item)}: no route found that takes it and then wins. Add a way back."
                )
                yield LevelFault("no-way-back", message, item)
        elif maze.level.with_role(ItemRole.FINISH) and not needed_but_lost:
            cause = "no route found that takes every key and then gets there"
            if self._terrain.doors:
                cause = "no route found that opens the doors, takes every key and then gets there"
            yield LevelFault("no-tour", f"finish: {cause}. Add a way back.")
        if self._gave_up:
            limit = f"{self._tester.limit:,} spots"
            message = f"map: the search stopped at its limit of {limit}. Wall in the open ground."
            yield LevelFault("gave-up", message)

    def _lost_items(self) -> Iterator[LevelFault]:
        """The search goes on with every door allowed, to see which items are behind one."""
        behind: dict[Item, str] = {}
        self._search.allow_doors(self._terrain.doors)
        while find := run_to_end(self._search.next_item()):
            item, trip = find
            self._search.wanted.remove(item)
            behind[item] = next(doors_needed(trip, self._opened), "")
        for item in self.lost:
            if door := behind.get(item):
                yield LevelFault("locked", f"{_name(item)}: {self._locked(item, door)}", item, door)
            else:
                message = f"{_name(item)}: no route found to it. Move it, or open a way."
                yield LevelFault("lost", message, item)

    def _locked(self, item: Item, door: str) -> str:
        maze = self.ours.maze
        row = next(n for n, surface in enumerate(maze.level.map, start=1) if surface.opens == door)
        cause = f"no route found to it. The door {quote(door)} (map row {row}) is in the way"
        if door in self._terrain.opened_by(item):
            return f"{cause}, and this is what opens it. Move it to this side of the door."
        opener = next(each for each in maze.items if door in self._terrain.opened_by(each))
        return f"{cause}. It is opened by {_row(opener)}, which needs a route first."


def _lost_run(maze: MazeRules) -> Iterator[LevelFault]:
    if not maze.won:
        within = f" in its first {MAX_MINUTES} minutes" if maze.ticks == MAX_TICKS else ""
        message = f"run: it does not win{within}. Win the level in the editor again, or delete it."
        yield LevelFault("bad-run", message)


def _unknown_theme(level: Level) -> Iterator[LevelFault]:
    if level.theme and level.theme not in THEMES:
        hint, choices = did_you_mean(level.theme, THEMES), ", ".join(THEMES)
        message = f"theme: there is no theme {quote(level.theme)}.{hint} Choose from: {choices}."
        yield LevelFault("theme", message, subject=level.theme)


def _bad_checkpoints(maze: MazeRules, terrain: Terrain) -> Iterator[LevelFault]:
    """A pawn that is put back at one must land. Over a moving platform, it is enough if it may."""
    period = cycle(feature.motion for feature in terrain.features if feature.motion)
    for item in maze.items:
        if item.kind.role is ItemRole.CHECKPOINT:
            for tick in range(0, period, max(period // DROPS, 5)):
                game = run_to_end(drop_pawn(terrain, item.position_at(tick), NO_NAMES, tick))
                if has_landed(game):
                    break
            else:
                cause = "there is no ground under it" if game.pawn.fell_off else "it is on a hazard"
                message = f"{_name(item)}: {cause}. Move it over safe ground."
                yield LevelFault("bad-checkpoint", message, item)


def _start_in_a_wall(level: Level) -> Iterator[LevelFault]:
    """A start that is only close to a wall is fine: the pawn steps away from it."""
    for row, surface in enumerate(level.map, start=1):
        depth, _ = Slab(surface.rectangle).way_out(level.start.position)
        if depth > CLEARANCE / 2 and not surface.rectangle.is_ground:
            message = f"start: it is inside the wall in map row {row}. Move it 50 or more away."
            yield LevelFault("in-a-wall", message)


def _is_shut_in(solids: Solids, start: Vector) -> bool:
    return all(solids.trace(start, scale(stride(1, 0, ry), SHUT_IN)) for ry in range(0, 360, 15))


def _row(item: Item) -> str:
    return f"{item.kind.field} row {item.number + 1}"


def _name(item: Item) -> str:
    x, y, z = item.position
    return f"{_row(item)}, at ({x:g}, {y:g}, {z:g})"
