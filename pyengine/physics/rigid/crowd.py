"""A crowded world, in which many bodies lie on each other, gives up some exactness for speed.

Its islands are solved as piles: with quicker contacts, a few iterations, and no shock propagation.
What is left unsolved in one tick is solved in the next, since warm starting carries the work on.
"""

from math import inf

from pyengine.geometry.vector import Vector, advance, length, scale
from pyengine.physics.rigid.body import AT_REST, TICK, Body, Motion
from pyengine.physics.rigid.collide import box_contact, find_manifold, is_far
from pyengine.physics.rigid.contact import Contact
from pyengine.physics.rigid.pile_contact import PileContact
from pyengine.physics.rigid.snapshot import Snapshot
from pyengine.physics.rigid.solver import TOLERANCE, Island, solve, warm_start

CROWD = 16  # a world is crowded once more loose bodies than this touch another at one time
MASS_RATIO = 20  # the heaviest body of a pile over its lightest, at most
PILE_ITERATIONS = 6
CRASH = 0.6  # units a second; while an iteration changes speeds by more, the iterations go on
CRASH_ITERATIONS = 24
CRASH_WORK = 10_000  # contacts times iterations; a larger pile gets fewer iterations
JOLT = 0.4  # units a second; warm starting may give a pile the energy of this speed
SWAYING = 3  # ticks; a box sways if it slows down, and has less speed than a fall of this long
DAMPING = 0.5  # the share of its speed that a swaying box keeps in each tick
OVERLAPS = 400  # that are eased out at once, but 1 to 3 for each body; all pairs would be too many
DEEP = 0.1  # of the thinnest sides of two bodies, added together
SHORT_MOVE = 0.1  # of a body's thinnest side


def is_crowd(islands: list[Island]) -> bool:
    return sum(len(island.bodies) for island in islands if len(island.bodies) > 1) > CROWD


def overlaps_for_each(loose_count: int) -> float:
    """How many others a body is eased out of at once."""
    return max(1, min(3, OVERLAPS // loose_count)) if loose_count > CROWD else inf


def is_deep(contact: Contact) -> bool:
    """Whether two bodies were put in much the same place. Bodies that only hit never are."""
    return contact.overlap() > DEEP * (min(contact.a.size) + min(contact.b.size))


def moves_far(body: Body) -> bool:
    """Whether it could get deep into a body that it was not tested against."""
    return body.top_speed() * TICK > SHORT_MOVE * min(body.size)


class Crowd:
    """The narrow phase for boxes, and the solver, of a crowded world."""

    def __init__(self) -> None:
        self._exact: set[Body] = set()  # those whose islands could not be solved as piles
        self._apart: dict[tuple[Body, Body], Snapshot] = {}  # pairs that were found not to touch
        self._were_apart: dict[tuple[Body, Body], Snapshot] = {}  # the same, a round earlier

    def contact(self, a: Body, b: Body, reach: float, earlier: Contact | None) -> Contact | None:
        is_driven = not a.mass and a.motion != AT_REST
        if is_driven or a.bounce or b.bounce or b in self._exact:
            return box_contact(a, b, reach)
        if isinstance(earlier, PileContact) and earlier.renew(reach):
            return earlier
        snapshot = self._were_apart.get((a, b))
        if not (snapshot and snapshot.movements(reach)):
            snapshot = Snapshot(a, b, reach)
            if not is_far(a, b, snapshot.reach) and (found := find_manifold(a, b, snapshot.reach)):
                return PileContact(snapshot, *found)
        self._apart[a, b] = snapshot
        return None

    def solve(self, islands: list[Island], arriving: dict[Body, Motion], gravity: Vector) -> None:
        """`arriving` has each body's motion before any push. A later round starts from it again."""
        self._were_apart, self._apart, self._exact = self._apart, {}, set()
        for island in islands:
            if _is_pile(island):
                _solve_pile(island, arriving)
                _damp_swaying(island, arriving, gravity)
            else:
                self._exact.update(island.bodies)
                island.contacts[:] = [contact.in_full() for contact in island.contacts]
                solve(island)


def _is_pile(island: Island) -> bool:
    """Whether a few iterations will do. They could not keep a body from being crushed."""
    masses = [body.mass for body in island.bodies]
    is_driven = any(contact.is_driven for contact in island.contacts)
    return not is_driven and max(masses) <= MASS_RATIO * min(masses)


def _solve_pile(island: Island, arriving: dict[Body, Motion]) -> None:
    spare_energy = 0.0
    for body in island.bodies:
        body.motion = arriving[body]
        spare_energy += body.mass * JOLT * JOLT / 2
    warm_start(island, spare_energy)
    most = max(PILE_ITERATIONS, CRASH_WORK // len(island.contacts))
    for done in range(1, min(CRASH_ITERATIONS, most) + 1):
        change = max([contact.solve() for contact in island.contacts])
        if change < (TOLERANCE if done < PILE_ITERATIONS else CRASH):
            break


def _damp_swaying(island: Island, arriving: dict[Body, Motion], gravity: Vector) -> None:
    """With so few iterations a tower is like a spring, and would sway for ever.

    A box that gains speed is left alone, so that it can start to slide or to tip over.
    """
    if len(island.bodies) == 1:
        return
    slow = SWAYING * length(gravity) * TICK
    for body in island.bodies:
        if not body.is_ball and (speed := body.top_speed()) < slow:
            velocity, spin = arriving[body][:3], arriving[body][3:]
            before = length(advance(velocity, gravity, -TICK)) + length(spin) * body.radius
            if speed < 0.99 * before:
                body.motion = scale(body.velocity, DAMPING) + scale(body.spin, DAMPING)
