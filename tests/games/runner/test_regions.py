"""Runner's scenery, which changes with the distance."""

from array import array
from itertools import combinations, pairwise

from pyengine.games.game import View
from pyengine.games.runner import Runner, draw
from pyengine.games.runner.regions import LENGTH, REGIONS, colours_at, trees_at
from pyengine.games.runner.rules import Obstacle
from pyengine.scene.detail import BARE, FULL
from tests.colour_difference import delta_e

ALL_THE_WAY = range(round(LENGTH * len(REGIONS)) + 2)


def faces_at(along, detail=FULL):
    game = Runner()
    game.along, game.previous = along, (0, along, 0)
    game.obstacles += [Obstacle("tree", -1, along + 3), Obstacle("log", 1, along + 3)]
    return len(array("f", game.show(View(detail=detail)).stage.children["world"].faces)) // 8


def test_no_two_regions_look_alike():
    for first, second in combinations((region.colours for region in REGIONS), 2):
        assert delta_e(first.sky, second.sky) + delta_e(first.ground, second.ground) > 35


def test_colours_change_too_slowly_to_flash():
    for before, after in pairwise(map(colours_at, ALL_THE_WAY)):
        assert max(delta_e(a, b) for a, b in zip(before[3:-1], after[3:-1], strict=True)) < 4


def test_obstacles_stand_out_from_the_ground_and_the_fog_all_the_way():
    depth, towards_us, up = 6, (0, 0, 1), (0, -1, 0)  # over a quarter of a second before a hit
    for along in ALL_THE_WAY[::5]:
        colours = colours_at(along)
        seen = colours.lighting.colour_of
        for trees in {trees_at(along + 3, seed / 7001) for seed in range(8)}:
            for colour in (trees.colour, trees.wood):
                for behind in (seen(colours.ground, up, depth), colours.fog):
                    assert delta_e(seen(colour, towards_us, depth), behind) > 15, (along, colour)


def test_no_region_has_more_faces_than_the_first(monkeypatch):
    for detail in (FULL, BARE):
        counts = []
        for region in REGIONS:
            monkeypatch.setattr(draw, "trees_at", lambda *_, trees=region.trees: trees)
            counts.append(sum(faces_at(along, detail) for along in range(5, 100, 24)))
        assert max(counts) == counts[0] > min(counts)
