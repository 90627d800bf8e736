"""What Stack looks like at one moment: the tower, in isometric projection, and the sky."""

from collections.abc import Iterator
from functools import lru_cache
from math import atan, ceil, degrees, sqrt
from operator import attrgetter

from pyengine.games.game import Counter, Frame, View
from pyengine.games.stack.rules import SOLID_LAYERS, SPEED, Layer, StackRules
from pyengine.geometry.vector import Vector, advance, lerp, unit
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import Colour, css, hsl
from pyengine.scene.detail import HIGH
from pyengine.scene.divs import Div, Divs
from pyengine.scene.ghosts import NameTag, name_tags
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.primitives import box, frame
from pyengine.scene.meshes.projection import Projection
from pyengine.scene.sky import sky_sprite_style
from pyengine.words import say

LIGHT = Lighting((0.6,) * 3, (0.6,) * 3, (0.6,) * 3, unit((10, -20, 0)))
TILT = degrees(atan(1 / sqrt(2)))  # degrees; with a turn of 45, along a cube's diagonal
SCREEN_HEIGHT = sqrt(2 / 3)  # of one layer, at that tilt
WIDTH = 10.0  # units in view across the window
MIN_HEIGHT = 6.2  # and at least this many from top to bottom
BEVEL = 0.045  # units
MARK_BELOW_TOP = 110  # px, to leave room for the HUD

RISE_TICKS = 45  # for the camera to follow a new layer up
RING_TICKS = 55
ZOOM_OUT_TICKS = 170
MAX_SLICES = 150  # boxes that stand for the whole tower when zoomed out

# The colours at the top and the bottom of the window, from dawn to night. Each differs clearly from
# the tower's own colour at that height. After the last, they begin again.
SKIES: tuple[tuple[Colour, Colour], ...] = (
    ((92, 130, 214), (255, 214, 196)),
    ((58, 140, 226), (196, 232, 252)),
    ((86, 62, 160), (255, 170, 140)),
    ((18, 16, 58), (98, 58, 132)),
    ((8, 10, 34), (38, 44, 92)),
    ((24, 62, 96), (120, 200, 190)),
)
LAYERS_PER_SKY = 15
CLOUDS = ((0.14, 1.0), (0.85, 0.75), (0.3, 0.55), (0.72, 1.1))  # across the window, and size


def show(game: StackRules, view: View) -> Frame:
    since_drop = game.ticks - game.dropped_at - 1 + view.blend
    height, projection = _projection(game, view, since_drop)
    painter = Painter(projection, LIGHT)
    bevel = BEVEL if view.detail >= HIGH else 0
    if game.missed:
        painter.paint_in_order(_lower_tower(game))
    instances = [
        MeshInstance(_block(layer, bevel), layer.position) for layer in game.tower[-SOLID_LAYERS:]
    ]
    for body, piece in game.offcuts.items():
        position = advance(body.position, body.velocity, (view.blend - 1) / 100)
        instances.append(MeshInstance(_block(piece, bevel), position, body.axes))
    if not game.missed:
        layer = game.next_layer
        offset = game.offset + SPEED * (view.blend - 1)
        instances.append(
            MeshInstance(_block(layer, bevel), advance(layer.position, layer.direction, offset))
        )
        instances += _rings(game, since_drop)
    painter.paint(instances)

    background, backdrop, overlay = _sky(game.score, height, view.window)
    backdrop |= _marks(view, projection)
    notice = say(f"stack.hint.{view.device}") if game.score == 0 and not game.missed else None
    return Frame(
        painter.render(background, backdrop, overlay), [Counter("score", game.score)], None, notice
    )


def _projection(game: StackRules, view: View, since_drop: float) -> tuple[float, Projection]:
    """The camera follows the top up. After a miss it zooms out to show the whole tower."""
    window = view.window
    zoom = min(window.width / WIDTH, window.height / MIN_HEIGHT)
    height = float(game.score)
    if game.score and not game.missed:
        height -= 1 - _ease_out(since_drop / RISE_TICKS)
    target = (0.0, -height - 0.4, 0.0)
    shift = 1.0 if view.cover else 0.0
    if game.missed:
        fraction = 1 if view.reduced_motion else _ease_out((since_drop - 25) / ZOOM_OUT_TICKS)
        room = window.height * (0.5 if window.height > window.width else 0.8)  # px
        far_zoom = min(zoom * 0.7, room / (SCREEN_HEIGHT * game.score + 4))
        # Blend what is in view, not the zoom, so that the top stays in the picture all the way.
        zoom = 1 / (1 / zoom + (1 / far_zoom - 1 / zoom) * fraction)
        target = lerp(target, (0, -game.score / 2, 0), fraction)
        shift = max(shift, fraction)
    camera = Camera(advance(target, _room_for_menu(window), shift / zoom), TILT, 45)
    return -target[1], Projection.orthographic(camera, window, zoom)


