"""A rectangle in the world, and the space that belongs to it.

In its own space every rectangle is the same easy one: centred on zero, flat in x and y.

        +-----------------+
        |        .--------|--> across (x)
        |       /|        |
        +------/-|--------+
      normal (z) v down (y)
"""

from typing import NamedTuple

from pyengine.geometry.bounds import Bounds
from pyengine.geometry.vector import Vector, add, advance, dot, subtract

GROUND_NORMAL = 0.8  # a surface is ground when its normal's y is larger: a slope under 37 degrees


class Rectangle(NamedTuple):
    centre: Vector
    across: Vector
    down: Vector
    normal: Vector
    width: float
    height: float

    def to_own(self, point: Vector) -> Vector:
        """A point of the world, as the rectangle sees it. Its z is the distance from the plane."""
        offset = subtract(point, self.centre)
        return (dot(offset, self.across), dot(offset, self.down), dot(offset, self.normal))

    def to_world(self, x: float, y: float) -> Vector:
        """Where a point of the rectangle's own plane lies in the world."""
        return advance(advance(self.centre, self.across, x), self.down, y)

    def moved_out(self, distance: float) -> "Rectangle":
        """The same rectangle, further along its normal."""
        return self._replace(centre=advance(self.centre, self.normal, distance))

    def side_of(self, point: Vector) -> int:
        """1 for a point on the side that the normal points to, -1 for one behind."""
        return 1 if dot(subtract(point, self.centre), self.normal) >= 0 else -1

    def corners(self) -> list[Vector]:
        """The four corners, in order round the outline."""
        x, y = self.width / 2, self.height / 2
        to_world = self.to_world
        return [to_world(-x, -y), to_world(x, -y), to_world(x, y), to_world(-x, y)]

    def bounds(self) -> Bounds:
        x, y = self.width / 2, self.height / 2
        across, down = self.across, self.down
        reach = (
            abs(across[0]) * x + abs(down[0]) * y,
            abs(across[1]) * x + abs(down[1]) * y,
            abs(across[2]) * x + abs(down[2]) * y,
        )
        return Bounds(subtract(self.centre, reach), add(self.centre, reach))

    @property
    def is_ground(self) -> bool:
        """Level enough to stand on."""
        return abs(self.normal[1]) > GROUND_NORMAL

    @property
    def is_upright(self) -> bool:
        """An ordinary wall: two of its edges are plumb."""
        return max(abs(self.down[1]), abs(self.across[1])) == 1
