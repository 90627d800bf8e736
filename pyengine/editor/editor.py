"""Everything that a button, a key or a pointer can ask of the editor."""

import re

from pyengine.editor import behaviours, clipboard, ties
from pyengine.editor.draft import START, TITLE, Change, Draft, RefusedError
from pyengine.editor.gesture import Gesture
from pyengine.editor.objects import object_of, whole
from pyengine.editor.piece import HEIGHT, PAINT, STOREY, Piece, bounds_around, storey_at
from pyengine.editor.stairwells import add_pieces, remove_pieces
from pyengine.editor.state import EditorState, distance_to
from pyengine.editor.tools import begin_gesture
from pyengine.editor.transforms import moved, scaled, stretched, turned
from pyengine.errors import InputError
from pyengine.geometry.polygon import Point
from pyengine.level.document import MAX_BYTES, MAX_NUMBER
from pyengine.level.level import MAX_TITLE

MAX_PICTURE_BYTES = 60_000  # bytes of a data: URL
SPARE_COPIES = 200  # a new picture leaves room for this many more rectangles to use it

_TO_ASCII = str.maketrans("\u2212\u2013\u066b,", "--..")  # other minus signs and decimal marks
_NUMBER = re.compile(r"[+-]?(\d{1,40}(\.\d*)?|\.\d+)([eE][+-]?\d{1,2})?")


