"""A slow, exact reference for what the eye sees. It shares no geometry with the engine."""

from math import cos, inf, radians, sin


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
