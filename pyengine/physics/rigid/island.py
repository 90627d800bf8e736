"""Moving boxes that touch one another. They are solved together, and fall asleep together.

  [A]
[B][C]      [D]          A, B and C are one island, and D is another.
================         The ground is fixed, so nothing is passed on through it.
"""

from typing import NamedTuple

from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.contact import Contact
from pyengine.physics.rigid.tuning import TICKS_TO_SLEEP


class Island(NamedTuple):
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


def islands(contacts: list[Contact]) -> list[Island]:
    """Sort contacts into islands. Those with fixed boxes come last, and so have the last word."""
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