class Editor(EditorState):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.gesture: Gesture | None = None
        self._pressed: Point = (0, 0)  # where the last gesture began

    # The pointer

    def press(self, x: float, z: float, reach: float, adding: bool = False) -> None:
        self._pressed = (x, z)
        self.gesture = begin_gesture(self, (x, z), reach, adding)

    def move(self, x: float, z: float) -> None:
        if self.gesture:
            self.gesture.move((x, z))

    def release(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            gesture.finish()

    def tap(self, x: float, z: float, reach: float, adding: bool = False) -> None:
        """Enter, at the keyboard's cursor. It begins a drag, or ends one."""
        if self.gesture:
            self.move(x, z)
            self.release()
        else:
            self.press(x, z, reach, adding)
            if self.gesture and self.gesture.instant:
                self.release()

    def cancel(self) -> None:
        if not self.gesture:
            self.selection = set()
        self.gesture = None

    # The tool, the grid and the storey

    def choose_tool(self, tool: str) -> None:
        self.tool = tool
        if tool not in ("select", "pan"):
            self.selection = set()

    def set_grid(self, px: int) -> None:
        self.grid = px

    def change_storey(self, storeys: int) -> None:
        self.storey += storeys
        self.selection = set()

    def select_all(self) -> None:
        self.tool = "select"
        self.selection = whole(self.draft, self.pieces_near((0, 0), 2 * MAX_NUMBER))

    def select_shut_door(self) -> None:
        """One that nothing opens."""
        self.tool, self.selection = "select", whole(self.draft, ties.shut_doors(self.draft)[:1])
        self._show_storey_of(*self.selected.values())

    def next_rectangle(self) -> None:
        """One rectangle of the selected object, nearest to the last click first. At last, all."""
        if selected := self.selected_object():
            pieces, numbers = self.draft.pieces, object_of(self.draft, min(selected))
            order = sorted(numbers, key=lambda n: (distance_to(pieces[n], self._pressed), n))
            following = order.index(min(selected)) + 1 if len(selected) == 1 else 0
            self.selection = set(order[following : following + 1] or order)

    # The selection

    def nudge(self, x: float, z: float) -> None:
        self.change_selected(lambda piece: moved(piece, (x, 0, z)))

    def move_by_storeys(self, storeys: int) -> None:
        """The plan follows the selection."""
        self.change_selected(lambda piece: moved(piece, (0, -storeys * STOREY, 0)))
        self.storey += storeys

    def turn(self, angle: float) -> None:
        """A quarter turn is about a point that keeps walls on the grid."""
        if self.selection:
            pivot = self._middle()
            if angle % 90 == 0 and any(piece.is_rectangle for piece in self.selected.values()):
                pivot = self._pivot_near(pivot)
            self.change_selected(lambda piece: turned(piece, pivot, angle))

    def resize(self, factor: float) -> None:
        kinds = [piece.kind for piece in self.selected.values()]
        if len(kinds) == 1 and kinds[0] not in ("map", "scenery", "start"):
            self.change_selected(
                lambda p: p.with_numbers((*p.row[:6], *(n * factor for n in p.row[6:8])))
            )
        elif kinds:
            pivot = self._middle()
            self.change_selected(lambda piece: scaled(piece, pivot, factor))

    def delete(self) -> None:
        if self.selection == {START}:
            raise RefusedError("start")
        remove_pieces(self.draft, self.selection - {START})
        self.selection = set()

    def copy(self) -> str:
        """The text for the clipboard. It is empty if nothing is selected."""
        pieces = self._copies()
        return clipboard.as_text(pieces, self.storey, self.draft) if pieces else ""

    def paste(self, text: str, *in_view: float) -> None:
        """At the same place on this storey, or in the middle of the plan if that is out of view.

        `in_view` is the left, top, right and bottom of what the plan shows.
        """
        pieces, storey, pictures = clipboard.from_text(text, self.draft)
        rise = 0 if storey is None else (self.storey - storey) * STOREY
        low, high = bounds_around(pieces)
        x, z = (low[0] + high[0]) / 2, (low[2] + high[2]) / 2
        left, top, right, bottom = in_view or (x, z, x, z)
        is_seen = left <= x <= right and top <= z <= bottom
        dx, dz = (
            (0, 0) if is_seen else self.snapped(((left + right) / 2 - x, (top + bottom) / 2 - z))
        )
        self._add_copies([moved(piece, (dx, -rise, dz)) for piece in pieces], pictures)

    def duplicate(self) -> None:
        self._add_copies(self._copies())

    def paint(self, paint: str) -> None:
        """The selection or, with none, whatever the tool builds next."""
        try:
            self.draft.palette.paint(paint)
        except InputError:
            raise RefusedError("paint") from None
        if self.selection:
            pieces = self.selected.items()
            self.draft.edit({n: p.with_value(PAINT, paint) for n, p in pieces if n != START})
        elif self.tool in self.paints:
            self.paints[self.tool] = paint
        else:
            raise RefusedError("nothing-selected")

    def set_value(self, column: int, text: str) -> None:
        """A value typed into the inspector. An object has only a place, a height and a paint."""
        if column == PAINT:
            self.paint(text.strip())
        elif pieces := self.selected_object().values():
            number, (low, high) = _read_number(text), bounds_around(pieces)
            if len(pieces) == 1:
                self.change_selected(lambda piece: piece.with_value(column, number))
            elif column < 3:
                shift = number - (low[column] + high[column]) / 2
                x, y, z = (shift * (axis == column) for axis in range(3))
                self.change_selected(lambda piece: moved(piece, (x, y, z)))
            elif column == HEIGHT and high[1] - low[1] >= 1:
                if number < 1:
                    raise RefusedError("out-of-range")
                factor = number / (high[1] - low[1])
                self.change_selected(lambda piece: stretched(piece, high, (0, 1, 0), factor))
            self._show_storey_of(*self.selected.values())

    def set_name(self, text: str) -> None:
        """All of the selection gets it, and so becomes one part. No text takes the name away."""
        ties.rename(self.draft, self.selection - {START}, text.strip() or None)

    def switch_behaviour(self, option: str, on: bool) -> None:
        behaviours.switch(self, option, on)

    def set_behaviour(self, field: str, text: str) -> None:
        behaviours.set_number(self, field, _read_number(text))

    def choose_opener(self, number: int) -> None:
        behaviours.choose_opener(self, number)

    # The whole level

    def rename(self, title: str) -> None:
        self.draft.edit({TITLE: Piece("title", (title[:MAX_TITLE],))})

    def choose_theme(self, name: str) -> None:
        self.draft.edit({-1: Piece("field", ("theme", name))})

    def undo(self) -> None:
        self.draft.undo()
        self._after_history(self.draft.redos)

    def redo(self) -> None:
        self.draft.redo()
        self._after_history(self.draft.undos)

    def picture_room(self) -> int:
        """The most bytes that a new picture's data: URL may take, since each row holds a copy."""
        free = max(0, MAX_BYTES - self.draft.size)
        return min(MAX_PICTURE_BYTES, free // (len(self.selection) + SPARE_COPIES))

    def _middle(self) -> Point:
        low, high = bounds_around(self.selected.values())
        return ((low[0] + high[0]) / 2, (low[2] + high[2]) / 2)

    def _pivot_near(self, point: Point) -> Point:
        """A square's corner or its middle: about either, the grid turns into itself."""
        x, z = self.snapped(point, fine=True)
        return (x, z) if (x - z) % self.grid == 0 else self.snapped(point)

    def _copies(self) -> list[Piece]:
        return [piece for number, piece in self.selected.items() if number != START]

    def _add_copies(self, pieces: list[Piece], pictures: Change | None = None) -> None:
        """They are shifted a square at a time until they do not hide their originals."""
        while pieces and self._is_taken(pieces[0]):
            pieces = [moved(piece, (self.grid, 0, self.grid)) for piece in pieces]
        if change := self.draft.numbered(ties.as_copies(self.draft, pieces)):
            with self.draft.one_edit():
                self.draft.edit(pictures or {})
                self.selection = add_pieces(self.draft, change)
            self.tool = "select"

    def _is_taken(self, place: Piece) -> bool:
        others = (self.draft.pieces[n] for n in self.draft.index.near(place.outline[0], 0))
        return any(p.kind == place.kind and p.row[:PAINT] == place.row[:PAINT] for p in others)

    def _after_history(self, way_back: list[Change]) -> None:
        """The plan goes to what came back, unless something went from this storey."""
        if not self.selection <= self.draft.pieces.keys():
            self.selection = set()
        before, now = way_back[-1] if way_back else {}, self.draft.changed
        gone = (piece for n, piece in before.items() if piece and n in now and not now[n])
        if not any(self.storey in piece.storeys for piece in gone):
            self._show_storey_of(*(piece for n, piece in now.items() if piece and n != TITLE))

    def _show_storey_of(self, *pieces: Piece) -> None:
        """What is left behind on another storey is deselected, or Delete would take it unseen."""
        if pieces and not any(self.storey in piece.storeys for piece in pieces):
            self.storey = storey_at(pieces[0].bounds.high[1])
            seen = (n for n, piece in self.selected.items() if self.storey in piece.storeys)
            self.selection &= whole(self.draft, seen)


def _read_number(text: str) -> float:
    """With a point or a comma, and in any script's digits. 1,000 could mean two things."""
    typed = "".join(text.split())
    plain = typed.translate(_TO_ASCII)
    if re.search(r"[1-9],\d{3}$", typed) or not _NUMBER.fullmatch(plain):
        raise RefusedError("number", text=text[:40])
    return int(plain) if plain.lstrip("+-").isdecimal() else float(plain)
