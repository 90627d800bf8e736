"""What children build, and a way to compare its picture with the ray caster's."""

from array import array
from functools import cache
from itertools import product
from math import ceil, dist, floor, radians, tan
from random import Random

from pyengine import Controls, Lighting, Mesh, Scene, ball, box, cone, cylinder
from pyengine.api import FIELD_OF_VIEW
from pyengine.games.game import View
from pyengine.scene.camera import Window
from tests.raycast import MeshesSeen, ray_through, rotate

SIDE = 4000  # px. The window is large, so that no ball is far enough to lose faces.
VIEW = View(Window(SIDE, SIDE))
ZOOM = SIDE / 2 / tan(radians(FIELD_OF_VIEW / 2))
COLOURS = [colour for colour in product((255, 0, 128), repeat=3) if any(colour)]
FLAT_LIGHT = Lighting((1, 1, 1), (1, 1, 1), (0, 0, 0), to_sun=(0, 1, 0))  # no shadows, and no fog


def arch(colours):
    """An author's own mesh: a letter U, with faces of many colours and sizes."""
    outline = [(-1, -1), (-0.6, -1), (-0.6, 0.6), (0.6, 0.6), (0.6, -1), (1, -1), (1, 1), (-1, 1)]
    points = [(x, y, z) for z in (0.8, -0.8) for x, y in outline]
    fronts = [(0, 1, 2, 7), (2, 3, 6, 7), (3, 4, 5, 6)]
    faces = [*fronts, *([n + 8 for n in front[::-1]] for front in fronts)]
    faces += [(n, n + 8, (n + 1) % 8 + 8, (n + 1) % 8) for n in range(8)]
    return Mesh(points, list(zip(faces, colours, strict=False)))


# Each part is a primitive, its sizes, its place, and perhaps its angles.
GROUND = (box, [(5, 1, 5)], (0, 1.5, 0))
BUILT = {
    "tree": [GROUND, (cylinder, [0.25, 2], (0, 0.2, 0)), (ball, [1], (0, -1, 0))],
    "rock": [GROUND, (ball, [1], (0, 1, 0)), (box, [(1, 1, 1)], (1, 1, 1), (30, 20, 40))],
    "box through a cone": [
        (cone, [1.2, 3], (0, 0, 0)),
        (box, [(3, 0.05, 3)], (0, 0, 0), (20, 0, 9)),
    ],
    "snowman": [
        (ball, [1], (0, 0.8, 0)),
        (ball, [0.7], (0, -0.5, 0)),
        (cylinder, [0.45, 0.6], (0, -1.3, 0)),
        (cone, [0.15, 0.9], (0, -0.5, 0.9), (-90, 0, 0)),
    ],
    "beams": [(box, [(4, 0.5, 0.5)], (0, 0, 0), (0, turn, turn / 4)) for turn in (0, 60, 120)],
    "corner": [(box, [(3, 2, 0.6)], (0, 0, -1.2)), (box, [(0.6, 2, 3)], (-1.2, 0, 0))],
    "house": [
        GROUND,
        (box, [(2.4, 2, 2.4)], (0, 0.1, 0)),
        (cone, [2, 1.4], (0, -1.3, 0)),
        (box, [(0.8, 1.4, 0.2)], (0, 0.3, 1.11)),
    ],
    "head": [(ball, [1.5], (0, 0, 0)), *((ball, [0.4], (x, -0.4, 1.2)) for x in (-0.55, 0.55))],
    "one plane": [
        (box, [(1, 2, 1)], (1, 0, 1)),
        (box, [(3, 1, 3)], (0, -0.5, 0)),
        (box, [(2, 1, 2)], (-1, -0.5, 0.2), (0, 30, 0)),
        (box, [(1, 0.1, 1)], (0.8, -0.95, -0.7)),
    ],
    "twins": [(ball, [1], (0, 0, 0)), (ball, [1], (0, 0, 0))],
    "own mesh": [(arch, [], (0, 0, 0), (10, 20, 0))],
    "own mesh and ball": [(arch, [], (0, 0, 0)), (ball, [0.7], (0.2, 0, 0.4))],
    "hollow": [
        (box, [(3, 0.2, 3)], (0, 1, 0)),
        *((box, [(0.2, 1.5, 3)], (x, 0.25, 0)) for x in (-1.4, 1.4)),
        *((box, [(3, 1.5, 0.2)], (0, 0.25, z)) for z in (-1.4, 1.4)),
        (ball, [1], (0, -0.1, 0)),
    ],
    "cycle of sticks": [
        (box, [(4, 0.2, 0.5)], rotate((0, 0, 0.7), "y", turn), (0, turn, 9))
        for turn in (0, 120, 240)
    ],
    "ball against a cone": [(cone, [1.5, 3], (0, 0, 0)), (ball, [0.7], (1.2, -0.8, 0.3))],
}


