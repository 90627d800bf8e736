"""The walk in first person."""

from dataclasses import replace
from math import atan2, degrees, hypot

from pyengine.games.game import TICKS_PER_SECOND, Frame, View
from pyengine.geometry.vector import add, advance, lerp, subtract
from pyengine.lessons.pawn.board import GridLevel, LessonMaze
from pyengine.lessons.pawn.first_person_floor import BLOCK_HEIGHT, FloorCell
from pyengine.lessons.pawn.floor import BARE_FLOOR, Floor
from pyengine.lessons.pawn.pose import WalkPose
from pyengine.lessons.pawn.signs import SignText
from pyengine.level.cell_set import Cell
from pyengine.level.item_kinds import ItemKind, ItemRole
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Div, Divs
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.paint import Surface
from pyengine.scene.visibility import BoundingGroup

# The eye is above and behind the middle of the cell, so that it sees what lies there, and whether
# there are walls on the left and right.
BACK = 0.33  # of a cell
RAISED = 45  # px
TILT, FLOOR_TILT = 16, 27  # degrees down; the second shows the paint under the pawn
READING_FONT = 26  # px
OVERVIEW = 1.2  # cells above the highest tower, from where the pawn looks back at the end
BOB = 4  # px
SMALL, LOWERED = 30, 22  # px; the size of a coin or key, and how far below its usual height
LARGE, LARGE_LOWERED = 40, 14  # px; the same for the finish

RED_FLASH = Div("", {"inset": "0", "background": "radial-gradient(#f000 45%, #ff203099)"})


class FirstPersonView:
    def __init__(self, maze: LessonMaze, used: Floor = BARE_FLOOR) -> None:
        """`used` has each cell that is ever painted, built on or wanted, at its highest."""
        self._signs, self._tilt = maze.board.signs, FLOOR_TILT if used else TILT
        cells = [FloorCell(maze, cell, used.at(cell).blocks) for cell in {*used, *self._signs}]
        self._floor = [BoundingGroup([*cells])] if cells else []
        self._grid_level = grid_level = maze.grid_level
        level = grid_level.level
        items = {
            kind: tuple(_centred(item, kind, grid_level) for item in of_one_kind)
            for kind, of_one_kind in level.items.items()
            if maze.board.finish or kind.role is not ItemRole.FINISH
        }
        kinds = {kind.style: kind for kind in level.items}
        # A lesson's board is the level as it starts, so nothing is shown to move.
        rows = tuple(row._replace(move=None) for row in level.map)
        if used:  # the eye rises with the towers, and ends high above them
            rows = tuple(row for row in rows if not _is_ceiling(row, maze))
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
        lifted = self._on_towers(pose, taken)
        state = RenderState(
            self._camera(pose, view),
            view.window,
            view.detail,
            view.reduced_motion,
            ticks=int(pose.seconds * TICKS_PER_SECOND),
            locked=not self._keys.issubset(taken),
            is_taken=lambda item: item in taken or item in lifted,
        )
        visible = self._renderer.cull(state, [*self._floor, *lifted.values()])
        floor: Divs = {}
        for each in visible:
            if isinstance(each, FloorCell):
                floor |= each.divs(pose.tile(each.cell), state.camera)
        overlay = self._overlay(pose, taken, view) | self._reading(pose, view)
        stage = self._renderer.draw(visible, state, floor, overlay)
        return Frame(stage._replace(classes="signs"), pictures=self._renderer.pictures)

    def _on_towers(self, pose: WalkPose, taken: list[DrawnItem]) -> dict[DrawnItem, DrawnItem]:
        """For each item that a tower would hide, a copy on top of the tower."""
        lifted = {}
        for item in self._renderer.items if self._floor else ():
            blocks = pose.tile(self._grid_level.cell_of(item.position)).blocks
            if blocks and item not in taken:
                centre = add(item.position, (0, -blocks * BLOCK_HEIGHT, 0))
                surface = item.surface._replace(
                    rectangle=item.surface.rectangle._replace(centre=centre)
                )
                lifted[item] = DrawnItem(item.style, item.number, surface)
        return lifted

    def _camera(self, pose: WalkPose, view: View) -> Camera:
        height = (
            RAISED + pose.blocks_below * BLOCK_HEIGHT + BOB * pose.hop * (not view.reduced_motion)
        )
        middle = add(self._grid_level.place(*pose.place), (0, -height, 0))
        ahead = Camera(middle, 0, pose.ry).ahead()
        eye = advance(middle, ahead, -BACK * self._grid_level.cell_size)
        camera = Camera(eye, self._tilt, pose.ry)
        if not pose.looking_back:
            return camera
        end, done = self._overview(pose), 1 if view.reduced_motion else pose.looking_back
        turn = (end.ry - camera.ry + 180) % 360 - 180  # the shorter way round
        tilt = camera.rx + (end.rx - camera.rx) * done
        return Camera(lerp(eye, end.position, done), tilt, camera.ry + turn * done)

    def _overview(self, pose: WalkPose) -> Camera:
        """High over the pawn, looking at the middle of its work, which it has left behind it."""
        floor, place = pose.after.floor, self._grid_level.place
        middle = place(*(sum(each) / len(each) for each in zip(*floor, strict=True)))
        height = max(tile.blocks for tile in floor.values()) * BLOCK_HEIGHT
        eye = add(place(*pose.place), (0, -height - OVERVIEW * self._grid_level.cell_size, 0))
        x, y, z = subtract(middle, eye)
        return Camera(eye, degrees(atan2(y, hypot(x, z))), degrees(atan2(-x, -z)))

    def _reading(self, pose: WalkPose, view: View) -> Divs:
        """The whole text of the sign that the pawn has read."""
        if not pose.reading:
            return {}
        text, (width, height, *_) = self._signs[pose.before.cell], view.window
        sign = SignText.whole(text).fitted(READING_FONT * pose.reading, width)
        middle = width / 2, max(height / 3, sign.height / 2)
        return {"reading": Div("", {}, textures=(sign.texture(middle),))}

    def _overlay(self, pose: WalkPose, taken: list[DrawnItem], view: View) -> Divs:
        """A flash for a bump, or the item that is being picked up."""
        if pose.has_bumped:
            return {"flash": RED_FLASH}
        just_taken = [item for item in taken if self._pickups[item] not in pose.before.taken]
        if just_taken and pose.fraction < 1 and not view.reduced_motion:
            return just_taken[-1].pickup_animation(view.detail)
        return {}


def _is_ceiling(row: Surface, maze: LessonMaze) -> bool:
    """Whether it is over a cell of the maze. The top of a wall is not."""
    (left, _, north), (right, bottom, south) = row.rectangle.bounds()
    places = (maze.grid_level.place(*cell) for cell in maze.board.ways)
    return row.rectangle.is_ground and any(
        left < x < right and north < z < south and bottom < y for x, y, z in places
    )


def _centred(item: Surface, kind: ItemKind, grid_level: GridLevel) -> Surface:
    size, lowered = (SMALL, LOWERED) if kind.is_pickup else (LARGE, LARGE_LOWERED)
    centre = add(grid_level.place(*grid_level.cell_of(item.rectangle.centre)), (0, lowered, 0))
    rectangle = item.rectangle._replace(centre=centre, width=size, height=size)
    return item._replace(rectangle=rectangle, move=None)
