"""The constraint solver: finds the impulses that satisfy all of an island's contacts at once.

`solve` uses warm starting, then sequential impulses, and shock propagation if those do not
converge. Position correction removes any overlap that is left.
"""

from typing import NamedTuple

from pyengine.geometry.vector import ZERO, Vector, advance, dot, scale, subtract
from pyengine.physics.rigid.body import TICK, Body
from pyengine.physics.rigid.contact import SLOP, Contact, ContactPoint

MAX_ITERATIONS = 16  # over the contacts of one island
TOLERANCE = 0.001  # units a second; when no impulse changes a speed by more, the iterations end
STEADY_SPEED = 0.1  # units a second; a slower box holds the one on top of it as the ground would
MAX_CORRECTION = 0.02  # units a tick
CORRECTION_ITERATIONS = 4
TICKS_TO_SLEEP = 50


class Island(NamedTuple):
    """Moving boxes that touch one another. They are solved together, and fall asleep together.

      [A]
    [B][C]      [D]          A, B and C are one island, and D is another.
    ================         The ground is fixed, so nothing is passed on through it.
    """

    bodies: list[Body]
    contacts: list[Contact]

    def kinetic_energy(self) -> float:
        total = 0.0
        for body in self.bodies:  # not sum(), whose last bit depends on the version of Python
            total += body.kinetic_energy()
        return total

    def sleep_if_still(self) -> None:
        if all(body.still_ticks >= TICKS_TO_SLEEP for body in self.bodies):
            for body in self.bodies:
                body.sleep()


def find_islands(contacts: list[Contact]) -> list[Island]:
    """Connected components. Contacts with fixed boxes come last, so they are solved best."""
    found: list[Island] = []
    for contact in contacts:
        ends = [body for body in (contact.a, contact.b) if body.mass]
        joined = Island([], [])
        for island in found[:]:
            if ends[0] in island.bodies or ends[-1] in island.bodies:
                found.remove(island)
                joined.bodies.extend(island.bodies)
                joined.contacts.extend(island.contacts)
        joined.bodies.extend([body for body in ends if body not in joined.bodies])
        joined.contacts.append(contact)
        found.append(joined)
    for island in found:
        island.contacts.sort(key=lambda contact: not contact.a.mass)
    return found


def solve(island: Island) -> None:
    """Change the velocities and spins of the island's boxes to satisfy their contacts."""
    _warm_start(island)
    if not sequential_impulses([point for contact in island.contacts for point in contact.points]):
        shock_propagation(island)


def _warm_start(island: Island) -> None:
    """Warm starting: begin with the last tick's impulses, since a pile needs much the same."""
    energy = island.kinetic_energy()
    for contact in island.contacts:
        for point in contact.points:
            point.warm_start(contact)
    # The impulse that has just stopped a fall would, given again, throw the box back up.
    if island.kinetic_energy() > energy:
        for contact in island.contacts:
            for point in contact.points:
                point.reset()


def sequential_impulses(points: list[ContactPoint]) -> bool:
    """Sequential impulses: solve one point at a time. False if it does not converge.

    Solving one point disturbs the others a little, so repeat until the changes are tiny.
    """
    for _ in range(MAX_ITERATIONS):
        changes = [point.solve_friction() for point in points]
        changes += [point.solve_normal() for point in points]
        if max(changes) < TOLERANCE:
            return True
    return False


def shock_propagation(island: Island) -> None:
    """Shock propagation, for an island on which sequential impulses did not converge.

        +-----------+
        |   heavy   |      In each iteration, the thin box passes only a small impulse from the
        +-----------+      ground to the heavy one. Thousands of iterations would be needed, and
           ========        meanwhile the heavy box would sink through it.
        #############

    So we work outwards from the ground, one box at a time, and treat the boxes already done as
    fixed supports. A support may stop a box, but must never throw it: it may be far too light.
    """
    waiting = sorted(island.bodies, key=lambda body: body.mass)  # the light ones get squeezed

    def supports_of(body: Body) -> list[Contact]:
        return [
            contact
            for contact in island.contacts
            if (contact.b is body and contact.a not in waiting)
            or (contact.a is body and contact.b not in waiting)
        ]

    def next_body() -> Body | None:
        supported = (body for body in waiting if any(map(Contact.is_pushing, supports_of(body))))
        return next(supported, None)

    while body := next_body():
        _rest_on(body, supports_of(body))
        waiting.remove(body)


def _rest_on(body: Body, supports: list[Contact]) -> None:
    """Stop a box from running into its supports, or sliding over them."""
    points = []
    for contact in supports:
        points += _one_sided(contact, body) if contact.a.mass else contact.points
    sequential_impulses(points)


def _one_sided(contact: Contact, body: Body) -> list[ContactPoint]:
    """The contact's points as they would be if the other box were fixed."""
    support, sign = (contact.a, 1) if body is contact.b else (contact.b, -1)
    fixed = Body(support.size, support.position, friction=support.friction)
    corners = [(point.place, point.gap) for point in contact.points]
    copy = Contact(fixed, body, scale(contact.normal, sign), corners)
    is_steady = support.top_speed() < STEADY_SPEED
    for point, original in zip(copy.points, contact.points, strict=True):
        retreat = -dot(support.velocity_at(point.place), copy.normal)
        point.allowed_speed = max(0.0, point.allowed_speed + retreat)
        if is_steady:  # the weight on it already gives it friction
            push = scale(contact.impulse_at(original), sign)
            point.normal_impulse = original.normal_impulse
            point.impulse_across = dot(push, copy.across)
            point.impulse_along = dot(push, copy.along)
    return copy.points


def position_corrections(contacts: list[Contact]) -> dict[Body, Vector]:
    """Position correction: how far to shift each box, so that it no longer overlaps others.

    Contacts assume straight paths, but a turning box's corners move in curves, so small overlaps
    do happen. An impulse would leave the boxes with extra speed, so we shift them instead. Two
    that both move go half the way each, whatever they weigh.
    """
    needs = [(contact, min(_depth(contact) - SLOP, MAX_CORRECTION)) for contact in contacts]
    shifts: dict[Body, Vector] = {}
    if all(need <= 0 for _, need in needs):
        return shifts
    for _ in range(CORRECTION_ITERATIONS):
        for contact, need in needs:
            a, b, normal = contact.a, contact.b, contact.normal
            shift_a, shift_b = shifts.get(a, ZERO), shifts.get(b, ZERO)
            missing = need - dot(subtract(shift_b, shift_a), normal)
            if missing > 0 and a.mass:
                shifts[a] = advance(shift_a, normal, -missing / 2)
                shifts[b] = advance(shift_b, normal, missing / 2)
            elif missing > 0:
                shifts[b] = advance(shift_b, normal, missing)
    return shifts


def _depth(contact: Contact) -> float:
    """How far the boxes will overlap at the end of the tick."""
    return max(-point.gap - point.apart.speed() * TICK for point in contact.points)
