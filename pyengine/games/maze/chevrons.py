"""A hint's crumbs, as a row of chevrons that point the way."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist

from pyengine.games.maze.hint import Waypoint
from pyengine.games.maze.items import Moment
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import add, cross, scale, unit
from pyengine.scene import models
from pyengine.scene.divs import Div, Divs
from pyengine.scene.models import model_transform

SHOWN = 14  # chevrons at once
SIZE = 44  # px
BELOW_EYE = 36  # px; they hover just clear of the floor
REARED = 0.4  # their tips are raised this steeply, or from eye height they would be mere slivers
PULSE_TICKS = 12  # for a light to run from one to the next


def chevrons(waypoints: Sequence[Waypoint], moment: Moment) -> Divs:
    """Those from the player onwards."""
    if not waypoints:
        return {}
    nearest = min(range(len(waypoints)), key=lambda n: dist(waypoints[n].position, moment.eye))
    divs: Divs = {}
    for number, waypoint in enumerate(waypoints[nearest : nearest + SHOWN], start=nearest):
        where = _lying_on(waypoint)
        lit = not moment.calm and (number - int(moment.ticks / PULSE_TICKS)) % 5 == 0
        style = {"transform": model_transform(where)}
        parts = _shape(lit, where.side_of(moment.eye))
        divs[f"chevron{number}"] = Div("chevron item model", style, parts)
    return divs


def _lying_on(waypoint: Waypoint) -> Rectangle:
    down = scale(unit(add(waypoint.heading, (0, -REARED, 0))), -1)
    across = unit(cross(down, (0, 1, 0))) if down[0] or down[2] else (1, 0, 0)
    centre = add(waypoint.position, (0, BELOW_EYE, 0))
    return Rectangle(centre, across, down, cross(across, down), SIZE, SIZE)


@lru_cache(4)
def _shape(lit: bool, side: int) -> Divs:
    return models.chevron("white" if lit else "#5cffb0").divs(side)
