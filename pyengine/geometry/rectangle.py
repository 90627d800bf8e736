"""A rectangle in the world, and its own space (also called local space).

In its own space every rectangle is the same easy one: centred on zero, flat in x and y.

        +-----------------+
        |        .--------|--> across (x)
        |       /|        |
        +------/-|--------+
      normal (z) v down (y)

These three axes are directions of length 1. The normal points straight out of the flat side.
The dot product, `dot(a, b) = ax*bx + ay*by + az*bz`, says how far `a` goes along such a direction.
"""

from math import sqrt
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, advance, dot

# A normal's y is 1 or -1 on a flat floor, and 0 on a wall. Ground has more than this, either way.
GROUND_NORMAL = 0.8  # the cosine of 37 degrees, the steepest slope to stand on


class Rectangle(NamedTuple):
    centre: Vector
    across: Vector
    down: Vector
    normal: Vector
    width: float
    height: float

    def to_own(self, point: Vector) -> Vector:
        """A point of the world, in the rectangle's own space. z is its distance from the plane.

        These are the dot products of `point - centre` with the three axes, written out for speed.
        """
        (cx, cy, cz), (ax, ay, az), (dx, dy, dz), (nx, ny, nz), _, _ = self
        x, y, z = point[0] - cx, point[1] - cy, point[2] - cz
        return (x * ax + y * ay + z * az, x * dx + y * dy + z * dz, x * nx + y * ny + z * nz)

    def to_world(self, x: float, y: float) -> Vector:
        """Where a point of the rectangle's own plane lies in the world."""
        (cx, cy, cz), (ax, ay, az), (dx, dy, dz), _, _, _ = self
        return (cx + ax * x + dx * y, cy + ay * x + dy * y, cz + az * x + dz * y)

    def moved_out(self, distance: float) -> "Rectangle":
        """The same rectangle, further along its normal."""
        return Rectangle(advance(self.centre, self.normal, distance), *self[1:])

    def side_of(self, point: Vector) -> int:
        """1 for a point on the side that the normal points to, -1 for one behind."""
        return 1 if self.to_own(point)[2] >= 0 else -1

    def distance_to(self, point: Vector) -> float:
        """From a point to the nearest part of the rectangle."""
        x, y, z = self.to_own(point)
        x, y = max(0.0, abs(x) - self.width / 2), max(0.0, abs(y) - self.height / 2)
        return sqrt(x * x + y * y + z * z)

    def corners(self) -> list[Vector]:
        """The four corners, in order round the outline."""
        x, y = self.width / 2, self.height / 2
        to_world = self.to_world
        return [to_world(-x, -y), to_world(x, -y), to_world(x, y), to_world(-x, y)]

    def reach(self, direction: Vector) -> float:
        """How far it extends from its centre in a direction."""
        across, down = dot(self.across, direction), dot(self.down, direction)
        return (abs(across) * self.width + abs(down) * self.height) / 2

    def bounds(self, margin: float = 0) -> Bounds:
        """Its bounding box: the least and greatest x, y and z in it, `margin` px further out."""
        (cx, cy, cz), (ax, ay, az), (dx, dy, dz), _, width, height = self
        x = (abs(ax) * width + abs(dx) * height) / 2 + margin
        y = (abs(ay) * width + abs(dy) * height) / 2 + margin
        z = (abs(az) * width + abs(dz) * height) / 2 + margin
        return Bounds((cx - x, cy - y, cz - z), (cx + x, cy + y, cz + z))

    @property
    def is_ground(self) -> bool:
        """A floor, or a ramp that is not too steep to stand on."""
        return abs(self.normal[1]) > GROUND_NORMAL

    @property
    def is_upright(self) -> bool:
        """An ordinary wall: two of its edges are vertical."""
        return max(abs(self.down[1]), abs(self.across[1])) == 1
