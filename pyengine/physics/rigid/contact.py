"""Contact constraints: the two rules that hold at each point where two bodies touch.

1. Non-penetration. They may close the gap in this tick, but no more. A contact never pulls.
2. Coulomb friction. They do not slide, unless stopping them takes more than friction times the
   impulse of the first rule.

The first rule acts before the bodies meet (a speculative contact), so no speed is fast enough to
pass through.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf, sqrt
from typing import Protocol, TypeVar

from pyengine.geometry.vector import ZERO, Vector, add, advance, cross, dot, scale, unit
from pyengine.physics.rigid.body import AT_REST, TICK, Body
from pyengine.physics.rigid.constraint import Constraint, PairConstraint, SlidingConstraint
from pyengine.physics.rigid.kinematic import surface_velocity

SLOP = 0.0005  # units of overlap that are left alone, so that bodies at rest do not shake

Corner = tuple[Vector, float]  # a place where two bodies touch or nearly do, and the gap there


class HasPlace(Protocol):
    @property
    def place(self) -> Vector: ...


AnyPoint = TypeVar("AnyPoint", bound=HasPlace)


def nearest_to(place: Vector, points: Sequence[AnyPoint]) -> AnyPoint:
    nearest, least = points[0], inf
    for point in points:
        x, y, z = point.place
        x, y, z = x - place[0], y - place[1], z - place[2]
        if (square := x * x + y * y + z * z) < least:
            nearest, least = point, square
    return nearest


class Contact:
    """Two bodies that touch. The normal points from a to b. If one of them is fixed, it is a."""

    __slots__ = ("a", "b", "is_driven", "normal", "points")

    def __init__(self, a: Body, b: Body, normal: Vector, corners: list[Corner]) -> None:
        self.a, self.b, self.normal = a, b, normal
        self.is_driven = not a.mass and a.motion != AT_REST  # whether a is a moving solid
        friction = sqrt(a.friction * b.friction)
        surface = None if a.mass else ZERO
        self.points: list[ContactPoint] = []
        for place, gap in corners:
            if self.is_driven:
                surface = surface_velocity(a, place, b)
            self.points.append(ContactPoint(a, b, normal, place, gap, friction, surface))

    @property
    def bounce(self) -> float:
        return max(self.a.bounce, self.b.bounce)

    def is_pushing(self) -> bool:
        for point in self.points:  # noqa: SIM110 (any() takes twice as long)
            if point.normal_impulse:
                return True
        return False

    def copy_impulses_from(self, earlier: "Contact") -> None:
        """For warm starting: give each of the last tick's impulses to the nearest new point."""
        for old in earlier.points:
            if old.meets():
                nearest = nearest_to(old.place, self.points)
                nearest.is_new = False
                if old.normal_impulse or old.sliding:
                    nearest.cached_impulse = add(nearest.cached_impulse, old.impulse())

    def impact(self) -> float:
        """The speed of the hardest hit, among the points that had not met before."""
        hardest = 0.0
        for point in self.points:
            if point.is_new and point.closing_speed > hardest and point.meets():
                hardest = point.closing_speed
        return hardest

    def overlap(self) -> float:
        """How far the bodies overlap now."""
        return -min([point.gap for point in self.points])

    def depth(self) -> float:
        """How far the bodies will overlap at the end of the tick."""
        return max(map(ContactPoint.depth, self.points))

    def warm_start(self) -> float:
        """Give the last tick's impulses again. Gives the work that a moving solid does by that."""
        work = 0.0
        for point in self.points:
            point.warm_start()
            if self.is_driven and point.surface:
                work += dot(point.impulse(), point.surface)
        return work

    def reset(self) -> None:
        """Take back every impulse."""
        for point in self.points:
            point.reset()

    def solve(self) -> float:
        """Apply both rules once. Gives how much that changed the speeds."""
        change = 0.0
        for point in self.points:
            change += point.solve_friction() + point.solve_normal()
        return change

    def in_full(self) -> "Contact":
        """The same contact, with friction at each of its points."""
        return self