def pile(seed, count=7):
    """Shapes pushed into each other. Half are on a grid, so that many faces lie in one plane."""
    rng, parts = Random(seed), []
    for _ in range(count):
        if rng.random() < 0.5:
            size = tuple(rng.choice((0.5, 1, 2)) for _ in "xyz")
            parts.append((box, [size], [rng.randint(-4, 4) / 4 for _ in "xyz"]))
            continue
        a, b = rng.uniform(0.3, 0.9), rng.uniform(0.5, 2.5)
        kind = rng.choice([(ball, [a]), (cone, [a, b]), (cylinder, [a, b]), (box, [(a, b, 1)])])
        place, angles = ([rng.uniform(-most, most) for _ in "xyz"] for most in (1.2, 180))
        parts.append((*kind, place, angles))
    return parts


def scene_of(parts):
    scene = Scene()
    scene.lighting = FLAT_LIGHT
    for number, (primitive, sizes, *place) in enumerate(parts):
        colour = COLOURS[10:] if primitive is arch else COLOURS[number % len(COLOURS)]
        scene.add(primitive(*sizes, colour), *place)
    return scene


def look_from(scene, rng, away=5.0):
    rx, ry = rng.uniform(-40, 75), rng.uniform(0, 360)
    scene.look(rotate(rotate((0, 0, away), "x", rx), "y", ry), rx, ry)


def tick(scene, step=None):
    scene.tick(Controls(), step and (lambda _: step()))


def faces_in(frame):
    numbers = array("f", frame.stage.children["world"].faces)
    return [numbers[at : at + 8] for at in range(0, len(numbers), 8)]


def painted(frame, count):
    """The colour at each point of a square grid, after painting the opaque triangles in order."""
    pixels, step = {}, SIDE / count
    for *corners, colour, opacity in faces_in(frame):
        ax, ay, bx, by, cx, cy = ((n + SIDE / 2) / step - 0.4871 for n in corners)
        columns, rows = (
            range(max(0, ceil(min(three))), min(count, floor(max(three)) + 1))
            for three in ((ax, bx, cx), (ay, by, cy))
        )
        for x, y in product(columns, rows) if opacity == 1 else ():
            sides = (
                (bx - ax) * (y - ay) - (by - ay) * (x - ax),
                (cx - bx) * (y - by) - (cy - by) * (x - bx),
                (ax - cx) * (y - cy) - (ay - cy) * (x - cx),
            )
            if min(sides) >= 0 or max(sides) <= 0:
                pixels[x, y] = tuple(int(colour).to_bytes(3))
    return pixels


@cache
def nearest_colour(colour):
    """Tiles, and the sides of a block, are a little darker than their thing."""
    return colour and min(COLOURS, key=lambda each: dist(each, colour))


def wrong_pixels(scene, frame, count=30):
    """How many points of the grid have the wrong colour, and how many show anything."""
    eye, rx, ry = scene.camera
    seen = MeshesSeen([thing.shape(1) for thing in scene.things if thing.visible], eye)
    pixels, wrong, covered = painted(frame, count), 0, 0
    for point in product(range(count), repeat=2):
        pixel = [(n + 0.4871) * SIDE / count for n in point]
        face = seen.first_face(ray_through(pixel, rx, ry, (SIDE, SIDE), ZOOM))
        covered += bool(face)
        wrong += (face and tuple(face.colour)) != nearest_colour(pixels.get(point))
    return wrong, covered
