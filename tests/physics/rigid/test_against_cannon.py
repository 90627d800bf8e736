"""The same drops in our engine and in cannon-es, which shares no code with it.

cannon-es limits friction by a box's weight and not by how hard it presses, so the two can only be
compared on ice, where there is none, and on rubber, where nothing slips.
"""

import json
import subprocess
from pathlib import Path

import pytest

from pyengine.geometry.vector import advance, distance
from pyengine.host.build import WEB, install_packages, node_and_npm
from pyengine.physics.rigid import Body, World

ICE, RUBBER = 0, 2
TICKS = 200
FALLEN = 2  # units below the ledge; from here on, free flight only magnifies any difference
PATH_TOLERANCE = 0.1  # units between the two centres, on every tick
BALL_TOLERANCE = 0.15  # rolling resistance, which cannon-es lacks, makes 0.1 of it
TURN_TOLERANCE = 0.2  # between the tips of two matching axes, on every tick: about 11 degrees

FLOOR = {"size": (40, 1, 40), "position": (0, 0.5, 0)}
LEDGE = {"size": (3, 1, 3), "position": (0, 0.5, 0)}
RAIL = {"size": (1, 1, 6), "position": (0, 0.5, 0), "angles": (0, 0, 45)}


def box(position, size=(1, 1, 1), mass=1, **options):
    return {"size": size, "position": position, "mass": mass, **options}


def ball(position, radius=0.3, mass=1, **options):
    return {"radius": radius, "position": position, "mass": mass, **options}


# name: the friction, the boxes, and what becomes of each moving one
DROPS = {
    "flat": (RUBBER, [FLOOR, box((0, -2.5, 0))], ["lies on y"]),
    "on an edge, rocks back": (
        RUBBER,
        [FLOOR, box((0, -1.2, 0), angles=(0, 0, 20))],
        ["lies on y"],
    ),
    "on an edge, rolls on": (RUBBER, [FLOOR, box((0, -1.2, 0), angles=(0, 0, 65))], ["lies on x"]),
    "on an edge, on ice": (ICE, [FLOOR, box((0, -2, 0), angles=(30, 0, 0))], ["lies on y"]),
    "on a corner, on ice": (ICE, [FLOOR, box((0, -1.5, 0), angles=(20, 0, 25))], ["lies on y"]),
    "a slab topples": (
        RUBBER,
        [FLOOR, box((0, -0.55, 0), (0.3, 1, 2), angles=(0, 0, 30))],
        ["lies on x"],
    ),
    "spinning": (ICE, [FLOOR, box((0, -2, 0), spin=(0, 0, 2.4))], ["lies on x"]),
    "over the ledge": (RUBBER, [LEDGE, box((1.3, -0.8, 0), (1, 1, 2))], ["lies on y"]),
    "beyond the ledge": (ICE, [LEDGE, box((1.8, -0.8, 0), (1, 1, 2))], ["falls"]),
    "slides off the ledge": (ICE, [LEDGE, box((0, -0.5, 0), velocity=(2, 0, 0))], ["falls"]),
    "edge across edge": (ICE, [RAIL, box((0.3, -1.3, 0), (3, 1, 1), angles=(35, 0, 0))], ["falls"]),
    "on another box": (
        RUBBER,
        [FLOOR, box((0, -0.5, 0), (2, 1, 2), 4), box((0.4, -2.5, 0.2), angles=(0, 30, 0))],
        ["lies on y", "lies on y"],
    ),
    "pushes another box": (
        ICE,
        [FLOOR, box((0, -0.5, 0), mass=2), box((-2, -0.5, 0), velocity=(2, 0, 0))],
        ["lies on y", "lies on y"],
    ),
}

SLOPE = {"size": (30, 1, 9), "position": (0, 0.5, 0), "angles": (0, 0, 12)}
WALL = {"size": (0.2, 4, 9), "position": (3, -1, 0), "angles": (0, 25, 0)}
ROLLING = {"velocity": (3, 0, 0), "spin": (0, 0, 10)}

