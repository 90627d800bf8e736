"""A thing with a mesh, which may also be solid. Scene.add, Scene.box and Scene.ball make them.

A solid one has a Body. With no mass, the body follows the thing. With a mass it is loose: physics
moves the body, and the thing follows that.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pyengine.api.checks import checks_keywords, true_or_false
from pyengine.api.things.pictures import find_picture
from pyengine.api.things.queries import Collider, Hit, convex_parts, first_face
from pyengine.api.things.thing import Pose, Thing, given_as_three
from pyengine.api.vector import Vector, three_numbers
from pyengine.errors import InputError, Message, quote
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.geometry import vector
from pyengine.geometry.convex import Hull
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import Axes, along_axes
from pyengine.geometry.vector import ZERO, add, advance, dot, lerp, scale, subtract
from pyengine.physics.rigid import Body
from pyengine.scene.colour import Colour
from pyengine.scene.meshes.balls import is_ball
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.primitives import block, is_box

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

REMOVAL_DEPTH = 200.0  # metres; a loose thing that has fallen this far is removed
TICK = 1 / TICKS_PER_SECOND  # seconds
THINNEST = 0.01  # metres; a flat mesh that is made solid is this thick

_THE_PUSH = Message("the push")


class BodyShape(NamedTuple):
    """What its Body is made from, at scale 1."""

    size: vector.Vector
    is_ball: bool = False
    centre: vector.Vector = ZERO  # in the thing's own space
    mass: float = 0
    bounce: float = 0

    @staticmethod
    def around(mesh: Mesh) -> "BodyShape":
        """A ball for a ball, and the bounding box of any other mesh."""
        if is_ball(mesh):
            return BodyShape((2 * mesh.radius, 2 * mesh.radius, 2 * mesh.radius), is_ball=True)
        low, high = mesh.bounds
        x, y, z = (max(side, THINNEST) for side in subtract(high, low))
        return BodyShape((x, y, z), centre=lerp(low, high, 0.5))

    def body_at(self, pose: Pose) -> Body:
        size, place = scale(self.size, pose.size), pose.to_world(self.centre)
        if self.is_ball:
            return Body.ball(size[0] / 2, place, self.mass, axes=pose.axes, bounce=self.bounce)
        return Body(size, place, self.mass, axes=pose.axes, bounce=self.bounce)


class MeshThing(Thing):
    def __init__(
        self,
        scene: "Scene",
        mesh: Mesh,
        at: Sequence[float],
        angles: Sequence[float] = ZERO,
        body_shape: BodyShape | None = None,
    ) -> None:
        """With a `body_shape` it is solid."""
        super().__init__(scene, at, angles)
        self._instance: MeshInstance | None = None  # these two are kept until it changes
        self._bounds: Bounds | None = None
        self.mesh = mesh
        self._body_shape = body_shape
        self._body = body_shape.body_at(self._pose) if body_shape else None

    @property
    def mesh(self) -> Mesh:
        return self._mesh

    @mesh.setter
    def mesh(self, mesh: Mesh) -> None:
        if not isinstance(mesh, Mesh):
            raise InputError(
                "{value} is not a mesh. Make one, like ball(0.5, 'red').", value=quote(mesh)
            )
        self._mesh, self._colour, self._is_painted = mesh, mesh.colour, False
        self._picture: str | None = None
        self._changed()

    @property
    def picture(self) -> str | None:
        """The name of the picture on each side of a box, or None."""
        return self._picture

    @picture.setter
    def picture(self, name: str | None) -> None:
        if name == self._picture:
            return
        picture = None if name is None else find_picture(name, self._scene.files)
        if not self._mesh.faces[0].rectangle and is_box(self._mesh):
            self._mesh = block(scale(self._mesh.bounds.high, 2), self._colour)
        if not self._mesh.faces[0].rectangle:
            raise InputError(
                'only a box can have a picture. Write: scene.box(..., picture="crate.png")'
            )
        self._picture, self._mesh = name, self._mesh.with_picture(picture)
        self._redraw()

    @property
    def body(self) -> Body | None:
        return self._body

    @property
    def solid(self) -> bool:
        """Whether the pawn and loose things bump into it."""
        return self._body is not None

    @solid.setter
    def solid(self, solid: bool) -> None:
        if true_or_false(solid, "solid") != self.solid:
            self._follow_body()
            self._replace_body(bool(solid))

    @property
    def velocity(self) -> Vector:
        return Vector(*self._body.velocity if self._body and self.is_loose else self._velocity)

    @velocity.setter
    def velocity(self, velocity: Sequence[float]) -> None:
        """A loose thing that is told to stop also stops spinning."""
        self._velocity = three_numbers(velocity, "velocity")
        self._scene.keep_moving(self)
        if (body := self._body) and self.is_loose:
            body.velocity = self._velocity
            body.spin = ZERO if body.velocity == ZERO else body.spin
            body.wake()

    @checks_keywords
    def push(self, x: float | Sequence[float] = 0, y: float = 0, z: float = 0) -> None:
        """Add metres a second to the speed of a thing with a mass."""
        if not self.is_loose:
            raise InputError(
                "only a box or ball with a mass can be pushed. Use scene.box(..., mass=1)."
            )
        push = given_as_three(x, y, z, _THE_PUSH)
        if self._body:
            self._body.velocity = add(self._body.velocity, push)
            self._body.wake()
        else:
            self._velocity = add(self._velocity, push)

    # The rest is for the engine.

    @property
    def is_loose(self) -> bool:
        return bool(self._body_shape and self._body_shape.mass)

    @property
    def pose(self) -> Pose:
        if self._body:
            self._follow_body()
        return self._pose

    def enter_scene(self) -> None:
        super().enter_scene()
        self._changed()
        if self._body:
            self._scene.solids.add(self._body)
        if self.is_loose:
            self._scene.keep_moving(self)

    def leave_scene(self) -> None:
        super().leave_scene()
        self._scene.rays.remove(self)
        self._scene.to_redraw.pop(self, None)
        if self._body:
            self._scene.solids.remove(self._body)

    def advance_freely(self) -> bool:
        """A crowd does this a thousand times in a tick, so it is written out in full."""
        if self._velocity == ZERO or not self._is_free:
            return False
        (position, axes, size), before = self._pose, self._path
        (x, y, z), (vx, vy, vz) = position, self._velocity
        end = (x + vx * TICK, y + vy * TICK, z + vz * TICK)
        if end != position:
            self._keep_pose(end, axes, size)
        dx, dy, dz = move = (end[0] - x, end[1] - y, end[2] - z)
        a, b, c = before[2] if before else ZERO
        self.__dict__["_path"] = (self._scene.ticks, end, move, dx * a + dy * b + dz * c < 0)
        return True

    def advance(self) -> bool:
        if not (self.is_loose and self._in_scene):
            return super().advance()
        if not self._body:  # it is not solid, so it falls through everything
            gravity = self._scene.world.gravity
            self._velocity = advance(self._velocity, gravity, TICK)
            super().advance()
        return True

    def walk_by(self, move: vector.Vector) -> None:
        """A loose thing is given the speed, and physics moves it."""
        if self.is_loose:
            x, _, z = scale(move, TICKS_PER_SECOND)
            self.velocity = (x, self.velocity.y, z)
        else:
            super().walk_by(move)

    def after_physics(self, start: vector.Vector) -> None:
        super().after_physics(start)
        if self.is_loose and self._in_scene and self.pose.position[1] > REMOVAL_DEPTH:
            self._scene.remove(self)

    def shape(self, blend: float) -> MeshInstance:
        """What to draw. It is the very same object for as long as the thing has not changed."""
        pose = self.pose
        if self._last_move[0] == self._scene.ticks > 0:
            self._scene.to_redraw[self] = None  # it will be further on in the next frame
            return MeshInstance(self._mesh, self.drawn_at(blend), pose.axes, pose.size)
        if self._instance is None:
            self._instance = MeshInstance(self._mesh, *pose)
        return self._instance

    def colliders(self) -> Sequence[Collider]:
        return (self,) if self._in_scene else ()

    @property
    def bounds(self) -> Bounds:
        pose = self.pose
        if self._bounds is None:
            low, high = self._mesh.bounds
            half = scale(subtract(high, low), pose.size / 2)
            x, y, z = (
                dot(half, (abs(a), abs(b), abs(c))) for a, b, c in zip(*pose.axes, strict=True)
            )
            centre, reach = pose.to_world(lerp(low, high, 0.5)), (x, y, z)
            self._bounds = Bounds(subtract(centre, reach), add(centre, reach))
            if is_ball(self._mesh):
                self._bounds = Bounds.cube(pose.position, self._mesh.radius * pose.size)
        return self._bounds

    def hulls(self, near: Bounds) -> Iterator[Hull]:
        mesh, pose = self._mesh, self.pose
        if is_ball(mesh):
            yield Hull([pose.position], mesh.radius * pose.size)
            return
        points = [pose.to_world(point) for point in mesh.points]
        for numbers in convex_parts(mesh):
            corners = [points[number] for number in numbers]
            if near.touches(Bounds.around(corners)):
                yield Hull(corners)

    def ray_hit(self, origin: vector.Vector, direction: vector.Vector) -> Hit | None:
        pose = self.pose
        x, y, z = (dot(direction, axis) for axis in pose.axes)
        if not (self.visible and (found := first_face(self._mesh, pose.to_own(origin), (x, y, z)))):
            return None
        distance, normal = found[0] * pose.size, along_axes(pose.axes, found[1].normal)
        place = advance(origin, direction, distance)
        return Hit(self.whole, Vector(*place), Vector(*add(normal, ZERO)), distance)

    def _paint(self, colour: Colour) -> None:
        if not (self._is_painted and colour == self._colour):
            self._colour, self._is_painted = colour, True
            self._mesh = self._mesh.painted(colour)
            self._redraw()

    @property
    def _is_free(self) -> bool:
        """No body, group or level has to know when it moves."""
        return type(self) is MeshThing and self._in_scene and not (self._body_shape or self._group)

    def _move_to(self, place: vector.Vector) -> None:
        position, axes, size = self._pose
        if not self._is_free:
            super()._move_to(place)
        elif place != position:
            self._keep_pose(place, axes, size)

    def _keep_pose(self, position: vector.Vector, axes: Axes, size: float) -> None:
        """For when no body has to move with it. It skips the slow __setattr__."""
        values, scene = self.__dict__, self._scene
        if self._last_move[0] != scene.ticks:
            values["_last_move"] = (scene.ticks, self._pose[0])
        values["_pose"] = tuple.__new__(Pose, (position, axes, size))
        values["_instance"] = values["_bounds"] = None
        if self._in_scene:
            scene.to_redraw[self] = None
            scene.rays.update(self)

    def _set_pose(self, pose: Pose) -> None:
        resized = pose.size != self._pose.size
        super()._set_pose(pose)
        self._changed()
        if not (self._body and self._body_shape):
            return
        if resized or not (self._scene.ticks and self._in_scene):  # then it must carry nothing
            self._replace_body(solid=True)
        else:
            self._scene.solids.move(self._body, pose.to_world(self._body_shape.centre), pose.axes)

    def _follow_body(self) -> None:
        body, (position, axes, size) = self._body, self._pose
        if body and body.mass and (body.position != position or body.axes != axes):
            self._keep_pose(body.position, body.axes, size)
            self.__dict__["_angles"] = None

    def _replace_body(self, solid: bool) -> None:
        old, self._velocity, pose = self._body, self.velocity, self._pose
        self._body_shape = self._body_shape or BodyShape.around(self._mesh)
        self._body = new = self._body_shape.body_at(pose) if solid else None
        if new and new.mass:
            new.velocity, new.spin = self._velocity, old.spin if old else ZERO
        if new and old:
            new.friction = old.friction
        if old and self._in_scene:
            self._scene.solids.remove(old)
        if new and self._in_scene:
            self._scene.solids.add(new)

    def _changed(self) -> None:
        self._bounds = None
        self._redraw()
        if self._in_scene:
            self._scene.rays.update(self)

    def _redraw(self) -> None:
        self._instance = None
        if self._in_scene:
            self._scene.to_redraw[self] = None
