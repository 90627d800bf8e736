"""Items as divs. Each kind in level/item_kinds.py has an ItemStyle, which says how it looks."""

from bisect import bisect
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import atan2, copysign, cos, degrees, dist, pi, sin
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import sin_cos, turned_axes
from pyengine.geometry.vector import Vector, add, advance, dot, scale, unit
from pyengine.scene import models
from pyengine.scene.cached_divs import NOT_CACHED, CachedDivs
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import Colour, mix
from pyengine.scene.detail import FULL, HIGH, reach_at
from pyengine.scene.divs import Div, Divs, Style, stretch_over
from pyengine.scene.emblems import Emblem
from pyengine.scene.models import MakeModel, Model, place_model
from pyengine.scene.paint import Paint, Surface
from pyengine.scene.visibility import Cullable
from pyengine.scene.walls.coplanar import CoplanarLayers

SPIN = 0.5  # degrees a tick
STILL_ANGLE = 45  # degrees, with reduced motion: a flat item then shows along every corridor
USUAL_HOVER = 50.0  # px from the floor to an item's centre
MAX_HOVER = 110.0  # px; an item that is higher above the floor has no decal there

# Level of detail. Only so many items in view, nearest first, get each of these:
MAX_DETAILED = 2  # a rim, decals, and a decal on the floor
MAX_GLOWING = 5
MAX_MODELS = 10  # the rest are plain squares, or discs
DETAIL_DISTANCE = 16  # item heights; from further away, detail is too small to see
DISC_DISTANCE = 8  # item heights; from further away, a round item with no detail is one div
DISC_SIZE = 0.8  # of its item's height
FIGURE_DISTANCE = 36  # item heights, at full detail; from further away, a figure is simplified

BADGE_SIZE = 0.45  # of its item's height
WALKED_INTO = 0.7  # of its height; a billboard that is nearer would fill the window
TURN_TICKS = 25  # in which a guard turns round


class ItemStyle(NamedTuple):
    """How one kind of item is drawn."""

    name: str  # its CSS class
    model: MakeModel
    colour: str  # its usual paint, and its glow in the classic look
    locked_model: MakeModel | None = None  # shown in its place while the level is locked
    plate: Callable[[str], Model] | None = None  # on the floor, in place of a shadow
    spins: bool = True  # if not, it is a billboard, and has its model in any look and at any rank
    taken_model: MakeModel | None = None  # with one, it stays in view when it has been taken
    face: Callable[[], Model] | None = None  # on its model, on the side that it moves towards
    opens_doors: bool = False  # those of its name
    is_round: bool = False


class RenderState(NamedTuple):
    """All that may change from one picture of a level to the next."""

    camera: Camera
    window: Window
    detail: float = FULL
    reduced_motion: bool = False
    ticks: float = 0.0  # the time, which makes items spin and parts move
    locked: bool = False  # whether keys are still missing
    is_taken: Callable[["DrawnItem"], bool] = lambda _item: False  # or pressed, or the checkpoint
    opened: Mapping[str, int] = {}  # the tick at which the doors of each name opened
    bounced: tuple[Surface, int] | None = None  # the last spring to throw the pawn, and its tick
    emblems: Mapping[str, Emblem] = {}  # by name; a LevelRenderer fills in those of its level
    fog: Colour | None = None  # in place of the theme's
    lowest: int | None = None  # a LevelRenderer fills it in; see walls/flat_ground.py

    def shows(self, item: "DrawnItem") -> bool:
        return item.style.taken_model is not None or not self.is_taken(item)


