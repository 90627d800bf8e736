"""Ghosts in the maze: the other runs that the player races.

They are flat, and in front of the world. Among the walls, one would cost a tenth of the frame rate.
"""

from math import dist

from pyengine.games.game import View
from pyengine.geometry.vector import add, lerp, subtract
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Divs
from pyengine.scene.ghosts import NameTag, flat_ghost, name_tags

SIZE = 46  # px
BELOW_EYE = 22  # px to its middle, so that the player can see over it
# Px from the eye:
HIDDEN, CLEAR = 45, 130  # between these it fades in
FULL_SIZE = 260  # any nearer, it grows no larger on the screen
FURTHEST = 1500

BEHIND_WALL = 0.35  # of its strength
MAX_TRACED = 2  # ghosts; with more, a race is being watched, and all show clearly through walls


def ghost_divs(camera: Camera, view: View) -> Divs:
    """For the overlay: the figures and their names."""
    figures, tags, window = {}, [], view.window
    for number, ghost in enumerate(view.ghosts):
        if not (maze := ghost.game):
            continue
        eye = lerp(maze.previous_eye, maze.eye, 1 if ghost.has_ended else view.blend)
        distance = dist(eye, camera.position)
        x, y, z = camera.to_view(subtract(add(eye, (0, BELOW_EYE, 0)), camera.position))
        if z > -1 or not HIDDEN < distance < FURTHEST:
            continue
        zoom = window.perspective / -z
        right, down, size = x * zoom, y * zoom, SIZE * min(zoom, window.perspective / FULL_SIZE)
        if 2 * abs(right) > window.width + size or 2 * abs(down) > window.height + size:
            continue
        strength = min(1.0, (distance - HIDDEN) / (CLEAR - HIDDEN))
        if len(view.ghosts) <= MAX_TRACED and maze.is_hidden_from(camera.position):
            strength *= BEHIND_WALL
        figures[f"ghost{number}"] = flat_ghost((right, down), size, ghost.colour, strength)
        tags.append(NameTag(ghost.name, ghost.colour, (right, down - size / 2 - 2)))
    return figures | name_tags(tags, window)