def _marks(view: View, projection: Projection) -> Divs:
    """A line at each height to beat. One that is above the window waits at its top edge."""
    lines, tags = {}, []
    for ghost in filter(attrgetter("score"), view.ghosts):
        x, y = projection.project(projection.to_view((0, -ghost.score - 0.5, 0)))
        highest = MARK_BELOW_TOP - view.window.height / 2
        if y >= highest:
            style = {"color": css(ghost.colour), "translate": f"0 {y:.1f}px"}
            lines[f"4-mark{ghost.score}"] = Div("height-mark", style)
        text = f"{'▲' if y < highest else '★'} {ghost.score} {ghost.name}".strip()
        place = (x - min(0.3 * view.window.width, 3.2 * projection.zoom + 80), max(y, highest) - 4)
        tags.append(NameTag(text, ghost.colour, place))
    return lines | name_tags(tags, view.window)


def _room_for_menu(window: Window) -> Vector:
    """Px to move the camera: to the right in a wide window, and down in a tall one."""
    if window.height > window.width:
        return (0, 0.19 * window.height / SCREEN_HEIGHT, 0)
    return (0.14 * window.width, 0, -0.14 * window.width)


def _lower_tower(game: StackRules) -> Iterator[MeshInstance]:
    """Level of detail: from far away, one box stands for several layers."""
    layers = game.tower[:-SOLID_LAYERS]
    step = ceil(len(layers) / MAX_SLICES) or 1
    for layer in layers[::step]:
        x, y, z = layer.position
        yield MeshInstance(_slice(layer, step), (x, y - (step - 1) / 2, z))


def _rings(game: StackRules, since_drop: float) -> Iterator[MeshInstance]:
    """A perfect drop sends out a ring, and a streak sends more."""
    (x, y, z), (width, _, depth) = game.tower[-1].position, game.tower[-1].size
    for count in range(min(game.streak, 3)):
        age = (since_drop - 9 * count) / RING_TICKS
        if 0 <= age < 1:
            spread = 1.7 * _ease_out(age)
            ring = frame(width + spread, depth + spread, 0.16 - 0.1 * age, (255, 255, 255))
            yield MeshInstance(ring, (x, y + 0.5, z), opacity=1 - age * age, lit=False)


@lru_cache(128)
def _block(layer: Layer, bevel: float) -> Mesh:
    return box(layer.size, _colour(layer), bevel)


@lru_cache(2 * MAX_SLICES)
def _slice(layer: Layer, height: int) -> Mesh:
    return box((layer.size[0], height, layer.size[2]), _colour(layer))


def _colour(layer: Layer) -> Colour:
    if layer.number < 0:  # the stone column that the tower stands on
        return hsl(250, 0.22, 0.42 + 0.03 * (layer.number % 2))
    return hsl(30 + 4 * layer.number, 1, 0.5)


def _ease_out(fraction: float) -> float:
    """Cubic ease-out: it starts fast and slows down."""
    left = 1 - max(0.0, min(1.0, fraction))
    return 1 - left * left * left


def _sky(score: int, height: float, window: Window) -> tuple[str, Divs, Divs]:
    """The background, what is in front of it, and the mist that the tower rises out of."""
    number, fraction = divmod(score / LAYERS_PER_SKY, 1)
    before, after = (SKIES[int(number + n) % len(SKIES)] for n in (0, 1))
    top, bottom = (lerp(a, b, fraction) for a, b in zip(before, after, strict=True))
    night = max(0.0, min(1.0, (90 - top[2]) / 40 + 1))

    backdrop: Divs = {}
    if night:
        backdrop["1-stars"] = Div("stars", {"opacity": f"{night:.2f}"})
    if (lowered := round(height * window.height / 45)) < window.height / 2:
        backdrop["2-hills"] = Div("hills", {"transform": f"translateY({lowered}px)"})
    for number, (across, size) in enumerate(CLOUDS):
        # Parallax: smaller ones are further away, and move more slowly. Each returns at the top.
        down = (0.18 + number * 0.27 + height * size / 22) % 1.4 - 0.2
        x, y = (across - 0.5) * window.width, (down - 0.5) * window.height
        style = sky_sprite_style(x, y, size * window.perspective / 750) | {
            "opacity": f"{0.8 - 0.65 * night:.2f}"
        }
        backdrop[f"3-cloud{number}"] = Div(f"cloud shape{number % 2}", style)
    mist = {"mist": Div("mist", {"color": css(bottom)})}
    return f"linear-gradient({css(top)},{css(bottom)} 90%)", backdrop, mist