class DrawnItem(Cullable):
    """Item `number` of its kind. Its surface gives its place, its size and its paint."""

    __slots__ = ("_floor_decal", "_model", "name", "number", "style", "surface")

    def __init__(self, style: ItemStyle, number: int, surface: Surface) -> None:
        self.style, self.number, self.surface = style, number, surface
        self.name = f"{style.name}{number}"
        self._floor_decal: Divs | None = None
        self._model = NOT_CACHED
        rectangle = surface.rectangle
        bounds = Bounds.cube(rectangle.centre, max(rectangle.width, rectangle.height))
        if not style.spins:  # it stands on a floor; if its bounds went lower, no wall would hide it
            x, y, z = bounds.high
            foot = rectangle.centre[1] + max(USUAL_HOVER, rectangle.height / 2)
            bounds = Bounds(bounds.low, (x, min(y, foot), z))
        super().__init__(surface.move.sweep(bounds) if surface.move else bounds)

    @property
    def position(self) -> Vector:
        return self.surface.rectangle.centre

    def as_square(self, state: RenderState) -> Divs:
        """A spinning square with a glow, as in the tutorial."""
        if not self.style.spins:
            return self._as_billboard(state) | self._badge(state)
        glow = {"box-shadow": f"0 0 10px {self.style.colour}"}
        return {self.name: self._square(self._spun(state), glow)} | self._badge(state)

    def as_model(self, state: RenderState, rank: int, walls: CoplanarLayers) -> Divs:
        """A spinning model, in a glow, above its shadow. `rank` counts the nearer items in view."""
        eye = state.camera.position
        tier = bisect((1, MAX_DETAILED, MAX_GLOWING, MAX_MODELS), rank)
        is_taken = state.is_taken(self)
        key = (tier, is_taken, state.detail, state.locked, state.reduced_motion, state.emblems)
        if self.surface.move or not self._model.is_valid(key, eye, state.ticks):
            divs, distance = self._make_model(state, rank, walls), dist(eye, self.position)
            self._model = CachedDivs.at_distance(
                divs, key, eye, state.ticks, distance, state.detail
            )
        return self._model.divs

    def _make_model(self, state: RenderState, rank: int, walls: CoplanarLayers) -> Divs:
        (rectangle, paint, opacity, *_), style = self.surface, self.style
        eye, size = state.camera.position, rectangle.height
        badge = self._badge(state)
        if not style.spins:
            heights = dist(eye, self.surface.centre_at(state.ticks)) / max(size, 1)
            is_far = heights > FIGURE_DISTANCE * reach_at(state.detail)
            on_floor = self._on_floor(walls, state) if heights < DETAIL_DISTANCE else {}
            return self._as_billboard(state, is_far) | badge | on_floor
        face = self._bobbed(state)
        if rank >= MAX_MODELS and not (badge or style.is_round):
            small = face._replace(width=0.6 * face.width, height=0.6 * face.height)
            return {self.name: self._square(small, {})}

        max_detailed = MAX_DETAILED if state.detail >= HIGH else 1
        distance = dist(eye, face.centre)
        near = rank < max_detailed and distance < DETAIL_DISTANCE * size
        is_far = distance > DISC_DISTANCE * size
        if paint.picture:  # the author has drawn it
            body = self._square(face, {})
        elif style.is_round and not near and (is_far or rank >= MAX_MODELS):
            disc = face._replace(width=DISC_SIZE * face.width, height=DISC_SIZE * face.height)
            body = self._square(disc, _disc_style(style.model, paint))
        else:
            model = style.locked_model if state.locked and style.locked_model else style.model
            parts = _model_parts(model, paint, opacity, face.side_of(eye), near)
            body = place_model(parts, face, f"{style.name} item model")
        if rank >= MAX_GLOWING or state.detail < HIGH:
            return {self.name: body} | badge

        behind = _billboard_behind(eye, face.centre, size)
        glow = place_model(_glow_parts(paint.colour), behind, "glow item model")
        divs = {self.name: body, f"{self.name}-glow": glow} | badge
        return divs | self._on_floor(walls, state) if near else divs

    def pickup_animation(self, detail: float) -> Divs:
        """For the overlay: it jumps into view and flies to the HUD. maze.css moves it."""
        name, paint = f"taken-{self.name}", self.surface.paint
        if paint.picture:
            flying = Div("flying", {"background": item_background(paint)})
        else:
            parts = _model_parts(self.style.model, paint, 1, 1, True)
            flying = Div("flying", {}, {"model": Div("flying-model", {}, parts)})
        burst = {f"{name}-burst": Div("burst", {"color": paint.colour})}
        return {name: flying} | (burst if detail >= HIGH else {})

    def convex_parts(self, state: RenderState) -> list[list[Vector]]:
        """The corners of each part of its model, in the world. A picture counts as a disc."""
        face = self._bobbed(state) if self.style.spins else self._facing_eye(state)
        paint = self.surface.paint
        model = (models.coin if paint.picture else self.style.model)(paint.colour, paint.accent)
        across, down = face.width / models.SIZE, face.height / models.SIZE
        depth = 0 if paint.picture else model.thickness / 2 * min(across, down)
        sides = (face.moved_out(depth), face.moved_out(-depth))
        return [
            [side.to_world(x * across, y * down) for side in sides for x, y in shape]
            for shape, _ in model.body
        ]

    def _as_billboard(self, state: RenderState, is_far: bool = False) -> Divs:
        (_, paint, opacity, *_), style = self.surface, self.style
        where = self._facing_eye(state)
        if dist(state.camera.position, where.centre) < WALKED_INTO * where.height:
            return {}
        model = style.taken_model if style.taken_model and state.is_taken(self) else style.model
        parts = _model_parts(model, paint, opacity, 1, True, is_far)
        divs = {self.name: place_model(parts, where, f"{style.name} item model")}
        if style.face and (face := self._face_rectangle(where, state.ticks)):
            divs[f"{self.name}-face"] = (
                self._square(face._replace(width=0.64 * face.width, height=0.64 * face.height), {})
                if paint.picture
                else place_model(_face_parts(style.face), face)
            )
        return divs

    def _facing_eye(self, state: RenderState) -> Rectangle:
        centre, *_, width, height = self.surface.at(state.ticks)
        (x, _, z), eye = centre, state.camera.position
        axes = turned_axes(0, degrees(atan2(eye[0] - x, eye[2] - z)), 0)
        return Rectangle(centre, *axes, width, height)

    def _face_rectangle(self, body: Rectangle, ticks: float) -> Rectangle | None:
        """The face slides round the body, as if that were a cylinder. From behind there is none."""
        angle = 0.0  # from the eye to the way that it looks
        if (move := self.surface.move) and (move.by[0] or move.by[2]):
            time, half = ticks % move.period, move.period / 2
            way = scale(unit(move.by), 1 if time < half else -1)
            angle = atan2(dot(way, body.across), dot(way, body.normal))
            turned = max(0.0, 1 - (half - time % half) / min(TURN_TICKS, half))
            angle -= copysign(turned * pi, angle)
        if cos(angle) < -0.5:
            return None
        width = 0.75 + 0.25 * cos(angle) + 0.5 * min(0.0, cos(angle))
        shift = (0.42 - 0.3 * width) * body.width * sin(max(-pi / 2, min(angle, pi / 2)))
        centre = advance(body.to_world(shift, 0), body.normal, 0.04 * body.height)
        return body._replace(centre=centre, width=width * body.width)

    def _badge(self, state: RenderState) -> Divs:
        """The symbol of the doors that it opens."""
        emblem = state.emblems.get(self.surface.name) if self.style.opens_doors else None
        if not emblem:
            return {}
        item = self._facing_eye(state)
        size = BADGE_SIZE * item.height
        centre = item.to_world(0, -0.6 * (item.height + size))
        where = item._replace(centre=centre, width=size, height=size)
        return {f"{self.name}-badge": place_model(_badge_parts(emblem), where)}

    def _bobbed(self, state: RenderState) -> Rectangle:
        face = self._spun(state)
        bob = 0 if state.reduced_motion else sin(state.ticks / 35 + self.number)
        return face._replace(centre=add(face.centre, (0, bob * face.height * 0.05, 0)))

    def _spun(self, state: RenderState) -> Rectangle:
        sin_a, cos_a = sin_cos(STILL_ANGLE if state.reduced_motion else state.ticks * SPIN)

        def spin(axis: Vector) -> Vector:
            x, y, z = axis
            return (x * cos_a + z * sin_a, y, z * cos_a - x * sin_a)

        centre, across, down, normal, width, height = self.surface.at(state.ticks)
        return Rectangle(centre, spin(across), spin(down), spin(normal), width, height)

    def _square(self, face: Rectangle, extra: Style) -> Div:
        _, paint, opacity, *_ = self.surface
        box = (max(1, round(min(side, 1024))) for side in (face.width, face.height))
        style = stretch_over(face, *box)
        style |= {"background": item_background(paint), "opacity": f"{opacity:g}"}
        return Div(f"{self.style.name} item square", style | extra)

    def _on_floor(self, walls: CoplanarLayers, state: RenderState) -> Divs:
        """A blob shadow, or its plate, on the ground just below. At rest it is made once."""
        if self._floor_decal is None or self.surface.move:
            self._floor_decal, position = {}, self.surface.centre_at(state.ticks)
            if ground := self._ground_below(position, walls):
                plate, (rectangle, paint, *_) = self.style.plate, self.surface
                model = plate(paint.colour) if plate else models.blob_shadow()
                size = rectangle.height * (1.8 if plate else 0.9)
                centre = add(ground.to_world(*ground.to_own(position)[:2]), (0, -1, 0))
                where = ground._replace(centre=centre, width=size, height=size)
                parts = model.divs(ground.side_of(position))
                decal = place_model(parts, where, "mark item model")
                self._floor_decal[f"{self.name}-mark"] = decal
        return self._floor_decal

    def _ground_below(self, position: Vector, walls: CoplanarLayers) -> Rectangle | None:
        reach = min(1.5 * self.surface.rectangle.height, MAX_HOVER)
        for number in reversed(walls.grid.touching(Bounds.cube(position, reach))):
            surface = walls.surfaces[number]
            ground = surface.rectangle
            x, y, z = ground.to_own(position)
            below = z * ground.normal[1] < 0 and abs(z) <= reach
            over = abs(x) <= ground.width / 2 and abs(y) <= ground.height / 2
            if ground.is_ground and below and over and not (surface.move or surface.opens):
                return ground
        return None


