"""Finds the pushes that satisfy all of an island's contacts at once."""

from pyengine.physics.rigid.contact import agree
from pyengine.physics.rigid.island import Island
from pyengine.physics.rigid.props import prop_up


def solve(island: Island) -> None:
    """Change the velocities and spins of the island's boxes so that they obey their contacts."""
    _start_from_guesses(island)
    if not agree([point for contact in island.contacts for point in contact.points]):
        prop_up(island)


def _start_from_guesses(island: Island) -> None:
    """A pile needs much the same pushes as it did a tick ago."""
    energy = island.kinetic_energy()
    for contact in island.contacts:
        for point in contact.points:
            point.try_guess(contact)
    # The push that has just stopped a fall would, given again, throw the box back up.
    if island.kinetic_energy() > energy:
        for contact in island.contacts:
            for point in contact.points:
                point.let_go()
