"""The pointer of a game with no pawn. A mouse or a finger puts it, and keys or a stick steer it.

Its place is in view space, at a depth of 1. So a replay points at the same thing in any window.
"""

from pyengine.api import FIELD_OF_VIEW
from pyengine.scene.camera import Camera, Window
from pyengine.scene.meshes.projection import Projection

# In view space, where the window's shorter side is about 1.3 long.
FIRST_SPEED = 0.003  # a tick; slow, so that a short press moves it only a little
TOP_SPEED = 0.012
ACCELERATION = 0.0004

Point = tuple[float, float]  # right and down from the middle


class Pointer:
    def __init__(self) -> None:
        self._window = Window(0, 0)
        self._zoom = 1.0  # px for one unit
        self.centre()

    def centre(self) -> None:
        self.place: Point = (0.0, 0.0)
        self._speed = FIRST_SPEED
        self._is_steered = True

    @property
    def crosshair(self) -> tuple[int, int] | None:
        """In px. A mouse has a cursor of its own, and a finger needs none."""
        x, y = self.place
        return (round(x * self._zoom), round(y * self._zoom)) if self._is_steered else None

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self._window[:2]:
            self._window = Window(width, height)
            camera = Camera((0, 0, 0), 0, 0)
            self._zoom = Projection.perspective(camera, self._window, FIELD_OF_VIEW).zoom

    def to_view(self, x: float, y: float) -> Point:
        """From px. It stays inside the window."""
        right, down = self._window.width / 2, self._window.height / 2
        return (max(-right, min(right, x)) / self._zoom, max(-down, min(down, y)) / self._zoom)

    def put(self, x: float, y: float) -> None:
        self.place, self._is_steered = self.to_view(x, y), False

    def steer(self, right: float, down: float, ticks: float) -> None:
        """`right` and `down` run from -1 to 1."""
        if not (right or down):
            self._speed = FIRST_SPEED
            return
        self._speed = min(TOP_SPEED, self._speed + ACCELERATION * ticks)
        x, y = self.place
        x, y = x + right * self._speed * ticks, y + down * self._speed * ticks
        self.place, self._is_steered = self.to_view(x * self._zoom, y * self._zoom), True
