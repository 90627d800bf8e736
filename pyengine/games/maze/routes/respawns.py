"""Being put back at a checkpoint: where the pawn lands then, and how to make it happen."""

from collections.abc import Callable, Iterator
from math import ceil

from pyengine.games.maze.routes.nav_node import NEAR, NavNode, flat_distance
from pyengine.games.maze.routes.steering import (
    STUCK_TICKS,
    Move,
    MoveType,
    Simulation,
    has_footing,
    land,
    steer,
    was_put_back,
)
from pyengine.games.maze.routes.terrain import Names, Terrain
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item
from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, advance

PAST_THE_EDGE = 170  # px from a node by a drop to a place over nothing
INTO_A_HAZARD = 60  # px beyond its outline


class Respawns:
    def __init__(self, terrain: Terrain, add_node: Callable[[Vector, int], Job[NavNode]]) -> None:
        self._terrain, self._add_node = terrain, add_node
        self._landings: dict[tuple[Item | None, Names], NavNode | None] = {}
        self._ways: dict[tuple[NavNode, Names], NavNode | None] = {}

    def landing(self, checkpoint: Item | None, opened: Names) -> Job[NavNode | None]:
        """The node on which a pawn lands that is put back. With no checkpoint, at the start."""
        key = (checkpoint, opened & self._terrain.trapdoors)
        if key not in self._landings:
            place = checkpoint.position if checkpoint else self._terrain.level.start.position
            game = yield from drop_pawn(self._terrain, place, opened, tick=0)
            self._landings[key] = (
                (yield from self._add_node(game.pawn.position, game.ticks))
                if has_landed(game)
                else None
            )
        return self._landings[key]

    def attempt(self, start: NavNode, end: NavNode, opened: Names) -> Job[Move | None]:
        if (start, opened) not in self._ways:
            self._ways[start, opened] = yield from self._find_way(start, opened)
        move = Move(start, end, MoveType.RESPAWN, self._ways[start, opened], opened)
        return move if move.via else None

    def _find_way(self, start: NavNode, opened: Names) -> Job[NavNode | None]:
        """A place to walk to from a node, so as to fall off the world or be hurt."""
        if start.motion or start.spring:
            return None
        for place, patience in self._bad_places(start):
            there = NavNode(place, None)
            move = Move(start, there, MoveType.RESPAWN, there, opened)
            game = Simulation(self._terrain, move, self._terrain.whole)
            for steering in steer(game, move):
                yield
                game.step(steering)
                if was_put_back(game) or _has_stood(game, patience):
                    break
            if was_put_back(game) and all(item.kind.is_pickup for item in game.touched):
                return there
        return None

    def _bad_places(self, node: NavNode) -> Iterator[tuple[Vector, int]]:
        """Each with the ticks that it is worth standing there."""
        for feature in self._terrain.features_in(Bounds.cube(node.position, NEAR / 2)):
            if feature.is_harmful:
                outline = feature.footprint
                x, y, _ = outline.to_own(node.position)
                inside = outline.to_world(_inside(x, outline.width), _inside(y, outline.height))
                yield inside, ceil(feature.motion.period) if feature.motion else STUCK_TICKS
        if node.by_drop and node.ground:
            for axis in node.ground.axes[:2]:
                for way in (PAST_THE_EDGE, -PAST_THE_EDGE):
                    place = advance(node.position, axis, way)
                    if not self._terrain.fixed.solids.trace(place, (0, PAST_THE_EDGE, 0)):
                        yield place, STUCK_TICKS


def drop_pawn(terrain: Terrain, place: Vector, opened: Names, tick: int) -> Job[Simulation]:
    """Let a pawn fall from a place, until it lands or is put back."""
    node = NavNode(terrain.fixed.new_pawn(place).position, None)
    game = Simulation(terrain, Move(node, node, MoveType.WALK, None, opened), terrain.whole, tick)
    if not has_footing(game.pawn):
        for steering in land(game):
            if was_put_back(game):
                break
            yield
            game.step(steering)
    return game


def has_landed(game: Simulation) -> bool:
    return has_footing(game.pawn) and not was_put_back(game)


def _inside(at: float, size: float) -> float:
    """The nearest place to `at` that is well inside something of this size, round zero."""
    most = max(0, size / 2 - INTO_A_HAZARD)
    return max(-most, min(at, most))


def _has_stood(game: Simulation, ticks: int) -> bool:
    track = game.track
    is_still = len(track) > ticks and flat_distance(track[-1], track[-ticks]) < 1
    return is_still and has_footing(game.pawn)
