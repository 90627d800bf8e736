"""A potentially visible set: one culling is used for several frames.

Culling takes longer than all the rest of a frame. So we cull for a view cell, which is a small ball
of places round the eye, and keep the answer while the eye is inside it. Before the eye leaves, we
start on the next cell, and do a part of that work in each frame (time slicing).

       .-----.  .-----.
      /       \\/       \\
     |   eye -->        |
      \\       /\\       /
       '-----'  '-----'
       current    next

If the eye goes somewhere else after all, we cull at once. So the picture is always right.
"""

from collections.abc import Iterator
from itertools import islice
from math import dist
from typing import NamedTuple

from pyengine.geometry.rotation import shortest_turn
from pyengine.geometry.vector import lerp
from pyengine.scene.camera import Camera, Window
from pyengine.scene.detail import BARE, FULL
from pyengine.scene.visibility import Cullable, Rays, ViewCell, things_with_rays

SLICES = 3  # frames over which the work for the next cell is spread
MAX_FOUND = 3500  # things; the draw budget takes over long before that
ENTERED = 0.7  # of the way from a new cell's middle to its edge: where the camera will be at first


class CellSize(NamedTuple):
    radius: float  # px; the pawn's eye keeps 50 from a wall
    turn: float  # degrees that the camera may turn each way
    lod_bias: float  # with 2, panels are twice as long


USUAL_CELL = CellSize(20, 16, 1)
BITMAP_CELL = CellSize(12, 16, 1)  # outside Chromium, even a hidden panel costs a bitmap
BARE_CELL = CellSize(45, 26, 2)  # a panel with no decals is cheap, and has nothing to fade


class VisibleSet:
    def __init__(self, view_distance: float) -> None:
        self._view_distance = view_distance
        self._size = USUAL_CELL
        self._camera: Camera | None = None  # of the frame before
        self._current: _Culling | None = None
        self._next: _Culling | None = None

    def forget(self) -> None:
        """Call it when the world has changed."""
        self._current = self._next = None

    def in_view(
        self, world: Cullable, camera: Camera, window: Window, detail: float = FULL
    ) -> list[Cullable]:
        """The things that may show in this frame, nearest first."""
        in_chromium = USUAL_CELL if detail > BARE else BARE_CELL
        self._size = in_chromium if window.chromium else BITMAP_CELL
        path = _Path(self._camera or camera, camera, window, self._size)
        view, self._camera = ViewCell.of(camera, window), camera
        if not (self._current and self._current.cell.contains(view)):
            ready = self._next if self._next and self._next.cell.contains(view) else None
            self._current = ready or self._cull(world, path.cell_after(0))
            self._next = None
            self._current.work()
        elif self._next:
            self._next.work(len(self._current.found) // SLICES + 1)
        elif path.is_slow and not self._current.cell.contains(path.view_after(SLICES + 1)):
            self._next = self._cull(world, path.cell_after(SLICES))
        return self._current.in_view(view)

    def _cull(self, world: Cullable, cell: ViewCell) -> "_Culling":
        lod_bias = self._size.lod_bias
        return _Culling(cell, things_with_rays(world, cell, self._view_distance, lod_bias))


class _Culling:
    """The culling for one cell, which may be done a part at a time."""

    def __init__(self, cell: ViewCell, to_find: Iterator[tuple[Cullable, Rays]]) -> None:
        self.cell = cell
        self.found: list[tuple[Cullable, Rays]] = []
        self._to_find = to_find
        self._edge_on: list[Cullable] = []  # those that show from only a part of the cell

    def work(self, count: int = MAX_FOUND) -> None:
        """Find this many more things, or as many as are left."""
        centre, radius, *_ = self.cell
        new = list(islice(self._to_find, count))
        self.found += new
        self._edge_on += [thing for thing, _ in new if thing.in_front(centre) < radius]

    def in_view(self, view: ViewCell) -> list[Cullable]:
        in_window = self.cell.rays(view.first_ray, view.first_ray + view.ray_count - 1)
        from_behind = {thing for thing in self._edge_on if thing.in_front(view.centre) < 0}
        return [each for each, rays in self.found if rays & in_window and each not in from_behind]


class _Path:
    """Extrapolation: where the camera will be, if it goes on as in the last frame."""

    def __init__(self, before: Camera, now: Camera, window: Window, size: CellSize) -> None:
        self._before, self._now, self._window, self._size = before, now, window, size
        self._speed = dist(before.position, now.position)  # px a frame
        self._turn = shortest_turn(now.ry - before.ry)  # degrees a frame
        # The fraction of the way from a cell's middle to its edge that one frame takes it.
        self._step = max(self._speed / size.radius, abs(self._turn) / size.turn, 0.01)
        self.is_slow = self._step < ENTERED  # so that a cell will last for some frames

    def view_after(self, frames: float) -> ViewCell:
        return ViewCell.of(self._camera_after(frames), self._window)

    def cell_after(self, frames: int) -> ViewCell:
        """A cell that the camera has just entered by then."""
        if not self.is_slow:
            return self.view_after(frames)
        camera = self._camera_after(frames + min(ENTERED / self._step, 2 * SLICES))
        radius = self._size.radius if self._speed else 0
        return ViewCell.of(camera, self._window, radius, self._size.turn)

    def _camera_after(self, frames: float) -> Camera:
        position, rx, ry = self._now
        if self._speed:
            position = lerp(self._before.position, position, 1 + frames)
        return Camera(position, rx, ry + self._turn * frames)
