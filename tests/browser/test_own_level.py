"""A level in an author's game: a name given in the editor, and a mesh among real CSS walls."""

import json
from itertools import product

from pyengine.host.server import Preview
from tests.api.test_level_draw import cube_rows
from tests.browser.author import Author
from tests.levels import FLOOR, document, item, wall
from tests.raycast import first_hit, ray_through

ROWS = [FLOOR, wall(230, -400, width=400, paint="blue"), wall(-130, -400, width=200, paint="lime")]
GAME = """
from pyengine import Scene, box
scene = Scene()
level = scene.level("room.json")
pawn = scene.pawn(at=level.start)
scene.add(box((2, 2, 2), "red"), at=(0, 0.5, -6), angles=(0, 30, 0))

def step(controls):
    if level.keys:
        pawn.move(controls)
    for key in level.keys:
        if pawn.touches(key):
            scene.remove(key)
            level["gate"].move(y=-1)
            scene.hud = {"Gate": "open"}
"""


def assert_matches_the_ray_caster(player, rows):
    """The cube is red, half sunk in the floor, and seen between a blue wall and a green gate."""
    pose, picture = player.pose(), player.picture()
    eye, everything = [pose[axis] for axis in "xyz"], [*cube_rows((0, 50, -600), 200, 30), *rows]
    channels, seen = {**dict.fromkeys(range(6), 0), 7: 2, 8: 1}, set()
    for x, y in product(range(300, 600, 7), range(200, 420, 11)):
        around = ((x + dx, y + dy) for dx, dy in product((-2, 3), repeat=2))
        rays = (ray_through(each, pose["rx"], pose["ry"], picture.size, 453) for each in around)
        found = {channels.get(first_hit(everything, eye, ray)[0]) for ray in rays}
        if len(found) == 1:
            colour, [channel] = picture.getpixel((x, y)), found
            assert (colour[0] > 2 * max(colour[1:])) == (channel == 0), (x, y)
            assert channel is None or colour[channel] == max(colour), (x, y)
            seen.add(channel)
    assert seen == {0, 1, 2, None}


def test_a_part_named_in_the_editor_hides_a_mesh_and_moves(new_player, site, tmp_path):
    author = Author(new_player({"gate.json": document(ROWS[2:])}), "?level=gate.json")
    author.page.focus("#plan")
    author.press("Control+a")
    author.page.fill("#numbers [name=name]", "Gate")
    author.press("Enter")
    [gate] = author.saved()["map"]
    assert gate == [*ROWS[2], {"name": "Gate"}]
    author.page.close()

    key = [*item(0, -100), {"opacity": 0}]
    (tmp_path / "room.json").write_text(json.dumps(document([*ROWS[:2], gate], keys=[key])))
    (tmp_path / "game.py").write_text(GAME)
    player = new_player(files=Preview(site, tmp_path / "game.py").files, reduced_motion="reduce")
    player.visit("?play=1")
    player.frame = player.page.wait_for_selector("iframe:visible").content_frame()
    player.frame.wait_for_selector("#meshes .face", state="attached")
    assert_matches_the_ray_caster(player, ROWS)
    with player.holding("KeyW"):
        player.page.wait_for_selector("text=Gate: open")
    player.frames(6)
    assert_matches_the_ray_caster(player, [*ROWS[:2], [gate[0], gate[1] - 100, *gate[2:]]])
