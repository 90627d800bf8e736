"""The nodes on lifts, ferries and other moving platforms, and their links to the rest of the graph.

A node goes along with its platform. It passes many other nodes, too many to try them all. So we
mark stops along its way, and at each stop link it to the nearest few:

        o   o                     o   o
        o   o--[ x ]---x---x---x--o   o        x is a stop
        o   o                     o   o
"""

from collections import Counter
from collections.abc import Callable
from itertools import product
from math import ceil

from pyengine.games.maze.routes.nav_graph import NavGraph, is_inside
from pyengine.games.maze.routes.nav_node import FAR, NEAR, NavNode, flat_distance, standing_on
from pyengine.games.maze.routes.terrain import Feature, Terrain, overhang
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, advance, distance, length, subtract
from pyengine.physics.slab import Slab

STOP_SPACING = 250  # px at most between stops
LINKS_AT_A_STOP = 8
LINKS_TO_A_FLOOR = 2  # at one stop
DECK_SPACING = 140  # px at least between the nodes on one platform
DECK_INSET = 60  # px from the edge of a large platform to its outer nodes
DODGING_SPACING = 70  # px, in place of those two, on a small platform that passes a hazard
DODGING_INSET = 20
STEP_DOWN = 100  # px from the rim of a platform to its floor, at most


class Platforms:
    def __init__(
        self, terrain: Terrain, graph: NavGraph, is_refuge: Callable[[NavNode], Job[bool]]
    ) -> None:
        self._terrain, self._graph, self._is_refuge = terrain, graph, is_refuge
        self._nodes: dict[Feature, list[NavNode]] = {}
        self._links: dict[NavNode, list[NavNode]] = {}

    def neighbours(self, node: NavNode) -> Job[list[NavNode]]:
        """For a node on a platform, all of them. For any other, those that are on platforms."""
        near = yield from self.nodes_in(node.bounds().grown(max(FAR, node.range)))
        if node.motion:
            return [*(yield from self._linked_to(node)), *near]
        linked = []
        for other in near:
            if node.spring or node in (yield from self._linked_to(other)):
                linked.append(other)
        return linked

    def node_under(self, position: Vector, tick: int) -> NavNode | None:
        """A new node for a pawn that is there, if a platform carries it."""
        fixed = self._graph.solids.trace(position, (0, 1, 0))
        least, node = overhang(fixed.slab.rectangle, position) if fixed else FAR, None
        for deck in self._decks_in(Bounds(position, position)):
            assert deck.motion
            at_first = subtract(position, deck.motion.offset(tick))
            beyond = max(0, overhang(deck.slab.rectangle, at_first))
            if deck.slab.trace(at_first, (0, 1, 0)) and beyond <= max(0, least):
                least, node = beyond, _node_on(deck, at_first)
        return node

    def safe_place(self, position: Vector, tick: int) -> Job[Vector]:
        """If only a platform holds a pawn that is there: the nearest refuge on that platform."""
        if self._graph.solids.trace(position, (0, 1, 0)):
            return position
        for row in self._terrain.features_in(Bounds(position, position)):
            at_first = subtract(position, row.motion.offset(tick)) if row.motion else None
            if at_first and row.slab.trace(at_first, (0, 1, 0)):
                near = yield from self.nodes_in(Bounds.cube(position, NEAR / 2))
                for _, _, node in sorted(
                    (distance(node.position, at_first), number, node)
                    for number, node in enumerate(near)
                    if node.motion == row.motion and abs(node.position[1] - at_first[1]) < STEP_DOWN
                ):
                    if (yield from self._is_refuge(node)):
                        return node.at(tick)
        return position

    def _decks_in(self, region: Bounds) -> list[Feature]:
        features = self._terrain.features_in(region)
        return [f for f in features if f.motion and f.is_ground and not f.is_harmful]

    def nodes_in(self, region: Bounds) -> Job[list[NavNode]]:
        nodes = []
        for deck in self._decks_in(region):
            if deck not in self._nodes:
                self._nodes[deck] = self._nodes_on(deck)
                yield
            nodes += self._nodes[deck]
        return nodes

    def _nodes_on(self, deck: Feature) -> list[NavNode]:
        """One in its middle, and more near its edges if it is large or we may have to dodge."""
        nodes = self._spread_over(deck, DECK_SPACING, DECK_INSET)
        if len(nodes) == 1 and self._passes_a_tall_hazard(nodes[0]):
            return self._spread_over(deck, DODGING_SPACING, DODGING_INSET)
        return nodes

    def _spread_over(self, deck: Feature, spacing: float, inset: float) -> list[NavNode]:
        rectangle = deck.slab.rectangle
        part = [f for f in self._terrain.features_in(deck.bounds) if f.motion == deck.motion]
        across, down = (max(0, size / 2 - inset) for size in rectangle[4:])
        nodes: list[NavNode] = []
        for x, y in product((0, -across, across), (0, -down, down)):
            position = standing_on(deck.slab, *rectangle.to_world(x, y)[::2])
            if position is None or any(_is_in_the_way(f, position) for f in part):
                continue
            if all(distance(position, node.position) >= spacing for node in nodes):
                nodes.append(_node_on(deck, position))
        return nodes

    def _passes_a_tall_hazard(self, node: NavNode) -> bool:
        """One that would still be in the way at the top of a jump."""
        assert node.motion
        top = advance(node.position, (0, -1, 0), node.jump_height)
        hazards = (f for f in self._terrain.features_in(node.bounds()) if f.is_harmful)
        return any(not f.motion and f.is_beside(top, node.motion.by) for f in hazards)

    def _linked_to(self, node: NavNode) -> Job[list[NavNode]]:
        if node not in self._links:
            assert node.motion
            gaps = max(1, ceil(length(node.motion.by) / STOP_SPACING))
            links: list[NavNode] = []
            for number in range(gaps + 1):
                stop = advance(node.position, node.motion.by, number / gaps)
                links += yield from self._nearest_to(stop, max(FAR, node.range))
            self._links[node] = list(dict.fromkeys(links))
        return self._links[node]

    def _nearest_to(self, stop: Vector, reach: float) -> Job[list[NavNode]]:
        """A few on each floor. One where we cannot wait is extra."""
        around = yield from self._graph.around(stop, reach)
        near = [node for node in around if flat_distance(stop, node.position) <= reach]
        near = sorted(self._graph.in_sight(stop, near), key=lambda n: distance(stop, n.position))
        yield
        chosen: list[NavNode] = []
        counts: Counter[tuple[Slab | None, bool]] = Counter()
        for node in near:
            if counts[node.ground, True] < LINKS_TO_A_FLOOR and len(chosen) < LINKS_AT_A_STOP:
                is_refuge = yield from self._is_refuge(node)
                if is_refuge or (
                    not counts[node.ground, False] and distance(stop, node.position) < NEAR
                ):
                    counts[node.ground, is_refuge] += 1
                    chosen.append(node)
        return chosen


def _node_on(deck: Feature, position: Vector) -> NavNode:
    spring = deck.surface if deck.surface.bounce else None
    return NavNode(position, deck.slab, True, motion=deck.motion, door=deck.door, spring=spring)


def _is_in_the_way(feature: Feature, position: Vector) -> bool:
    """Of another row of the same platform, or a guard on it."""
    if feature.is_harmful:
        return feature.disturbs(position, 0)
    return not feature.door and is_inside(feature.slab, position)
