"""Eases apart boxes that have sunk into each other.

Contacts think in straight lines, but a turning box's corners move in curves, so small overlaps do
happen. Pushing the boxes apart would leave them with speed from nowhere. We shift them instead.
"""

from pyengine.geometry.vector import ZERO, Vector, advance, dot, subtract
from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.contact import Contact
from pyengine.physics.rigid.tuning import MAX_NUDGE, NUDGE_PASSES, SLOP, TICK


def nudges(contacts: list[Contact]) -> dict[Body, Vector]:
    """How far to shift each box. Two that both move go halves, whatever they weigh."""
    needs = [(contact, min(_depth(contact) - SLOP, MAX_NUDGE)) for contact in contacts]
    shifts: dict[Body, Vector] = {}
    if all(need <= 0 for _, need in needs):
        return shifts
    for _ in range(NUDGE_PASSES):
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
