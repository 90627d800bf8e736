"""What a scene looks like. We pose a game of Maze like a puppet, and add the props to its world."""

from collections.abc import Sequence, Set
from functools import cached_property
from math import dist
from typing import NamedTuple

from pyengine.games.game import View
from pyengine.games.maze import Maze
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, add, advance, subtract
from pyengine.lessons.engine.exercise import Call, Exercise, Keyframe, SceneRun, painted
from pyengine.lessons.engine.markers import chess_pawn, dot_of, facing, placed
from pyengine.lessons.engine.scripts import ScenePose
from pyengine.level import Level
from pyengine.level.plan import COIN, FINISH
from pyengine.scene import models
from pyengine.scene.camera import Camera, Window
from pyengine.scene.divs import Div, Divs
from pyengine.scene.paint import Surface

YOURS, ENGINES = chess_pawn("#3f7dff"), chess_pawn("#26254d55")
YOUR_DOT, ENGINES_DOT = dot_of("#3f7dff"), dot_of("#26254d77")
ARROW = models.chevron("#ff8a1f").divs(1)
DOT_EVERY = 16  # frames
APART = 6  # px; when the engine's pawn is any nearer to the pupil's, it is not drawn
ELBOW_ROOM = 90  # px round the eye in which nothing is drawn
ROOM = 2.8  # times the pawn's distance from the middle, that the view from above takes in
MOST_RETREAT = 2  # times its usual distance; from any further, the scene is too small to follow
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
        return [self._ideal[frame].pose.position for frame in self.exercise.setting.coins]

    def film(self, moment: SceneMoment, view: View, from_above: bool) -> Div:
        pose, game, props = moment.pose, self._game, self.exercise.setting.props
        place = _within_sight(pose.position)
        camera = (
            self._overlook(view.window, place) if from_above else Camera(place, pose.rx, pose.ry)
        )
        game.eye = game.previous_eye = camera.position
        game.pawn.rx, game.pawn.ry, game.ticks = camera.rx, camera.ry, moment.frame + 1
        for item in game.items:
            item.taken_at = 0 if item.kind == "coin" and item.number in moment.taken else None
        stage = game.show(view._replace(turn=0, tilt=0, cover=False)).stage

        divs = self._pawns(moment, camera) | self._trails(moment, camera)
        if props:
            divs |= props(moment.calls, camera)
        world = stage.children["world"]
        world = world._replace(children={**world.children, **divs})
        return stage._replace(children={**stage.children, "world": world})

    def _pawns(self, moment: SceneMoment, camera: Camera) -> Divs:
        """The pupil's, with an arrow for the way it looks, and the engine's if they have parted."""
        divs, pose = {}, moment.pose
        place = _within_sight(pose.position)
        if dist(place, camera.position) > ELBOW_ROOM:
            divs["pawn"] = facing(YOURS, place, 100, camera, pose.lean)
            if not pose.lean:
                across, down, back = turned_axes(0, pose.ry, 0)
                toes = advance(advance(place, down, 48), back, -48)
                divs["arrow"] = placed(ARROW, Rectangle(toes, across, back, (0, -1, 0), 44, 44))
        ideal = self._ideal_at(moment.frame)
        parted = dist(ideal.position, moment.frames[moment.frame].pose.position) > APART
        if parted and dist(ideal.position, camera.position) > ELBOW_ROOM:
            divs["ghost"] = facing(ENGINES, ideal.position, 100, camera, ideal.lean)
        return divs

    def _trails(self, moment: SceneMoment, camera: Camera) -> Divs:
        """Where the pupil's pawn has been, and everywhere else that the engine's goes."""
        yours = {_footprint(frame) for frame in moment.frames[: moment.frame + 1 : DOT_EVERY]}
        engines = {_footprint(frame) for frame in self._ideal[::DOT_EVERY]} - yours
        return {
            f"dot{'_'.join(map(str, place))}": facing(dot, place, size, camera)
            for places, dot, size in ((yours, YOUR_DOT, 15), (engines, ENGINES_DOT, 12))
            for place in places
            if dist(place, camera.position) > ELBOW_ROOM
        }

    def _overlook(self, window: Window, pawn: Vector) -> Camera:
        """It backs away further to keep a pawn in sight that has gone astray."""
        middle, width, height = self.exercise.setting.overview
        x, y, z = middle.to_view(subtract(pawn, middle.position))

        def taking_in(width: float, height: float) -> float:
            return window.perspective * max(width / window.width, height / window.height)

        usual, astray = taking_in(width, height), z + taking_in(ROOM * abs(x), ROOM * abs(y))
        distance = max(usual, min(astray, MOST_RETREAT * usual))
        return middle._replace(position=advance(middle.position, middle.ahead(), -distance))

    def _ideal_at(self, frame: int) -> ScenePose:
        return self._ideal[min(frame, len(self._ideal) - 1)].pose

    @cached_property
    def _ideal(self) -> list[Keyframe]:
        return SceneRun(self.exercise, None).frames

    @cached_property
    def _game(self) -> Maze:
        setting = self.exercise.setting
        coins = tuple(_item(add(place, (0, 14, 0)), 36, COIN) for place in self.coins)
        finish = (_item(setting.flag, 50, FINISH),) if setting.flag else ()
        start = Camera(self._ideal[0].pose.position, 0, 0)
        return Maze(Level("", start, tuple(setting.map), coins, (), finish, {}))


def _item(place: Vector, size: float, colour: str) -> Surface:
    return painted(Rectangle(place, *turned_axes(0, 0, 0), size, size), colour)


def _footprint(frame: Keyframe) -> Vector:
    x, y, z = _within_sight(frame.pose.position)
    return round(x), round(y) + 40, round(z)


def _within_sight(place: Vector) -> Vector:
    x, y, z = (max(-FURTHEST, min(at, FURTHEST)) for at in place)
    return x, y, z
