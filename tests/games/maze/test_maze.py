import pytest

from pyengine import Controls
from pyengine.games import sound
from pyengine.games.game import View
from pyengine.games.maze import Maze
from pyengine.games.replay import Replay
from tests import golden
from tests.levels import FLOOR, built_in, document, hold, item, maze, parse, platform, replay, wall


def walk(game, ticks, forward=1):
    return [heard for _ in range(ticks) for heard in game.step(Controls(forward=forward))]


def drawn(game, layer="world"):
    return game.show(View()).stage.children[layer].children


def test_the_long_replay_ends_in_the_golden_hash():
    _, files, *expected = golden.GOLDEN["maze"]
    game = Maze(parse(files["level"]))
    assert list(golden.play(game, files["replay"])) == expected
    assert game.coins > 3


@pytest.mark.parametrize("size", [20, 50, 700])
def test_an_item_is_taken_once_when_nearer_than_its_height(size):
    game = maze(coins=[item(0, -900 - size - 1, size=size)])
    assert (walk(game, 300), game.coins) == ([], 0)
    assert (walk(game, 1), game.coins) == ([sound.COIN], 1)
    assert (walk(game, 50), game.coins) == ([], 1)


def test_the_finish_sounds_once_and_shows_a_notice_for_five_seconds_while_keys_are_missing():
    game = maze(finish=[item(0, -100)], keys=[item(0, -300), item(0, -400)])
    assert walk(game, 17) == [sound.MISTAKE]
    assert walk(game, 499, forward=0) == []
    assert game.show(View()).notice == {"key": "maze.locked", "values": {"count": 2}}
    walk(game, 1, forward=0)
    assert game.show(View()).notice is None
    assert walk(game, 110) == [sound.KEY, sound.KEY]
    assert (walk(game, 200, forward=-1), game.keys, game.won) == ([sound.WIN], 2, True)


@pytest.mark.parametrize(
    ("coins", "score"), [([], 100), ([item(0, -50), item(900, 0)], 85), ([item(900, 0)], 70)]
)
def test_with_no_keys_the_finish_is_open_and_the_coins_give_30_points(coins, score):
    game = maze(finish=[item(0, -200)], coins=coins)
    walk(game, 300)
    assert game.result[:3] == (True, score, 0.51)


def test_controls_that_are_not_numbers_are_refused():
    with pytest.raises(ValueError, match="ordinary numbers"):
        Controls(turn=float("nan"))


def test_the_eye_moves_smoothly_up_a_step_and_ends_at_the_pawns_centre():
    game = maze([FLOOR, platform(0, 60, -600, 200, 1000)])
    heights = []
    for _ in range(150):
        hold(game, 1, forward=1)
        heights.append(game.eye[1])
    assert max(a - b for a, b in zip(heights, heights[1:], strict=False)) < 6  # noqa: RUF007
    assert game.eye == pytest.approx(game.pawn.position, abs=0.001)


def test_a_taken_coin_leaves_the_world_and_flies_to_the_hud():
    game = maze(coins=[item(0, -200)])
    assert "coin0" in drawn(game)
    walk(game, 55)
    assert "coin0" not in drawn(game) and "taken-coin0" in drawn(game, "overlay")
    walk(game, 100)
    assert not drawn(game, "overlay")


def test_the_map_opens_on_a_press_and_holds_only_what_has_been_seen():
    rows = [FLOOR, wall(0, -300, width=2000), wall(0, -320, width=200), wall(0, 300)]
    game = maze(rows, coins=[item(0, -200), item(0, -350)])

    def walls_on_map():
        game.show(View())
        return {
            segment.line[0][1]
            for tile in game._drawing._minimap.segments.values()
            for segment in tile
        }

    assert walls_on_map() == {-300}
    hold(game, 30, turn=6, actions=frozenset({"map"}))
    assert walls_on_map() == {-300, 300}
    icons = drawn(game, "overlay")["minimap"].children["map"].children
    assert "coin0" in icons and "coin1" not in icons
    hold(game, 1)
    hold(game, 1, actions=frozenset({"map"}))
    assert "minimap" not in drawn(game, "overlay")


@pytest.mark.parametrize("classic", [False, True])
@pytest.mark.parametrize(
    "rows", [[], [platform(0, 100, 0, 1e9, 1e9)], [wall(0, -99, 0, 1e9, 0.001)]]
)
def test_empty_and_endless_levels_are_drawn_with_few_divs(rows, classic):
    game = Maze(parse({"format": 1, "map": rows, "start": [0, 50, 0, 0, 0]}), classic)
    assert bool(rows) <= len(drawn(game)) < 300


@pytest.mark.parametrize(
    ("name", "start"),
    [("maze-8", [189.07, 25, 195.38, 0, 0])]
    + [("", [x, 100 - height - 45, 0, 0, 0]) for x in (22, 35, -49) for height in (6, 100, 300)],
)
def test_the_pawn_can_jump_from_the_top_edge_of_a_wall_but_not_in_an_older_replay(name, start):
    rows = [FLOOR, wall(0, 0, 90, height=100 - start[1] - 45)]
    level = parse(built_in(name, start=start) if name else document(rows, start))

    def rise(script):
        game = Maze(level)
        for controls in script.ticks():
            game.step(controls)
        return start[1] - game.pawn.position[1]

    played = Replay([(30, Controls()), (50, Controls(jump=True))])
    assert rise(played) == rise(Replay.of_document(played.document())) == pytest.approx(127.5)
    assert rise(Replay.of_document(replay([30, {}], [50, {"jump": True}]))) == 0


def test_a_jump_on_the_ledge_of_a_cliff_drops_the_pawn_off_it():
    upper = [-10, -200, 0, 0, 90, 0, 600, 200, "gray"]
    game = maze([FLOOR, wall(0, 0, 90), upper], [42, -145, 0, 0, 0])
    hold(game, 30)
    hold(game, 1, jump=True)
    assert hold(game, 100)[-1] == pytest.approx((50, 50, 0))
