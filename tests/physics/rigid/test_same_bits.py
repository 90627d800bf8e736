"""A game with bodies has one result: in every release, and in CPython as in the browser."""

import pytest

from tests.in_pyodide import map_in_pyodide
from tests.physics.rigid import pinned

RELEASED = ["4604fb27", "800bd88a", "7fe4d316", "b54174af"]  # by seed, recorded with version 0.1.0


@pytest.mark.parametrize(("seed", "expected"), list(enumerate(RELEASED)))
def test_boxes_keep_their_released_result(seed, expected):
    assert pinned.boxes(seed) == expected


def test_pyodide_reaches_the_same_hash_as_cpython():
    assert map_in_pyodide(pinned.everything, [[]]) == [pinned.everything()]
