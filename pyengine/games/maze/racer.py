"""The maze in which a run is played: as a ghost, to check it, or in a race that is watched."""

from collections.abc import Callable
from functools import cached_property
from math import atan2, degrees, dist, exp

from pyengine.games.game import Frame, View
from pyengine.games.maze.draw import MazeDrawing
from pyengine.games.maze.hint import Hint
from pyengine.games.maze.mechanisms import Mechanisms
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector, add, lerp, scale, subtract, unit
from pyengine.level import Level
from pyengine.physics.pawn import stride
from pyengine.physics.slab import Solids
from pyengine.scene.camera import Camera
from pyengine.scene.renderer import LevelRenderer

SIGHT_STEP = 60  # px
CHASE_ABOVE, CHASE_BEHIND = 420, 330  # px, where there is room
CHASE_TICKS = 45  # for the camera to make most of a turn


class Spectator:
    """The racers of a level share its walls, a renderer and a camera, made when first needed."""

    def __init__(self, read_level: Callable[[], Level], classic: bool) -> None:
        self.read_level, self.classic = read_level, classic
        self.camera = ChaseCamera()

    def new_racer(self, _seed: int) -> "MazeRacer":
        return MazeRacer(self)

    @cached_property
    def walls(self) -> Solids:
        return Mechanisms(self.read_level()).fixed

    @cached_property
    def renderer(self) -> LevelRenderer:
        return self.read_level().renderer(self.classic)


class MazeRacer(MazeRules):
    """It ignores the hint and the map, which change nothing but what their player saw."""

    def __init__(self, spectator: Spectator) -> None:
        super().__init__(spectator.read_level(), spectator.walls.shared())
        self._spectator = spectator
        self._sight = (self.eye, self.eye, False)  # the line traced last, and if it was blocked

    def is_hidden_from(self, viewer: Vector) -> bool:
        """Line of sight. It is traced again only when one of its ends has moved."""
        start, end, _ = self._sight
        if dist(start, viewer) + dist(end, self.eye) > SIGHT_STEP:
            hit = self.pawn.solids.trace(viewer, subtract(self.eye, viewer))
            self._sight = (viewer, self.eye, hit is not None)
        return self._sight[2]

    def show(self, view: View) -> Frame:
        self.map_open = False
        return self._drawing.show(view, self._spectator.camera.follow(self, view))

    @cached_property
    def _drawing(self) -> MazeDrawing:
        return MazeDrawing(self, Hint(self), self._spectator.classic, self._spectator.renderer)


class ChaseCamera:
    """Third-person camera: above and behind a pawn, and never beyond a wall or a ceiling."""

    def __init__(self) -> None:
        self._time: float | None = None  # ticks
        self._ry = self._above = self._behind = 0.0

    def follow(self, maze: MazeRules, view: View) -> Camera:
        """Exponential smoothing: each number moves part of the way to where it should be."""
        eye, time = lerp(maze.previous_eye, maze.eye, view.blend), maze.ticks + view.blend
        part = 1 if self._time is None else 1 - exp(-abs(time - self._time) / CHASE_TICKS)
        self._time = time
        self._ry += ((maze.pawn.ry - self._ry + 180) % 360 - 180) * part

        up = (0.0, -1.0, 0.0)
        room = _room(maze, eye, up, CHASE_ABOVE)
        self._above = min(room, self._above + (room - self._above) * part)
        top, back = add(eye, scale(up, self._above)), unit(stride(-1, 0, self._ry))
        room = _room(maze, top, back, CHASE_BEHIND)
        self._behind = min(room, self._behind + (room - self._behind) * part)

        tilt = degrees(atan2(self._above, max(self._behind, CHASE_BEHIND / 2)))
        return Camera(add(top, scale(back, self._behind)), tilt, self._ry)


def _room(maze: MazeRules, start: Vector, direction: Vector, most: float) -> float:
    """Px to the first solid thing."""
    hit = maze.pawn.solids.trace(start, scale(direction, most))
    return most * hit.fraction if hit else most
