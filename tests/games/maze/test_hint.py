from math import dist

from pyengine import Controls, Level
from pyengine.games.game import View
from pyengine.games.maze import Maze
from pyengine.level.generator import generate
from pyengine.words import say
from tests.levels import FLOOR, LEVELS, hold, item, maze, parse, platform, wall

HINT = frozenset({"hint"})


def ask(game, ticks=50):
    game.step(Controls(actions=HINT))
    hold(game, ticks)
    return [point.position for point in game.hint.waypoints]


def chevrons(game):
    return repr(game.show(View()).stage).count("chevron item")


def test_it_leads_from_the_pawn_round_a_wall_to_the_key_and_later_to_the_finish():
    items = {"keys": [item(0, -600)], "coins": [item(0, 200)], "finish": [item(900, -600)]}
    game = maze([FLOOR, wall(0, -300)], **items)
    way = ask(game)
    assert dist(way[0], game.pawn.position) < 10
    assert max(abs(x) for x, _, _ in way) > 300
    assert dist(way[-1], (0, 50, -600)) < 140

    game.pawn.position = (0, 50, -600)
    way = ask(game)
    assert dist(way[0], game.pawn.position) < 10
    assert dist(way[-1], (900, 50, -600)) < 140


def test_a_slow_machine_takes_longer_to_find_the_same_way():
    quick, slow = (maze([FLOOR, wall(0, -300)], finish=[item(0, -600)]) for _ in range(2))
    slow.show(View(detail=0))
    way = ask(quick, ticks=15)
    assert way and not ask(slow, ticks=15)
    hold(slow, 60)
    assert [point.position for point in slow.hint.waypoints] == way


def test_it_arches_over_a_gap():
    game = maze([platform(0, 100, 0), platform(0, 100, -500)], finish=[item(0, -500)])
    assert min(y for _, y, _ in ask(game)) < -50
    assert game.show(View()).notice == say("maze.follow")


def test_chevrons_show_for_ten_seconds():
    game = maze(finish=[item(0, -900)])
    assert chevrons(game) == 0
    ask(game, 900)
    assert chevrons(game) > 5
    hold(game, 200)
    assert chevrons(game) == 0


def test_it_says_so_for_a_while_when_it_finds_no_route():
    game = maze([platform(0, 100, 0)], finish=[item(0, -2000)])
    assert ask(game) == []
    assert game.show(View()).notice == say("maze.no-route")
    hold(game, 300)
    assert game.show(View()).notice is None


def test_a_long_search_is_spread_over_many_ticks_and_says_that_it_is_looking():
    game = Maze(parse(generate(30, 30, 1)))
    assert ask(game, 40) == []
    assert game.show(View()).notice == say("maze.searching")
    hold(game, 800)
    assert game.hint.waypoints


def test_it_never_changes_the_game():
    helped, alone = (Maze(Level.load(LEVELS / "maze-1.json")) for _ in range(2))
    shown = False
    for tick in range(600):
        asked = HINT if tick % 250 == 0 else frozenset()
        helped.step(Controls(forward=1, turn=0.7, jump=tick == 300, actions=asked))
        alone.step(Controls(forward=1, turn=0.7, jump=tick == 300))
        assert helped.state() == alone.state()
        shown |= bool(helped.hint.waypoints)
    assert shown
