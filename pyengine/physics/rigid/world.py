"""All the boxes, and what happens to them in one tick."""

from pyengine.errors import InputError
from pyengine.geometry.vector import ZERO, Vector, advance, length
from pyengine.physics.rigid.body import Body, checked_vector
from pyengine.physics.rigid.contact import Contact
from pyengine.physics.rigid.island import Island, islands
from pyengine.physics.rigid.lookout import Lookout
from pyengine.physics.rigid.overlap import nudges
from pyengine.physics.rigid.solver import solve
from pyengine.physics.rigid.tuning import MAX_LOOKS, SPARE_REACH, TICK


class World:
    def __init__(self, gravity: Vector = (0, 10, 0)) -> None:
        self.gravity = checked_vector("gravity", gravity)  # units a second, gained every second
        self.bodies: list[Body] = []
        self.impact = 0.0  # units a second; the hardest new hit of the last tick
        self._contacts: dict[tuple[Body, Body], Contact] = {}  # the latest, sleepers' included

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
            self._pull(body)

        for _ in range(MAX_LOOKS):
            lookouts = self._look_around(awake)
            piles = islands(self._find_contacts(awake, lookouts))
            for island in piles:
                solve(island)
                self._listen(island)
            if not any(lookouts[body].outrun_by(body) for pile in piles for body in pile.bodies):
                break

        self._move(awake, piles)
        for island in piles:
            island.sleep_if_still()

    def _pull(self, body: Body) -> None:
        body.velocity = advance(body.velocity, self.gravity, TICK)

    def _look_around(self, awake: list[Body]) -> dict[Body, Lookout]:
        touching = [body for pair in self._contacts for body in pair]
        return {
            body: Lookout.all_round(body) if body in touching else Lookout.ahead(body)
            for body in awake
        }

    def _find_contacts(self, awake: list[Body], lookouts: dict[Body, Lookout]) -> list[Contact]:
        """Sleepers that are touched join the end of `awake`, and look around in their turn."""
        found = {}
        others = self.bodies[:]
        for body in awake:
            others.remove(body)
            region, reach, _ = lookouts[body]
            for other in others:
                theirs = lookouts.get(other)
                if not region.touches(theirs.region if theirs else other.bounds):
                    continue
                a, b = self._in_order(body, other)
                if contact := Contact.between(a, b, reach + (theirs.reach if theirs else 0)):
                    found[a, b] = contact
                    if earlier := self._contacts.get((a, b)):
                        contact.inherit(earlier)
                    if other.asleep and other.mass:
                        other.wake()
                        self._pull(other)
                        awake.append(other)
                        lookouts[other] = Lookout.all_round(other)

        sleeping = {(a, b): old for (a, b), old in self._contacts.items() if a.asleep and b.asleep}
        self._contacts = sleeping | found
        return list(found.values())

    def _in_order(self, one: Body, other: Body) -> tuple[Body, Body]:
        """A fixed box first, or else the older, so that a pair is the same from tick to tick."""
        if not other.mass or self.bodies.index(other) < self.bodies.index(one):
            return other, one
        return one, other

    def _listen(self, island: Island) -> None:
        settling = 2 * length(self.gravity) * TICK  # a box that only shifts its weight is silent
        for contact in island.contacts:
            if (speed := contact.impact()) > settling:
                self.impact = max(self.impact, speed)

    def _move(self, awake: list[Body], piles: list[Island]) -> None:
        shifts: dict[Body, Vector] = {}
        for island in piles:
            shifts |= nudges(island.contacts)
        for body in awake:
            body.move(shifts.get(body, ZERO))

    def _wake_around(self, body: Body) -> None:
        region = body.bounds.grown(SPARE_REACH)
        for other in self.bodies:
            if region.touches(other.bounds):
                other.wake()
