"""The 3D view: a model of the level, seen from above one side, with the upper storeys hidden.

It uses the game's renderer, with a look of its own. In place of occlusion culling, only the pieces
nearest to the middle of the plan are shown, so a large level costs no more than a small one.
"""

from collections import Counter
from collections.abc import Mapping
from heapq import nsmallest
from math import hypot, inf

from pyengine.editor import ties, view_lines
from pyengine.editor.draft import START, TITLE, Change
from pyengine.editor.look import EditorLook, start_arrow
from pyengine.editor.objects import shared_options
from pyengine.editor.piece import GROUP, STOREY, Piece, floor_of
from pyengine.editor.state import EditorState
from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Point
from pyengine.geometry.vector import advance
from pyengine.level.item_kinds import KIND_OF_FIELD
from pyengine.level.level import read_theme
from pyengine.scene.camera import Camera, Window
from pyengine.scene.divs import Div, Divs
from pyengine.scene.emblems import Emblem, find_emblems
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.renderer import LevelRenderer
from pyengine.scene.themes import DAY, theme_named
from pyengine.scene.walls.panel import Panel

MAX_SHOWN = 200  # pieces
MAX_DETAILED = 30  # pieces of one kind; markings or a model take up to 70 divs each
MAX_OUTLINED = 30  # pieces; a larger selection shows only on the plan
NEAREST, FARTHEST = 250, 6000  # px from the middle of the view to its edge
ITEM_STYLES = {field: kind.style for field, kind in KIND_OF_FIELD.items()}


