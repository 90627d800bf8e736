"""Ghosts in the maze: the other runs that the player races."""

from math import dist

from pyengine.games.game import Ghost, View
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector, add, lerp, subtract
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Divs
from pyengine.scene.ghosts import NameTag, name_tags, standing_ghost

SIZE = 46  # px
BELOW_EYE = 22  # px to its middle, so that the player can see over it
HIDDEN, CLEAR = 45, 130  # px from the eye. Between these it fades in.
FULL_SIZE = 240  # px from the eye. Any nearer it shrinks, and so stays small on the screen.
FURTHEST = 2500  # px


def ghost_divs(camera: Camera, view: View) -> tuple[Divs, Divs]:
    """The figures, for the world, and their names, for the overlay. Walls hide only the figures."""
    figures, tags = {}, []
    for number, ghost in enumerate(view.ghosts):
        if not ghost.game:
            continue
        middle = add(_eye(ghost, view), (0, BELOW_EYE, 0))
        distance = dist(middle, camera.position)
        x, y, z = camera.to_view(subtract(middle, camera.position))
        if z > -1 or not HIDDEN < distance < FURTHEST:
            continue
        strength = min(1.0, (distance - HIDDEN) / (CLEAR - HIDDEN))
        size = SIZE * min(1.0, distance / FULL_SIZE)
        # Chromium cuts each div along the planes of those before it, so a ghost's name sorts last.
        figures[f"z-ghost{number}"] = standing_ghost(middle, size, ghost.colour, strength, camera)
        zoom = view.window.perspective / -z
        tags.append(NameTag(ghost.name, ghost.colour, (x * zoom, (y - size / 2) * zoom - 2)))
    return figures, name_tags(tags, view.window)


def _eye(ghost: Ghost, view: View) -> Vector:
    maze: MazeRules = ghost.game
    return maze.eye if ghost.has_ended else lerp(maze.previous_eye, maze.eye, view.blend)
