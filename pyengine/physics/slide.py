"""What is left of a move that pushes against surfaces."""

from itertools import combinations

from pyengine.geometry.vector import ZERO, Vector, advance, cross, dot, scale, unit


def slide(move: Vector, normals: list[Vector]) -> Vector:
    """The nearest thing to `move` that goes into none of the surfaces with these normals."""

    def is_free(way: Vector) -> bool:
        return all(dot(way, normal) > -1e-9 for normal in normals)

    # Along one surface: take away the part of the move that points into it.
    for normal in normals:
        into = dot(move, normal)
        if into < 0 and is_free(way := advance(move, normal, -into)):
            return way

    # Along the crease where two of them meet.
    creases = (unit(cross(a, b)) for a, b in combinations(normals, 2))
    ways = (scale(crease, dot(move, crease)) for crease in creases)
    return max(filter(is_free, ways), key=lambda way: dot(way, way), default=ZERO)
