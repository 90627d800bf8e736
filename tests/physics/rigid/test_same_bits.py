"""A game with bodies has one result: in every release, and in CPython as in the browser."""

import subprocess
from pathlib import Path

import pytest

from pyengine.host.build import PROJECT, WEB, install_packages, node_and_npm
from tests.physics.rigid import pinned

RELEASED = ["4604fb27", "800bd88a", "7fe4d316", "b54174af"]  # by seed, recorded with version 0.1.0


@pytest.mark.parametrize(("seed", "expected"), list(enumerate(RELEASED)))
def test_boxes_keep_their_released_result(seed, expected):
    assert pinned.boxes(seed) == expected


def test_pyodide_reaches_the_same_hash_as_cpython():
    if not (WEB / "node_modules/pyodide").exists():
        install_packages(with_checks=True)
    command = [*node_and_npm()[0], Path(__file__).with_name("in_pyodide.mjs"), PROJECT]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    assert done.stdout.strip() == pinned.everything()
