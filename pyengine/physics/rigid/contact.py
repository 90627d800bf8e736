"""Two boxes that touch, and the two rules that hold at each point between them.

1. They may close the gap in this tick, but no more. A contact can push and never pull.
2. They do not slide, unless stopping them would take more than friction times that push.

The first rule acts before the boxes meet, so no speed is fast enough to skip through.
"""

from math import sqrt

from pyengine.geometry.vector import ZERO, Vector, add, advance, cross, dot, scale, subtract, unit
from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.lever import lever_between
from pyengine.physics.rigid.parting import partings
from pyengine.physics.rigid.patch import patch
from pyengine.physics.rigid.tuning import AGREED, MAX_PASSES, SLOP, TICK


class Contact:
    """The normal points from a to b. If one of them is fixed, it is a."""

    def __init__(self, a: Body, b: Body, normal: Vector, corners: list[tuple[Vector, float]]):
        self.a, self.b, self.normal = a, b, normal
        self.across = unit(cross(normal, (1, 0, 0) if abs(normal[0]) < 0.6 else (0, 1, 0)))
        self.along = cross(normal, self.across)
        self.points = [Point(self, place, gap) for place, gap in corners]

    @staticmethod
    def between(a: Body, b: Body, reach: float) -> "Contact | None":
        for normal in partings(a, b, reach):
            if corners := [(place, gap) for place, gap in patch(a, b, normal) if gap < reach]:
                return Contact(a, b, normal, corners)
        return None

    def presses(self) -> bool:
        return any(point.pressure for point in self.points)

    def inherit(self, earlier: "Contact") -> None:
        """Hand each of the earlier pushes to the nearest point, as its first guess."""
        for old in earlier.points:
            if old.meets():
                offsets = [subtract(point.place, old.place) for point in self.points]
                squares = [dot(offset, offset) for offset in offsets]
                heir = self.points[squares.index(min(squares))]
                heir.guess = add(heir.guess, earlier.push_at(old))
                heir.is_new = False

    def push_at(self, point: "Point") -> Vector:
        """The whole impulse that b has had at one of the points."""
        push = scale(self.normal, point.pressure)
        return advance(advance(push, self.across, point.grip_across), self.along, point.grip_along)

    def impact(self) -> float:
        """The speed of the hardest hit, among the points that had not met before."""
        hits = (point for point in self.points if point.is_new and point.meets())
        return max((point.closing_speed for point in hits), default=0.0)


class Point:
    """One corner of a contact. It keeps the totals of its pushes, so it can take some back."""

    def __init__(self, contact: Contact, place: Vector, gap: float) -> None:
        a, b = contact.a, contact.b
        self.place = place
        self.gap = gap  # negative when the boxes overlap
        self.allowed_speed = max(gap, 0.0) / TICK
        self.friction = sqrt(a.friction * b.friction)
        self.apart = lever_between(a, b, place, contact.normal)
        self.across = lever_between(a, b, place, contact.across)
        self.along = lever_between(a, b, place, contact.along)
        # One figure for both directions, or friction would pull askew of the sliding.
        self.sliding_give = max(self.across.give, self.along.give)
        self.closing_speed = -self.apart.speed()
        self.is_new = True
        self.guess = ZERO
        self.pressure = self.grip_across = self.grip_along = 0.0  # impulses

    def meets(self) -> bool:
        """Whether the gap closes in this tick, or is pressed shut."""
        return self.pressure > 0 or self.gap - self.closing_speed * TICK < SLOP

    def try_guess(self, contact: Contact) -> None:
        if (pressure := dot(self.guess, contact.normal)) > 0:
            self._press(pressure)
            self._grip(dot(self.guess, contact.across), dot(self.guess, contact.along))

    def let_go(self) -> None:
        self._press(0.0)
        self._grip(0.0, 0.0)

    def hold_apart(self) -> float:
        """Obey the first rule, and say how much speed that changed."""
        too_fast = -self.apart.speed() - self.allowed_speed
        return self._press(self.pressure + too_fast / self.apart.give)

    def resist_sliding(self) -> float:
        """Obey the second rule, and say how much speed that changed."""
        if not (self.pressure or self.grip_across or self.grip_along):
            return 0.0
        return self._grip(
            self.grip_across - self.across.speed() / self.sliding_give,
            self.grip_along - self.along.speed() / self.sliding_give,
        )

    def _press(self, pressure: float) -> float:
        if pressure < 0:
            pressure = 0.0
        if change := pressure - self.pressure:
            self.apart.push(change)
            self.pressure = pressure
        return abs(change) * self.apart.give

    def _grip(self, across: float, along: float) -> float:
        wanted, most = sqrt(across * across + along * along), self.friction * self.pressure
        if wanted > most:
            across, along = across * most / wanted, along * most / wanted
        more_across, more_along = across - self.grip_across, along - self.grip_along
        self.across.push(more_across)
        self.along.push(more_along)
        self.grip_across, self.grip_along = across, along
        return (abs(more_across) + abs(more_along)) * self.sliding_give


def agree(points: list[Point]) -> bool:
    """Putting one point right upsets the others a little, so go round until none objects."""
    for _ in range(MAX_PASSES):
        changes = [point.resist_sliding() for point in points]
        changes += [point.hold_apart() for point in points]
        if max(changes) < AGREED:
            return True
    return False
