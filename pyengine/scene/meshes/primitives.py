"""Primitives: functions that make the mesh of a box, a cone, a cylinder or a sphere."""

from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import combinations, pairwise, product
from math import cos, dist, pi, sin, sqrt, tau
from random import Random

from pyengine.errors import InputError, quote
from pyengine.geometry.polygon import edges
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector, add, cross, dot, scale, subtract, unit
from pyengine.scene.colour import Colour, ColourLike, rgb
from pyengine.scene.meshes.mesh import Mesh, MeshFace
from pyengine.scene.meshes.mesh_checks import check_sizes, whole_number

SQUARE_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
SIGNS = list(product((-1, 1), repeat=3))  # a box's eight corners
MAX_SIDES = 1000  # of a cone or a cylinder
MAX_DETAIL = 3

Profile = Sequence[tuple[float, float]]
GOLDEN = (1 + sqrt(5)) / 2  # the golden ratio
# The sides of a box, in the order of its faces: where a picture's right and its bottom point.
PICTURE_AXES: list[tuple[Vector, Vector]] = [
    ((0, 0, 1), (0, 1, 0)),  # left
    ((0, 0, -1), (0, 1, 0)),  # right
    ((1, 0, 0), (0, 0, 1)),  # top
    ((1, 0, 0), (0, 0, -1)),  # bottom
    ((-1, 0, 0), (0, 1, 0)),  # back
    ((1, 0, 0), (0, 1, 0)),  # front
]
SIDE_TINT = -0.07  # of a block's left and right, so that its corners show in the shade too
PATCHES = (0, 6, 8)  # three of a ball's twelve pentagons, which do not touch
PATCH_TINT = 0.5

Triangle = tuple[Vector, Vector, Vector]


