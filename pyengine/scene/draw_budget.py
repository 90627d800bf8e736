"""The draw budget: however much a level holds, a frame looks at and draws only so much of it.

Each thing that slows a browser has a limit:

- The number of panels. Past USUAL_PANELS we accept larger and larger mistakes in what is small
  and far away (clusters.py), until the rest fits.
- The number of moving parts, and of each kind of item. So coins cannot take the place of a key.
- Gradients and pictures. In a crowded view, all but the largest get their average colour.
- Overdraw: painting the same pixels again and again.
- Rectangles that cross each other, since the browser cuts each along the other.

Things come nearest first, so what is past a limit is further away than what is drawn. Our own
levels stay far below the limits, and lose nothing. In a crowded view, a slow machine gets as few as
half of the items, overdraw and crossings.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, islice
from math import dist

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import ZERO
from pyengine.scene.clusters import Cluster, ClusterView, Tiles, with_tiles_joined
from pyengine.scene.detail import reach_at
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.visibility import BoundingGroup, Cullable
from pyengine.scene.walls.panel import Panel

USUAL_PANELS = 1000
MAX_PANELS = 1600
TEXTURE_COST = 3  # plain panels that a gradient or a picture counts for
MAX_TEXTURES = 96  # in a crowded view; a quarter as many at the lowest detail
MAX_ITEMS = 400  # of one kind
FIGURE_COST = 8  # items that one counts for if it has its whole model at any distance, as a guard
MAX_PART_ROWS = 1600  # in all the moving parts
PART_COST = 30  # rows that each part counts for besides its own, because of its arrows

MAX_VISITS = 6000  # things and clusters that culling tests
MAX_OVERDRAW = 25  # times that the whole window is painted
SMALL = 0.002  # of the window; such a thing is drawn even when there is too much overdraw
MAX_CROSSINGS = 3000
GOLDEN_RATIO = 1.618034  # the fractions of its multiples spread evenly from 0 to 1

# The size of a mistake that we accept, for each px of its distance. 0.01 is 6 px on the screen.
LEAST_TOLERANCE = 0.02
MAX_TOLERANCE = 1.0

# To count costs time too. So after an easy frame, some that hold only a few things go uncounted.
FEW = 300
UNCOUNTED_FRAMES = 15

Cull = Callable[[Cullable], Iterable[Cullable]]  # gives what shows of a group, nearest first


class Assembly(Cullable):
    """Rows that are culled as one, such as a lift."""

    def __init__(self, bounds: Bounds, row_count: int) -> None:
        super().__init__(bounds)
        self.row_count = row_count


class DrawBudget:
    """A feedback loop that keeps the panels of a frame near USUAL_PANELS."""

    def __init__(self, things: Sequence[Cullable]) -> None:
        self._things, self._view = things or [Cullable(Bounds.cube(ZERO, 0))], ClusterView()
        self._world = Cluster(BoundingGroup([*self._things]), self._view)
        self._has_tiles = False
        self._uncounted = 0  # frames

    @property
    def is_crowded(self) -> bool:
        """Whether far things are simplified. Then the same view may give others in each frame."""
        return self._view.tolerance > 0

    def choose(self, cull: Cull, state: RenderState) -> list[Cullable]:
        """The things to draw, nearest first."""
        view = self._view
        while True:
            view.eye, view.visits_left = state.camera.position, MAX_VISITS
            view.full_kinds.clear()
            visible = iter(cull(self._world))
            first = list(islice(visible, FEW))
            if self._uncounted and len(first) < FEW and view.visits_left > 0:
                self._uncounted -= 1
                return first
            cost = FrameCost(state, view)
            chosen = list(cost.within_limits(chain(first, visible)))
            load = max(cost.panels / MAX_PANELS, 1 - view.visits_left / MAX_VISITS)
            self._uncounted = UNCOUNTED_FRAMES if cost.is_easy and not self.is_crowded else 0
            if load <= 1 or view.tolerance == MAX_TOLERANCE:
                self._adjust(load * MAX_PANELS / USUAL_PANELS)
                return chosen
            self._set_tolerance(max(2 * view.tolerance, LEAST_TOLERANCE))  # and try again

    def with_few_textures(self, panels: list[Panel], state: RenderState) -> list[Panel]:
        """The same panels. In a crowded view, only the largest on the screen keep a texture."""
        if not self.is_crowded:
            return panels
        eye, count = state.camera.position, round(MAX_TEXTURES * reach_at(state.detail) ** 2)

        def size_on_screen(panel: Panel) -> float:
            return panel.size / (dist(eye, panel.rectangle.centre) + 1)

        textures = dict.fromkeys(p.texture_panel for p in panels if not p.surface.paint.is_colour)
        kept = set(nlargest(count, textures, size_on_screen))
        return [panel if panel.texture_panel in kept else panel.plain() for panel in panels]

    def _adjust(self, load: float) -> None:
        """In small steps, so that little changes at once. The `load` should be just under 1."""
        view = self._view
        # Only with some tolerance does culling skip the items that have no room.
        may_fall = view.tolerance > LEAST_TOLERANCE or not view.full_kinds
        if load > 1:
            self._set_tolerance(max(1.1 * view.tolerance, LEAST_TOLERANCE))
        elif load < 0.7 and may_fall:
            self._set_tolerance(view.tolerance * (0.95 if load > 0.35 else 0.7))

    def _set_tolerance(self, tolerance: float) -> None:
        view = self._view
        view.tolerance = min(tolerance, MAX_TOLERANCE) if tolerance > LEAST_TOLERANCE / 4 else 0
        if view.tolerance and not self._has_tiles:  # most levels never need this
            self._has_tiles = True
            things = with_tiles_joined(self._things, view)
            if len(things) < len(self._things):
                self._world = Cluster(BoundingGroup(things), view)


class FrameCost:
    """Adds up what the things of one frame cost."""

    def __init__(self, state: RenderState, view: ClusterView) -> None:
        """It tells the `view` when a kind of item reaches its limit."""
        self._state, self._full_kinds = state, view.full_kinds
        self._allowed = reach_at(state.detail) if view.tolerance else 1  # of the usual limits
        self.panels = self._part_rows = self._crossings = 0
        self._items: Counter[str] = Counter()  # by kind
        self._overdraw = 0.0
        self._drawn: list[Panel] = []

    @property
    def is_easy(self) -> bool:
        """Whether it is well within every limit."""
        return (
            max(
                self.panels / USUAL_PANELS,
                self._part_rows / MAX_PART_ROWS,
                self._crossings / MAX_CROSSINGS,
                self._overdraw / MAX_OVERDRAW,
                *(count / MAX_ITEMS for count in self._items.values()),
            )
            < 0.7
        )

    def within_limits(self, nearest_first: Iterable[Cullable]) -> Iterator[Cullable]:
        for thing in nearest_first:
            if self._has_room_for(thing):
                yield thing
            elif self.panels > MAX_PANELS:
                return

    def _has_room_for(self, thing: Cullable) -> bool:
        if isinstance(thing, Panel):
            self.panels += 1 if thing.surface.paint.is_colour else TEXTURE_COST
            may_cross = self._crossings <= MAX_CROSSINGS * self._allowed
            has_room = self.panels <= MAX_PANELS and may_cross
            if has_room := has_room and self._paint(thing.rectangle):
                self._count_crossings(thing)
            return has_room
        if isinstance(thing, DrawnItem) and self._state.shows(thing):
            style, surface = thing.style, thing.surface
            is_figure = not style.spins or (style.opens_doors and bool(surface.name))
            self._items[style.name] += FIGURE_COST if is_figure else 1
            if self._items[style.name] > MAX_ITEMS * self._allowed:
                self._full_kinds.add(style.name)
            return style.name not in self._full_kinds and self._paint(surface.rectangle)
        if isinstance(thing, Assembly):
            has_room = self._part_rows < MAX_PART_ROWS
            self._part_rows += PART_COST + thing.row_count
            return has_room
        return not isinstance(thing, Cluster | Tiles)  # these were left out

    def _paint(self, rectangle: Rectangle) -> bool:
        """Its share of the window shrinks with the square of its distance, and as it turns away."""
        eye, window = self._state.camera.position, self._state.window
        distance = dist(eye, rectangle.centre) + 1
        area = rectangle.width * rectangle.height * abs(rectangle.to_own(eye)[2]) / distance
        share = area * (window.perspective / distance) ** 2 / (window.width * window.height + 1)
        if self._overdraw > MAX_OVERDRAW * self._allowed and share > SMALL:
            return False
        self._overdraw += min(share, 1)
        return True

    def _count_crossings(self, panel: Panel) -> None:
        """To test every pair would be slow. So one earlier panel stands for them all (sampling)."""
        if count := len(self._drawn):
            other = self._drawn[int(count * (count * GOLDEN_RATIO % 1))]
            if panel.bounds.touches(other.bounds) and _cross(panel.rectangle, other.rectangle):
                self._crossings += count
        self._drawn.append(panel)


def _cross(a: Rectangle, b: Rectangle) -> bool:
    """Whether each reaches to both sides of the other's plane."""
    return all(abs(p.to_own(q.centre)[2]) < q.reach(p.normal) - 1 for p, q in ((a, b), (b, a)))
