"""The 3D view: a model of the level, seen from above one side, with the upper storeys hidden.

It uses the game's renderer, with a look of its own. The game's look works out shadows once, for a
level that never changes. Here each rectangle is a single div in the same light, so an edit touches
only its own. In place of occlusion culling, only the pieces nearest to the middle of the plan are
shown, so a large level costs no more than a small one.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nsmallest
from math import atan2, dist, hypot, inf

from pyengine.editor.draft import START, TITLE, Change
from pyengine.editor.piece import START_COLOUR, STOREY, Piece, floor_of
from pyengine.editor.state import EditorState
from pyengine.geometry.polygon import Point
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, add, advance, scale, subtract, unit
from pyengine.level.item_kinds import KEY, KIND_OF_FIELD
from pyengine.scene import models
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import mix
from pyengine.scene.divs import Div, Divs, stretch_over
from pyengine.scene.items import DrawnItem, RenderState, item_background
from pyengine.scene.light import DAYLIGHT, SHADE
from pyengine.scene.models import place_model
from pyengine.scene.renderer import LevelRenderer
from pyengine.scene.walls.panel import Area, Panel
from pyengine.scene.walls.textures import texture_style

MAX_SHOWN = 200  # pieces
MAX_OUTLINED = 30  # pieces; a larger selection shows only on the plan
NEAREST, FARTHEST = 250, 6000  # px from the middle of the view to its edge
DIMMED = 0.3  # of a lower storey's light is taken, or one floor would vanish against another
BOX = 100  # px; the side of a plain rectangle's div, which is stretched to fit
ITEM_ZOOM = 2.2  # at their true size, items would be too small to see
LABEL_DISTANCE = 1.22  # an axis's label is this many times as far from the centre as its tip
CACHE_SIZE = 4 * MAX_SHOWN  # divs: enough for both sides of every piece in view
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
        self._look = EditorLook()
        self._renderer = LevelRenderer((), {}, self._look)

    def look_at(self, x: float, z: float, radius: float) -> None:
        self._middle, self._wanted = (x, z), max(NEAREST, min(radius, FARTHEST))
        self._storey = None

    def orbit(self, turn: float, tilt: float) -> None:
        self._rx, self._ry = max(5, min(self._rx + tilt, 89)), self._ry + turn

    def follow(self, pieces: Mapping[int, Piece | None]) -> None:
        """Take in pieces that were edited or selected, and move over if all are out of sight."""
        kept = {n: piece for n, piece in pieces.items() if piece and n != TITLE}
        self._shown -= pieces.keys() - kept.keys()
        if kept and all(_gap(piece, self._middle) > self._reach for piece in kept.values()):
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
        selected = [pieces[number] for number in pieces.keys() & state.selection]
        overlay: Divs = {}
        for count, piece in enumerate(selected if len(selected) <= MAX_OUTLINED else ()):
            overlay |= _outline(f"outline{count}", piece.rectangle, camera, window)
        if len(state.selection) == len(selected) == 1:
            overlay |= _axes(selected[0].rectangle, 0.4 * self._radius, camera, window)

        self._look.dimmed = {n for n, piece in pieces.items() if piece.storeys[-1] < state.storey}
        start = {f"start{n}": _start_arrow(p.rectangle) for n, p in pieces.items() if n == START}
        visible = self._panels_and_items(pieces)
        return self._renderer.draw(visible, RenderState(camera, window), start, overlay)

    def _choose(self) -> None:
        """Look further and further round the middle, until there are enough pieces."""
        draft, self._storey = self._state.draft, self._state.storey
        reach, gaps = float(NEAREST), list[tuple[float, int]]()
        while len(gaps) <= MAX_SHOWN and reach < 2 * self._wanted:
            reach *= 2
            near = ((n, draft.pieces[n]) for n in draft.near(self._middle, reach))
            gaps = [(_gap(p, self._middle), n) for n, p in near if p.storeys[0] <= self._storey]
            gaps = [each for each in gaps if each[0] <= reach]
        nearest = nsmallest(MAX_SHOWN, gaps)
        self._shown = {number for _, number in nearest}
        limit = max(NEAREST, nearest[-1][0]) if len(gaps) > MAX_SHOWN else inf
        self._radius = min(self._wanted, limit)
        self._reach = min(1.5 * self._wanted, limit)  # the corners of the view are further off

    def _panels_and_items(self, pieces: Mapping[int, Piece]) -> list[Panel | DrawnItem]:
        """A piece that has not changed keeps its object, and so its div."""
        before, self._last_drawn = self._last_drawn, {}
        for number, piece in pieces.items():
            if number in before and before[number][0] is piece:
                self._last_drawn[number] = before[number]
            elif number != START:
                surface, style = self._state.draft.surface(piece), ITEM_STYLES.get(piece.kind)
                thing = DrawnItem(style, number, surface) if style else Panel(surface, number, inf)
                self._last_drawn[number] = (piece, thing)
        return [thing for _, thing in self._last_drawn.values()]


class EditorLook:
    """A Look with one div for each wall, and large, still items that face the eye."""

    background = "#b5dcfa"
    smallest_panel = view_distance = inf

    def __init__(self) -> None:
        self.dimmed: set[int] = set()  # the numbers of the pieces on lower storeys
        self._square = lru_cache(CACHE_SIZE)(_square)
        self._item = lru_cache(CACHE_SIZE)(_item)

    def backdrop(self, _state: RenderState) -> Divs:
        return {}

    def walls(self, panels: Sequence[Panel], state: RenderState) -> Divs:
        eye, dimmed = state.camera.position, self.dimmed
        return {
            p.name: self._square(p, p.rectangle.side_of(eye), p.number in dimmed) for p in panels
        }

    def item(self, item: DrawnItem, _rank: int, state: RenderState) -> Divs:
        """It turns in steps of 10 degrees, so that most frames can reuse its div."""
        return {item.name: self._item(item, 10 * round(state.camera.ry / 10))}

    def for_part(self, _surfaces: object) -> "EditorLook":
        return self


@lru_cache(1)
def _start_arrow(start: Rectangle) -> Div:
    centre, across, down, normal, _, _ = start
    arrow = Rectangle(centre, across, normal, scale(down, -1), 130, 130)
    return place_model(models.chevron(START_COLOUR).divs(1), arrow)


def _item(item: DrawnItem, ry: float) -> Div:
    rectangle, paint, *_ = item.surface
    size = ITEM_ZOOM * rectangle.height
    centre = advance(rectangle.centre, (0, -1, 0), (size - rectangle.height) / 2)
    where = _leaning(Rectangle(centre, *turned_axes(0, ry, 0), size, size))
    if paint.picture:
        background = {"background": item_background(paint)}
        return Div("item square", stretch_over(where, BOX, BOX) | background)
    model = item.style.model(paint.colour, paint.accent)._replace(thickness=0)
    return place_model(model.divs(1, near=item.style is not KEY.style), where)


def _leaning(upright: Rectangle) -> Rectangle:
    """Tipped back, so that it faces an eye above it."""
    down, normal = (
        unit(add(upright.down, upright.normal)),
        unit(subtract(upright.normal, upright.down)),
    )
    return upright._replace(down=down, normal=normal)


def _square(panel: Panel, side: int, dimmed: bool) -> Div:
    rectangle, paint, opacity, *_ = panel.surface
    shade = DAYLIGHT.darkness(scale(rectangle.normal, side))
    shade = max(0, 1.8 * shade - 0.2) if rectangle.is_upright else shade + 0.04  # sharper corners
    if dimmed:
        shade += DIMMED * (1 - shade)
    if paint.is_colour:
        colour = mix(mix(paint.colour, SHADE, shade), "transparent", 1 - opacity)
        style = stretch_over(rectangle, BOX, BOX) | {"background-color": colour}
    else:
        tint = mix("transparent", SHADE, shade)
        style = texture_style(panel.surface, Area.of(rectangle))
        style["border-image"] = f"linear-gradient({tint},{tint}) 0 fill"
    # As in the game, the ground goes first, and of two in one plane the later lies on top.
    z_index = panel.number + 100_000 * (not rectangle.is_ground)
    return Div("map square", style | {"z-index": str(z_index)})


# Flat lines over the view: the selected rectangle's outline, its two axes and its normal.


def _outline(name: str, rectangle: Rectangle, camera: Camera, window: Window) -> Divs:
    corners = [_project(corner, camera, window) for corner in rectangle.corners()]
    sides = enumerate(zip(corners, corners[1:] + corners[:1], strict=True))
    return {f"{name}-{n}": _line("outline", a, b) for n, (a, b) in sides if a and b}


def _axes(rectangle: Rectangle, size: float, camera: Camera, window: Window) -> Divs:
    divs = {}
    centre = _project(rectangle.centre, camera, window)
    for name, axis in zip(("across", "down", "normal"), rectangle[1:4], strict=True):
        tip, label = (
            _project(advance(rectangle.centre, axis, factor * size), camera, window)
            for factor in (1, LABEL_DISTANCE)
        )
        if centre and tip and label:
            divs[f"arrow-{name}"] = _line(f"arrow {name}", centre, tip)
            divs[f"label-{name}"] = Div(f"axis-label {name}", {"transform": _at(label)})
    return divs


def _project(point: Vector, camera: Camera, window: Window) -> Point | None:
    """Where it appears, in px from the middle of the view. None if it is behind the eye."""
    x, y, z = camera.to_view(subtract(point, camera.position))
    return (x * window.perspective / -z, y * window.perspective / -z) if z < -1 else None


def _line(classes: str, a: Point, b: Point) -> Div:
    transform = f"{_at(a)} rotate({atan2(b[1] - a[1], b[0] - a[0]):.4f}rad)"
    return Div(f"line {classes}", {"width": f"{dist(a, b):.1f}px", "transform": transform})


def _at(point: Point) -> str:
    return f"translate({point[0]:.1f}px,{point[1]:.1f}px)"


def _gap(piece: Piece, point: Point) -> float:
    """How far its bounds are from a point, seen from above."""
    (x0, _, z0), (x1, _, z1) = piece.bounds
    x, z = point
    return hypot(max(x0 - x, 0, x - x1), max(z0 - z, 0, z - z1))
