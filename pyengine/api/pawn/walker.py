"""The maze's pawn, in a scene of your own. It is a metre tall, and sees from its middle."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pyengine.api.level_things import LevelItem
from pyengine.api.pawn.figure import PawnFigure
from pyengine.api.solids import PIXELS_PER_METRE, to_metres
from pyengine.api.things.colours import Rgb, next_colour
from pyengine.api.things.own_values import PAWN_MENDS, check_setting
from pyengine.api.things.queries import Positioned, are_touching, place_of
from pyengine.api.things.thing import LONGEST_SMOOTH_MOVE, Thing, check_thing
from pyengine.api.vector import Place, Vector, three_numbers
from pyengine.errors import InputError, quote
from pyengine.games.controls import Controls
from pyengine.games.game import View
from pyengine.geometry import vector
from pyengine.geometry.convex import Hull
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import ZERO, add, distance, lerp
from pyengine.level.document import number
from pyengine.physics.pawn import eye_lag, jump_speed_for, limit_tilt, stride
from pyengine.physics.rider import Rider
from pyengine.scene.camera import Camera
from pyengine.scene.colour import Colour, ColourLike
from pyengine.scene.meshes.mesh import MeshInstance

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

JUMP_HEIGHT = 1.275  # metres; what the maze's jump comes to
MOST = 1000  # metres a second of speed, and metres of jump
TOO_NEAR = 0.85  # metres from its middle to the camera
# The corners of its shape: an upright cylinder, a metre tall and a metre wide.
OUTLINE = [
    (sin / 2, y, cos / 2) for sin, cos in map(sin_cos, range(0, 360, 30)) for y in (-0.5, 0.5)
]


class _PawnCollider(NamedTuple):
    bounds: Bounds
    position: Vector
    body: None = None

    def hulls(self, near: Bounds) -> list[Hull]:
        return [Hull([add(self.position, corner) for corner in OUTLINE])]


class Walker:
    """Scene.pawn makes one."""

    def __init__(self, scene: "Scene", at: vector.Vector, ry: float) -> None:
        self._scene, self._solids = scene, scene.solids
        self._pawn = scene.solids.new_pawn(at, ry)
        self._figure = PawnFigure(ry)
        self._jump_height = JUMP_HEIGHT
        self._walk = ZERO  # what the player asked for in this tick, in metres a second
        self._was_hurt = False
        self._eye_below = 0.0  # px below its middle, after a stair
        self._eye_before = self._eye()  # as it was at the start of this tick

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] != "_":
            check_setting(self, name, PAWN_MENDS, self._scene)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<pawn at {round(self.position, 2)}>"

    @property
    def position(self) -> Vector:
        return Vector(*to_metres(self._pawn.position))

    @position.setter
    def position(self, place: Sequence[float]) -> None:
        self._solids.put(self._pawn, three_numbers(place, "position"))
        self._eye_below = 0.0

    @property
    def velocity(self) -> Vector:
        """Metres a second, apart from its own walking. Set it for a spring or a knock-back."""
        x, _, z = self._pawn.drift
        return Vector(x, self._pawn.fall_speed, z)

    @velocity.setter
    def velocity(self, velocity: Sequence[float]) -> None:
        velocity = three_numbers(velocity, "velocity")
        amount_up_to(MOST, vector.length(velocity), "velocity.length")
        self._pawn.throw(velocity)

    @property
    def speed(self) -> float:
        """Metres a second that it walks."""
        return self._pawn.walk_speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._pawn.walk_speed = amount_up_to(MOST, speed, "speed")

    @property
    def jump_height(self) -> float:
        """Metres that a jump lifts it."""
        return self._jump_height

    @jump_height.setter
    def jump_height(self, height: float) -> None:
        self._jump_height = amount_up_to(MOST, height, "jump_height")
        self._pawn.jump_speed = jump_speed_for(height * PIXELS_PER_METRE)

    @property
    def ry(self) -> float:
        """Degrees that it has turned to the left."""
        return self._pawn.ry

    @ry.setter
    def ry(self, ry: float) -> None:
        self._pawn.ry = number(ry, "ry")

    @property
    def colour(self) -> Colour:
        """Of the body that it has while the camera follows."""
        return Rgb(self._figure.colour)

    @colour.setter
    def colour(self, colour: ColourLike) -> None:
        self._figure.colour = next_colour(colour, self.colour)

    color = colour

    @property
    def on_ground(self) -> bool:
        return self._pawn.on_ground

    @property
    def fell_off(self) -> bool:
        """True for the one tick in which a fall off the world ends back at the start."""
        return self._pawn.fell_off

    @property
    def was_hurt(self) -> bool:
        """True for the one tick after a level's hazard or guard has put it back."""
        return self._was_hurt

    @property
    def ahead(self) -> Vector:
        """The way it looks, one metre long."""
        return Vector(*self.camera(View()).ahead())

    def distance_to(self, thing: Positioned | Sequence[float]) -> float:
        return distance(self.position, place_of(thing))

    def touches(self, thing: Thing | Place) -> bool:
        """By their shapes. Standing on a thing, or leaning on it, counts."""
        if isinstance(thing, LevelItem | Place):
            return thing.is_reached_from(self.position)
        parts, solids, here = check_thing(thing).swept_colliders(), self._solids, self.position
        if any(part.body and solids.touches(self._pawn, part.body) for part in parts):
            return True
        mine = [_PawnCollider(Bounds.cube(here, 0.5), here)]
        return are_touching(mine, [part for part in parts if not part.body], solids.world)

    def move(self, controls: Controls) -> None:
        """Walk, jump and look around for one tick."""
        if not isinstance(controls, Controls):
            raise InputError(
                "pawn.move needs the controls that step is given, and this is {value}. "
                "To put the pawn somewhere, set pawn.position.",
                value=quote(controls),
            )
        pawn = self._pawn
        self._walk = stride(controls.forward, controls.strafe, pawn.ry, pawn.walk_speed)
        pawn.may_jump_from_edges = controls.edge_jump
        self._solids.walk(pawn, controls.forward, controls.strafe, controls.jump)
        self._eye_below += pawn.stepped_up
        pawn.look(controls.turn, controls.tilt)

    # The rest is for the engine.

    @property
    def rider(self) -> Rider:
        return self._pawn

    def put_back(self) -> None:
        """At the last checkpoint, or the start."""
        self._pawn.respawn()
        self._solids.put(self._pawn, self.position)
        self._eye_below, self._was_hurt = 0.0, True
        self._eye_before = self._eye()

    def start_at(self, place: Place) -> None:
        """Go there and face its way. A fall off the world now ends there too."""
        self.position = place
        self._pawn.rx, self._pawn.ry = limit_tilt(place.rx), place.ry
        self._pawn.remember_start()

    def begin_tick(self) -> None:
        self._eye_before, self._walk = self._eye(), ZERO

    def end_tick(self) -> None:
        self._eye_below, self._was_hurt = eye_lag(self._eye_below), False
        self._figure.step(self._walk, self._pawn.turned, self.on_ground)

    def keep_tilt_within(self, up: float, down: float) -> None:
        self._pawn.rx = max(up, min(self._pawn.rx, down))

    def camera(self, view: View) -> Camera:
        """Through its eyes. `view.turn` and `view.tilt` have come since the last tick."""
        pawn, eye = self._pawn, self._eye()
        if view.blend < 1 and distance(self._eye_before, eye) < LONGEST_SMOOTH_MOVE:
            eye = lerp(self._eye_before, eye, view.blend)
        ry = pawn.ry + view.turn - pawn.turned * (1 - view.blend)
        return Camera(eye, limit_tilt(pawn.rx + view.tilt), ry)

    def shapes(self, view: View, camera: vector.Vector) -> list[MeshInstance]:
        """Its body. From a camera that is very near, that would only block the view."""
        middle = self.camera(view).position
        return self._figure.shapes(middle, view) if distance(middle, camera) > TOO_NEAR else []

    def _eye(self) -> vector.Vector:
        return to_metres(add(self._pawn.position, (0, self._eye_below, 0)))


def amount_up_to(most: float, value: object, name: str) -> float:
    if isinstance(value, int | float) and 0 <= value <= most:
        return value
    raise InputError(
        "{name} is {value}. Write a number from 0 to {most}.",
        name=name,
        value=quote(value),
        most=most,
    )
