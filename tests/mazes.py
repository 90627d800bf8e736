"""Checks on a built maze that share no code with the builder: they see only its rectangles."""

from itertools import pairwise
from math import atan2, degrees, dist

from pyengine import Controls
from pyengine.games.maze import Maze
from tests.levels import parse

STEP = 25  # px; the walls of text mazes and generated ones lie on multiples of this


def lines(level):
    """Each wall seen from above, from its low end to its high end: x, z, x, z."""
    return [
        (x, z - width / 2, x, z + width / 2) if ry % 180 else (x - width / 2, z, x + width / 2, z)
        for x, _, z, rx, ry, _, width, _, _ in level["map"]
        if rx == 0
    ]


def spot(row):
    return row[0], row[2]


def reachable(level, source=None, room=75):
    """Flood fill over the points that are `room` px from every wall. Gives each one's parent."""
    near = range(STEP - room, room, STEP)
    blocked = {
        (x, z)
        for x0, z0, x1, z1 in lines(level)
        for x in range(int(x0) + near[0], int(x1) + near[-1] + 1, STEP)
        for z in range(int(z0) + near[0], int(z1) + near[-1] + 1, STEP)
    }
    floor_x, _, floor_z, _, _, _, width, depth, _ = level["map"][0]
    queue = [source or spot(level["start"])]
    assert queue[0] not in blocked, "there is no room at the start"
    came_from = {queue[0]: None}
    for x, z in queue:
        assert abs(x - floor_x) < width / 2 and abs(z - floor_z) < depth / 2, "the maze leaks"
        for point in (x + STEP, z), (x - STEP, z), (x, z + STEP), (x, z - STEP):
            if point not in blocked and point not in came_from:
                came_from[point] = x, z
                queue.append(point)
    return came_from


def route(level, source, target):
    came_from, points = reachable(level, target), [source]
    while came_from[points[-1]]:
        points.append(came_from[points[-1]])
    return points


def play(level):
    """Walk the real pawn to every coin and key, and then to the finish."""
    game = Maze(parse(level))
    stops = [level["start"], *level["coins"], *level["keys"], *level["finish"]]
    for source, target in pairwise(map(spot, stops)):
        for goal in route(level, source, target):
            for _ in range(20):
                x, _, z = game.pawn.position
                if dist((x, z), goal) < 3:
                    break
                game.pawn.ry = degrees(atan2(x - goal[0], z - goal[1]))
                game.step(Controls(forward=1))
    return game
