"""Coins, keys and the finish, as divs."""

from functools import lru_cache
from math import atan2, degrees, dist, sin
from typing import NamedTuple

from pyengine.games.maze.rules import Item, MazeRules
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import sin_cos, turned_axes
from pyengine.geometry.vector import Vector, add, advance
from pyengine.physics.slab import Solids
from pyengine.scene import models
from pyengine.scene.colour import mix
from pyengine.scene.detail import FULL, HIGH
from pyengine.scene.divs import Div, Divs, Style, stretch_over
from pyengine.scene.models import model_transform
from pyengine.scene.paint import Paint
from pyengine.scene.visibility import Thing

SPIN = 0.5  # degrees a tick
NEAR = 16  # item heights; from further away, detail is too small to see
DETAILED = 2  # items that may be drawn in full
GLOWING = 5
MODELLED = 10  # items that may have a shape at all
FLOURISH_TICKS = 70
AT_REST = 45  # degrees of turn for less motion: a flat item then shows along every corridor
CLASSIC_GLOW = {"coin": "#FFFF00", "key": "#FF0000", "finish": "#00FFFF"}
SHAPES = {"coin": models.coin, "key": models.key, "padlock": models.padlock, "flag": models.flag}


class Moment(NamedTuple):
    maze: MazeRules
    eye: Vector
    ticks: float
    calm: bool
    detail: float = FULL


class Figure(Thing):
    __slots__ = ("_floor", "item", "name")

    def __init__(self, item: Item) -> None:
        self.item = item
        self.name = f"{item.kind}{item.number}"
        self._floor: Divs | None = None
        rectangle = item.surface.rectangle
        super().__init__(Bounds.cube(item.position, max(rectangle.width, rectangle.height)))

    def classic(self, moment: Moment) -> Divs:
        """A spinning square with a glow."""
        glow = {"box-shadow": f"0 0 10px {CLASSIC_GLOW[self.item.kind]}"}
        return {self.name: self._square(self._spun(moment), glow)}

    def modelled(self, moment: Moment, rank: int) -> Divs:
        """A solid shape, that floats in a glow above its mark on the floor.

        `rank` counts the nearer items in view. In a crowd, the further ones are drawn more simply.
        """
        item, paint = self.item, self.item.surface.paint
        face = self._spun(moment)
        if not moment.calm:
            bob = sin(moment.ticks / 35 + item.number) * item.reach * 0.05
            face = face._replace(centre=add(face.centre, (0, bob, 0)))
        if rank >= MODELLED:
            speck = face._replace(width=0.6 * face.width, height=0.6 * face.height)
            return {self.name: self._square(speck, {})}
        detailed = DETAILED if moment.detail >= HIGH else 1
        near = rank < detailed and dist(moment.eye, face.centre) < NEAR * item.reach
        if paint.picture:  # the author has drawn it
            body = self._square(face, {})
        else:
            shape: str = item.kind
            if shape == "finish":
                shape = "flag" if moment.maze.finish_open else "padlock"
            parts = _shape(shape, paint, item.surface.opacity, face.side_of(moment.eye), near)
            body = _placed(item.kind, face, parts)

        if rank >= GLOWING or moment.detail < HIGH:
            return {self.name: body}
        glow = _behind(moment.eye, face.centre, item.reach)
        divs = {self.name: body, f"{self.name}-glow": _placed("glow", glow, _glow(paint.colour))}
        return divs | self._mark_on_floor(moment.maze.pawn.solids) if near else divs

    def _spun(self, moment: Moment) -> Rectangle:
        sin_a, cos_a = sin_cos(AT_REST if moment.calm else moment.ticks * SPIN)

        def spin(axis: Vector) -> Vector:
            x, y, z = axis
            return (x * cos_a + z * sin_a, y, z * cos_a - x * sin_a)

        centre, across, down, normal, width, height = self.item.surface.rectangle
        return Rectangle(centre, spin(across), spin(down), spin(normal), width, height)

    def _square(self, face: Rectangle, extra: Style) -> Div:
        _, paint, opacity, _ = self.item.surface
        box = (max(1, round(min(side, 1024))) for side in (face.width, face.height))
        style = stretch_over(face, *box) | {
            "background": _background(paint),
            "opacity": f"{opacity:g}",
        }
        return Div(f"{self.item.kind} item square", style | extra)

    def _mark_on_floor(self, solids: Solids) -> Divs:
        """A soft shadow, or a plate for the finish, on the ground just below."""
        if self._floor is None:
            self._floor = {}
            item = self.item
            for ground in (slab.rectangle for slab in solids.near(item.position)):
                x, y, z = ground.to_own(item.position)
                below = z * ground.normal[1] < 0 and abs(z) <= 1.5 * item.reach
                over = abs(x) <= ground.width / 2 and abs(y) <= ground.height / 2
                if ground.is_ground and below and over:
                    finish = item.kind == "finish"
                    model = models.pad(item.surface.paint.colour) if finish else models.blot()
                    size = item.reach * (1.8 if finish else 0.9)
                    centre = add(ground.to_world(x, y), (0, -1, 0))
                    mark = ground._replace(centre=centre, width=size, height=size)
                    self._floor = {
                        f"{self.name}-mark": _placed(
                            "mark", mark, model.divs(ground.side_of(item.position))
                        )
                    }
        return self._floor


def pickup_flourish(moment: Moment) -> Divs:
    """What was just picked up leaps into view and flies to the HUD."""
    item = moment.maze.latest
    if not item or moment.calm or moment.ticks - (item.taken_at or 0) > FLOURISH_TICKS:
        return {}
    name, paint = f"taken-{item.kind}{item.number}", item.surface.paint
    if paint.picture:
        prize = Div("flying", {"background": _background(paint)})
    else:
        prize = Div("flying", {}, {"prize": Div("prize", {}, _shape(item.kind, paint, 1, 1, True))})
    burst = {f"{name}-burst": Div("burst", {"color": paint.colour})}
    return {name: prize} | (burst if moment.detail >= HIGH else {})


@lru_cache(256)
def _shape(shape: str, paint: Paint, opacity: float, side: int, near: bool) -> Divs:
    colours = (mix(colour, "transparent", 1 - opacity) for colour in (paint.colour, paint.accent))
    return SHAPES[shape](*colours).divs(side, near)


@lru_cache(64)
def _glow(colour: str) -> Divs:
    return models.glow(colour).divs(1)


def _placed(name: str, where: Rectangle, parts: Divs) -> Div:
    """A model, stretched over a rectangle."""
    return Div(f"{name} item model", {"transform": model_transform(where)}, parts)


def _background(paint: Paint) -> str:
    if paint.picture:
        return f"var({paint.picture.name},none) 0 0/100% 100%"
    return paint.gradient or paint.colour


def _behind(eye: Vector, centre: Vector, size: float) -> Rectangle:
    """An upright square that faces the eye, just clear of the back of something spinning."""
    axes = turned_axes(0, degrees(atan2(eye[0] - centre[0], eye[2] - centre[2])), 0)
    return Rectangle(advance(centre, axes[2], -0.62 * size), *axes, 1.7 * size, 1.7 * size)
