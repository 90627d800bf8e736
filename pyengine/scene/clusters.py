"""Clusters: groups of things that can be drawn more simply when a view holds too many.

They are the groups that culling looks through (visibility.py), with four more rules:

- A `Cluster` whose things are all tiny on the screen is left out (contribution culling).
- So is one that has only items, when the frame has no room for more of their kinds.
- A pile, whose things are all in one place, shows only the few that are nearest to the eye.
- `Tiles` lie side by side in one plane. From far away they become one panel of their average
  colour, as in a mipmap.

        +-------+---+-+-+
        |       |   |-+-|
        |       |---+-+-|  <- eye
        |       |   |-+-|
        +-------+---+-+-+

draw_budget.py decides how tiny, and how far away.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest
from math import dist, frexp, inf
from typing import NamedTuple, TypeVar

from pyengine.geometry.vector import ZERO, Vector, dot, lerp
from pyengine.scene.colour import Colour, css
from pyengine.scene.items import DrawnItem
from pyengine.scene.paint import Paint
from pyengine.scene.visibility import BoundingGroup, Cullable
from pyengine.scene.walls.panel import Area, Panel

MAX_MEMBERS = 48  # a cluster with more is cut in two; a pile shows this many
PILE_TOLERANCE = 100  # px that the eye may move before a pile's nearest things are found again
MISSING = 8  # to leave a thing out is this many times as wrong as to merge it with its neighbours

LEAST_TILES = 16  # in one plane, to make merging worth while
LEAST_FILLED = 0.7  # of the area round some tiles; with more gaps than that, they are not merged
LEAST_CONTRAST = 0.15  # even tiles of one colour differ from one panel, by the lines round them

T = TypeVar("T")


@dataclass
class ClusterView:
    """What all the clusters of a level need to know in one frame."""

    eye: Vector = ZERO
    tolerance: float = 0.0  # the size of a mistake that we accept, for each px of its distance
    visits_left: int = 0
    full_kinds: set[str] = field(default_factory=set)  # of items; the frame has room for no more


class Cluster(Cullable):
    def __init__(self, group: BoundingGroup, view: ClusterView) -> None:
        super().__init__(group.bounds)
        self._things, self._view = group.members, view
        self._nearest: Sequence[Cullable] = ()  # of a pile...
        self._chosen_at = (inf, inf, inf)  # ...to an eye that was here

    def parts(self, distance: float) -> Sequence[Cullable]:
        view = self._view
        if view.tolerance and MISSING * self.largest < view.tolerance * distance:
            return ()
        if view.tolerance and view.full_kinds and self._kinds <= view.full_kinds:
            return ()
        members = self._members
        if len(members) > MAX_MEMBERS:
            members = self._nearest_in_pile()
        view.visits_left -= len(members)
        return members if view.visits_left >= 0 else ()

    @cached_property
    def largest(self) -> float:
        """The px across the largest thing in it."""
        return max(dist(*thing.bounds) for thing in _ungrouped(self._things))

    @cached_property
    def _kinds(self) -> set[str | None]:
        """Of the items in it. None stands for all that is not an item."""
        return {
            t.style.name if isinstance(t, DrawnItem) else None for t in _ungrouped(self._things)
        }

    @cached_property
    def _members(self) -> Sequence[Cullable]:
        things = self._things
        if len(things) > MAX_MEMBERS:
            halves = _halves(things)
            things = [BoundingGroup(half, subdivide=False) for half in halves] or _uncovered(things)
        return [Cluster(t, self._view) if isinstance(t, BoundingGroup) else t for t in things]

    def _nearest_in_pile(self) -> Sequence[Cullable]:
        """Of those that are equally near, the later ones, since they are drawn on top."""
        eye = self._view.eye
        if dist(eye, self._chosen_at) > PILE_TOLERANCE:
            pile = reversed(self._members)
            self._nearest = nsmallest(MAX_MEMBERS, pile, key=lambda t: round(_gap(t, eye), 1))
            self._chosen_at = eye
        return self._nearest


def _ungrouped(things: Iterable[Cullable]) -> Iterator[Cullable]:
    for thing in things:
        if isinstance(thing, BoundingGroup):
            yield from _ungrouped(thing.members)
        else:
            yield thing


def _halves(things: Sequence[Cullable]) -> list[list[Cullable]]:
    """Cut along the axis on which they are furthest apart. A pile cannot be cut: it gives []."""
    lows, highs = zip(*(thing.bounds for thing in things), strict=True)
    choices = []
    for starts, ends in zip(zip(*lows, strict=True), zip(*highs, strict=True), strict=True):
        middles = [(start + end) / 2 for start, end in zip(starts, ends, strict=True)]
        choices.append(
            (max(middles) - min(middles) - (sum(ends) - sum(starts)) / len(ends), middles)
        )
    room, middles = max(choices)  # how much further apart they are than they are wide
    if room < 1:
        return []
    cut = (min(middles) + max(middles)) / 2
    pairs = list(zip(things, middles, strict=True))
    return [[t for t, middle in pairs if middle < cut], [t for t, middle in pairs if middle >= cut]]


def _uncovered(pile: Sequence[Cullable]) -> list[Cullable]:
    """Leave out each panel that a later one, which is not see-through, covers exactly."""
    covers, kept = set(), []
    for thing in reversed(pile):
        if isinstance(thing, Panel):
            if (place := (thing.rectangle, thing.surface.side)) in covers:
                continue
            if thing.surface.opaque:
                covers.add(place)
        kept.append(thing)
    return kept[::-1]


def _gap(thing: Cullable, eye: Vector) -> float:
    """The px from the eye to it. The bounds of a long diagonal wall would not tell us that."""
    if not isinstance(thing, Panel):
        return dist(eye, lerp(*thing.bounds, 0.5))
    return thing.rectangle.distance_to(eye)


class PlainTile(NamedTuple):
    panel: Panel
    area: Area
    colour: Colour


class Tiles(Cullable):
    """A quadtree: its parts are its four quarters, and theirs, down to single tiles."""

    def __init__(self, tiles: Sequence[PlainTile], view: ClusterView) -> None:
        self._tiles, self._view = tiles, view
        lefts, tops, rights, bottoms = zip(*(tile.area for tile in tiles), strict=True)
        self._area = area = Area(min(lefts), min(tops), max(rights), max(bottoms))
        self._last = tiles[-1].panel
        self._rectangle = area.on(self._last.rectangle)
        super().__init__(self._rectangle.bounds())

    def in_front(self, eye: Vector) -> float:
        return self._last.in_front(eye)

    def parts(self, distance: float) -> Sequence[Cullable]:
        view = self._view
        allowed = view.tolerance * distance
        if self._merging_error < allowed:
            parts = self._merged
        else:
            parts = () if MISSING * self._last.size < allowed else self._quarters
        view.visits_left -= len(parts)
        return parts if view.visits_left >= 0 else ()

    @cached_property
    def _merging_error(self) -> float:
        """In px: their size, or less if their colours are alike and there are no gaps."""
        area = self._area
        filled = sum(tile.area.width * tile.area.height for tile in self._tiles)
        if filled < LEAST_FILLED * area.width * area.height:
            return inf
        has_gaps = filled < 0.999 * area.width * area.height
        channels = zip(*(tile.colour for tile in self._tiles), strict=True)
        contrast = max((max(values) - min(values)) / 255 for values in channels)
        return max(area.width, area.height) * max(contrast, has_gaps, LEAST_CONTRAST)

    @cached_property
    def _merged(self) -> Sequence[Cullable]:
        red, green, blue = (
            sum(c) / len(c) for c in zip(*(t.colour for t in self._tiles), strict=True)
        )
        colour, last = css((red, green, blue)), self._last
        surface = last.surface._replace(rectangle=self._rectangle, paint=Paint(colour, colour))
        panel = Panel(surface, last.number, last.smallest)
        panel.name += f"-of{len(self._tiles)}"
        return [panel]

    @cached_property
    def _quarters(self) -> Sequence[Cullable]:
        """A long row of tiles is cut only across, so that the parts are nearly square."""
        left, top, right, bottom = area = self._area
        x = (left + right) / 2 if 2 * area.width > area.height else inf
        y = (top + bottom) / 2 if 2 * area.height > area.width else inf

        def quarter(tile: PlainTile) -> tuple[bool, bool]:
            left, top, right, bottom = tile.area
            return (left + right) / 2 < x - 0.01, (top + bottom) / 2 < y - 0.01

        quarters = _sorted_by(quarter, self._tiles)
        if len(quarters) == 1:  # they lie on top of each other
            pile = BoundingGroup([tile.panel for tile in self._tiles], subdivide=False)
            return [Cluster(pile, self._view)]
        return [Tiles(some, self._view) if len(some) > 1 else some[0].panel for some in quarters]


def with_tiles_joined(things: Sequence[Cullable], view: ClusterView) -> list[Cullable]:
    """The same things, but plain panels of about one size in one plane become `Tiles`."""
    plain = [thing for thing in things if isinstance(thing, Panel) and _is_plain(thing)]
    planes = [panels for panels in _sorted_by(_plane_and_size, plain) if len(panels) >= LEAST_TILES]
    joined = {panel for panels in planes for panel in panels}
    tiles = ([PlainTile(p, p.area, p.surface.paint.rgba[0]) for p in panels] for panels in planes)
    return [thing for thing in things if thing not in joined] + [Tiles(t, view) for t in tiles]


def _is_plain(panel: Panel) -> bool:
    surface = panel.surface
    return surface.opaque and surface.paint.is_colour and not surface.is_marked


def _plane_and_size(panel: Panel) -> object:
    centre, across, _, normal, _, _ = panel.rectangle
    _, power_of_two = frexp(panel.size)
    return across, normal, round(dot(centre, normal), 1), panel.surface.side, power_of_two


def _sorted_by(key: Callable[[T], object], things: Iterable[T]) -> list[list[T]]:
    """A list for each key."""
    lists: dict[object, list[T]] = {}
    for thing in things:
        lists.setdefault(key(thing), []).append(thing)
    return list(lists.values())
