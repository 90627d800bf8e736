"""A slow, exact reference for what the eye sees. It shares no geometry with the engine."""

from itertools import pairwise
from math import cos, dist, inf, radians, sin


def rotate(point, axis, degrees):
    """CSS's rotateX, rotateY or rotateZ, straight from the specification's matrices."""
    x, y, z = point
    s, c = sin(radians(degrees)), cos(radians(degrees))
    return {
        "x": (x, y * c - z * s, y * s + z * c),
        "y": (x * c + z * s, y, -x * s + z * c),
        "z": (x * c - y * s, x * s + y * c, z),
    }[axis]


def into_row(direction, row):
    """A direction of the world in the space of a level's row."""
    for axis, degrees in zip("xyz", row[3:6], strict=True):
        if degrees:
            direction = rotate(direction, axis, -degrees)
    return direction


def own_point(point, row):
    return into_row([point[axis] - row[axis] for axis in range(3)], row)


def ray_through(pixel, rx, ry, size=(1200, 800), perspective=600):
    ahead = (pixel[0] - size[0] / 2, pixel[1] - size[1] / 2, -perspective)
    return rotate(rotate(ahead, "x", rx), "y", ry)


def first_hit(rows, eye, ray):
    """The number of the first row that a ray meets (or None), and the point where it does."""
    nearest, number = inf, None
    for n, row in enumerate(rows):
        (x, y, z), (dx, dy, dz) = own_point(eye, row), into_row(ray, row)
        along = -z / dz if dz else inf
        within = abs(x + dx * along) <= row[6] / 2 and abs(y + dy * along) <= row[7] / 2
        if within and 0 < along <= nearest + 1e-9:
            nearest, number = along, n
    return number, tuple(eye[axis] + ray[axis] * nearest for axis in range(3))


def _cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def _dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


class MeshesSeen:
    """Meshes from one eye. Each is (mesh, position, axes, size), and later ones win a tie."""

    def __init__(self, instances, eye):
        self.meshes = []
        for mesh, position, axes, size, *_ in instances:
            middle = [position[n] - eye[n] for n in range(3)]
            points = [
                [middle[n] + size * _dot(point, [axis[n] for axis in axes]) for n in range(3)]
                for point in mesh.points
            ]
            triangles = []
            for face in mesh.faces:
                a, *others = (points[number] for number in face.corners)
                for b, c in pairwise(others):
                    volume = _dot(a, _cross(b, c))
                    if volume < 0:  # its corners go clockwise, so we see its outside
                        triangles.append((_cross(a, b), _cross(b, c), _cross(c, a), volume, face))
            radius = max(dist(point, middle) for point in points)
            self.meshes.append((middle, _dot(middle, middle) - radius**2, triangles))

    def first_face(self, ray):
        """The first face that a ray from the eye meets, or None. It is the triple product test."""
        nearest, found, (x, y, z) = inf, None, ray
        for middle, clear, triangles in self.meshes:
            if _dot(middle, ray) ** 2 < clear * _dot(ray, ray):
                continue  # it passes the sphere round the mesh
            for p, q, r, volume, face in triangles:
                if (
                    (u := p[0] * x + p[1] * y + p[2] * z) <= 0
                    and (v := q[0] * x + q[1] * y + q[2] * z) <= 0
                    and (w := r[0] * x + r[1] * y + r[2] * z) <= 0
                    and (along := volume / (u + v + w)) <= nearest * (1 + 1e-9)
                ):
                    nearest, found = along, face
        return found
