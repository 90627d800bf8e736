"""Things: what a scene holds. Lengths are metres, angles are degrees, and y points down.

This is a scene graph. A thing in a group keeps its place and angles relative to the group.
"""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from math import dist
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from pyengine.api.checks import checks_keywords, true_or_false
from pyengine.api.things.chase import Chaser
from pyengine.api.things.colours import Rgb, next_colour
from pyengine.api.things.own_values import THING_MENDS, check_setting
from pyengine.api.things.queries import Collider, Positioned, are_touching, place_of, swept
from pyengine.api.things.tilting import TiltHistory, carrying_riders
from pyengine.api.vector import Place, Vector, three_numbers
from pyengine.errors import InputError, Message, quote
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.geometry import vector
from pyengine.geometry.rotation import Axes, along_axes, angles_of, turned_axes
from pyengine.geometry.vector import ZERO, add, advance, distance, dot, lerp, scale, subtract
from pyengine.level.document import number
from pyengine.scene.colour import Colour, ColourLike
from pyengine.scene.meshes.mesh_checks import check_sizes

if TYPE_CHECKING:
    from pyengine.api.pawn.walker import Walker
    from pyengine.api.scene import Scene
    from pyengine.api.things.group import Group

LONGEST_SMOOTH_MOVE = 2.0  # metres in one tick; a longer one is drawn as a jump
MAX_LETTERS, MAX_LINES = 400, 20  # in a label

# What error messages call the numbers that a method is given.
_THE_MOVE, _THE_TURN = Message("the move"), Message("the turn")


class Pose(NamedTuple):
    """Where something is in the world, how it is turned, and how much it is enlarged."""

    position: vector.Vector
    axes: Axes
    size: float

    def to_world(self, own: vector.Vector) -> vector.Vector:
        return advance(self.position, along_axes(self.axes, own), self.size)

    def to_own(self, point: vector.Vector) -> vector.Vector:
        offset, (x, y, z) = scale(subtract(point, self.position), 1 / self.size), self.axes
        return (dot(offset, x), dot(offset, y), dot(offset, z))


# How a thing moved by itself in one tick: the tick, its end, the move, and whether it turned back.
_Path = tuple[int, vector.Vector, vector.Vector, bool]


