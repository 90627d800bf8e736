"""The maze's pawn, in a scene of your own. It is a metre tall, and sees from its middle."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pyengine.api.queries import Positioned, are_touching, place_of
from pyengine.api.thing import Thing, check_thing
from pyengine.api.vector import Vector, three_numbers
from pyengine.games.controls import Controls
from pyengine.geometry import vector
from pyengine.geometry.convex import Hull
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import distance, dot, lerp, scale, subtract, unit
from pyengine.physics.moving_solids import MovingSolids
from pyengine.physics.pawn import limit_tilt, stride
from pyengine.physics.rider import Rider
from pyengine.physics.rigid import Body
from pyengine.physics.shapes import Placement, SolidBox
from pyengine.scene.camera import Camera

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

PIXELS_PER_METRE = 100  # physics/pawn.py works in pixels
PUSH_REACH = 0.55  # metres; it pushes loose boxes that are nearer than this
PUSH_MASS = 2.0  # the mass that it can push at full speed
# The corners of its shape: an upright cylinder, a metre tall and a metre wide.
OUTLINE = [
    (sin / 2, y, cos / 2) for sin, cos in map(sin_cos, range(0, 360, 30)) for y in (-0.5, 0.5)
]


class _PawnCollider(NamedTuple):
    bounds: Bounds
    position: Vector
    body: None = None

    def hulls(self, near: Bounds) -> list[Hull]:
        return [Hull([vector.add(self.position, corner) for corner in OUTLINE])]


class Walker:
    """Scene.pawn makes one."""

    __slots__ = ("_pawn", "_previous", "_scene", "_static_bodies")

    def __init__(self, scene: "Scene", at: vector.Vector, ry: float) -> None:
        self._scene = scene
        self._static_bodies: list[Body] = []
        self._pawn = Rider(MovingSolids(), scale(at, PIXELS_PER_METRE), 0, ry)
        self._previous = at

    @property
    def position(self) -> Vector:
        return Vector(*scale(self._pawn.position, 1 / PIXELS_PER_METRE))

    @position.setter
    def position(self, place: Sequence[float]) -> None:
        self._previous = three_numbers(place, "position")
        self._pawn.position, self._pawn.fall_speed = scale(self._previous, PIXELS_PER_METRE), 0.0

    @property
    def on_ground(self) -> bool:
        return self._pawn.on_ground

    @property
    def fell_off(self) -> bool:
        """True for the one tick in which a fall off the world ends back at the start."""
        return self._pawn.fell_off

    @property
    def ahead(self) -> Vector:
        """The way it looks, one metre long."""
        return Vector(*self.camera(1, 0, 0).ahead())

    def distance_to(self, thing: Positioned | Sequence[float]) -> float:
        return distance(self.position, place_of(thing))

    def touches(self, thing: Thing) -> bool:
        """By their shapes. Standing on a thing, or leaning on it, counts."""
        mine = [_PawnCollider(Bounds.cube(self.position, 0.5), self.position)]
        return are_touching(mine, check_thing(thing).colliders(), self._scene.world)

    def move(self, controls: Controls) -> None:
        """Walk, jump and look around for one tick."""
        bodies = [thing.body for thing in self._scene.things if thing.body]
        if (static := [body for body in bodies if not body.mass]) != self._static_bodies:
            self._static_bodies = static
            self._pawn.solids = MovingSolids()
            for body in static:
                self._pawn.solids.add(_solid(body))
        near = [body for body in bodies if body.mass and self._gap_to(body) < 2 * PUSH_REACH]
        self._pawn.solids.loose = [_solid(body) for body in near]
        velocity = stride(controls.forward, controls.strafe, self._pawn.ry)  # px a tick = m/s
        for body in near:
            self._push(body, velocity)
        self._pawn.move(controls.forward, controls.strafe, controls.jump)
        self._pawn.look(controls.turn, controls.tilt)
        if self.fell_off:
            self._previous = self.position

    def begin_tick(self) -> None:
        self._previous = self.position

    def camera(self, blend: float, turn: float, tilt: float) -> Camera:
        eye = lerp(self._previous, self.position, blend)
        return Camera(eye, limit_tilt(self._pawn.rx + tilt), self._pawn.ry + turn)

    def _gap_to(self, body: Body) -> float:
        towards = subtract(body.position, self.position)
        sides = zip(body.axes, body.size, strict=True)
        return max(abs(dot(towards, axis)) - size / 2 for axis, size in sides)

    def _push(self, body: Body, velocity: vector.Vector) -> None:
        """Walking into a box, but not over one, pushes it along: a heavy one more slowly."""
        towards = subtract(body.position, self.position)
        underfoot = towards[1] - min(body.size) / 2 > 0.3
        if (
            self._gap_to(body) < PUSH_REACH
            and not underfoot
            and dot(unit(velocity), unit(towards)) > 0.5
        ):
            x, _, z = scale(velocity, min(1.0, PUSH_MASS / body.mass))
            body.velocity = (x, body.velocity[1], z)
            body.wake()


def _solid(body: Body) -> SolidBox:
    pose = Placement(scale(body.position, PIXELS_PER_METRE), body.axes)
    return SolidBox(pose, scale(body.size, PIXELS_PER_METRE))
