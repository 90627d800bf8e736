from bisect import bisect
from itertools import accumulate
from math import dist

import pytest

from pyengine import Controls, Level
from pyengine.games.game import View
from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import wait_for_ground
from pyengine.games.maze.routes.time_slicing import MAX_WORK
from pyengine.level.generator import generate, generate_plan
from pyengine.level.item_kinds import KEY, ItemRole
from pyengine.words import say
from tests.crowded_levels import CROWDED
from tests.games.maze.routes.stories import corridor, door, moving, named, raised, spring
from tests.levels import FLOOR, LEVELS, built_in, hold, item, maze, parse, platform, wall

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


def test_a_slow_machine_takes_longer_over_a_long_search_and_finds_the_same_way():
    quick, slow = (Maze(parse(built_in("maze-6", title="No roadmap"))) for _ in range(2))
    ways = []
    for game in (quick, slow):
        assert ask(game, 90) == []
        assert game.show(View(detail=game is quick)).notice == say("maze.searching")
        while game.hint._job:
            hold(game, 1)
        ways.append(game.hint.waypoints)
    assert ways[0] and ways[0] == ways[1]
    assert slow.ticks > 1.2 * quick.ticks


@pytest.mark.parametrize("name", built_in("campaign")["levels"])
def test_arrows_come_within_a_second_in_our_levels_at_the_lowest_detail(name):
    level = parse(built_in(name))
    early, late = Maze(level), Maze(level)
    for each in late.items:
        if each.kind.role in (ItemRole.KEY, ItemRole.SWITCH):
            late.pawn.position = each.position_at(late.ticks)
            hold(late, 1)
    late.pawn.position = level.coins[-1].rectangle.centre
    for game in (early, late):
        game.hint.set_detail(0)
        hold(game, 1)
        list(map(game.step, wait_for_ground(game)))
        assert ask(game, 80)


@pytest.mark.parametrize(("size", "loops"), [(100, False), (20, True)])
def test_in_a_large_maze_arrows_soon_lead_through_its_corridors_towards_the_key(size, loops):
    plan, game = generate_plan(size, size, 1, loops), Maze(parse(generate(size, size, 1, loops)))
    game.hint.set_detail(0)
    hold(game, 100, strafe=1)  # into a wall
    hold(game, 100, forward=-1)
    edges = list(accumulate(plan.widths, initial=-sum(plan.widths) / 2))
    cells = [(bisect(edges, x) - 1, bisect(edges, z) - 1) for x, _, z in ask(game, 250)]
    to_key = plan.ground.flood_fill(plan.items[KEY])
    left = [to_key[cell] for cell in cells]
    assert len(left) == 50
    assert left == sorted(left, reverse=True) and left[-1] < left[0] - 20


def test_in_a_large_maze_it_jumps_a_low_wall_when_there_is_no_way_round():
    fields = generate(12, 12, 1)
    x, _, z, *_ = fields["start"]
    fence = [wall(x + 110, z, 90, 400, 60), wall(x, z + 110, 0, 400, 60)]
    game = Maze(parse(fields | {"map": fields["map"] + fence}))
    assert min(y for _, y, _ in ask(game, 250)) < 0


def test_a_tick_looks_only_a_few_times_through_thousands_of_long_diagonal_walls():
    walls = [wall(at, at, 45, 90_000) for at in range(-3000, 3000, 2) if abs(at) > 100]
    game = maze([FLOOR, *walls], finish=[item(900, -900)])
    grid = game.mechanisms.solids.grid
    for _ in range(30):
        before = grid.looked_at
        game.step(Controls(actions=HINT))
        assert 0 < grid.looked_at - before < 5 * len(walls)


@pytest.mark.parametrize("name", ["one lift of many rows", "coins in one place"])
def test_a_tick_looks_at_few_of_thousands_of_lifts_and_items(name):
    game = Maze(parse(CROWDED[name](2000) | {"finish": [item(900, -900)]}))
    hold(game, 1)
    looked_at = game.hint._finder.tester.terrain.looked_at
    for _ in range(10):
        before = looked_at()
        game.hint.step(asked=True)
        assert looked_at() - before < 2 * MAX_WORK


