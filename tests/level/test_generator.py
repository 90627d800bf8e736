from hashlib import sha256

import pytest

from pyengine.errors import InputError
from pyengine.level.document import level_bytes
from pyengine.level.generator import generate
from tests.levels import parse
from tests.mazes import play, reachable, route, spot


def rooms_and_doors(level, columns, rows):
    ground = reachable(level)
    xs = [250 * n - 125 * (columns - 1) for n in range(columns)]
    zs = [250 * n - 125 * (rows - 1) for n in range(rows)]
    rooms = [(x, z) for x in xs for z in zs if (x, z) in ground]
    doors = [door for x, z in rooms for door in [(x + 125, z), (x, z + 125)] if door in ground]
    return len(rooms), len(doors)


@pytest.mark.parametrize(
    ("arguments", "digest"),
    [
        ((10, 10, 1, False), "8e87981fe9783789"),
        ((7, 13, 1_000_000_000, True), "6a3da50ca657dcf2"),
        ((100, 100, 0, True), "47b9296bb37d2bcb"),
    ],
)
def test_a_seed_gives_the_same_maze_for_ever(arguments, digest):
    """People's links depend on these. Never change them."""
    assert sha256(level_bytes(generate(*arguments))).hexdigest()[:16] == digest


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("columns", "rows"), [(2, 2), (2, 9), (8, 5)])
def test_every_room_is_reached_and_only_loops_give_a_second_way(columns, rows, seed):
    count = columns * rows
    assert rooms_and_doors(generate(columns, rows, seed), columns, rows) == (count, count - 1)
    rooms, doors = rooms_and_doors(generate(columns, rows, seed, loops=True), columns, rows)
    assert rooms == count <= doors


@pytest.mark.parametrize("arguments", [(2, 2, 0), (5, 4, 1), (4, 5, 2, True)])
def test_the_pawn_can_win_with_every_coin(arguments):
    level = generate(*arguments)
    finish, level["finish"] = level["finish"], []  # so that it does not win on the way to a coin
    assert play(level).coins == len(level["coins"]) > 0
    assert play(level | {"coins": [], "finish": finish}).won


@pytest.mark.parametrize("seed", range(6))
def test_the_key_is_a_detour_and_nothing_shares_a_room(seed):
    level = generate(10, 10, seed, loops=seed % 2)
    start, key, finish = spot(level["start"]), spot(level["keys"][0]), spot(level["finish"][0])
    direct = len(route(level, start, finish))
    assert len(route(level, start, key)) + len(route(level, key, finish)) > 1.2 * direct
    assert len({start, key, finish, *map(spot, level["coins"])}) == 8


def test_the_largest_maze_is_well_within_the_limits_of_a_level():
    assert len(parse(generate(100, 100, 5, loops=True)).map) < 17_000


@pytest.mark.parametrize("arguments", [(1, 5, 0), (5, 101, 0), (5, 5, -1), (5, 5, 10**9 + 1)])
def test_sizes_and_seeds_have_limits(arguments):
    with pytest.raises(InputError, match=r"from 2 to 100|from 0 to 1,000,000,000"):
        generate(*arguments)
