"""Emblems: a door, and the key or the switch that opens it, share a colour and a symbol.

The symbol is for players who cannot tell the colours apart, and for two keys of one colour.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pyengine.geometry.polygon import Polygon, box, offset_outwards
from pyengine.scene.models import (
    INK,
    ColouredShape,
    MakeModel,
    Model,
    circle,
    moved_shapes,
    star,
)
from pyengine.scene.paint import Paint, Surface

SYMBOLS: dict[str, list[Polygon]] = {
    "▲": [[(0, -42), (46, 38), (-46, 38)]],
    "●": [circle(42, 10)],
    "★": [offset_outwards(kite, 0.5) for kite in star(20, 50, 5)],
    "■": [box(-36, -36, 36, 36)],
    "✚": [box(-14, -44, 14, 44), box(-44, -14, 44, 14)],
    "◆": [[(0, -50), (34, 0), (0, 50), (-34, 0)]],
}


class Emblem(NamedTuple):
    symbol: str  # one character of SYMBOLS or, when those are used up, several
    paint: Paint  # of the key or the switch
    model: MakeModel  # likewise

    def symbol_shapes(self) -> list[ColouredShape]:
        """Side by side, in a model's square."""
        size = 1 / len(self.symbol)
        return [
            shape
            for n, character in enumerate(self.symbol)
            for shape in moved_shapes(
                [(part, INK) for part in SYMBOLS[character]], (100 * size * (n + 0.5) - 50, 0), size
            )
        ]

    def badge(self) -> Model:
        """The symbol on a white plate, which floats over the key or the switch."""
        plate = [
            (box(-44, -44, 44, 44), "white"),
            *moved_shapes(self.symbol_shapes(), (0, 0), 0.75),
        ]
        return Model([(box(-50, -50, 50, 50), INK)], plate)


def find_emblems(
    surfaces: Iterable[Surface], openers: Mapping[MakeModel, Sequence[Surface]]
) -> dict[str, Emblem]:
    """The emblem of each name that opens a door. `openers` are keys and switches, by model."""
    doors = {surface.opens for surface in surfaces if surface.opens}
    emblems: dict[str, Emblem] = {}
    for model, items in openers.items():
        for item in items:
            if item.name in doors and item.name not in emblems:
                emblems[item.name] = Emblem(_symbol(len(emblems)), item.paint, model)
    return emblems


def _symbol(number: int) -> str:
    """Counts as the columns of a spreadsheet do: A, B, ... Z, AA, AB."""
    before, last = divmod(number, len(SYMBOLS))
    return (_symbol(before - 1) if before else "") + list(SYMBOLS)[last]
