"""The 3D view: a model of the level, seen from above one side, with the upper storeys lifted off.

The game works out shadows and joints once, for a level that never changes. Here each rectangle is
a single div in the same light, so an edit touches only its own. And only the pieces nearest to the
middle of the plan are shown, so a large level costs no more than a small one.
"""

from collections.abc import Iterable, Mapping
from heapq import nsmallest
from math import inf

from pyengine.editor.desk import Desk
from pyengine.editor.draft import TITLE, Change
from pyengine.editor.marks import axes, outline
from pyengine.editor.piece import STOREY, Piece, floor_of
from pyengine.editor.plan import START_COLOUR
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

SHOWN = 200  # pieces
OUTLINED = 30  # pieces; a larger selection shows only on the plan
NEAREST, FARTHEST = 250, 6000  # px from the middle of the view to its edge
DIMMED = 0.3  # of a lower storey's light is taken, or one floor would vanish against another
SKY = "#b5dcfa"
BOX = 100  # px; the side of a plain rectangle's div, which is stretched to fit
ITEM_ZOOM = 2.2  # at their true size, items would be specks from up here
SHAPES = {"coins": models.coin, "keys": models.key, "finish": models.flag}


class View:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._rx, self._ry = 48.0, 18.0
        self._middle: Point = (0, 0)
        self._wanted = self._radius = 1000.0  # px to show round the middle: asked for, and afforded
        self._reach = inf  # px from the middle within which every piece is shown
        self._storey: int | None = None  # for which the pieces were chosen
        self._shown: set[int] = set()
        self._made: dict[int, tuple[Piece, tuple[int, bool], Divs]] = {}  # and how it was seen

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
        if len(self._shown) > 1.5 * SHOWN:
            self._storey = None

    def show(self, size: tuple[int, int], chromium: bool, preview: Change) -> Div:
        desk = self._desk
        if self._storey != desk.storey:
            self._choose()
        window = Window(3 * size[0], 3 * size[1], chromium)  # a long lens, as for a model
        distance = 2.5 * self._radius * window.perspective / max(1, min(size[0], 1.3 * size[1]))
        target = (self._middle[0], floor_of(desk.storey) - STOREY / 4, self._middle[1])
        camera = Camera(target, self._rx, self._ry)
        camera = camera._replace(position=advance(target, camera.ahead(), -distance))

        there = {number: desk.draft.pieces[number] for number in self._shown} | preview
        pieces = {n: p for n, p in there.items() if p and p.storeys[0] <= desk.storey}
        selected = [pieces[number] for number in pieces.keys() & desk.selection]
        overlay: Divs = {}
        for count, piece in enumerate(selected if len(selected) <= OUTLINED else ()):
            overlay |= outline(f"outline{count}", piece.rectangle, camera, window)
        if len(desk.selection) == len(selected) == 1:
            overlay |= axes(selected[0].rectangle, 0.4 * self._radius, camera, window)
        return camera.render(window, SKY, {}, self._world(pieces.items(), camera.position), overlay)

    def _choose(self) -> None:
        """Look further and further round the middle, until there are enough pieces."""
        draft, self._storey = self._desk.draft, self._desk.storey
        reach, gaps = CELL / 2, list[tuple[float, int]]()
        while len(gaps) <= SHOWN and reach < 2 * self._wanted:
            reach *= 2
            near = ((n, draft.pieces[n]) for n in draft.whereabouts.near(self._middle, reach))
            gaps = [(gap(p, self._middle), n) for n, p in near if p.storeys[0] <= self._storey]
            gaps = [each for each in gaps if each[0] <= reach]
        nearest = nsmallest(SHOWN, gaps)
        self._shown = {number for _, number in nearest}
        afforded = max(NEAREST, nearest[-1][0]) if len(gaps) > SHOWN else inf
        self._radius = min(self._wanted, afforded)
        self._reach = min(1.5 * self._wanted, afforded)  # the corners of the view are further off

    def _world(self, pieces: Iterable[tuple[int, Piece]], eye: Vector) -> Divs:
        before, self._made, world = self._made, {}, Divs()
        for number, piece in pieces:
            side = piece.rectangle.side_of(eye) if piece.kind == "map" else round(self._ry / 10)
            seen = (side, piece.storeys[-1] < self._desk.storey)
            made = before.get(number)
            if not made or made[0] is not piece or made[1] != seen:
                made = (piece, seen, self._divs(number, piece, *seen))
            self._made[number] = made
            world |= made[2]
        return world

    def _divs(self, number: int, piece: Piece, side: int, below: bool) -> Divs:
        name = f"{piece.kind}{number}"
        if piece.kind == "start":
            centre, across, down, normal, _, _ = piece.rectangle
            arrow = Rectangle(centre, across, normal, scale(down, -1), 130, 130)
            return {name: _model(arrow, models.chevron(START_COLOUR).divs(1))}
        surface = self._desk.draft.surface(piece)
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
        veil = mix("transparent", SHADE, shade)
        style = texture_style(surface, Area.of(rectangle))
        style["border-image"] = f"linear-gradient({veil},{veil}) 0 fill"
    # As in the game, the ground goes first, and of two in one plane the later lies on top.
    return Div("map square", style | {"z-index": str(number + 100_000 * (not rectangle.is_ground))})
