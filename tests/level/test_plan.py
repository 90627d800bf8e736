import json
from itertools import accumulate, combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.errors import InputError
from pyengine.games.maze import Maze
from pyengine.level.document import level_bytes
from pyengine.level.item_kinds import COIN, KEY
from pyengine.level.plan import Plan, level_from_plan
from tests.levels import LEVELS, hold, parse
from tests.mazes import lines


def built(rows, start=(1, 1), size=200):
    walls = [bytes(c == "#" for c in row) for row in rows]
    plan = Plan(walls, [size] * len(rows[0]), [size] * len(rows), start, start)
    return level_from_plan(plan, "A maze")


grids = st.integers(1, 6).flatmap(
    lambda width: st.lists(st.text("#.", min_size=width, max_size=width), min_size=1, max_size=6)
)


@given(grids)
def test_a_wall_stands_once_between_every_open_cell_and_its_solid_neighbour(rows):
    ground = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "."}
    expected = [
        (2 * x + 1 + dx - len(rows[0]), 2 * y + 1 + dy - len(rows))
        for x, y in ground
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]
        if (x + dx, y + dy) not in ground
    ]
    middles = [
        point
        for x0, z0, x1, z1 in (map(int, line) for line in lines(built(rows, (0, 0), size=2)))
        for point in product(range(x0 + 1, x1, 2) or [x0], range(z0 + 1, z1, 2) or [z0])
    ]
    assert sorted(middles) == sorted(expected)


@given(grids, st.floats(20, 333))
def test_walls_touch_only_at_their_ends_and_every_end_is_a_corner(rows, size):
    walls = lines(built(rows, (0, 0), size))
    for a, b in combinations(walls, 2):
        low, high = tuple(map(max, a[:2], b[:2])), tuple(map(min, a[2:], b[2:]))
        if low[0] <= high[0] and low[1] <= high[1]:
            assert low == high and low in (a[:2], a[2:]) and low in (b[:2], b[2:])
    along_x = [end for w in walls if w[1] == w[3] for end in (w[:2], w[2:])]
    along_z = [end for w in walls if w[0] == w[2] for end in (w[:2], w[2:])]
    assert sorted(along_x) == sorted(along_z)


@pytest.mark.parametrize("start", [(2, 0), (0, 2), (4, 2), (2, 4)])
def test_the_start_faces_down_its_corridor(start):
    game = Maze(parse(built(["##.##", "##.##", ".....", "##.##", "##.##"], start) | {"finish": []}))
    x, y, z = game.pawn.position
    assert hold(game, 200, forward=1)[-1] == pytest.approx((-x / 2, y, -z / 2), abs=0.5)


def test_the_walls_cannot_be_jumped():
    game = Maze(parse(built(["."], (0, 0)) | {"finish": []}))
    assert min(z for _, _, z in hold(game, 400, forward=1, jump=True)) > -100


def test_items_stand_in_the_middle_of_cells_of_any_size():
    widths = [150, 40, 310]
    plan = Plan([bytes(3)], widths, [200], (0, 0), (2, 0), {KEY: [(1, 0)], COIN: [(0, 0)]})
    level = level_from_plan(plan, "t" * 300)
    middles = [end - w / 2 - 250 for end, w in zip(accumulate(widths), widths, strict=True)]
    for kind, x in zip(["coins", "keys", "finish"], middles, strict=True):
        assert [row[:8] for row in level[kind]] == [[x, 50, 0, 0, 0, 0, 50, 50]]
    assert len(parse(level).title) == 200


def test_too_many_rectangles_are_refused():
    with pytest.raises(InputError, match="more than 20,000 rectangles"):
        built(["#." * 60, ".#" * 60] * 60)


def test_a_level_is_written_as_the_built_in_ones_are():
    text = (LEVELS / "maze-1.json").read_text()
    assert level_bytes(json.loads(text)).decode() == text
