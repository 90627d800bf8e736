"""What the maze looks like at one moment."""

from pyengine.games.game import TICKS_PER_SECOND, Counter, Frame, View
from pyengine.games.maze import items
from pyengine.games.maze.chevrons import chevrons
from pyengine.games.maze.hint import Hint
from pyengine.games.maze.minimap import Minimap
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import lerp, scale
from pyengine.physics.pawn import limit_tilt, stride
from pyengine.scene.camera import Camera
from pyengine.scene.light import HORIZON
from pyengine.scene.sky import sky
from pyengine.scene.visibility import Group, Thing, in_view
from pyengine.scene.walls.classic import Classic
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.panel_renderer import Daylight
from pyengine.words import Text, say

CLASSIC_SKY = "#C0FFFF"


class Look:
    def __init__(self, maze: MazeRules, hint: Hint, classic: bool) -> None:
        level = maze.level
        self.maze = maze
        self.hint = hint
        self.classic = classic
        self.scenery = (Classic if classic else Daylight)(level.map)
        self.minimap = Minimap()
        things: list[Thing] = [
            Panel(surface, number, self.scenery.smallest_panel)
            for number, surface in enumerate(level.map)
            if not surface.invisible
        ]
        things += [items.Figure(item) for item in maze.items if not item.surface.invisible]
        self.world = Group(things or [Thing(Bounds.cube(maze.eye, 0))])
        surfaces = (*level.map, *level.coins, *level.keys, *level.finish)
        self.pictures = list({s.paint.picture for s in surfaces if s.paint.picture})

    def show(self, view: View) -> Frame:
        maze = self.maze
        camera = self._camera(view)
        ticks = max(0.0, maze.ticks - 1 + view.blend)
        moment = items.Moment(maze, camera.position, ticks, view.reduced_motion, view.detail)
        seen = list(in_view(self.world, camera, view.window, self.scenery.reach))

        panels = [thing for thing in seen if isinstance(thing, Panel)]
        world = self.scenery.divs(panels, camera.position, view.window, view.detail)
        figures = (t for t in seen if isinstance(t, items.Figure) and t.item.taken_at is None)
        for rank, figure in enumerate(figures):
            world |= figure.classic(moment) if self.classic else figure.modelled(moment, rank)
        world |= chevrons(self.hint.waypoints, moment)
        if not view.cover:
            self.minimap.explore(seen, camera.position, maze.ticks)

        overlay = self.minimap.show(camera) if maze.map_open else {}
        if self.classic:
            picture = camera.render(view.window, CLASSIC_SKY, {}, world, overlay)
        else:
            overlay |= items.pickup_flourish(moment)
            backdrop = sky(camera, view.window, view.detail)
            picture = camera.render(view.window, HORIZON, backdrop, world, overlay)
        seconds = maze.ticks / TICKS_PER_SECOND
        notice = self.hint.notice or self._notice()
        return Frame(picture, self._counters(), seconds, notice, pictures=self.pictures)

    def _camera(self, view: View) -> Camera:
        maze, pawn = self.maze, self.maze.pawn
        if view.cover:
            return Camera(maze.eye, 0, max(range(0, 360, 15), key=self._room_ahead) - 12)
        eye = lerp(maze.previous_eye, maze.eye, view.blend)
        return Camera(eye, limit_tilt(pawn.rx + view.tilt), pawn.ry + view.turn)

    def _room_ahead(self, ry: float) -> float:
        """A level may start facing a wall. Behind the menu we show its longest view instead."""
        hit = self.maze.pawn.solids.trace(self.maze.eye, scale(stride(1, 0, ry), 600))
        return hit.fraction if hit else 1

    def _counters(self) -> list[Counter]:
        maze = self.maze
        coins = Counter("coins", maze.coins, len(maze.level.coins))
        keys = Counter("keys", maze.keys, len(maze.level.keys))
        return [counter for counter in (coins, keys) if counter.total]

    def _notice(self) -> Text | None:
        maze = self.maze
        if not maze.finish_open:
            missing = len(maze.level.keys) - maze.keys
            return say("maze.locked", count=missing) if maze.ticks < maze.notice_until else None
        latest = maze.latest
        if latest and latest.kind == "key" and maze.ticks - (latest.taken_at or 0) < 300:
            return say("maze.unlocked")
        return None