class EditorView:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._rx, self._ry = 48.0, 18.0
        self._middle: Point = (0, 0)
        self._wanted = self._radius = 1000.0  # px to show round the middle: asked for, and shown
        self._reach = inf  # px from the middle within which every piece is shown
        self._storey: int | None = None  # for which the pieces were chosen
        self._shown: set[int] = set()
        self._last_drawn: dict[int, tuple[Piece, Panel | DrawnItem]] = {}
        self._look = EditorLook(DAY)
        self._renderer = LevelRenderer((), {}, self._look)
        self._emblems: dict[str, Emblem] | None = None  # None until they are found again
        self._ticks = 0.0
        self.has_motion = False  # whether anything in sight moves

    def set_time(self, ticks: float) -> None:
        self._ticks = ticks

    def look_at(self, x: float, z: float, radius: float) -> None:
        self._middle, self._wanted = (x, z), max(NEAREST, min(radius, FARTHEST))
        self._storey = None

    def orbit(self, turn: float, tilt: float) -> None:
        self._rx, self._ry = max(5, min(self._rx + tilt, 89)), self._ry + turn

    def follow(self, pieces: Mapping[int, Piece | None]) -> None:
        """Take in pieces that were edited or selected, and move over if all are out of sight."""
        kept = {n: piece for n, piece in pieces.items() if piece and n != TITLE}
        self._shown -= pieces.keys() - kept.keys()
        self._last_drawn = {n: drawn for n, drawn in self._last_drawn.items() if n not in pieces}
        self._emblems = None
        if kept and all(_gap(piece.bounds, self._middle) > self._reach for piece in kept.values()):
            x, _, z = next(iter(kept.values())).rectangle.centre
            self.look_at(x, z, self._wanted)
        self._shown.update(kept)
        if len(self._shown) > 1.5 * MAX_SHOWN:
            self._storey = None

    def show(self, size: tuple[int, int], chromium: bool, preview: Change) -> Div:
        state = self._state
        if self._storey != state.storey:
            self._choose()
        window = Window(3 * size[0], 3 * size[1], chromium)  # a narrow field of view
        distance = 2.5 * self._radius * window.perspective / max(1, min(size[0], 1.3 * size[1]))
        target = (self._middle[0], floor_of(state.storey) - STOREY / 4, self._middle[1])
        camera = Camera(target, self._rx, self._ry)
        camera = camera._replace(position=advance(target, camera.ahead(), -distance))

        there = {number: state.draft.pieces[number] for number in self._shown} | preview
        pieces = {n: p for n, p in there.items() if p and p.storeys[0] <= state.storey}
        visible = self._panels_and_items(pieces)
        self.has_motion = any(
            _gap(thing.surface.travel(), self._middle) <= self._reach
            for thing in visible
            if thing.surface.move
        )

        if (theme := theme_named(read_theme(state.draft.field("theme")))) is not self._look.theme:
            self._look = EditorLook(theme)
            self._renderer = LevelRenderer((), {}, self._look)
        self._look.dimmed = {n for n, piece in pieces.items() if piece.storeys[-1] < state.storey}
        self._look.detailed = self._detailed()
        if self._emblems is None:
            self._emblems = self._find_emblems()
        now = RenderState(camera, window, ticks=self._ticks, emblems=self._emblems)
        start = {f"start{n}": start_arrow(p.rectangle) for n, p in pieces.items() if n == START}
        return self._renderer.draw(visible, now, start, self._lines(pieces, now))

    def _lines(self, pieces: Mapping[int, Piece], now: RenderState) -> Divs:
        """The selection is outlined where it sets off from, which is where its numbers put it."""
        selection, (camera, window, *_) = self._state.selection, now
        selected = [pieces[number] for number in pieces.keys() & selection]
        lines: Divs = {}
        for count, piece in enumerate(selected if len(selected) <= MAX_OUTLINED else ()):
            lines |= view_lines.outline(f"outline{count}", piece.rectangle, camera, window)
        if len(selection) == len(selected) == 1 and not selected[0].mechanisms:
            lines |= view_lines.axes(selected[0].rectangle, 0.4 * self._radius, camera, window)
        firsts = {  # one line is enough for an object
            piece.label("name") or piece.label(GROUP) or number: number
            for number, piece in sorted(pieces.items(), reverse=True)
            if piece.mechanisms and self._state.storey in piece.storeys
        }
        for _, thing in (self._last_drawn[number] for number in firsts.values()):
            lines |= view_lines.path_and_throw(thing.name, thing.surface, camera, window)
        return lines

    def _detailed(self) -> set[int]:
        """Those that get their markings or their model: the selected first, then the nearest."""
        selection, counts, chosen = self._state.selection, Counter[str](), set()
        candidates = sorted(
            (number not in selection, _gap(piece.bounds, self._middle), number, piece.kind)
            for number, (piece, thing) in self._last_drawn.items()
            if thing.surface.is_marked or not piece.is_rectangle
        )
        for *_, number, kind in candidates:
            counts[kind] += 1
            if counts[kind] <= MAX_DETAILED:
                chosen.add(number)
        return chosen

    def _find_emblems(self) -> dict[str, Emblem]:
        draft = self._state.draft
        doors = [draft.surface(draft.pieces[n]) for n in draft.index.having("mechanism", "opens")]
        openers = {
            ITEM_STYLES[kind].model: [
                draft.surface(draft.pieces[n]) for n in sorted(draft.index.having("kind", kind))
            ]
            for kind in (ties.OPENERS if doors else ())
        }
        return find_emblems(doors, openers)

    def _choose(self) -> None:
        """Look further and further round the middle, until there are enough pieces."""
        draft, self._storey = self._state.draft, self._state.storey
        reach, gaps = float(NEAREST), list[tuple[float, int]]()
        while len(gaps) <= MAX_SHOWN and reach < 2 * self._wanted:
            reach *= 2
            near = ((n, draft.pieces[n]) for n in draft.index.near(self._middle, reach))
            gaps = [
                (_gap(p.bounds, self._middle), n) for n, p in near if p.storeys[0] <= self._storey
            ]
            gaps = [each for each in gaps if each[0] <= reach]
        nearest = nsmallest(MAX_SHOWN, gaps)
        self._shown = {number for _, number in nearest}
        limit = max(NEAREST, nearest[-1][0]) if len(gaps) > MAX_SHOWN else inf
        self._radius = min(self._wanted, limit)
        self._reach = min(1.5 * self._wanted, limit)  # the corners of the view are further off

    def _panels_and_items(self, pieces: Mapping[int, Piece]) -> list[Panel | DrawnItem]:
        """A piece that has not changed keeps its object, and so its div."""
        draft, before, self._last_drawn = self._state.draft, self._last_drawn, {}
        names = {piece.label("name") for piece in pieces.values() if piece.options}
        shared = {name: shared_options(draft, name) for name in names if name}
        for number, piece in pieces.items():
            if shared and piece.kind == "map":
                piece = _with_shared(piece, shared.get(piece.label("name"), {}))
            if (old := before.get(number)) and (old[0] is piece or old[0] == piece):
                self._last_drawn[number] = old
            elif number != START:
                surface, style = draft.surface(piece), ITEM_STYLES.get(piece.kind)
                thing = DrawnItem(style, number, surface) if style else Panel(surface, number, inf)
                self._last_drawn[number] = (piece, thing)
        return [thing for _, thing in self._last_drawn.values()]


def _with_shared(piece: Piece, options: Mapping[str, object]) -> Piece:
    """With the options of its part, unless it has its own."""
    for option in options.keys() - piece.mechanisms.keys():
        piece = piece.with_option(option, options[option])
    return piece


def _gap(bounds: Bounds, point: Point) -> float:
    """How far they are from a point, seen from above."""
    (x0, _, z0), (x1, _, z1) = bounds
    x, z = point
    return hypot(max(x0 - x, 0, x - x1), max(z0 - z, 0, z - z1))
