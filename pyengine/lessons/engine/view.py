"""Draws one moment of a scene: its level, the pawns, their trails and the exercise's markers."""

from collections.abc import Sequence, Set
from functools import cached_property
from math import dist
from typing import NamedTuple

from pyengine.games.game import View
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, add, advance, subtract
from pyengine.lessons.engine.exercise import Call, Exercise, Keyframe, SceneRun, painted
from pyengine.lessons.engine.markers import chess_pawn, dot_of, facing
from pyengine.lessons.engine.scripts import ScenePose
from pyengine.level.item_kinds import COIN, FINISH
from pyengine.scene import models
from pyengine.scene.camera import Camera, Window
from pyengine.scene.divs import Div, Divs
from pyengine.scene.items import RenderState
from pyengine.scene.models import place_model
from pyengine.scene.paint import Surface
from pyengine.scene.renderer import LevelRenderer

PUPIL_PAWN, REFERENCE_PAWN = chess_pawn("#3f7dff"), chess_pawn("#26254d55")
PUPIL_DOT, REFERENCE_DOT = dot_of("#3f7dff"), dot_of("#26254d77")
ARROW = models.chevron("#ff8a1f").divs(1)
DOT_EVERY = 16  # frames
APART = 6  # px; when the engine's pawn is any nearer to the pupil's, it is not drawn
CLEAR_RADIUS = 90  # px round the eye in which nothing is drawn
PAWN_MARGIN = 2.8  # times the pawn's distance from the middle, that the view from above shows
MAX_ZOOM_OUT = 2  # times its usual distance; from any further, the scene is too small to follow
FURTHEST = 3000  # px along each axis; a pawn that has gone further is shown here


class SceneMoment(NamedTuple):
    frame: int
    pose: ScenePose
    frames: Sequence[Keyframe]  # the whole scene
    calls: Sequence[Call]  # so far
    taken: Set[int]  # coins


class SceneView:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    @cached_property
    def coins(self) -> list[Vector]:
        return [self._reference[frame].pose.position for frame in self.exercise.setup.coins]

    def render(self, moment: SceneMoment, view: View, from_above: bool) -> Div:
        pose, markers = moment.pose, self.exercise.setup.markers
        place = _clamped(pose.position)
        camera = (
            self._overview_camera(view.window, place)
            if from_above
            else Camera(place, pose.rx, pose.ry)
        )
        state = RenderState(
            camera,
            view.window,
            view.detail,
            view.reduced_motion,
            ticks=moment.frame + view.blend,
            is_taken=lambda item: item.style is COIN.style and item.number in moment.taken,
        )
        extras = self._pawns(moment, camera) | self._trails(moment, camera)
        if markers:
            extras |= markers(moment.calls, camera)
        return self._renderer.render(state, extras)

    def _pawns(self, moment: SceneMoment, camera: Camera) -> Divs:
        """The pupil's, with an arrow for the way it looks, and the engine's if it is elsewhere."""
        divs, pose = {}, moment.pose
        place = _clamped(pose.position)
        if dist(place, camera.position) > CLEAR_RADIUS:
            divs["pawn"] = facing(PUPIL_PAWN, place, 100, camera, pose.lean)
            if not pose.lean:
                across, down, back = turned_axes(0, pose.ry, 0)
                in_front = advance(advance(place, down, 48), back, -48)
                divs["arrow"] = place_model(
                    ARROW, Rectangle(in_front, across, back, (0, -1, 0), 44, 44)
                )
        reference = self._reference_at(moment.frame)
        is_apart = dist(reference.position, moment.frames[moment.frame].pose.position) > APART
        if is_apart and dist(reference.position, camera.position) > CLEAR_RADIUS:
            divs["ghost"] = facing(REFERENCE_PAWN, reference.position, 100, camera, reference.lean)
        return divs

    def _trails(self, moment: SceneMoment, camera: Camera) -> Divs:
        """Where the pupil's pawn has been, and everywhere else that the engine's goes."""
        pupil = {_trail_point(frame) for frame in moment.frames[: moment.frame + 1 : DOT_EVERY]}
        reference = {_trail_point(frame) for frame in self._reference[::DOT_EVERY]} - pupil
        return {
            f"dot{'_'.join(map(str, place))}": facing(dot, place, size, camera)
            for places, dot, size in ((pupil, PUPIL_DOT, 15), (reference, REFERENCE_DOT, 12))
            for place in places
            if dist(place, camera.position) > CLEAR_RADIUS
        }

    def _overview_camera(self, window: Window, pawn: Vector) -> Camera:
        """It moves back further to keep a pawn in view that is far from the middle."""
        middle, width, height = self.exercise.setup.overview
        x, y, z = middle.to_view(subtract(pawn, middle.position))

        def distance_to_fit(width: float, height: float) -> float:
            return window.perspective * max(width / window.width, height / window.height)

        usual, with_pawn = (
            distance_to_fit(width, height),
            z + distance_to_fit(PAWN_MARGIN * abs(x), PAWN_MARGIN * abs(y)),
        )
        distance = max(usual, min(with_pawn, MAX_ZOOM_OUT * usual))
        return middle._replace(position=advance(middle.position, middle.ahead(), -distance))

    def _reference_at(self, frame: int) -> ScenePose:
        return self._reference[min(frame, len(self._reference) - 1)].pose

    @cached_property
    def _reference(self) -> list[Keyframe]:
        return SceneRun(self.exercise, None).frames

    @cached_property
    def _renderer(self) -> LevelRenderer:
        setup = self.exercise.setup
        coins = [_item(add(place, (0, 14, 0)), 36, COIN.colour) for place in self.coins]
        finish = [_item(setup.flag, 50, FINISH.colour)] if setup.flag else []
        return LevelRenderer(setup.map, {COIN.style: coins, FINISH.style: finish})


def _item(place: Vector, size: float, colour: str) -> Surface:
    return painted(Rectangle(place, *turned_axes(0, 0, 0), size, size), colour)


def _trail_point(frame: Keyframe) -> Vector:
    x, y, z = _clamped(frame.pose.position)
    return round(x), round(y) + 40, round(z)


def _clamped(place: Vector) -> Vector:
    x, y, z = (max(-FURTHEST, min(at, FURTHEST)) for at in place)
    return x, y, z
