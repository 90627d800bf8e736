"""The editor's state: a draft, a tool, a storey, a grid and a selection. Snapping and picking."""

from collections import Counter
from math import dist

from pyengine.editor.draft import START, Draft
from pyengine.editor.objects import group_kind, object_of
from pyengine.editor.piece import GROUP, PAINT, STANDING_HEIGHT, Piece, floor_of, storey_at
from pyengine.editor.stairwells import change_pieces
from pyengine.editor.transforms import Operation
from pyengine.geometry.polygon import Point, edges
from pyengine.level.item_kinds import ITEM_KINDS
from pyengine.level.plan import FLOOR, WALL

PAINTS = {  # of what each tool builds, at first
    "wall": WALL,
    "floor": FLOOR,
    "ramp": "#FFD97A",
    "stairs": "#FFD97A",
    "box": "#D9A066",
    "lift": "#7CC8F5",
    "platform": "#7CC8F5",
    "lava": "#FF5A1F",
    "spring": "#4FD67A",
} | {kind.field: kind.colour for kind in ITEM_KINDS}
MAX_COPIED_PAINT = 200  # characters; a longer paint is a picture, too large to copy to new rows
LAYERS = ("item", "wall", "ramp", "floor")  # from the top of the plan down


class EditorState:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.storey = _first_storey(draft)
        self.tool = "wall"
        self.grid = 100  # px
        self.selection: set[int] = set()
        self.paints = dict(PAINTS)
        for form in ("wall", "floor"):  # new ones match those that the level has most of
            uses = Counter(
                piece.row[PAINT]
                for piece in draft.pieces.values()
                if piece.kind == "map"
                and piece.form == form
                and not piece.mechanisms
                and group_kind(piece.label(GROUP)) in ("", form)
                and len(piece.row[PAINT]) < MAX_COPIED_PAINT
            )
            self.paints[form] = max(uses, key=uses.__getitem__, default=self.paints[form])

    @property
    def selected(self) -> dict[int, Piece]:
        return {number: self.draft.pieces[number] for number in sorted(self.selection)}

    def selected_object(self) -> dict[int, Piece]:
        """The selection, if it is one object or one rectangle. Otherwise nothing."""
        first = min(self.selection, default=None)
        return self.selected if first and self.selection <= object_of(self.draft, first) else {}

    def change_selected(self, operation: Operation) -> None:
        self.selection = change_pieces(self.draft, self.selection, operation)

    def snapped(self, point: Point, fine: bool = False) -> Point:
        """Items snap finely, so that they can stand in the middle of a square."""
        step = self.grid / 2 if fine else self.grid
        return (round(point[0] / step) * step, round(point[1] / step) * step)

    def dragged_area(self, origin: Point, position: Point, size: float) -> tuple[Point, Point]:
        """Two corners, on the grid. Where the drag has no width, it is given `size` px."""
        ends = []
        for a, b, pointed in zip(self.snapped(origin), self.snapped(position), origin, strict=True):
            low = round((pointed - size / 2) / min(size, self.grid)) * min(size, self.grid)
            ends.append(sorted((a, b)) if a != b else [low, low + size])
        (left, right), (top, bottom) = ends
        return (left, top), (right, bottom)

    def wall_end(self, point: Point, reach: float, anchor: Point | None = None) -> Point:
        """Where a wall should end: on the end of another, in line with an anchor, or on the grid.

        The first two matter in levels that were not drawn on our grid.
        """
        others = (p for n, p in self.pieces_near(point, reach).items() if n not in self.selection)
        ends = [end for piece in others if piece.form == "wall" for end in piece.outline]
        end = min(ends, key=lambda end: dist(end, point), default=None)
        if end and dist(end, point) < min(reach, self.grid / 2):
            return (round(end[0], 1), round(end[1], 1))
        x, z = self._snapped_to_cells(point)
        if anchor:
            x = anchor[0] if abs(point[0] - anchor[0]) < self.grid / 2 else x
            z = anchor[1] if abs(point[1] - anchor[1]) < self.grid / 2 else z
        return (x, z)

    def _snapped_to_cells(self, point: Point) -> Point:
        """To a nearby line of a lesson's cells, which may be off our grid. Else to the grid."""
        snapped = list(self.snapped(point))
        match self.draft.field("cell_size"), self.draft.field("cell_corner") or [0, 0]:
            case int(size), [int() | float(), int() | float()] as corner if size >= self.grid:
                for axis, first in enumerate(corner):
                    line = first + round((point[axis] - first) / size) * size
                    if abs(line - point[axis]) < self.grid / 2:
                        snapped[axis] = line
        return (snapped[0], snapped[1])

    def pieces_near(self, point: Point, reach: float) -> dict[int, Piece]:
        """The pieces of this storey that may be within reach."""
        pieces = self.draft.pieces
        near = self.draft.index.near(point, reach)
        return {number: pieces[number] for number in near if self.storey in pieces[number].storeys}

    def pick(self, point: Point, reach: float) -> list[int]:
        """Picking: what a pointer touches in the plan's uppermost layer there, nearest first."""
        hits = []
        for number, piece in self.pieces_near(point, reach).items():
            distance = distance_to(piece, point)
            if distance <= (reach if piece.form in ("item", "wall") else 1):
                hits.append(
                    (LAYERS.index(piece.form), round(distance), piece.bounds.low[1], -number)
                )
        hits.sort()
        return [-negated for layer, _, _, negated in hits if layer == hits[0][0]]

    def ground_y(self, point: Point, slopes: bool = True) -> float:
        """The y of the highest ground at a point of this storey. With none, that of its floor.

        Without `slopes` it is ground to build on, so a lift, lava or a spring does not count.
        """
        heights = []
        for piece in self.pieces_near(point, 0).values():
            y = _height(piece, point) if slopes or _is_firm(piece) else None
            if y is not None and storey_at(y) == self.storey:
                heights.append(y)
        return min(heights, default=floor_of(self.storey))

    def is_over_hazard(self, point: Point) -> bool:
        near = self.pieces_near(point, 0).values()
        return any("hazard" in p.mechanisms and _height(p, point) is not None for p in near)

    def is_free_ground(self, point: Point) -> bool:
        """An item here would have a firm floor under it, and no wall or other item close by."""
        near = self.pieces_near(point, STANDING_HEIGHT).values()
        close = [piece for piece in near if distance_to(piece, point) < STANDING_HEIGHT]
        return all(map(_is_firm, close)) and any(_height(p, point) is not None for p in close)


