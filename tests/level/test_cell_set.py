"""A CellSet is compared with Python's own set."""

import random

import pytest

from pyengine.level.cell_set import CellSet
from pyengine.level.plan import neighbours, reading_order


def random_sets(seed):
    rng = random.Random(seed)
    columns, rows = rng.randint(1, 9), rng.randint(1, 9)
    for _ in range(2):
        cells = {(x, y) for x in range(columns) for y in range(rows) if rng.random() < 0.7}
        yield cells, CellSet.whole_grid(columns, rows) & cells


@pytest.mark.parametrize("seed", range(20))
def test_it_behaves_as_a_set(seed):
    (a, first), (b, second) = random_sets(seed)
    assert list(first) == sorted(a, key=reading_order) and len(first) == len(a)
    assert {(x, y) for x in range(-12, 24) for y in range(-12, 24) if (x, y) in first} == a
    assert CellSet.of_rows(first.rows()) == a
    for left, right in (first, second), (first, b), (a, second):
        assert (left & right, left | right, left - right) == (a & b, a | b, a - b)
    assert first.boundary() == {cell for cell in a if not a.issuperset(neighbours(cell))}


@pytest.mark.parametrize("seed", range(20))
def test_a_flood_fill_gives_the_fewest_steps_in_its_component(seed):
    cells, ground = next(random_sets(seed))
    components = list(ground.components())
    assert sorted(cell for component in components for cell in component) == sorted(cells)
    for component in components:
        steps = ground.flood_fill([source := min(component)])
        assert steps.keys() == component and list(steps.values()) == sorted(steps.values())
        assert ground.reached_from([source]) == component
        for cell in component - {source}:
            assert steps[cell] == 1 + min(steps[n] for n in neighbours(cell) if n in cells)
