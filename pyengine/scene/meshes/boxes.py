"""Meshes with square corners."""

from itertools import product

from pyengine.errors import InputError, quote
from pyengine.geometry.vector import Vector, cross, dot, subtract
from pyengine.scene.meshes.mesh import Colour, Mesh, Paintable, check_sizes

ROUND_A_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))
SIGNS = list(product((-1, 1), repeat=3))  # a box's eight corners


def box(size: Vector, colour: Paintable, bevel: float = 0.0) -> Mesh:
    """A box centred on zero. A bevel planes off its edges, which then catch the light."""
    if not (isinstance(size, tuple | list) and len(size) == 3):
        raise InputError(f"size is {quote(size)}. Write three numbers, like (2, 1, 0.5).")
    check_sizes(width=size[0], height=size[1], depth=size[2])
    bevel = min(bevel, min(size) / 4)
    # A bevel parts each corner into three points: one on each side that meets there.
    points: list[Vector] = []
    for corner, side in product(SIGNS, range(3) if bevel else [0]):
        x, y, z = (corner[a] * (size[a] / 2 - bevel * (a != side)) for a in range(3))
        points.append((x, y, z))

    def point(axis: int, sign: int, next_sign: int, last_sign: int, side: int) -> int:
        """The corner with these signs, counting the axes from `axis`, on one of its sides."""
        signs = (sign, next_sign, last_sign)
        number = SIGNS.index((signs[-axis], signs[1 - axis], signs[2 - axis]))
        return 3 * number + (axis + side) % 3 if bevel else number

    faces = [
        [point(axis, sign, u, v, 0) for u, v in ROUND_A_SQUARE]
        for axis, sign in product(range(3), (-1, 1))
    ]
    if bevel:
        faces += [
            [point(axis, end, u, v, side) for end, side in ((-1, 1), (1, 1), (1, 2), (-1, 2))]
            for axis, (u, v) in product(range(3), ROUND_A_SQUARE)
        ]
        faces += [[3 * number, 3 * number + 1, 3 * number + 2] for number in range(8)]
    return Mesh(points, [(facing_out(face, points), colour) for face in faces], in_order=True)


def frame(width: float, depth: float, border: float, colour: Colour) -> Mesh:
    """A flat picture frame, lying face up round a hole of this width and depth."""
    x, z = width / 2, depth / 2
    far_x, far_z = x + border, z + border
    bars = [
        (-far_x, -far_z, x, -z),
        (x, -far_z, far_x, z),
        (-x, z, far_x, far_z),
        (-far_x, -z, -x, far_z),
    ]
    points: list[Vector] = [
        (px, 0, pz)
        for x0, z0, x1, z1 in bars
        for px, pz in ((x0, z0), (x1, z0), (x1, z1), (x0, z1))
    ]
    return Mesh(points, [(range(n, n + 4), colour) for n in range(0, 16, 4)], in_order=True)


def facing_out(corners: list[int], points: list[Vector]) -> list[int]:
    """A face's corners, turned to run clockwise for someone outside a solid that holds zero."""
    a, b, c = (points[number] for number in corners[:3])
    return corners if dot(cross(subtract(b, a), subtract(c, a)), a) > 0 else corners[::-1]