def _is_firm(piece: Piece) -> bool:
    return piece.form == "floor" and not piece.mechanisms


def _first_storey(draft: Draft) -> int:
    """Where the player lands, which may be far below the start."""
    x, y, z = draft.pieces[START].rectangle.centre
    heights = (_height(draft.pieces[n], (x, z)) for n in draft.index.near((x, z), 0))
    return storey_at(min((h for h in heights if h is not None and h >= y), default=y))


def _height(piece: Piece, point: Point) -> float | None:
    """The y at which it is ground at a point, if it is."""
    if piece.kind != "map" or not piece.rectangle.is_ground or distance_to(piece, point) >= 1:
        return None
    (x, y, z), normal = piece.rectangle.centre, piece.rectangle.normal
    return y - (normal[0] * (point[0] - x) + normal[2] * (point[1] - z)) / normal[1]


def distance_to(piece: Piece, point: Point) -> float:
    """From a point to a piece, seen from above. Inside a floor it is 0."""
    x, z = point
    sides = list(edges(piece.outline))
    turns = [(b[0] - a[0]) * (z - a[1]) - (b[1] - a[1]) * (x - a[0]) for a, b in sides]
    if min(turns) > 0 or max(turns) < 0:
        return 0
    return min(dist(point, _nearest_on_segment(a, b, point)) for a, b in sides)


def _nearest_on_segment(a: Point, b: Point, point: Point) -> Point:
    """The place between a and b that is nearest to a point."""
    x, z = b[0] - a[0], b[1] - a[1]
    fraction = ((point[0] - a[0]) * x + (point[1] - a[1]) * z) / (x * x + z * z or 1)
    fraction = max(0, min(fraction, 1))
    return (a[0] + x * fraction, a[1] + z * fraction)
