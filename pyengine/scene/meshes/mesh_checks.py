"""Checks the numbers that an author gives to `Mesh` and to the primitives."""

from collections.abc import Iterable
from math import inf
from typing import Any

from pyengine.errors import InputError, quote
from pyengine.geometry.vector import Vector
from pyengine.scene.colour import Colour, rgb

MAX_COORDINATE = 1e9  # a larger number has no room left for millimetres, and soon overflows


def check_sizes(**sizes: object) -> None:
    for name, size in sizes.items():
        if not (isinstance(size, int | float) and 0 < size < inf):
            raise InputError(
                "{name} is {value}. Write a number larger than 0.", name=name, value=quote(size)
            )
        if size >= MAX_COORDINATE:
            raise InputError("{name} is {value}, which is too large.", name=name, value=quote(size))


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, int | float) and least <= value <= most and value == int(value):
        return int(value)
    raise InputError(
        "{name} is {value}. Write a whole number from {least} to {most:,}.",
        name=name,
        value=quote(value),
        least=least,
        most=most,
    )


def read_points(points: object) -> list[Vector]:
    found = [_read_point(point, number) for number, point in enumerate(_items(points))]
    if not found:
        raise InputError(
            "points is {value}. Write a list, like [(0, 0, 0), (1, 0, 0), (0, 1, 0)].",
            value=quote(points),
        )
    return found


def read_faces(faces: object, point_count: int) -> list[tuple[tuple[int, ...], Colour]]:
    listed = _items(faces)
    if not listed:
        raise InputError(
            "faces is {value}. Write a list, like [((0, 1, 2), 'red')].", value=quote(faces)
        )
    return [_read_face(face, number, point_count) for number, face in enumerate(listed)]


def _read_point(point: object, number: int) -> Vector:
    match point:
        case (int() | float() as x, int() | float() as y, int() | float() as z):
            if abs(x) < MAX_COORDINATE and abs(y) < MAX_COORDINATE and abs(z) < MAX_COORDINATE:
                return (x, y, z)
    raise InputError(
        "{name} is {value}. Write three numbers, like (0, -1, 2.5).",
        name=f"points[{number}]",
        value=quote(point),
    )


def _read_face(face: Any, number: int, point_count: int) -> tuple[tuple[int, ...], Colour]:
    match face:
        case (listed, colour) if len(corners := _items(listed)) >= 3:
            found = [n for n in corners if isinstance(n, int) and -point_count <= n < point_count]
            if len(found) == len(corners):
                return tuple([n % point_count for n in found]), rgb(colour)
            raise InputError(
                "{name} has the corners {value}, but the points are numbered from 0 to {last}.",
                name=f"faces[{number}]",
                value=quote(listed),
                last=point_count - 1,
            )
    raise InputError(
        "{name} is {value}. Write three or more corners and a colour, like ((0, 1, 2), 'red').",
        name=f"faces[{number}]",
        value=quote(face),
    )


def _items(values: object) -> list[object]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else []
