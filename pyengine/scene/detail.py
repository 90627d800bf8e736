"""Level of detail (LOD): how much decoration to draw. Two things lower it.

- The machine. `detail` runs from 1 down to 0 on one that is too slow. The bridge moves it smoothly
  from one step to the next.
- The view. One that holds many walls gets a larger `lod_bias`, to keep within a budget of divs.

What a player needs is drawn at any level of detail.
"""

from typing import NamedTuple

FULL, HIGH, MEDIUM, LOW, BARE = 1.0, 0.75, 0.5, 0.25, 0.0
STEP = 0.25

BUDGET = 420  # divs of walls that can be drawn in a frame without a GPU
REDUCED_BUDGET = 260  # divs, at less than full detail
MAX_LOD_BIAS = 3.5
HYSTERESIS = 0.14  # the fraction by which the bias must change before walls are drawn again


def detail_fade(detail: float, down_to: float) -> float:
    """1 while the detail is at least `down_to`, falling to 0 one step below it."""
    return max(0.0, min(1.0, 1 + (detail - down_to) / STEP))


def reach_at(detail: float) -> float:
    """The fraction of its usual distance at which a small shape is left out: from 1 to 0.5."""
    return (1 + detail) / 2


class LevelOfDetail(NamedTuple):
    lod_bias: float = 1.0  # distances count this many times over: with 2, decals reach half as far
    detail: float = FULL


class DetailBudget:
    """A feedback loop that keeps the number of divs in a frame near the budget."""

    def __init__(self) -> None:
        self._budget: float = BUDGET
        self._lod_bias = 1.0
        self._chosen = LevelOfDetail()

    def choose(self, panel_count: int, detail: float) -> LevelOfDetail:
        """Before a frame. Gives the same object as last time, unless the change is worth making."""
        self._budget = REDUCED_BUDGET + (BUDGET - REDUCED_BUDGET) * detail_fade(detail, FULL)
        lod_bias = max(self._lod_bias, panel_count / self._budget * MAX_LOD_BIAS)
        wanted = LevelOfDetail(lod_bias, round(detail * 16) / 16)
        change = abs(lod_bias / self._chosen.lod_bias - 1)
        if change > HYSTERESIS or wanted.detail != self._chosen.detail:
            self._chosen = wanted
        return self._chosen

    def record(self, div_count: int) -> None:
        """After a frame. The bias moves in small steps, so that nothing appears suddenly."""
        change = 1.04 if div_count > self._budget else 0.98 if div_count < 0.8 * self._budget else 1
        self._lod_bias = max(1.0, min(self._lod_bias * change, MAX_LOD_BIAS))
