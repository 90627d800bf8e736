"""scene.level: what it reads, what it gives, and what it makes solid."""

import base64

import pytest

from pyengine import Controls, ball
from pyengine.api.drawing.draw import SceneDrawing
from pyengine.errors import InputError
from pyengine.games.game import View
from tests.api.levels import with_files, with_level
from tests.api.scenes import play
from tests.levels import FLOOR, built_in, document, hold, item, maze, picture_of, platform, wall

DOOR = [*wall(0, -300), {"name": "Door"}]


def last(positions):
    return list(positions)[-1]


@pytest.mark.parametrize("name", ["maze-2", "Maze-2", " maze-2.JSON"])
def test_a_built_in_level_gives_its_places_in_metres(name):
    level, file = with_files().level(name), built_in("maze-2")
    assert level.start == pytest.approx([n / 100 for n in file["start"][:3]])
    assert level.finish == pytest.approx([n / 100 for n in file["finish"][0][:3]])
    assert (len(level.coins), len(level.keys)) == (len(file["coins"]), len(file["keys"]))


def test_a_games_own_level_brings_its_pictures():
    png = base64.b64decode(picture_of("red").partition(",")[2])
    own = document([wall(0, -300, paint="img/Brick.png")])
    scene = with_files({"rooms/Mine.json": own, "rooms/img/brick.png": png})
    assert scene.level("rooms/mine").finish is None
    assert [picture.data for picture in SceneDrawing(scene).show(View()).pictures] == [png]


@pytest.mark.parametrize(
    ("mistake", "expected"),
    [
        (lambda scene: scene.level("gost-house"), "Did you mean 'ghost-house'"),
        (lambda scene: scene.level("mien.json"), "Did you mean 'mine.json'"),
        (lambda scene: scene.level(2), "the level is 2"),
        (lambda scene: scene.level("bad.json"), "bad.json: map row 1: opacity is 7"),
        (lambda scene: scene.level("mine")["dor"], "Did you mean 'door'"),
        (lambda scene: scene.level("mine").move(x=1), "cannot be moved"),
    ],
)
def test_a_mistake_is_explained(mistake, expected):
    files = {"mine.json": document([DOOR]), "bad.json": document([[*FLOOR, {"opacity": 7}]])}
    with pytest.raises(InputError, match=expected):
        mistake(with_files(files))


def test_the_pawn_walks_and_reaches_coins_as_in_the_maze():
    rows, start, coins = [FLOOR, wall(0, -400, ry=20)], [0, 50, 0, -5, 15], [item(-20, -200)]
    game = maze(rows, start, coins=coins)
    scene, level = with_level(document(rows, start, coins=coins))
    pawn, touched = scene.pawn(at=level.start), False
    for position in play(scene, 200, forward=1):
        assert position * 100 == pytest.approx(hold(game, 1, forward=1)[0])
        touched = touched or pawn.touches(level.coins[0])
        assert touched == bool(game.coins)
    assert touched and len(level.coins) == 1  # nothing is picked up by itself
    assert scene.camera.rx == -5 and scene.pawn(at=level.start, ry=0).ry == 0


def test_coins_can_be_removed_in_a_loop():
    scene, level = with_level(document(coins=[item(0, 0)] * 4, finish=[item(0, -40)]))
    pawn, coins = scene.pawn(at=level.start), level.coins
    first = coins[0]
    assert first.touches(pawn) and pawn.touches(level.finish)
    for coin in level.coins:
        scene.remove(coin)
    coins.remove(first)
    assert coins == [] and not pawn.touches(first)


@pytest.mark.parametrize("opening", ["remove", "solid", "move"])
def test_a_door_stops_the_pawn_until_it_opens(opening):
    scene, level = with_level(document([FLOOR, DOOR]))
    pawn, door = scene.pawn(at=level.start), level["DOOR"]
    assert door.position == pytest.approx((0, 0, -3))
    assert last(play(scene, 150, forward=1)).z == pytest.approx(-2.5, abs=0.02)
    assert pawn.touches(door) and "door" in level
    if opening == "remove":
        scene.remove(door)
    elif opening == "solid":
        door.solid = False
    else:
        door.velocity = (0, -3, 0)
    assert last(play(scene, 150, forward=1)).z < -4
    assert ("door" in level) == (opening != "remove")


def test_a_lift_carries_the_pawn_and_its_coin():
    lift = {"name": "lift"}
    rows, coins = [[*platform(0, 100, 0), lift]], [[*item(80, 0), lift]]
    scene, level = with_level(document(rows, coins=coins))
    scene.pawn(at=level.start)
    last(play(scene, 5))
    level["lift"].velocity = (0, -1, 0)
    assert last(play(scene, 100)) == pytest.approx((0, -0.5, 0), abs=0.02)
    assert level.coins[0].position == pytest.approx((0.8, -0.5, 0))


def test_a_named_key_is_that_key():
    _, level = with_level(document(keys=[item(0, 0), [*item(100, 0), {"name": "red"}]]))
    assert level["red"] is level.keys[1]


def test_rays_and_loose_things_meet_the_level():
    scene, level = with_level(document([FLOOR, DOOR, [*wall(0, 200), {"opacity": 0}]]))
    hit = scene.ray((0, 0, 0), (0, 1, 0))
    assert hit == (level, (0, 1, 0), (0, -1, 0), 1)
    assert scene.ray((0, 0, 0), (0, 0, -1)).thing is level["door"]
    assert scene.ray((0, 0, 0), (0, 0, 1)) is None
    marble = scene.ball(0.2, at=(0, -1, 0), mass=1)
    assert not marble.touches(level)
    for _ in range(150):
        scene.tick(Controls(), None)
    assert marble.position.y == pytest.approx(0.8, abs=0.02) and marble.touches(level)


def test_a_second_level_replaces_the_first():
    second = document([platform(2000, 100, 0)], start=[2000, 50, 0, 0, 90])
    scene = with_files({"1.json": document([FLOOR, DOOR], coins=[item(0, 0)]), "2.json": second})
    first = scene.level("1.json")
    pawn = scene.pawn(at=first.start)
    level = scene.level("2.json")
    assert (pawn.position, pawn.ry) == (level.start, 90) and not first.coins
    assert len(scene.world.bodies) == 1 and scene.ray((0, 0, 0), (0, 1, -3)) is None
    assert next(place for place in play(scene, 900, forward=1) if pawn.fell_off) == level.start


def test_in_the_ghost_house_only_the_door_shuts_off_the_finish():
    scene = with_files()
    level = scene.level("ghost-house")
    ghost = scene.add(ball(0.4, "white"), at=level.keys[0].position)

    def gets_to(place):
        for _ in range(500):
            scene.tick(Controls(), lambda _: ghost.chase(place, speed=7))
            if ghost.distance_to(place) < 0.5:
                return True
        return False

    assert gets_to(level.start) and not gets_to(level.finish)
    scene.remove(level["door"])
    assert gets_to(level.finish)
