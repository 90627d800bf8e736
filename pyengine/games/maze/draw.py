"""What the maze looks like at one moment: the level, the hint's arrows, the minimap and the HUD."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import dist

from pyengine.games.game import TICKS_PER_SECOND, Counter, Frame, View
from pyengine.games.maze.ghosts import ghost_divs
from pyengine.games.maze.hint import Hint, Waypoint
from pyengine.games.maze.minimap import Minimap
from pyengine.games.maze.notices import door_notice, event_notice, finish_notice
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import add, cross, lerp, scale, unit
from pyengine.physics.pawn import limit_tilt, stride
from pyengine.scene import models
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Div, Divs
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.renderer import LevelRenderer
from pyengine.scene.visibility import Cullable
from pyengine.words import Text

PICKUP_TICKS = 70  # for an item to fly to the HUD
FADE_TICKS = 50  # for the view to fade in again, after a hazard has put the pawn back
MAX_NEAR_START = 1000  # rectangles; among more, it is slow to try every direction

MAX_ARROWS = 14
ARROW_SIZE = 44  # px
ARROW_BELOW_EYE = 36  # px; they hover just above the floor
ARROW_SLOPE = 0.4  # their tips are raised, or from eye height they would be thin lines
PULSE_TICKS = 12  # until the next arrow is the lit one


class MazeDrawing:
    def __init__(
        self, maze: MazeRules, hint: Hint, classic: bool, renderer: LevelRenderer | None = None
    ) -> None:
        self._maze, self._hint, self._classic = maze, hint, classic
        self._renderer = renderer or maze.level.renderer(classic)
        self._minimap = Minimap()
        self._item_of = dict(zip(self._renderer.items, maze.items, strict=True))
        self._drawn_as = dict(zip(maze.items, self._renderer.items, strict=True))

    def show(self, view: View, camera: Camera | None = None) -> Frame:
        """With no `camera`, it is seen through the player's eyes."""
        maze, renderer = self._maze, self._renderer
        state = RenderState(
            camera or self._camera(view),
            view.window,
            view.detail,
            view.reduced_motion,
            ticks=max(0.0, maze.ticks - 1 + view.blend),
            locked=not maze.finish_open,
            is_taken=self._is_taken,
            opened=maze.opened,
            bounced=maze.bounced,
            emblems=renderer.emblems,
        )
        visible = renderer.cull(state)
        if not view.cover:
            self._minimap.explore(visible, state.camera.position, maze.ticks)
        overlay = self._minimap.show(state) if maze.map_open else {}
        overlay |= self._pickup_animation(state) | hurt_fade(maze.respawned_at, state)
        overlay |= ghost_divs(state.camera, view)
        stage = renderer.draw(visible, state, _arrows(self._hint.waypoints, state), overlay)

        seconds, notice = maze.ticks / TICKS_PER_SECOND, self._notice(visible)
        return Frame(
            stage, self._counters(), seconds, notice, pictures=renderer.pictures_for(visible)
        )

    def _camera(self, view: View) -> Camera:
        """Interpolation: the eye is between its last two ticks, so that it moves smoothly."""
        maze, pawn = self._maze, self._maze.pawn
        if view.cover:  # the maze is only the picture behind the main menu
            return Camera(maze.eye, 0, self._longest_view - 12)
        eye = lerp(maze.previous_eye, maze.eye, view.blend)  # `blend` of the way, from 0 to 1
        # `view.tilt` and `view.turn` are what the mouse has moved since the last tick.
        return Camera(eye, limit_tilt(pawn.rx + view.tilt), pawn.ry + view.turn)

    @cached_property
    def _longest_view(self) -> float:
        """A level may start facing a wall. Behind the menu we look this way instead."""
        is_crowded = len(self._maze.pawn.solids.near(self._maze.eye)) > MAX_NEAR_START
        return max(range(0, 360, 90 if is_crowded else 15), key=self._room_ahead)

    def _room_ahead(self, ry: float) -> float:
        hit = self._maze.pawn.solids.trace(self._maze.eye, scale(stride(1, 0, ry), 600))
        return hit.fraction if hit else 1

    def _is_taken(self, drawn: DrawnItem) -> bool:
        item = self._item_of[drawn]
        return item.taken_at is not None or item is self._maze.checkpoint

    def _pickup_animation(self, state: RenderState) -> Divs:
        item = self._maze.latest
        if not item or self._classic or state.reduced_motion:
            return {}
        is_recent = state.ticks - (item.taken_at or 0) <= PICKUP_TICKS
        return self._drawn_as[item].pickup_animation(state.detail) if is_recent else {}

    def _counters(self) -> list[Counter]:
        maze = self._maze
        return [
            Counter(kind.field, maze.taken[kind], len(items))
            for kind, items in maze.level.items.items()
            if items and kind.is_pickup
        ]

    def _notice(self, visible: Sequence[Cullable]) -> Text | None:
        maze, emblems = self._maze, self._renderer.emblems
        return (
            self._hint.notice
            or event_notice(maze, emblems)
            or door_notice(visible, maze.eye, emblems)
            or finish_notice(maze)
        )


def hurt_fade(respawned_at: int | None, state: RenderState) -> Divs:
    """For the overlay: the view is red when a hazard puts the pawn back, and soon clears."""
    if respawned_at is None or state.reduced_motion or state.ticks - respawned_at >= FADE_TICKS:
        return {}
    left = min(1.0, 1 - (state.ticks - respawned_at) / FADE_TICKS)
    return {"hurt": Div("hurt", {"background-color": f"rgb(150 10 30/{0.8 * left * left:.2f})"})}


def _arrows(waypoints: Sequence[Waypoint], state: RenderState) -> Divs:
    """The hint: an arrow at each waypoint, from the player onwards."""
    if not waypoints:
        return {}
    eye = state.camera.position
    nearest = min(range(len(waypoints)), key=lambda n: dist(waypoints[n].position, eye))
    divs: Divs = {}
    for number, waypoint in enumerate(waypoints[nearest : nearest + MAX_ARROWS], start=nearest):
        where = _arrow_rectangle(waypoint)
        lit = not state.reduced_motion and (number - int(state.ticks / PULSE_TICKS)) % 5 == 0
        parts = _arrow_parts(lit, where.side_of(eye))
        divs[f"chevron{number}"] = models.place_model(parts, where, "chevron item model")
    return divs


def _arrow_rectangle(waypoint: Waypoint) -> Rectangle:
    down = scale(unit(add(waypoint.heading, (0, -ARROW_SLOPE, 0))), -1)
    across = unit(cross(down, (0, 1, 0))) if down[0] or down[2] else (1, 0, 0)
    centre = add(waypoint.position, (0, ARROW_BELOW_EYE, 0))
    return Rectangle(centre, across, down, cross(across, down), ARROW_SIZE, ARROW_SIZE)


@lru_cache(4)
def _arrow_parts(lit: bool, side: int) -> Divs:
    return models.chevron("white" if lit else "#5cffb0").divs(side)
