"""All the boxes, and what happens to them in one tick."""

from pyengine.errors import InputError
from pyengine.geometry.vector import ZERO, Vector, advance, length
from pyengine.physics.rigid.body import TICK, Body, checked_vector
from pyengine.physics.rigid.collide import CONTACT_MARGIN, SweptVolume
from pyengine.physics.rigid.contact import Contact
from pyengine.physics.rigid.solver import Island, find_islands, position_corrections, solve

MAX_ROUNDS = 3  # of finding and solving contacts in a tick, since a hit can send a box at another


class World:
    def __init__(self, gravity: Vector = (0, 10, 0)) -> None:
        self.gravity = checked_vector("gravity", gravity)  # units a second, gained every second
        self.bodies: list[Body] = []
        self.impact = 0.0  # units a second; the hardest new hit of the last tick
        self._contacts: dict[tuple[Body, Body], Contact] = {}  # the latest, also of sleeping boxes

    def add(self, body: Body) -> Body:
        if body in self.bodies:
            raise InputError("This box is in the world already. Make a new Body for a second one.")
        self.bodies.append(body)
        self._wake_around(body)
        return body

    def remove(self, body: Body) -> None:
        if body not in self.bodies:
            raise InputError("This box is not in the world. Has it been removed already?")
        self.bodies.remove(body)
        self._contacts = {pair: old for pair, old in self._contacts.items() if body not in pair}
        self._wake_around(body)

    def step(self) -> None:
        """One tick of 0.01 seconds."""
        self.impact = 0.0
        awake = [body for body in self.bodies if not body.asleep]
        if not awake:
            return
        for body in awake:
            self._apply_gravity(body)

        for _ in range(MAX_ROUNDS):
            volumes = self._swept_volumes(awake)
            islands = find_islands(self._find_contacts(awake, volumes))
            for island in islands:
                solve(island)
                self._record_impact(island)
            pushed = (body for island in islands for body in island.bodies)
            if not any(volumes[body].may_be_left_by(body) for body in pushed):
                break

        self._move(awake, islands)
        for island in islands:
            island.sleep_if_still()

    def _apply_gravity(self, body: Body) -> None:
        body.velocity = advance(body.velocity, self.gravity, TICK)

    def _swept_volumes(self, awake: list[Body]) -> dict[Body, SweptVolume]:
        touching = [body for pair in self._contacts for body in pair]
        return {
            body: SweptVolume.any_direction(body) if body in touching else SweptVolume.ahead(body)
            for body in awake
        }

    def _find_contacts(self, awake: list[Body], volumes: dict[Body, SweptVolume]) -> list[Contact]:
        """The broad phase, then the narrow. A sleeping box that is touched joins `awake`."""
        found = {}
        others = self.bodies[:]
        for body in awake:
            others.remove(body)
            region, reach, _ = volumes[body]
            for other in others:
                theirs = volumes.get(other)
                if not region.touches(theirs.region if theirs else other.bounds):
                    continue
                a, b = self._in_order(body, other)
                if contact := Contact.between(a, b, reach + (theirs.reach if theirs else 0)):
                    found[a, b] = contact
                    if earlier := self._contacts.get((a, b)):
                        contact.copy_impulses_from(earlier)
                    if other.asleep and other.mass:
                        other.wake()
                        self._apply_gravity(other)
                        awake.append(other)
                        volumes[other] = SweptVolume.any_direction(other)

        sleeping = {(a, b): old for (a, b), old in self._contacts.items() if a.asleep and b.asleep}
        self._contacts = sleeping | found
        return list(found.values())

    def _in_order(self, one: Body, other: Body) -> tuple[Body, Body]:
        """A fixed box first, or else the older, so that a pair is the same from tick to tick."""
        if not other.mass or self.bodies.index(other) < self.bodies.index(one):
            return other, one
        return one, other

    def _record_impact(self, island: Island) -> None:
        settling = 2 * length(self.gravity) * TICK  # a box that only shifts its weight is silent
        for contact in island.contacts:
            if (speed := contact.impact()) > settling:
                self.impact = max(self.impact, speed)

    def _move(self, awake: list[Body], islands: list[Island]) -> None:
        shifts: dict[Body, Vector] = {}
        for island in islands:
            shifts |= position_corrections(island.contacts)
        for body in awake:
            body.move(shifts.get(body, ZERO))

    def _wake_around(self, body: Body) -> None:
        region = body.bounds.grown(CONTACT_MARGIN)
        for other in self.bodies:
            if region.touches(other.bounds):
                other.wake()
