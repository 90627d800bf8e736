"""The walk in first person."""

from dataclasses import replace

from pyengine.games.game import TICKS_PER_SECOND, Frame, View
from pyengine.games.maze import Maze
from pyengine.geometry.vector import add, advance
from pyengine.lessons.pawn.board import GridLevel, LessonMaze
from pyengine.lessons.pawn.pose import WalkPose
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Div
from pyengine.scene.paint import Surface

# The eye is above and behind the middle of the cell, so that it sees what lies there, and whether
# there are walls on the left and right.
BACK = 0.33  # of a cell
RAISED = 45  # px
TILT = 16  # degrees down
BOB = 4  # px
SMALL, LOWERED = 30, 22  # px; the size of a coin or key, and how far below its usual height

RED_FLASH = Div("", {"inset": "0", "background": "radial-gradient(#f000 45%, #ff203099)"})


class FirstPersonView:
    def __init__(self, maze: LessonMaze) -> None:
        self._grid_level = grid_level = maze.grid_level
        level = replace(
            grid_level.level,
            coins=tuple(
                _centred(coin, grid_level, SMALL, LOWERED) for coin in grid_level.level.coins
            ),
            keys=tuple(_centred(key, grid_level, SMALL, LOWERED) for key in grid_level.level.keys),
            finish=tuple(_centred(end, grid_level, 40, 14) for end in grid_level.level.finish),
        )
        self._game = Maze(level)

    def show(self, pose: WalkPose, view: View) -> Frame:
        game, grid_level = self._game, self._grid_level
        game.ticks = 1 + int(pose.seconds * TICKS_PER_SECOND)
        middle = add(
            grid_level.place(*pose.place),
            (0, -RAISED - BOB * pose.hop * (not view.reduced_motion), 0),
        )
        game.eye = game.previous_eye = advance(
            middle, Camera(middle, 0, pose.ry).ahead(), -BACK * grid_level.cell_size
        )
        game.pawn.rx, game.pawn.ry = TILT, pose.ry
        self._take_items(pose)
        frame = game.show(view._replace(blend=0, turn=0, tilt=0))
        if not pose.has_bumped:
            return frame
        layers = {**frame.stage.children, "overlay": Div("", {}, {"flash": RED_FLASH})}
        return frame._replace(stage=frame.stage._replace(children=layers))

    def _take_items(self, pose: WalkPose) -> None:
        game = self._game
        game.latest = None
        for item in game.items:
            cell = self._grid_level.cell_of(item.position)
            is_taken = (
                item.kind != "finish"
                and cell in (pose.after if pose.fraction else pose.before).taken
            )
            item.taken_at = game.ticks if is_taken else None
            if is_taken and cell not in pose.before.taken and pose.fraction < 1:
                game.latest = item
        game.keys = sum(item.kind == "key" and item.taken_at is not None for item in game.items)


def _centred(item: Surface, grid_level: GridLevel, size: float, lowered: float) -> Surface:
    centre = add(grid_level.place(*grid_level.cell_of(item.rectangle.centre)), (0, lowered, 0))
    return item._replace(rectangle=item.rectangle._replace(centre=centre, width=size, height=size))
