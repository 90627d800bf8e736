"""Something in a scene. Lengths are metres, and y points down."""

from collections.abc import Sequence
from math import isfinite

from pyengine.errors import InputError, Message, quote
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, add, distance, lerp
from pyengine.physics.rigid import Body
from pyengine.scene.meshes.mesh import Mesh, MeshInstance

# What error messages call the numbers that a method is given.
_THE_MOVE, _THE_TURN, _THE_PUSH = Message("the move"), Message("the turn"), Message("the push")


class Thing:
    """Scene.add and Scene.box make these."""

    __slots__ = ("_angles", "_mesh", "_position", "_previous", "body")

    def __init__(self, mesh: Mesh, at: Vector, angles: Vector, body: Body | None = None) -> None:
        self.mesh = mesh
        self.body = body  # a box has one, and then physics decides where it goes
        self._position = self._previous = at
        self._angles = angles

    @property
    def mesh(self) -> Mesh:
        return self._mesh

    @mesh.setter
    def mesh(self, mesh: Mesh) -> None:
        if not isinstance(mesh, Mesh):
            raise InputError(
                "{value} is not a mesh. Make one, like ball(0.5, 'red').", value=quote(mesh)
            )
        self._mesh = mesh

    @property
    def position(self) -> Vector:
        return self.body.position if self.body else self._position

    @position.setter
    def position(self, place: Sequence[float]) -> None:
        self._refuse_if_solid()
        self._position = three_numbers(place, "position")

    def move(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        self.position = add(self.position, three_numbers((x, y, z), _THE_MOVE))

    def turn(self, rx: float = 0, ry: float = 0, rz: float = 0) -> None:
        """Degrees about each axis."""
        self._refuse_if_solid()
        self._angles = add(self._angles, three_numbers((rx, ry, rz), _THE_TURN))

    def push(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        """Add metres a second to the speed of a box with a mass."""
        if not (self.body and self.body.mass):
            raise InputError("only a box with a mass can be pushed. Use scene.box(..., mass=1).")
        self.body.velocity = add(self.body.velocity, three_numbers((x, y, z), _THE_PUSH))
        self.body.wake()

    def distance_to(self, other: "Thing") -> float:
        """From middle to middle."""
        return distance(self.position, other.position)

    def begin_tick(self) -> None:
        self._previous = self.position

    def shape(self, blend: float) -> MeshInstance:
        axes = self.body.axes if self.body else turned_axes(*self._angles)
        return MeshInstance(self.mesh, lerp(self._previous, self.position, blend), axes)

    def _refuse_if_solid(self) -> None:
        if self.body:
            raise InputError(
                "a solid box is moved only by physics. Push it, or use scene.add(box(...)) instead."
            )


def three_numbers(value: object, name: str) -> Vector:
    match value:
        case (int() | float() as x, int() | float() as y, int() | float() as z) if isfinite(
            x + y + z
        ):
            return (x, y, z)
    raise InputError(
        "{name} is {value}. Write three numbers, like (0, -1, 2.5).", name=name, value=quote(value)
    )
