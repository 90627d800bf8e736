"""What stands in the way. Rows are random, but there is always a way through."""

from collections.abc import Iterator
from random import Random
from typing import Literal

LANES = (-1, 0, 1)
LOG_SHARE = 0.15  # of obstacles; the rest are trees
BARRIER_SHARE = 0.06  # of rows are logs across every lane, which must be jumped

Obstacle = Literal["tree", "log"]
Row = dict[int, Obstacle]  # by lane


def rows(dice: Random) -> Iterator[Row]:
    """There is time for one hop between two rows. So every gap has a gap near it in the next."""
    gaps = list(LANES)
    while True:
        if len(gaps) < len(LANES) and dice.random() < BARRIER_SHARE:
            yield dict.fromkeys(LANES, "log")
            yield {}  # room to land
            gaps = list(LANES)

        first = LANES[int(dice.random() * 3)]
        blocked = [first]
        if dice.random() < 0.5:
            # A second obstacle leaves just one gap, which all the last row's must be next to.
            others = [lane for lane in LANES if lane != first]
            fair = [gap for gap in others if all(abs(gap - last) <= 1 for last in gaps)]
            if fair:
                gap = fair[int(dice.random() * len(fair))]
                blocked = [lane for lane in LANES if lane != gap]
        gaps = [lane for lane in LANES if lane not in blocked]
        yield {lane: "log" if dice.random() < LOG_SHARE else "tree" for lane in blocked}
