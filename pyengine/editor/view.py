"""The 3D view: a model of the level, seen from above one side, with the upper storeys hidden.

The game works out shadows and joints once, for a level that never changes. Here each rectangle is
a single div in the same light, so an edit touches only its own. And only the pieces nearest to the
middle of the plan are shown, so a large level costs no more than a small one.
"""

from collections.abc import Iterable, Mapping
from heapq import nsmallest
from math import atan2, dist, inf

from pyengine.editor.draft import TITLE, Change
from pyengine.editor.piece import START_COLOUR, STOREY, Piece, floor_of
from pyengine.editor.state import EditorState
from pyengine.editor.whereabouts import CELL, gap
from pyengine.geometry.polygon import Point
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, add, advance, scale, subtract, unit
from pyengine.scene import models
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import mix
from pyengine.scene.divs import Div, Divs, stretch_over
from pyengine.scene.light import DAYLIGHT, SHADE
from pyengine.scene.models import place_model
from pyengine.scene.paint import Surface
from pyengine.scene.walls.panel import Area
from pyengine.scene.walls.textures import texture_style

MAX_SHOWN = 200  # pieces
MAX_OUTLINED = 30  # pieces; a larger selection shows only on the plan
NEAREST, FARTHEST = 250, 6000  # px from the middle of the view to its edge
DIMMED = 0.3  # of a lower storey's light is taken, or one floor would vanish against another
SKY = "#b5dcfa"
BOX = 100  # px; the side of a plain rectangle's div, which is stretched to fit
ITEM_ZOOM = 2.2  # at their true size, items would be too small to see
LABEL_DISTANCE = 1.22  # an axis's label is this many times as far from the centre as its tip
SHAPES = {"coins": models.coin, "keys": models.key, "finish": models.flag}


class EditorView:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._rx, self._ry = 48.0, 18.0
        self._middle: Point = (0, 0)
        self._wanted = self._radius = 1000.0  # px to show round the middle: asked for, and shown
        self._reach = inf  # px from the middle within which every piece is shown
        self._storey: int | None = None  # for which the pieces were chosen
        self._shown: set[int] = set()
        self._cache: dict[int, tuple[Piece, tuple[int, bool], Divs]] = {}  # and how it was seen

    def look_at(self, x: float, z: float, radius: float) -> None:
        self._middle, self._wanted = (x, z), max(NEAREST, min(radius, FARTHEST))
        self._storey = None

    def orbit(self, turn: float, tilt: float) -> None:
        self._rx, self._ry = max(5, min(self._rx + tilt, 89)), self._ry + turn

    def follow(self, pieces: Mapping[int, Piece | None]) -> None:
        """Take in pieces that were edited or selected, and move over if all are out of sight."""
        kept = {n: piece for n, piece in pieces.items() if piece and n != TITLE}
        self._shown -= pieces.keys() - kept.keys()
        if kept and all(gap(piece, self._middle) > self._reach for piece in kept.values()):
            x, _, z = next(iter(kept.values())).rectangle.centre
            self.look_at(x, z, self._wanted)
        self._shown.update(kept)
        if len(self._shown) > 1.5 * MAX_SHOWN:
            self._storey = None

    def show(self, size: tuple[int, int], chromium: bool, preview: Change) -> Div:
        state = self._state
        if self._storey != state.storey:
            self._choose()
        window = Window(
            3 * size[0], 3 * size[1], chromium
        )  # a narrow field of view: little distortion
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
        return camera.render(window, SKY, {}, self._world(pieces.items(), camera.position), overlay)

    def _choose(self) -> None:
        """Look further and further round the middle, until there are enough pieces."""
        draft, self._storey = self._state.draft, self._state.storey
        reach, gaps = CELL / 2, list[tuple[float, int]]()
        while len(gaps) <= MAX_SHOWN and reach < 2 * self._wanted:
            reach *= 2
            near = ((n, draft.pieces[n]) for n in draft.whereabouts.near(self._middle, reach))
            gaps = [(gap(p, self._middle), n) for n, p in near if p.storeys[0] <= self._storey]
            gaps = [each for each in gaps if each[0] <= reach]
        nearest = nsmallest(MAX_SHOWN, gaps)
        self._shown = {number for _, number in nearest}
        limit = max(NEAREST, nearest[-1][0]) if len(gaps) > MAX_SHOWN else inf
        self._radius = min(self._wanted, limit)
        self._reach = min(1.5 * self._wanted, limit)  # the corners of the view are further off

    def _world(self, pieces: Iterable[tuple[int, Piece]], eye: Vector) -> Divs:
        before, self._cache, world = self._cache, {}, Divs()
        for number, piece in pieces:
            side = piece.rectangle.side_of(eye) if piece.kind == "map" else round(self._ry / 10)
            seen = (side, piece.storeys[-1] < self._state.storey)
            cached = before.get(number)
            if not cached or cached[0] is not piece or cached[1] != seen:
                cached = (piece, seen, self._divs(number, piece, *seen))
            self._cache[number] = cached
            world |= cached[2]
        return world

    def _divs(self, number: int, piece: Piece, side: int, below: bool) -> Divs:
        name = f"{piece.kind}{number}"
        if piece.kind == "start":
            centre, across, down, normal, _, _ = piece.rectangle
            arrow = Rectangle(centre, across, normal, scale(down, -1), 130, 130)
            return {name: _model(arrow, models.chevron(START_COLOUR).divs(1))}
        surface = self._state.draft.surface(piece)
        rectangle, paint, _, _ = surface
        if piece.kind == "map":
            return {name: _square(surface, side, below, number)}
        size = ITEM_ZOOM * rectangle.height
        centre = advance(rectangle.centre, (0, -1, 0), (size - rectangle.height) / 2)
        upright = Rectangle(centre, *turned_axes(0, 10 * side, 0), size, size)
        upright = _leaning(upright)
        if paint.picture:
            picture = {"background": f"var({paint.picture.name},none) 0 0/100% 100%"}
            return {name: Div("item square", stretch_over(upright, BOX, BOX) | picture)}
        shape = SHAPES[piece.kind](paint.colour, paint.accent)._replace(thickness=0)
        return {name: _model(upright, shape.divs(1, near=piece.kind != "keys"))}


def _leaning(upright: Rectangle) -> Rectangle:
    """Tipped back, so that it faces an eye above it."""
    down, normal = (
        unit(add(upright.down, upright.normal)),
        unit(subtract(upright.normal, upright.down)),
    )
    return upright._replace(down=down, normal=normal)


def _model(where: Rectangle, parts: Divs) -> Div:
    return place_model(parts, where)


def _square(surface: Surface, side: int, below: bool, number: int) -> Div:
    rectangle, paint, opacity, _ = surface
    shade = DAYLIGHT.darkness(scale(rectangle.normal, side))
    shade = max(0, 1.8 * shade - 0.2) if rectangle.is_upright else shade + 0.04  # sharper corners
    if below:
        shade += DIMMED * (1 - shade)
    if paint.is_colour:
        colour = mix(mix(paint.colour, SHADE, shade), "transparent", 1 - opacity)
        style = stretch_over(rectangle, BOX, BOX) | {"background-color": colour}
    else:
        tint = mix("transparent", SHADE, shade)
        style = texture_style(surface, Area.of(rectangle))
        style["border-image"] = f"linear-gradient({tint},{tint}) 0 fill"
    # As in the game, the ground goes first, and of two in one plane the later lies on top.
    return Div("map square", style | {"z-index": str(number + 100_000 * (not rectangle.is_ground))})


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