def item_background(paint: Paint) -> str:
    """The CSS background of an item that is drawn as a square."""
    if paint.picture:
        return f"var({paint.picture.name},none) 0 0/100% 100%"
    return paint.gradient or paint.colour


@lru_cache(256)
def _model_parts(
    make: MakeModel, paint: Paint, opacity: float, side: int, near: bool, simplified: bool = False
) -> Divs:
    colours = (mix(colour, "transparent", 1 - opacity) for colour in (paint.colour, paint.accent))
    model = make(*colours)
    return (model.simplified() if simplified else model).divs(side, near)


@lru_cache(64)
def _disc_style(make: MakeModel, paint: Paint) -> Style:
    [(_, colour), *_] = make(paint.colour, paint.accent).body
    return {"background": colour, "border-radius": "50%"}


@lru_cache(64)
def _glow_parts(colour: str) -> Divs:
    return models.glow(colour).divs(1)


@lru_cache(4)
def _face_parts(face: Callable[[], Model]) -> Divs:
    return face().divs(1)


@lru_cache(64)
def _badge_parts(emblem: Emblem) -> Divs:
    return emblem.badge().divs(1)


def _billboard_behind(eye: Vector, centre: Vector, size: float) -> Rectangle:
    """Billboard: an upright square that faces the eye, just behind something that spins."""
    axes = turned_axes(0, degrees(atan2(eye[0] - centre[0], eye[2] - centre[2])), 0)
    return Rectangle(advance(centre, axes[2], -0.62 * size), *axes, 1.7 * size, 1.7 * size)