# name: the friction, the bounce, and the bodies. A fixed one with a velocity is a moving solid.
ROLLS = {
    "down a slope": (RUBBER, 0, [SLOPE, ball((0, -0.32, 0))]),
    "off a ledge": (RUBBER, 0, [LEDGE, ball((0, -0.3, 0), **ROLLING)]),
    "bounces along": (ICE, 0.7, [FLOOR, ball((0, -2, 0), velocity=(2, 0, 1))]),
    "bounces down a slope": (ICE, 0.6, [SLOPE, ball((0, -2, 0))]),
    "off an edge": (ICE, 0.5, [LEDGE, ball((1.65, -1, 0))]),
    "off a turned wall": (ICE, 0.8, [FLOOR, WALL, ball((0, -0.3, 0), velocity=(3, 0, 0))]),
    "into another ball": (
        ICE,
        0.9,
        [FLOOR, ball((0, -0.3, 0), velocity=(2, 0, 0)), ball((2, -0.3, 0.3), mass=2)],
    ),
    "into a box": (
        ICE,
        0,
        [FLOOR, ball((-2, -0.5, 0.2), 0.5, velocity=(2, 0, 0)), box((0, -0.5, 0))],
    ),
    "hit by a moving solid": (
        ICE,
        0.5,
        [FLOOR, {**WALL, "velocity": (-2, 0, 0)}, ball((1, -0.3, 0))],
    ),
    "on a lift": (
        RUBBER,
        0,
        [{**FLOOR, "velocity": (0, -1, 0)}, ball((0, -1, 0)), box((2, -1.5, 0))],
    ),
}

# At tick 85 this box lands flat against the rail's side. It comes away at 0.69 radians a second in
# our engine and at 0.86 in cannon-es, however short their steps, and the paths part.
AGREE_UNTIL = {"edge across edge": 80}


@pytest.fixture(scope="module")
def theirs():
    if not (WEB / "node_modules" / "cannon-es").exists():
        install_packages(with_checks=True)
    node, _ = node_and_npm()
    scenes = {name: (drop[0], 0, drop[1]) for name, drop in DROPS.items()} | ROLLS
    drops = [
        {"friction": friction, "bounce": bounce, "boxes": boxes, "ticks": TICKS}
        for friction, bounce, boxes in scenes.values()
    ]
    command = [*node, Path(__file__).with_name("cannon_drops.mjs")]
    done = subprocess.run(command, input=json.dumps(drops), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return dict(zip(scenes, json.loads(done.stdout), strict=True))


def play(friction, boxes, bounce=0):
    world, driven = World(), {}
    for options in map(dict, boxes):
        velocity = None if "mass" in options else options.pop("velocity", None)
        make = Body.ball if "radius" in options else Body
        body = world.add(make(**options, friction=friction, bounce=bounce))
        if velocity:
            driven[body] = velocity
    moving = [body for body in world.bodies if body.mass]
    path = []
    for _ in range(TICKS):
        for solid, velocity in driven.items():
            world.move(solid, advance(solid.position, velocity, 0.01), solid.axes)
        world.step()
        path.append([{"position": body.position, "axes": body.axes} for body in moving])
    return path


def outcome(pose):
    if pose["position"][1] > FALLEN:
        return "falls"
    up = [name for name, axis in zip("xyz", pose["axes"], strict=True) if abs(axis[1]) > 0.999]
    return f"lies on {up[0]}" if up else "leans"


@pytest.mark.parametrize("name", DROPS)
def test_a_drop_has_the_same_outcome(name, theirs):
    friction, boxes, outcomes = DROPS[name]
    ours = play(friction, boxes)
    assert [outcome(pose) for pose in ours[-1]] == outcomes
    assert [outcome(pose) for pose in theirs[name][-1]] == outcomes


@pytest.mark.parametrize("name", DROPS)
def test_a_drop_takes_the_same_path(name, theirs):
    friction, boxes, _ = DROPS[name]
    ours = play(friction, boxes)
    moments = list(zip(ours, theirs[name], strict=True))[: AGREE_UNTIL.get(name, TICKS)]
    pairs = [pair for moment in moments for pair in zip(*moment, strict=True)]
    pairs = [(a, b) for a, b in pairs if outcome(a) != "falls"]
    apart = max(distance(a["position"], b["position"]) for a, b in pairs)
    askew = max(max(map(distance, a["axes"], b["axes"])) for a, b in pairs)
    print(f"{name}: {apart:.3f} apart, {askew:.3f} askew")
    assert apart < PATH_TOLERANCE
    assert askew < TURN_TOLERANCE


@pytest.mark.parametrize("name", ROLLS)
def test_a_ball_takes_the_same_path(name, theirs):
    friction, bounce, bodies = ROLLS[name]
    moments = zip(play(friction, bodies, bounce), theirs[name], strict=True)
    pairs = [pair for moment in moments for pair in zip(*moment, strict=True)]
    apart = max(distance(a["position"], b["position"]) for a, b in pairs if outcome(a) != "falls")
    print(f"{name}: {apart:.3f} apart")
    assert apart < BALL_TOLERANCE
