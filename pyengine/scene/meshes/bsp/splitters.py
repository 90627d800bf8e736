"""Chooses a splitter: the plane that divides some fragments into two sets.

Any plane gives a right picture. A good one cuts few faces, since every piece costs a div.
"""

from collections.abc import Iterator, Sequence
from math import dist, inf, sqrt
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.plane import Plane
from pyengine.geometry.vector import Vector, lerp, subtract, unit
from pyengine.scene.meshes.bsp.fragment import (
    BACK,
    BOTH,
    FRONT,
    RESTING,
    THICKNESS,
    Fragment,
    WorldMesh,
)

AXES: tuple[Vector, ...] = ((-1, 0, 0), (0, -1, 0), (0, 0, -1))  # so what is above is in front
HOSTS, GUESTS = 3, 3  # how many fragments give planes to try, and how many others each is tried on
MANY = 8  # more fragments than this are also tried with a plane through their middle


class Division(NamedTuple):
    plane: Plane
    front: list[Fragment]
    back: list[Fragment]
    both: list[Fragment]  # these are still to be cut


def divide_by(
    plane: Plane, fragments: Sequence[Fragment], host: Fragment | None = None
) -> Division:
    """The plane is that of a side of the `host`, if there is one."""
    sides: dict[int, list[Fragment]] = {FRONT: [], BACK: [], BOTH: []}
    for fragment in fragments:
        sides[BACK if fragment is host else fragment.side_of(plane)].append(fragment)
    return Division(plane, *sides.values())


def at_a_gap(fragments: Sequence[Fragment], bounds: Bounds, layers_first: bool) -> Division | None:
    """Sweep along x, y and z for a gap between the bounding boxes, near their middle."""
    count, best, best_score = len(fragments), None, 0.0
    extents = subtract(bounds.high, bounds.low)
    for axis in sorted(range(3), key=lambda n: (layers_first and n != 1, -extents[n])):
        if best and (layers_first or best_score >= count // 2 * extents[axis]):
            break
        in_line = sorted(fragments, key=lambda fragment: fragment.bounds[0][axis])
        end = in_line[0].bounds[1][axis]
        for number in range(1, count):
            low, high = in_line[number].bounds
            if end <= low[axis] + RESTING:
                score = min(number, count - number) * extents[axis]
                if score > best_score:
                    best, best_score = (axis, low[axis], in_line, number), score
            if high[axis] > end:
                end = high[axis]
    if not best:
        return None
    axis, at, in_line, number = best
    return Division(Plane(AXES[axis], -at), in_line[:number], in_line[number:], [])


def with_fewest_cuts(fragments: Sequence[Fragment], bounds: Bounds) -> Division | Fragment | None:
    """For fragments with no gap between them. There are two cases where no plane is needed.

    A fragment is given back if all the others are inside it. None means that no face hides another.
    """
    by_size = sorted(fragments, key=lambda fragment: -fragment.size * fragment.owner.instance.lit)
    # Only the largest are hosts, so that a floor is not cut by all that is sunk in it.
    hosts = [each for each in by_size[:HOSTS] if each.size >= by_size[0].size / 2]
    best, least = None, inf
    for division in _candidates(hosts, by_size, bounds):
        if isinstance(division, Fragment):
            return division
        if division.back and (division.front or division.both):
            cuts = sum([each.size * sqrt(len(each.faces)) for each in division.both])
            cost = (cuts + 0.01) / (0.5 + min(len(division.front), len(division.back)))
            if cost < least:
                best, least = division, cost
            if not cuts and len(fragments) <= MANY:
                break
    return best or _any_division(by_size)


def _candidates(
    hosts: list[Fragment], fragments: list[Fragment], bounds: Bounds
) -> Iterator[Division | Fragment]:
    for host in hosts:
        owner, guests = host.owner, [each for each in fragments if each is not host]
        if not owner.is_convex:
            for face in host.faces[:: 1 + len(host.faces) // GUESTS]:
                yield divide_by(owner.plane_of(face), fragments)
            continue
        found = False
        for guest in guests[:: 1 + len(guests) // (GUESTS + 1)]:
            if division := _between_middles(host, guest, fragments):
                yield division
            for point in (lerp(*guest.bounds, 0.5), _furthest(guest, owner.centre)):
                if (plane := owner.plane_facing(point)).distance(point) > THICKNESS:
                    found = True
                    yield divide_by(plane, fragments, host)
                    break
        if not found:
            side = next(filter(None, (_side_before(owner, guest) for guest in guests)), None)
            yield divide_by(side, fragments, host) if side else host

    if len(fragments) > MANY:
        axis = max(range(3), key=lambda n: bounds.high[n] - bounds.low[n])
        middle = sorted([fragment.bounds.low[axis] for fragment in fragments])[len(fragments) // 2]
        division = divide_by(Plane(AXES[axis], -middle), fragments)
        if division.front and len(division.both) < len(fragments) / 2:
            yield division


def _side_before(host: WorldMesh, guest: Fragment) -> Plane | None:
    """The plane of a side of the host that has some of the guest in front of it, if any has."""
    if len(host.sides) < len(guest.corners):
        planes = map(host.plane_of, host.sides)
        return next((it for it in planes if max(it.distances(guest.corners)) > THICKNESS), None)
    middle, depth = host.instance.position, host.inner_radius
    corners = (corner for corner in guest.corners if dist(corner, middle) > depth)
    pairs = ((host.plane_facing(corner), corner) for corner in corners)
    return next((plane for plane, corner in pairs if plane.distance(corner) > THICKNESS), None)


def _between_middles(host: Fragment, guest: Fragment, fragments: list[Fragment]) -> Division | None:
    """Round things that are apart have a gap at right angles to the line between their middles."""
    if len(host.faces) <= 6 or dist(host.owner.centre, guest.owner.centre) < THICKNESS:
        return None
    normal = unit(subtract(guest.owner.centre, host.owner.centre))
    plane = Plane(normal, max(Plane(normal, 0).distances(host.corners)))
    return divide_by(plane, fragments, host) if guest.side_of(plane) == FRONT else None


def _furthest(fragment: Fragment, point: Vector) -> Vector:
    distances = [dist(corner, point) for corner in fragment.corners]
    return fragment.corners[distances.index(max(distances))]


def _any_division(fragments: list[Fragment]) -> Division | None:
    """By the first face that has something in front of it."""
    corners = list({corner for fragment in fragments for corner in fragment.corners})
    for fragment in fragments:
        for face in fragment.faces:
            plane = fragment.owner.plane_of(face)
            if max(plane.distances(corners)) > THICKNESS or len(fragments) <= MANY:
                division = divide_by(
                    plane, fragments, fragment if fragment.owner.is_convex else None
                )
                if division.both or (division.front and division.back):
                    return division
    return None


def on_surface_of(host: Fragment, guest: Fragment) -> Fragment | None:
    """Of a guest that is inside a host: the faces that lie in the host's own, and so may show."""
    faces = [face for face in guest.faces if host.owner.has_side_in(guest.owner.plane_of(face))]
    return guest.with_faces(faces) if faces else None