def test_a_spring_as_large_as_the_world_does_not_hold_a_tick():
    game = maze([[*platform(0, 100, 0, 1e9, 1e9), {"bounce": 10_000}]], finish=[item(0, -500)])
    ask(game, 3)
    assert len(game.hint._finder.tester.graph._tiles) < 400


def test_arrows_come_soon_for_a_player_on_the_rim_of_a_lift():
    game = Maze(parse(built_in("maze-14")))
    for each in game.items:
        if game.mechanisms.has_door(each.surface.name):
            game._take(each)
    hold(game, 110)
    game.pawn.put((-620, -210, 400))
    assert ask(game, 40)


def test_a_player_high_over_a_spring_need_not_wait_to_come_down():
    game = maze([FLOOR, spring(0, 95, 0, 2000)], finish=[item(0, -500)])
    hold(game, 60)
    assert dist(ask(game, 80)[0], (0, 45, 0)) < 30
    assert game.pawn.position[1] < -1000


def test_it_leads_down_from_the_top_edge_of_a_wall():
    game = maze([FLOOR, wall(0, 40, height=100)], (0, -60, 0, 0, 0), finish=[item(0, -500)])
    hold(game, 50)
    assert not game.pawn.on_ground
    assert dist(ask(game)[-1], (0, 50, -500)) < 140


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


def test_it_leads_to_the_switch_that_is_needed_and_not_to_the_nearest():
    rows = [*corridor(2000, 600), door(-700, "a", 600), door(-1400, "b", 600), door(150, "c", 600)]
    switches = [named(150, 0, "c"), named(-200, -500, "a"), named(200, -1100, "b")]
    game = maze(rows, switches=switches, finish=[item(0, -1800)])
    for goal in [(-200, 50, -500), (200, 50, -1100), (0, 50, -1800)]:
        assert dist(ask(game, 150)[-1], goal) < 140
        game.pawn.position = goal


@pytest.mark.parametrize(
    ("by", "advice"), [((0, -600, 0), "maze.wait-lift"), ((0, 0, -900), "maze.wait-platform")]
)
def test_it_shows_where_to_wait_and_says_so_for_as_long_as_the_player_does(by, advice):
    x, y, z = by
    rows = [platform(0, 100, -300, 400, 1000), moving(platform(0, 100, -900), by, 4, 1)]
    game = maze([*rows, platform(x, 100 + y, z - 1200, 400, 400)], finish=[raised(x, z - 1300, -y)])
    way = ask(game, 150)
    assert dist(way[-1], (x, 50 + y, z - 1300)) < 140
    assert game.show(View()).notice == say("maze.follow")
    [place] = [point.position for point in game.hint.waypoints if point.advice]
    assert -800 < place[2] < -500
    assert not any(y == 50 and -1000 < z < -800 for _, y, z in way)
    game.pawn.position = place
    hold(game, 1500)
    assert game.show(View()).notice == say(advice)


def test_it_says_to_wait_for_a_guard():
    guard = moving(item(-100, -500), (200, 0, 0))
    game = maze(corridor(1000), guards=[guard], finish=[item(0, -900)])
    ask(game, 150)
    assert say("maze.wait-clear") in [point.advice for point in game.hint.waypoints]


def test_it_changes_nothing_among_doors_lifts_and_springs():
    rows = [FLOOR, door(-900, "a", 8000), moving(platform(0, 100, -200), (0, -300, 0))]
    rows += [spring(0, 100, -500, 300)]
    items = {"switches": [named(0, -200, "a", 300)], "finish": [item(0, -1500)]}
    helped, alone = (maze(rows, **items) for _ in range(2))
    for tick in range(900):
        helped.step(Controls(forward=0.4, actions=HINT if tick % 50 == 0 else frozenset()))
        alone.step(Controls(forward=0.4))
        assert (helped.state(), helped.bounced) == (alone.state(), alone.bounced)
    assert helped.bounced
