"""Finds a draft's pieces by where they are or by what they have, without looking at them all."""

from pyengine.editor.piece import GROUP, Piece
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.polygon import Point


class PieceIndex:
    def __init__(self) -> None:
        self._grid = SpatialGrid[int]()  # of their numbers, seen from above
        self._numbers: dict[str, dict[str, set[int]]] = {}  # an inverted index; see `having`

    def update(self, number: int, old: Piece | None, new: Piece | None) -> None:
        if new:
            place = self._grid.move if old else self._grid.insert
            place(_from_above(new.bounds), number)
        elif old:
            self._grid.remove(number)
        for key, value in _terms(old):
            self._numbers[key][value].remove(number)
            if not self._numbers[key][value]:
                del self._numbers[key][value]
        for key, value in _terms(new):
            self._numbers.setdefault(key, {}).setdefault(value, set()).add(number)

    def near(self, point: Point, reach: float) -> list[int]:
        """The numbers of the pieces within `reach` + 1 px on the plan, and perhaps a few more."""
        return self._grid.touching(Bounds.cube((point[0], 0, point[1]), reach + 1))

    def over_or_under(self, bounds: Bounds) -> list[int]:
        return self._grid.touching(_from_above(bounds))

    def having(self, key: str, value: str) -> set[int]:
        """The key is "kind", "name", GROUP, "opens", or "mechanism" with a value such as "move"."""
        return set(self._numbers.get(key, {}).get(value, ()))

    def values(self, key: str) -> list[str]:
        return list(self._numbers.get(key, ()))


def _from_above(bounds: Bounds) -> Bounds:
    (x0, _, z0), (x1, _, z1) = bounds
    return Bounds((x0, 0, z0), (x1, 0, z1))


def _terms(piece: Piece | None) -> list[tuple[str, str]]:
    if not piece:
        return []
    terms = [("kind", piece.kind)]
    if piece.options:
        terms += [(option, piece.label(option)) for option in ("name", GROUP)]
        terms += [("mechanism", option) for option in piece.mechanisms]
        terms.append(("opens", piece.mechanisms.get("opens", "")))
    return [(key, value) for key, value in terms if value]
