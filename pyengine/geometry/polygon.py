"""Flat convex polygons, as lists of corners in order."""

from bisect import insort
from collections.abc import Iterator
from math import dist
from typing import Any, TypeVar

Point = tuple[float, float]
Line = tuple[Point, Point]
Polygon = list[Point]
Corner = TypeVar("Corner", tuple[float, float], tuple[float, float, float])

NO_AREA = 1.0  # square px; too little to see
MERGE_TRIES = 6  # other polygons that each is tried with, so that many do not take long


def box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def edges(polygon: list[Corner]) -> Iterator[tuple[Corner, Corner]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def area(polygon: Polygon) -> float:
    """The shoelace formula. Positive when the corners run clockwise on a screen, else negative."""
    return sum([ax * by - bx * ay for (ax, ay), (bx, by) in edges(polygon)]) / 2


def cut(polygon: list[Corner], axis: int, limit: float, keep: int) -> list[Corner]:
    """Sutherland-Hodgman clipping against one line or plane.

    The part whose coordinate on an axis is above (keep=1) or below (keep=-1) a limit.
    """
    distances = [(corner[axis] - limit) * keep for corner in polygon]
    if not distances or min(distances) >= 0:
        return polygon
    kept = []
    for n, a_distance in enumerate(distances):
        after = n + 1 - len(polygon)
        if a_distance >= 0:
            kept.append(polygon[n])
        if a_distance * distances[after] < 0:
            fraction, a, b = (
                a_distance / (a_distance - distances[after]),
                polygon[n],
                polygon[after],
            )
            crossing: Any = tuple([a[k] + (b[k] - a[k]) * fraction for k in range(len(a))])
            kept.append(crossing)
    return kept


def clip(polygon: Polygon, left: float, top: float, right: float, bottom: float) -> Polygon:
    """Sutherland-Hodgman clipping: the part that lies within a box."""
    if not polygon:
        return []
    xs, ys = zip(*polygon, strict=True)
    x0, y0, x1, y1 = min(xs), min(ys), max(xs), max(ys)
    if x0 >= right or x1 <= left or y0 >= bottom or y1 <= top:
        return []
    if x0 < left:
        polygon = cut(polygon, 0, left, keep=1)
    if x1 > right:
        polygon = cut(polygon, 0, right, keep=-1)
    if y0 < top:
        polygon = cut(polygon, 1, top, keep=1)
    if y1 > bottom:
        polygon = cut(polygon, 1, bottom, keep=-1)
    return polygon if len(polygon) > 2 else []


def offset_outwards(polygon: Polygon, margin: float) -> Polygon:
    """Polygon offsetting: every edge is moved outwards by about the margin."""
    corners = [a for a, b in edges(polygon) if dist(a, b) > 1e-6]
    outward = margin if area(corners) > 0 else -margin
    pushes = [
        ((b[1] - a[1]) * outward / dist(a, b), (a[0] - b[0]) * outward / dist(a, b))
        for a, b in edges(corners)
    ]
    return [
        (x + pushes[n - 1][0] + pushes[n][0], y + pushes[n - 1][1] + pushes[n][1])
        for n, (x, y) in enumerate(corners)
    ]


def intersection(polygon: Polygon, clockwise: Polygon) -> Polygon:
    """Sutherland-Hodgman clipping: the part that lies within another polygon."""
    for (ax, ay), (bx, by) in edges(clockwise):
        # The third number is positive on the inner side of the edge.
        corners = [(x, y, (bx - ax) * (y - ay) - (by - ay) * (x - ax)) for x, y in polygon]
        polygon = [(x, y) for x, y, _ in cut(corners, 2, 0, keep=1)]
    return polygon


def merged(polygons: list[Polygon]) -> list[Polygon]:
    """The same shape in fewer pieces: two that make a convex polygon together become that one."""
    clockwise = [polygon if area(polygon) > 0 else polygon[::-1] for polygon in polygons]
    waiting = sorted([polygon for polygon in clockwise if area(polygon) > NO_AREA], key=area)
    kept: list[Polygon] = []  # the largest first
    while waiting:
        polygon = waiting.pop()  # the largest
        for other in kept[:MERGE_TRIES]:
            if union := _convex_union(polygon, other):
                kept.remove(other)
                waiting.append(union)
                break
        else:
            insort(kept, polygon, key=lambda each: -area(each))
    return kept


def _convex_union(a: Polygon, b: Polygon) -> Polygon | None:
    """The hull of both, if they fill it."""
    # Rounded, so that the corners on an upright side have one x, and are sorted by their y.
    hull = convex_hull([(round(x, 6), round(y, 6)) for x, y in a + b], 1e-3)
    empty = area(hull) - area(a) - area(b)  # if they do not overlap
    return hull if empty < NO_AREA and abs(empty + area(intersection(a, b))) < NO_AREA else None


def simplified(polygon: Polygon, most: int) -> Polygon:
    """Visvalingam's algorithm: drop the corner that adds the least area, until `most` are left."""
    polygon = polygon[:: 1 + len(polygon) // (4 * most)]
    while len(polygon) > most:
        triples = zip(polygon[-1:] + polygon, polygon, polygon[1:] + polygon[:1], strict=False)
        areas = [abs((b - a) * (w - u) - (c - a) * (v - u)) for (a, u), (b, v), (c, w) in triples]
        del polygon[areas.index(min(areas))]
    return polygon


def convex_hull(points: list[Point], straight: float = 1e-9) -> Polygon:
    """Andrew's monotone chain: the smallest convex polygon that holds all the points.

    A corner counts as `straight`, and is left out, if the cross product of its sides is no larger.
    """

    def half(in_order: list[Point]) -> Polygon:
        chain: Polygon = []
        for x, y in in_order:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > straight:
                    break
                chain.pop()  # that corner is not on the outline
            chain.append((x, y))
        return chain[:-1]

    left_to_right = sorted(points)
    return half(left_to_right) + half(left_to_right[::-1])
