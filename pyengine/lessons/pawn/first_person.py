"""The walk in first person."""

from dataclasses import replace

from pyengine.games.game import TICKS_PER_SECOND, Frame, View
from pyengine.geometry.vector import add, advance
from pyengine.lessons.pawn.board import GridLevel, LessonMaze
from pyengine.lessons.pawn.pose import WalkPose
from pyengine.level.item_kinds import ItemKind, ItemRole
from pyengine.level.plan import Cell
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Div, Divs
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.paint import Surface

# The eye is above and behind the middle of the cell, so that it sees what lies there, and whether
# there are walls on the left and right.
BACK = 0.33  # of a cell
RAISED = 45  # px
TILT = 16  # degrees down
BOB = 4  # px
SMALL, LOWERED = 30, 22  # px; the size of a coin or key, and how far below its usual height
LARGE, LARGE_LOWERED = 40, 14  # px; the same for the finish

RED_FLASH = Div("", {"inset": "0", "background": "radial-gradient(#f000 45%, #ff203099)"})


class FirstPersonView:
    def __init__(self, maze: LessonMaze) -> None:
        self._grid_level = grid_level = maze.grid_level
        level = grid_level.level
        items = {
            kind: tuple(_centred(item, kind, grid_level) for item in of_one_kind)
            for kind, of_one_kind in level.items.items()
        }
        kinds = {kind.style: kind for kind in level.items}
        # A lesson's board is the level as it starts, so nothing is shown to move.
        rows = tuple(row._replace(move=None) for row in level.map)
        self._renderer = replace(level, map=rows, items=items).renderer()
        self._pickups: dict[DrawnItem, Cell] = {
            item: grid_level.cell_of(item.position)
            for item in self._renderer.items
            if kinds[item.style].is_pickup
        }
        self._keys = {item for item in self._pickups if kinds[item.style].role is ItemRole.KEY}

    def show(self, pose: WalkPose, view: View) -> Frame:
        emptied = (pose.after if pose.fraction else pose.before).taken
        taken = [item for item, cell in self._pickups.items() if cell in emptied]
        state = RenderState(
            self._camera(pose, view),
            view.window,
            view.detail,
            view.reduced_motion,
            ticks=int(pose.seconds * TICKS_PER_SECOND),
            locked=not self._keys.issubset(taken),
            is_taken=lambda item: item in taken,
        )
        stage = self._renderer.render(state, overlay=self._overlay(pose, taken, view))
        return Frame(stage, pictures=self._renderer.pictures)

    def _camera(self, pose: WalkPose, view: View) -> Camera:
        height = RAISED + BOB * pose.hop * (not view.reduced_motion)
        middle = add(self._grid_level.place(*pose.place), (0, -height, 0))
        ahead = Camera(middle, 0, pose.ry).ahead()
        return Camera(advance(middle, ahead, -BACK * self._grid_level.cell_size), TILT, pose.ry)

    def _overlay(self, pose: WalkPose, taken: list[DrawnItem], view: View) -> Divs:
        """A flash for a bump, or the item that is being picked up."""
        if pose.has_bumped:
            return {"flash": RED_FLASH}
        just_taken = [item for item in taken if self._pickups[item] not in pose.before.taken]
        if just_taken and pose.fraction < 1 and not view.reduced_motion:
            return just_taken[-1].pickup_animation(view.detail)
        return {}


def _centred(item: Surface, kind: ItemKind, grid_level: GridLevel) -> Surface:
    size, lowered = (SMALL, LOWERED) if kind.is_pickup else (LARGE, LARGE_LOWERED)
    centre = add(grid_level.place(*grid_level.cell_of(item.rectangle.centre)), (0, lowered, 0))
    rectangle = item.rectangle._replace(centre=centre, width=size, height=size)
    return item._replace(rectangle=rectangle, move=None)
