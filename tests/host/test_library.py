"""The library is compiled without annotations. Its classes must still work as their source says."""

import importlib
import marshal

from pyengine.host.build import PROJECT

SOURCE = b"""
from dataclasses import KW_ONLY, InitVar, dataclass
from typing import ClassVar

@dataclass
class Ship:
    most_lives: ClassVar[int] = 3
    fuel: float = 1.0
    seed: InitVar[int] = 0
    _: KW_ONLY
    name: str = ""
"""


def test_a_dataclass_has_the_fields_of_its_source(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "web/build")
    compiled = importlib.import_module("packing").compiled("pyengine/games/ships.py", SOURCE)
    names = {"__name__": __name__}
    exec(marshal.loads(compiled), names)
    assert repr(names["Ship"](0.5, 7, name="Ada")) == "Ship(fuel=0.5, name='Ada')"
