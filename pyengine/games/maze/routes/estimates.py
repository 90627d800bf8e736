"""Quick guesses that guide the search: what a move costs, and which moves may take an item."""

from pyengine.games.maze.routes.moves import distance_to_segment
from pyengine.games.maze.routes.nav_node import CLIMB, FAR, NEAR, NavNode, flat_distance
from pyengine.games.maze.routes.steering import MoveType
from pyengine.games.maze.rules import Item
from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, distance
from pyengine.level.item_kinds import ItemRole

# The px of detour that it is worth to avoid each type of move.
TYPE_COST = {
    MoveType.STRAIGHT: 0,
    MoveType.WALK: 200,
    MoveType.LATE_JUMP: 500,
    MoveType.JUMP: 550,
    MoveType.RESPAWN: 10_000_000,
}
DROP_COST = 40  # px of detour that it is worth to keep away from a drop
DANGER_COST = 200  # ...or from a node that is not a refuge
WAIT_COST = 600  # ...or not to get on or off a moving platform
CHASE_COST = 300  # ...or to take an item in passing, and not by steering to it
DOUBT_COST = 600  # px of detour to try first, for each reason to put off a simulation
CLIMB_COST = 3  # px of walking that we expect for each px of climbing
MAX_ENDS = 4  # nodes on which we try to land, after steering to an item


def move_cost(start: NavNode, end: NavNode) -> float:
    """A move's length, and more if a careful player would rather not make it."""
    a, b = start.position, end.position
    if start.motion or end.motion:
        a = start.nearest_place(end.nearest_place(a))
        b = end.nearest_place(a)
    drop = b[1] - a[1]
    long_drop = 2 * CLIMB_COST * drop if drop > CLIMB else 0
    wait = WAIT_COST if start.motion != end.motion else 0
    return distance(a, b) + (end.by_drop or end.by_hazard) * DROP_COST + long_drop + wait


def heuristic(here: Vector, goal: Vector) -> float:
    """An estimate of how far there is to go. Height counts for more, because stairs are long."""
    return flat_distance(here, goal) + CLIMB_COST * abs(here[1] - goal[1])


def item_range(node: NavNode) -> Bounds:
    """Where the items are that one move from a node may take."""
    if node.spring:
        return node.bounds().grown(max(node.range, node.jump_height))
    return node.bounds().grown(FAR / 2 if node.by_drop else NEAR)


def ways_to_take(
    item: Item, node: NavNode, neighbours: list[NavNode]
) -> list[tuple[NavNode, bool]]:
    """The ends of moves that may take an item, and whether each must steer to it."""
    is_finish = item.kind.role is ItemRole.FINISH
    in_the_air = [NavNode(item.position, None, motion=item.surface.move)] * is_finish
    if node.motion or node.spring or item.surface.move:
        landings = in_the_air or [node, *_landings(item, node, neighbours)]
        return [(end, True) for end in landings]
    passing = [end for end in neighbours if not end.motion and _may_touch(node, end, item)]
    platforms = [end for end in neighbours if end.motion]
    return [
        *((end, False) for end in passing + in_the_air),
        *((end, True) for end in _landings(item, node, platforms)),
    ]


def _landings(item: Item, start: NavNode, nodes: list[NavNode]) -> list[NavNode]:
    """The nodes nearest to an item, each on other ground."""
    by_gap = sorted(
        nodes, key=lambda node: -heuristic(node.nearest_place(item.position), item.position)
    )
    nearest = {node.ground: node for node in by_gap if node is not start}
    return [node for node in reversed(by_gap) if nearest.get(node.ground) is node][:MAX_ENDS]


def _may_touch(start: NavNode, end: NavNode, item: Item) -> bool:
    """Whether the item is over or on the line between two nodes, and within a jump of it."""
    a, b, (x, y, z) = start.position, end.position, item.position
    if not min(a[1], b[1]) - start.jump_height - item.reach < y < max(a[1], b[1]) + item.reach:
        return False
    return distance_to_segment((a[0], 0, a[2]), (b[0], 0, b[2]), (x, 0, z)) < item.reach
