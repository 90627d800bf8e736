"""Cuts a hole in a wall or a floor, or fills one in. A level has only rectangles, so:

    +-----------+        +---+---+---+
    |    ___    |        |   |___|   |
    |   |   |   |   ->   |   |   |   |     what is left becomes several rectangles of one group
    |   |___|   |        |   |___|   |
    +-----------+        +---+---+---+

Those rectangles are a sheet: they lie in one plane, and have the same paint and options.

A hole may take a whole side of a floor. To be filled in later, the floor then remembers the px that
it lost on the left, at the top, on the right and at the bottom: {"editor_trimmed": [0, 200, 0, 0]}.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from pyengine.editor.draft import Change, Draft
from pyengine.editor.objects import stairs_of, unused_label
from pyengine.editor.piece import GROUP, PAINT, TRIMMED, Piece, rounded
from pyengine.geometry import polygon
from pyengine.geometry.polygon import Point
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector

SLIVER = 0.5  # px; edges that are nearer than this count as one
STRIP = 40  # px; a slanting hole is cut in strips, which leave no gap that the pawn can fall into
MAX_STRIPS = 40

Box = tuple[float, float, float, float]  # left, top, right and bottom, in a sheet's own space
Hole = Sequence[Vector]  # the corners of a convex shape, which is cut straight through a sheet


class Recut(NamedTuple):
    change: Change
    origins: dict[int, set[int]]  # for each new piece, those that it takes the place of

    def follow(self, numbers: set[int]) -> set[int]:
        """What has become of these pieces."""
        new = {number for number, old in self.origins.items() if old & numbers}
        return (numbers - self.change.keys()) | new


def cut(
    draft: Draft, numbers: Iterable[int], holes: Sequence[Hole], may_refill: bool = False
) -> Recut:
    return _reshape(
        draft, numbers, holes, lambda solid, gaps, _: _remainder(solid, gaps), may_refill
    )


def fill(draft: Draft, numbers: Iterable[int], holes: Sequence[Hole]) -> Recut:
    """No sheet grows past the outer edges that it had before it was cut."""

    def filled(solid: list[Box], gaps: list[Box], edges: Box) -> list[Box]:
        return _remainder(solid + [_overlap(gap, edges) for gap in gaps], [])

    return _reshape(draft, numbers, holes, filled, may_refill=True)


def sheet_of(draft: Draft, number: int) -> set[int]:
    piece = draft.pieces[number]
    return {number} | {
        n
        for n in draft.index.having(GROUP, piece.label(GROUP))
        if (other := draft.pieces[n]).row[3:6] == piece.row[3:6]
        and other.row[PAINT:] == piece.row[PAINT:]
        and _is_in_plane(other, piece.rectangle)
    }


def _reshape(
    draft: Draft,
    numbers: Iterable[int],
    holes: Sequence[Hole],
    combine: Callable[[list[Box], list[Box], Box], list[Box]],
    may_refill: bool,
) -> Recut:
    replacements: dict[frozenset[int], list[Piece]] = {}
    groups: set[str] = set()
    for sheet in sorted({frozenset(sheet_of(draft, number)) for number in numbers}, key=min):
        first = draft.pieces[min(sheet)]
        plane = first.rectangle
        solid = [_own_box(draft.pieces[number], plane) for number in sheet]
        edges = _untrimmed(_outer_edges(solid), first)
        boxes = combine(solid, [box for hole in holes for box in _hole_boxes(hole, plane)], edges)
        if abs(_area(boxes) - _area(_remainder(solid, []))) < 1:
            continue
        if boxes and (may_refill or TRIMMED in first.options):
            lost = [rounded(abs(a - b)) for a, b in zip(edges, _outer_edges(boxes), strict=True)]
            first = first.with_option(TRIMMED, lost if max(lost) > SLIVER else None)
        group = first.label(GROUP)
        if len(boxes) > 1 and not group:
            groups.add(group := unused_label(draft, GROUP, f"{first.form} 1", groups))
        elif len(boxes) == 1 and draft.index.having(GROUP, group) == sheet:
            group = ""
        first = first.with_option(GROUP, group or None)
        replacements[sheet] = [_piece_over(first, box) for box in boxes]
    return _in_order(draft, replacements)


def _in_order(draft: Draft, replacements: dict[frozenset[int], list[Piece]]) -> Recut:
    """New rows go last, and so are drawn on top. A rug or a poster must then go after them."""
    replaced, waiting = set[int]().union(*replacements), list(replacements)
    while waiting:
        old = waiting.pop()
        for number in {n for piece in replacements[old] for n in _overlapping(draft, piece)}:
            if number > min(old) and number not in replaced and not stairs_of(draft, number):
                replaced.add(number)
                waiting.append(frozenset({number}))
                replacements[waiting[-1]] = [draft.pieces[number]]
    rows = [(old, piece) for old in sorted(replacements, key=min) for piece in replacements[old]]
    added = draft.numbered(piece for _, piece in rows)
    origins = {number: set(old) for number, (old, _) in zip(added, rows, strict=True)}
    return Recut(dict.fromkeys(replaced) | added, origins)


def _overlapping(draft: Draft, piece: Piece) -> list[int]:
    """The rectangles that cover a part of it, in the same plane."""
    plane = piece.rectangle
    box = _own_box(piece, plane)
    return [
        number
        for number in draft.within(piece.bounds.grown(SLIVER))
        if (other := draft.pieces[number]).is_rectangle
        and _is_in_plane(other, plane)
        and not _is_empty(_overlap(_own_box(other, plane), box))
    ]


def _remainder(solid: list[Box], holes: list[Box]) -> list[Box]:
    """Boxes that cover what is solid and is not a hole. They are as tall as can be.

    Coordinate compression: every edge becomes a line, and each cell between them is in or out.
    """
    solid = [box for box in solid if not _is_empty(box)]
    xs, ys = (_lines(edge for box in solid + holes for edge in box[n::2]) for n in (0, 1))
    cells, boxes = list(pairwise(ys)), list[Box]()
    lefts: dict[tuple[float, float], float] = {}  # of the boxes that still grow, by top and bottom
    for left, right in pairwise([*xs, max(xs, default=0) + 10]):  # the last column is empty
        x = (left + right) / 2
        column, gaps = ([box for box in each if box[0] < x < box[2]] for each in (solid, holes))
        kept = {cell for cell in cells if _covers(column, cell) and not _covers(gaps, cell)}
        runs = [list(run) for is_kept, run in groupby(cells, kept.__contains__) if is_kept]
        spans = [(run[0][0], run[-1][1]) for run in runs]
        boxes += [(x0, y0, left, y1) for (y0, y1), x0 in lefts.items() if (y0, y1) not in spans]
        lefts = {span: lefts.get(span, left) for span in spans}
    return boxes


def _covers(column: list[Box], cell: tuple[float, float]) -> bool:
    return any(top < (cell[0] + cell[1]) / 2 < bottom for _, top, _, bottom in column)


def _lines(edges: Iterable[float]) -> list[float]:
    lines: list[float] = []
    for edge in sorted(edges):
        if not lines or edge - lines[-1] > SLIVER:
            lines.append(edge)
    return lines


def _hole_boxes(hole: Hole, plane: Rectangle) -> list[Box]:
    outline = polygon.convex_hull([plane.to_own(corner)[:2] for corner in hole])
    if len(outline) < 3:
        return []
    left, top, right, bottom = _box_around(outline)
    count = max(1, min(ceil((right - left) / STRIP), MAX_STRIPS))
    xs = [left + (right - left) * n / count for n in range(count + 1)]
    strips = (polygon.clip(outline, x0, top, x1, bottom) for x0, x1 in pairwise(xs))
    return _remainder([_box_around(strip) for strip in strips if strip], [])


def _piece_over(piece: Piece, box: Box) -> Piece:
    left, top, right, bottom = (round(edge, 2) for edge in box)
    centre = piece.rectangle.to_world((left + right) / 2, (top + bottom) / 2)
    return piece.with_numbers((*centre, *piece.row[3:6], right - left, bottom - top))


def _is_in_plane(piece: Piece, plane: Rectangle) -> bool:
    return all(abs(plane.to_own(corner)[2]) < SLIVER for corner in piece.rectangle.corners())


def _own_box(piece: Piece, plane: Rectangle) -> Box:
    return _box_around([plane.to_own(corner)[:2] for corner in piece.rectangle.corners()])


def _box_around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys), max(xs), max(ys))


def _outer_edges(boxes: list[Box]) -> Box:
    return _box_around([corner for box in boxes for corner in (box[:2], box[2:])])


def _untrimmed(box: Box, piece: Piece) -> Box:
    """With the px that the piece's sheet has lost on each side."""
    match piece.options.get(TRIMMED):
        case [*lost] if len(lost) == 4 and all(isinstance(px, int | float) for px in lost):
            return (box[0] - lost[0], box[1] - lost[1], box[2] + lost[2], box[3] + lost[3])
    return box


def _overlap(a: Box, b: Box) -> Box:
    return (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))


def _is_empty(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) <= SLIVER


def _area(boxes: list[Box]) -> float:
    return sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)