class ContactPoint:
    """One corner of a manifold. It keeps its accumulated impulses, so it can take some back."""

    def __init__(
        self,
        a: Body,
        b: Body,
        normal: Vector,
        place: Vector,
        gap: float,
        friction: float,
        surface: Vector | None,
    ) -> None:
        self.a, self.b, self.normal, self.place = a, b, normal, place
        self.gap = gap  # negative when the bodies overlap
        self.allowed_speed = gap / TICK if gap > 0 else 0.0
        self.friction = friction
        self.surface = surface  # the velocity of a here, or None if a can be pushed
        # A ball is always touched where the normal leaves it, even if it has yet to arrive.
        self.on_a = advance(a.position, normal, a.radius) if a.is_ball else place
        self.on_b = advance(b.position, normal, -b.radius) if b.is_ball else place
        self.apart: Constraint | PairConstraint
        if surface is None:
            self.apart = PairConstraint(a, self.on_a, b, self.on_b, normal)
        else:
            self.apart = Constraint(b, self.on_b, normal, dot(surface, normal))
        self.closing_speed = -self.apart.speed()
        self.is_new = True
        self.cached_impulse = ZERO  # from the last tick
        self.normal_impulse = 0.0
        self.sliding: Friction | None = None  # many points never push, so it is made when needed

    def meets(self) -> bool:
        """Whether the gap closes in this tick, or is pressed shut."""
        return self.normal_impulse > 0 or self.gap - self.closing_speed * TICK < SLOP

    def depth(self) -> float:
        """How far the bodies will overlap here at the end of the tick."""
        return -self.gap - self.apart.speed() * TICK

    def impulse(self) -> Vector:
        """The whole impulse that b has had here."""
        push = scale(self.normal, self.normal_impulse)
        if sliding := self.sliding:
            push = advance(push, sliding.across, sliding.impulse_across)
            push = advance(push, sliding.along, sliding.impulse_along)
        return push

    def count_as_given(self, normal_impulse: float, whole: Vector) -> None:
        """Take over the impulse that another point has given, without giving it again."""
        self.normal_impulse = normal_impulse
        sliding = self.sliding = Friction(self)
        sliding.impulse_across = dot(whole, sliding.across)
        sliding.impulse_along = dot(whole, sliding.along)

    def restart(self, allowed_speed: float, friction: float) -> None:
        """Begin a new solution. The impulses so far stay given, and cannot be taken back."""
        self.allowed_speed, self.friction = allowed_speed, friction
        self.normal_impulse, self.sliding = 0.0, None

    def stop_surface(self) -> None:
        """From now on, treat a moving solid as if it stood still."""
        self.surface, self.sliding = ZERO, None
        self.apart = Constraint(self.b, self.on_b, self.normal)

    def warm_start(self) -> None:
        cached = self.cached_impulse
        if cached is not ZERO and (normal_impulse := dot(cached, self.normal)) > 0:
            self.apart.push(normal_impulse)
            self.normal_impulse = normal_impulse
            sliding = self.sliding = Friction(self)
            across, along = dot(cached, sliding.across), dot(cached, sliding.along)
            sliding.set_impulse(across, along, self.friction * normal_impulse)

    def reset(self) -> None:
        """Take back every impulse."""
        if self.normal_impulse:
            self.apart.push(-self.normal_impulse)
            self.normal_impulse = 0.0
        if self.sliding:
            self.sliding.set_impulse(0.0, 0.0, 0.0)

    def solve_normal(self) -> float:
        """Apply the first rule. Gives how much that changed the speed."""
        apart, before = self.apart, self.normal_impulse
        after = before - (apart.speed() + self.allowed_speed) / apart.inverse_mass
        if after < 0.0:
            after = 0.0
        if after == before:
            return 0.0
        apart.push(after - before)
        self.normal_impulse = after
        return abs(after - before) * apart.inverse_mass

    def solve_friction(self) -> float:
        """Apply the second rule. Gives how much that changed the speed."""
        most, sliding = self.friction * self.normal_impulse, self.sliding
        if not most:
            return sliding.set_impulse(0.0, 0.0, 0.0) if sliding else 0.0
        if sliding is None:
            sliding = self.sliding = Friction(self)
        across, along = sliding.of_b.speeds()
        across_of_a, along_of_a = sliding.of_a.speeds() if sliding.of_a else sliding.surface_speeds
        return sliding.set_impulse(
            sliding.impulse_across - (across - across_of_a) / sliding.inverse_mass,
            sliding.impulse_along - (along - along_of_a) / sliding.inverse_mass,
            most,
        )


class Friction:
    """The impulse along the surface at one point, in two directions at right angles."""

    def __init__(self, point: ContactPoint) -> None:
        across, along = self.across, self.along = tangents(point.normal)
        self.impulse_across = self.impulse_along = 0.0
        self.of_b = SlidingConstraint(point.b, point.on_b, across, along)
        self.of_a: SlidingConstraint | None = None
        one, other = self.of_b.inverse_masses
        if point.surface is None:
            self.of_a = SlidingConstraint(point.a, point.on_a, across, along)
            one, other = one + self.of_a.inverse_masses[0], other + self.of_a.inverse_masses[1]
        else:
            self.surface_speeds = (dot(point.surface, across), dot(point.surface, along))
        # One figure for both directions, or friction would not be opposite to the sliding.
        self.inverse_mass = max(one, other)

    def set_impulse(self, across: float, along: float, most: float) -> float:
        """Gives how much that changed the speed."""
        if (wanted := sqrt(across * across + along * along)) > most:
            across, along = across * most / wanted, along * most / wanted
        more_across, more_along = across - self.impulse_across, along - self.impulse_along
        if not (more_across or more_along):
            return 0.0
        self.of_b.push(more_across, more_along)
        if self.of_a:
            self.of_a.push(-more_across, -more_along)
        self.impulse_across, self.impulse_along = across, along
        return (abs(more_across) + abs(more_along)) * self.inverse_mass


@lru_cache(maxsize=256)  # the points of a contact share their normal
def tangents(normal: Vector) -> tuple[Vector, Vector]:
    across = unit(cross(normal, (1.0, 0.0, 0.0) if abs(normal[0]) < 0.6 else (0.0, 1.0, 0.0)))
    return across, cross(normal, across)