def box(size: Vector, colour: ColourLike, bevel: float = 0.0) -> Mesh:
    """A box centred on zero. A bevel cuts a narrow face along each edge."""
    if not (isinstance(size, tuple | list) and len(size) == 3):
        raise InputError(
            "size is {value}. Write three numbers, like (2, 1, 0.5).", value=quote(size)
        )
    check_sizes(width=size[0], height=size[1], depth=size[2])
    if bevel != 0:
        check_sizes(bevel=bevel)
    bevel = min(bevel, min(size) / 4)
    # A bevel splits each corner into three points: one on each side that meets there.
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
        [point(axis, sign, u, v, 0) for u, v in SQUARE_CORNERS]
        for axis, sign in product(range(3), (-1, 1))
    ]
    if bevel:
        faces += [
            [point(axis, end, u, v, side) for end, side in ((-1, 1), (1, 1), (1, 2), (-1, 2))]
            for axis, (u, v) in product(range(3), SQUARE_CORNERS)
        ]
        faces += [[3 * number, 3 * number + 1, 3 * number + 2] for number in range(8)]
    mesh = Mesh(points, [(_clockwise(face, points), colour) for face in faces], in_order=True)
    # Rounding can leave a side's normal at 0.9999..., and bsp/blocks.py knows a side by its normal.
    for number, face in enumerate(mesh.faces[:6]):
        x, y, z = (float(round(part)) for part in face.normal)
        mesh.faces[number] = face._replace(normal=(x, y, z), offset=size[number // 2] / 2)
    return mesh


def block(size: Vector, colour: ColourLike) -> Mesh:
    """A box with marked edges, so that it stands apart from others. It can have a picture."""
    return _block(size, rgb(colour))


@lru_cache(256)  # a game of blocks has hundreds that are alike
def _block(size: Vector, colour: Colour) -> Mesh:
    mesh = box(size, colour)
    faces = []
    for face, (across, down) in zip(mesh.faces, PICTURE_AXES, strict=True):
        centre, width, height = scale(face.normal, face.offset), dot(size, across), dot(size, down)
        side = Rectangle(centre, across, down, face.normal, abs(width), abs(height))
        faces.append(face._replace(rectangle=side, tint=SIDE_TINT if across[2] else 0))
    return mesh.with_faces(faces)


def is_box(mesh: Mesh) -> bool:
    """Whether it has the shape that `box` gives with no bevel."""
    x, y, z = mesh.bounds.high
    return len(mesh.faces) == 6 and list(mesh.points) == [
        (a * x, b * y, c * z) for a, b, c in SIGNS
    ]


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


def lathe(profile: Profile, colours: Sequence[ColourLike], sides: int) -> Mesh:
    """Surface of revolution: a convex solid, made by turning a profile about the y axis.

    The profile is (radius, y) from the top down, with a colour for each step of it.
    """
    sides = whole_number("sides", sides, 3, MAX_SIDES)
    ring = [sin_cos(360 * n / sides) for n in range(sides)]
    points: list[Vector] = []
    rings: list[list[int]] = []
    for radius, y in profile:
        rings.append([len(points) + (n if radius else 0) for n in range(sides)])
        points += [(radius * x, y, radius * z) for x, z in ring[: sides if radius else 1]]
    faces = [
        (list(dict.fromkeys((upper[n - 1], upper[n], lower[n], lower[n - 1]))), colour)
        for (upper, lower), colour in zip(pairwise(rings), colours, strict=True)
        for n in range(sides)
    ]
    return Mesh(points, faces, in_order=True)


def cone(radius: float, height: float, colour: ColourLike, sides: int = 12) -> Mesh:
    """Centred on zero, with its point up."""
    check_sizes(radius=radius, height=height)
    return _in_one_colour(((0, -height / 2), (radius, height / 2), (0, height / 2)), colour, sides)


def cylinder(radius: float, height: float, colour: ColourLike, sides: int = 12) -> Mesh:
    """Centred on zero, and upright."""
    check_sizes(radius=radius, height=height)
    top, bottom = -height / 2, height / 2
    return _in_one_colour(((0, top), (radius, top), (radius, bottom), (0, bottom)), colour, sides)


def _in_one_colour(profile: Profile, colour: ColourLike, sides: int) -> Mesh:
    return _white_lathe(profile, whole_number("sides", sides, 3, MAX_SIDES)).painted(colour)


@lru_cache(64)  # a forest has hundreds that are alike
def _white_lathe(profile: Profile, sides: int) -> Mesh:
    return lathe(profile, ["white"] * (len(profile) - 1), sides)


class BallMesh(Mesh):
    """Its faces are made on first use. Most balls of a crowd never need them (see impostors.py)."""

    def __init__(self, radius: float, colour: ColourLike, detail: int, has_patches: bool) -> None:
        check_sizes(radius=radius)
        self._detail, self._colour = whole_number("detail", detail, 0, MAX_DETAIL), rgb(colour)
        self.has_patches = has_patches
        self._set_points([scale(point, radius) for point in _unit_ball(self._detail).points], True)

    @property
    def colour(self) -> Colour:
        return self._colour

    @cached_property
    def faces(self) -> list[MeshFace]:  # type: ignore[override]
        faces = [self._face(face.corners, self._colour) for face in _unit_ball(self._detail).faces]
        return self._with_patches(faces) if self.has_patches else faces

    def painted(self, colour: ColourLike) -> Mesh:
        mesh = copy(self)
        mesh._colour = rgb(colour)
        vars(mesh).pop("faces", None)
        return mesh

    @staticmethod
    def _with_patches(faces: list[MeshFace]) -> list[MeshFace]:
        per_pentagon = len(faces) // 12
        return [
            face._replace(tint=PATCH_TINT) if number // per_pentagon in PATCHES else face
            for number, face in enumerate(faces)
        ]


def ball(radius: float, colour: ColourLike, detail: int = 1) -> Mesh:
    """Subdivision sphere: a dodecahedron's 36 triangles, cut in four `detail` times, up to 3."""
    return BallMesh(radius, colour, detail, has_patches=False)


def patched_ball(radius: float, colour: ColourLike, detail: int = 1) -> Mesh:
    """A ball with three patches of another shade, so that you can see it roll."""
    return BallMesh(radius, colour, detail, has_patches=True)


@cache
def patch_directions() -> list[Vector]:
    """From the middle of a ball to the middle of each patch."""
    return [_unit_ball(0).faces[3 * pentagon].normal for pentagon in PATCHES]


@cache
def _unit_ball(detail: int) -> Mesh:
    return _sphere(_without_dents(detail), 1, "white")


def dented_ball(radius: float, colour: ColourLike) -> Mesh:
    """The same points as a ball, with the edges that subdivision gives. It is not quite convex."""
    return _sphere(_subdivided(1), radius, colour)


def icosphere(radius: float, colour: ColourLike) -> Mesh:
    """A ball of 80 faces: an icosahedron's 20 triangles, each cut in four."""
    pairs = product((1, -1), (GOLDEN, -GOLDEN))
    corners = [unit(point) for a, b in pairs for point in ((0, a, b), (a, b, 0), (b, 0, a))]
    triangles = [
        quarter
        for a, b, c in combinations(corners, 3)
        if max(dist(a, b), dist(b, c), dist(c, a)) < 1.1
        for quarter in _subdivide(a, b, c)
    ]
    return _sphere(triangles, radius, colour)


def _sphere(triangles: list[Triangle], radius: float, colour: ColourLike) -> Mesh:
    numbers: dict[Vector, int] = {}
    faces = [[numbers.setdefault(corner, len(numbers)) for corner in each] for each in triangles]
    points = [scale(corner, radius) for corner in numbers]
    return Mesh(points, [(_clockwise(face, points), colour) for face in faces], in_order=True)


def rough_sphere(radius: float, segments: int, roughness: float, colour: Colour, seed: int) -> Mesh:
    """UV sphere with random bumps. Its poles are on the x axis, and its rings are staggered."""
    rng = Random(seed)
    points: list[Vector] = []
    for ring in range(segments + 1):
        latitude = pi * min(max(ring, 0.01), segments - 0.01) / segments
        for segment in range(segments):
            turn = (segment + ring % 2 * rng.uniform(0.25, 0.75)) / segments * tau
            height = radius + rng.uniform(-roughness, roughness)
            outwards = (-cos(latitude), -sin(latitude) * cos(turn), -sin(latitude) * sin(turn))
            points.append(scale(outwards, height))
    faces = []
    for ring, segment in product(range(segments), repeat=2):
        a, b = (ring * segments + (segment + n) % segments for n in (0, 1))
        c, d = a + segments, b + segments
        for corners in ([a, b, d], [a, d, c]) if ring % 2 else ([a, b, c], [b, d, c]):
            faces.append((_clockwise(corners, points), scale(colour, rng.uniform(0.97, 1))))
    return Mesh(points, faces)


def _dodecahedron() -> list[Triangle]:
    def in_each_plane(short: float, long: float) -> list[Vector]:
        pairs = product((short, -short), (long, -long))
        return [unit(point) for a, b in pairs for point in ((0, a, b), (a, b, 0), (b, 0, a))]

    cube = [unit((x, y, z)) for x, y, z in product((-1, 1), repeat=3)]
    corners = cube + in_each_plane(1 / GOLDEN, GOLDEN)
    triangles = []
    for middle in in_each_plane(GOLDEN, 1):
        first, *others = sorted(corners, key=lambda corner: -dot(corner, middle))[:5]
        # Join one corner of the pentagon to each of the three edges that do not touch it.
        triangles += [(first, a, b) for a, b in combinations(others, 2) if dist(a, b) < 0.8]
    return triangles


def _subdivided(detail: int) -> list[Triangle]:
    triangles = _dodecahedron()
    for _ in range(detail):
        triangles = [quarter for triangle in triangles for quarter in _subdivide(*triangle)]
    return triangles


def _without_dents(detail: int) -> list[Triangle]:
    """Edge flipping: where two triangles make a valley, join their other two corners instead."""
    triangles = [
        (a, b, c) if dot(cross(a, b), c) > 0 else (a, c, b) for a, b, c in _subdivided(detail)
    ]
    by_edge = {edge: n for n, triangle in enumerate(triangles) for edge in edges(list(triangle))}
    waiting = list(by_edge)
    while waiting:
        a, b = waiting.pop()
        if (a, b) not in by_edge:
            continue
        one, other = by_edge[a, b], by_edge[b, a]
        (c,), (d,) = ({*triangles[number]} - {a, b} for number in (one, other))
        if dot(cross(subtract(b, a), subtract(c, a)), subtract(d, a)) > 1e-12:
            triangles[one], triangles[other] = (c, a, d), (d, b, c)
            del by_edge[a, b], by_edge[b, a]
            by_edge |= {edge: n for n in (one, other) for edge in edges(list(triangles[n]))}
            waiting += [(c, a), (a, d), (d, b), (b, c)]
    return triangles


def _subdivide(a: Vector, b: Vector, c: Vector) -> list[Triangle]:
    ab, bc, ca = unit(add(a, b)), unit(add(b, c)), unit(add(c, a))
    return [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)]


def _clockwise(corners: list[int], points: list[Vector]) -> list[int]:
    """Winding order: a face's corners, clockwise from outside a solid that contains zero."""
    a, b, c = (points[number] for number in corners[:3])
    return corners if dot(cross(subtract(b, a), subtract(c, a)), a) > 0 else corners[::-1]
