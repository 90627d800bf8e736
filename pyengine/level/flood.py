"""Finding the way about a plan, as water would."""

from collections.abc import Container, Iterable

from pyengine.level.plan import Cell


def neighbours(cell: Cell, reach: int = 1) -> list[Cell]:
    column, row = cell
    return [
        (column, row - reach),
        (column - reach, row),
        (column + reach, row),
        (column, row + reach),
    ]


def flood(sources: Iterable[Cell], ground: Container[Cell]) -> dict[Cell, int]:
    """The steps to every cell of the ground that can be reached from a source, nearest first."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for cell in queue:
        for beside in neighbours(cell):
            if beside in ground and beside not in steps:
                steps[beside] = steps[cell] + 1
                queue.append(beside)
    return steps


def farthest(steps: dict[Cell, int]) -> Cell:
    return max(steps, key=steps.__getitem__)
