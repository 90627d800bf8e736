"""What to do when an island's contacts cannot agree in time.

    +-----------+
    |   heavy   |      The sliver passes only its own small weight of push from the ground to the
    +-----------+      heavy box in each pass. Thousands of passes would be needed, and meanwhile
       ========        the heavy box would sink through it.
    #############

So we work outwards from the ground, one box at a time, and treat the boxes already done as props
that do not give. A prop may stop a box, but must never throw it: a sliver has no such strength.
"""

from pyengine.geometry.vector import dot, scale
from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.contact import Contact, Point, agree
from pyengine.physics.rigid.island import Island
from pyengine.physics.rigid.tuning import STEADY


def prop_up(island: Island) -> None:
    waiting = sorted(island.bodies, key=lambda body: body.mass)  # the light ones get squeezed

    def props_of(body: Body) -> list[Contact]:
        return [
            contact
            for contact in island.contacts
            if (contact.b is body and contact.a not in waiting)
            or (contact.a is body and contact.b not in waiting)
        ]

    def next_body() -> Body | None:
        return next((body for body in waiting if any(map(Contact.presses, props_of(body)))), None)

    while body := next_body():
        _rest_on(body, props_of(body))
        waiting.remove(body)


def _rest_on(body: Body, props: list[Contact]) -> None:
    """Stop a box from running into its props, or slipping over them."""
    points = []
    for contact in props:
        points += _one_sided(contact, body) if contact.a.mass else contact.points
    agree(points)


def _one_sided(contact: Contact, body: Body) -> list[Point]:
    """The contact's points as they would be if the other box were fixed."""
    prop, sign = (contact.a, 1) if body is contact.b else (contact.b, -1)
    stand_in = Body(prop.size, prop.position, friction=prop.friction)
    corners = [(point.place, point.gap) for point in contact.points]
    copy = Contact(stand_in, body, scale(contact.normal, sign), corners)
    is_steady = prop.top_speed() < STEADY
    for point, original in zip(copy.points, contact.points, strict=True):
        retreat = -dot(prop.velocity_at(point.place), copy.normal)
        point.allowed_speed = max(0.0, point.allowed_speed + retreat)
        if is_steady:  # the weight that it bears already gives it grip
            push = scale(contact.push_at(original), sign)
            point.pressure = original.pressure
            point.grip_across, point.grip_along = dot(push, copy.across), dot(push, copy.along)
    return copy.points