class Thing:
    """What every kind of thing can do. An author may keep values of their own on one."""

    def __init__(self, scene: "Scene", at: Sequence[float], angles: Sequence[float] = ZERO) -> None:
        self._scene = scene
        self._group: Group | None = None
        self._angles: vector.Vector | None = three_numbers(angles, "angles")  # None if not known
        self._pose = Pose(three_numbers(at, "at"), turned_axes(*self._angles), 1.0)
        self._pose_in_group = self._pose
        self._in_scene = False
        self._visible = True
        self._velocity: vector.Vector = ZERO
        self._colour: Colour = (255, 255, 255)
        self._last_move = (-1, self._pose.position)  # its tick, and the position before that tick
        self._path: _Path | None = None
        self._tilts = TiltHistory()
        self._chaser: Chaser | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] != "_":
            check_setting(self, name, THING_MENDS, self._scene)
        super().__setattr__(name, value)

    def __reduce__(self) -> NoReturn:
        """The `copy` module calls this. A copy would never be drawn."""
        raise InputError(
            "a thing cannot be copied. Make another one in the same way, or add its mesh: "
            "scene.add(thing.mesh)"
        )

    def __repr__(self) -> str:
        return f"<thing at {round(self.position, 2)}>"

    # Where it is

    @property
    def position(self) -> Vector:
        """Its middle, in the world."""
        return Vector(*self.pose.position)

    @position.setter
    def position(self, place: Sequence[float]) -> None:
        self._move_to(three_numbers(place, "position"))

    @property
    def angles(self) -> Vector:
        """Degrees about x, y and z."""
        axes = self._own_pose().axes
        return Vector(*self._angles or angles_of(axes))

    @angles.setter
    def angles(self, angles: Sequence[float]) -> None:
        angles = three_numbers(angles, "angles")
        axes, scene = turned_axes(*angles), self._scene
        is_sudden = self._tilts.is_sudden(self._own_pose().axes, axes, scene.ticks)
        with carrying_riders(self, scene.world) if is_sudden else nullcontext():
            self._turn_to(angles, axes)

    @property
    def ahead(self) -> Vector:
        """The way that its front points, one metre long. That is -z until it is turned."""
        return Vector(*subtract(ZERO, self.pose.axes[2]))

    @property
    def scale(self) -> float:
        """2 makes it twice as large."""
        return self._own_pose().size

    @scale.setter
    def scale(self, factor: float) -> None:
        check_sizes(scale=factor)
        self._set_own_pose(self._own_pose()._replace(size=factor))

    @property
    def velocity(self) -> Vector:
        """Metres a second. It goes on moving like this by itself."""
        return Vector(*self._velocity)

    @velocity.setter
    def velocity(self, velocity: Sequence[float]) -> None:
        self._velocity = three_numbers(velocity, "velocity")
        self._scene.keep_moving(self)

    @checks_keywords
    def move(self, x: float | Sequence[float] = 0, y: float = 0, z: float = 0) -> None:
        """By three numbers, or by one Vector."""
        place = add(self.pose.position, given_as_three(x, y, z, _THE_MOVE))
        self._move_to(three_numbers(place, "position"))

    @checks_keywords
    def turn(self, rx: float | Sequence[float] = 0, ry: float = 0, rz: float = 0) -> None:
        angles = add(self.angles, given_as_three(rx, ry, rz, _THE_TURN))
        self._turn_to(angles, turned_axes(*angles))

    @checks_keywords
    def chase(self, target: Positioned | Sequence[float], speed: float = 2) -> None:
        """One tick's walk towards a thing, the pawn or a place, round walls."""
        self._chaser = self._chaser or Chaser(self, self._scene)
        self._chaser.walk(place_of(target), number(speed, "speed") / TICKS_PER_SECOND)

    # How it looks

    @property
    def visible(self) -> bool:
        return self._visible and (self._group is None or self._group.visible)

    @visible.setter
    def visible(self, visible: bool) -> None:
        if true_or_false(visible, "visible") != self._visible:
            self._visible = not self._visible
            for part in self.with_parts():
                part._redraw()

    @property
    def colour(self) -> Colour:
        return Rgb(self._colour)

    @colour.setter
    def colour(self, colour: ColourLike) -> None:
        self._paint(next_colour(colour, self.colour))

    @property
    def color(self) -> Colour:
        return self.colour

    @color.setter
    def color(self, colour: ColourLike) -> None:
        self.colour = colour

    # What it meets

    def distance_to(self, other: Positioned | Sequence[float]) -> float:
        """From middle to middle."""
        return distance(self.pose.position, place_of(other))

    def touches(self, other: "Thing | Walker | Place") -> bool:
        """By their shapes. A thing that has been removed touches nothing."""
        if (pawn := self._scene.walker) and other is pawn:
            return pawn.touches(self)
        if isinstance(other, Place):
            return self._in_scene and other.is_reached_from(self.pose.position)
        theirs = () if other is self else check_thing(other).swept_colliders()
        return are_touching(self.swept_colliders(), theirs, self._scene.world)

    # The rest is for the engine.

    @property
    def group(self) -> "Group | None":
        return self._group

    @property
    def whole(self) -> "Thing":
        """The outermost group that it is in, or else itself."""
        return self._group.whole if self._group else self

    @property
    def pose(self) -> Pose:
        return self._pose

    def with_parts(self) -> Iterator["Thing"]:
        yield self

    def enter_scene(self) -> None:
        self._in_scene = True

    def leave_scene(self) -> None:
        self._in_scene = False

    @property
    def in_scene(self) -> bool:
        return self._in_scene

    def colliders(self) -> Sequence[Collider]:
        """The shapes by which it touches."""
        return ()

    def swept_colliders(self) -> Sequence[Collider]:
        """A fast thing also touches what it flew through in the last tick.

        But not once it has been sent back, or it would touch the bat that sent it a second time.
        """
        colliders = self.colliders()
        if not self._path:
            return colliders
        tick, end, move, has_turned_back = self._path
        if has_turned_back or tick < self._scene.ticks - 1 or end != self.pose.position:
            return colliders
        return [swept(collider, move) for collider in colliders]

    def drawn_at(self, blend: float) -> vector.Vector:
        """Interpolation: `blend` of the way from where it was before this tick."""
        (tick, before), now = self._last_move, self.pose.position
        is_smooth = tick == self._scene.ticks > 0 and dist(before, now) < LONGEST_SMOOTH_MOVE
        return lerp(before, now, blend) if is_smooth else now

    def advance_freely(self) -> bool:
        """`advance` and `after_physics` at once, if nothing else can move it. False if not."""
        return False

    def advance(self) -> bool:
        """Move by its velocity for one tick. False when there is no more moving to do."""
        if self._velocity == ZERO or not self._in_scene:
            return False
        self.position = advance(self.pose.position, self._velocity, 1 / TICKS_PER_SECOND)
        return True

    def walk_by(self, move: vector.Vector) -> None:
        """One tick of a chase."""
        self.position = add(self.pose.position, move)

    def after_physics(self, start: vector.Vector) -> None:
        """The scene calls this after `advance` and the world's step. It was at `start` before."""
        end, before = self.pose.position, self._path
        move = subtract(end, start)
        self._path = (self._scene.ticks, end, move, bool(before and dot(move, before[2]) < 0))

    def _paint(self, colour: Colour) -> None:
        self._colour = colour

    def _redraw(self) -> None:
        """Say that it may look different now."""

    def _move_to(self, place: vector.Vector) -> None:
        _, axes, size = self._own_pose()
        self._set_own_pose(
            Pose(self._group.pose.to_own(place) if self._group else place, axes, size)
        )

    def _turn_to(self, angles: vector.Vector, axes: Axes) -> None:
        position, _, size = self._own_pose()
        self._angles = angles
        self._set_own_pose(Pose(position, axes, size))

    def _own_pose(self) -> Pose:
        """Relative to its group, or else to the world."""
        return self._pose_in_group if self._group else self.pose

    def _set_own_pose(self, pose: Pose) -> None:
        self._pose_in_group = pose
        if self._group:
            outer = self._group.pose
            x, y, z = (along_axes(outer.axes, axis) for axis in pose.axes)
            pose = Pose(outer.to_world(pose.position), (x, y, z), outer.size * pose.size)
        if pose != self._pose:
            self._set_pose(pose)

    def _set_pose(self, pose: Pose) -> None:
        if self._last_move[0] != self._scene.ticks:
            self._last_move = (self._scene.ticks, self._pose.position)
        self._pose = pose


class Label(Thing):
    """Scene.label makes one: text in the world, which always faces the eye."""

    def __init__(self, scene: "Scene", text: object, at: Sequence[float]) -> None:
        super().__init__(scene, at)
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: object) -> None:
        lines = str(text).splitlines()
        if sum(map(len, lines)) > MAX_LETTERS or len(lines) > MAX_LINES:
            raise InputError(
                "a label holds up to {letters} characters, in up to {lines} lines. Shorten it.",
                letters=MAX_LETTERS,
                lines=MAX_LINES,
            )
        self._text = str(text)


def given_as_three(x: float | Sequence[float], y: float, z: float, name: str) -> vector.Vector:
    """A method's arguments, which may be three numbers, or one Vector."""
    return three_numbers(x if isinstance(x, tuple | list) and not (y or z) else (x, y, z), name)


def check_thing(value: object) -> Thing:
    if not isinstance(value, Thing):
        raise InputError(
            "{value} is not a thing. Give what scene.add, scene.box or scene.ball gave you.",
            value=quote(value),
        )
    return value
