"""A bounding volume hierarchy for boxes that lie in one place, where a spatial grid is no help.

A box is a row of numbers: its centre, and for each of its axes a direction and a half size. Boxes
with nearly the same numbers make a group, which knows the least and the greatest of each number.
From those we work out how soon a move could enter any box of the group (interval arithmetic).

We always open the group that could be entered soonest, and stop when none can beat the best box
so far (branch and bound). Of 20,000 boxes, that tests about a hundred.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from heapq import heappop, heappush
from math import inf
from operator import itemgetter
from typing import Generic, TypeVar

from pyengine.geometry.vector import Vector

MAX_MEMBERS = 32  # a group with more is cut in two
TURN = 100  # px; boxes whose axes differ by 1 are as unlike as boxes that are this far apart
WEIGHTS = (1, 1, 1, *(TURN, TURN, TURN, 1) * 3)  # for each number of a box

T = TypeVar("T")
Box = tuple[float, ...]
Interval = tuple[float, float]  # the least and the greatest


class BoxTree(Generic[T]):
    def __init__(self, items: Iterable[T], box_of: Callable[[T], Box]) -> None:
        self._items = list(items)
        self._all = _Group([(*box_of(item), n) for n, item in enumerate(self._items)])

    def first_hit(self, start: Vector, move: Vector, entry: Callable[[T], float]) -> T | None:
        """The item with the least `entry`. Of equal ones, it is the first that the tree was given.

        `entry` gives the fraction of the move at which it is in an item's box, or inf for a miss.
        """
        best = (inf, 0.0)  # an entry, and the number of its item
        queue = [((0.0, 0.0), self._all)]
        while queue and queue[0][0] < best:
            _, group = heappop(queue)
            for half in group.halves:
                heappush(queue, ((half.soonest_entry(start, move), half.first_number), half))
            for *_, number in () if group.halves else group.boxes:
                best = min(best, (entry(self._items[int(number)]), number))
        return self._items[int(best[1])] if best[0] < inf else None


class _Group:
    def __init__(self, boxes: list[Box]) -> None:
        """Each box ends with the number of its item."""
        self.boxes = boxes
        *columns, numbers = zip(*boxes, strict=True)
        self._intervals = [(min(column), max(column)) for column in columns]
        self.first_number = min(numbers)

    @cached_property
    def halves(self) -> Sequence["_Group"]:
        """Sorted by the number in which the boxes differ most."""
        if len(self.boxes) <= MAX_MEMBERS:
            return ()
        spreads = [
            (b - a) * weight for (a, b), weight in zip(self._intervals, WEIGHTS, strict=True)
        ]
        boxes = sorted(self.boxes, key=itemgetter(spreads.index(max(spreads))))
        return _Group(boxes[: len(boxes) // 2]), _Group(boxes[len(boxes) // 2 :])

    def soonest_entry(self, start: Vector, move: Vector) -> float:
        """No box is entered before this fraction of the move. It is inf if all are missed.

        These are the steps of `Slab.trace`, in the same order. So they round in the same way.
        """
        intervals, soonest = self._intervals, 0.0
        offset = [(at - high, at - low) for at, (low, high) in zip(start, intervals, strict=False)]
        way = [(step, step) for step in move]
        for column in (11, 7, 3):
            *axis, (_, half) = intervals[column : column + 4]
            least, most = _dot(offset, axis)
            if least >= half:  # the start is beyond one side of every box
                speed, _ = _dot(way, axis)
                soonest = max(soonest, (half - least) / speed if speed < 0 else inf)
            elif most <= -half:  # or beyond the opposite side
                _, speed = _dot(way, axis)
                soonest = max(soonest, (-half - most) / speed if speed > 0 else inf)
            if soonest >= 1:
                return inf
        return soonest


def _dot(vector: Sequence[Interval], other: Sequence[Interval]) -> Interval:
    """The least and the greatest that a dot product can be."""
    least = most = 0.0
    for (a, b), (c, d) in zip(vector, other, strict=True):
        products = (a * c, a * d, b * c, b * d)
        least, most = least + min(products), most + max(products)
    return least, most
