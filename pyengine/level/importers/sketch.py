"""Makes a playable plan of a text maze: shuts out the outside, and settles its start and finish."""

from math import dist
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.building import CORRIDOR
from pyengine.level.flood import farthest, flood, neighbours
from pyengine.level.plan import Cell, Plan


class Sketch(NamedTuple):
    """A maze just as it was drawn."""

    walls: set[Cell]
    marks: dict[str, list[Cell]]  # under "start", "finish", "keys" and "coins"
    widths: list[int]  # px
    depths: list[int]
    lines: list[int]  # where each row is in the file


def plan_from_sketch(sketch: Sketch, notes: list[str]) -> Plan:
    ground = _inside(sketch)
    if not ground:
        raise InputError("the maze is all wall. Leave spaces for its corridors.")
    start, finish = _ends(sketch, ground, _openings(sketch, ground), notes)
    reached = flood([start], ground)
    keys, coins = sketch.marks["keys"], sketch.marks["coins"]
    for what, cells in ("the finish", [finish]), ("a key", keys), ("a coin", coins):
        if lost := [cell for cell in cells if cell not in reached]:
            raise InputError(
                f"line {sketch.lines[lost[0][1]]}: there is no way to {what} here from the start "
                f"on line {sketch.lines[start[1]]}. Open a wall between them."
            )
    widths, depths = list(sketch.widths), list(sketch.depths)
    for x, y in start, finish, *keys, *coins:  # one may be in the gap of a thin wall
        widths[x] = depths[y] = CORRIDOR
    walls = [bytes((x, y) not in reached for x in range(len(widths))) for y in range(len(depths))]
    return Plan(walls, widths, depths, start, finish, keys, coins)


def _inside(sketch: Sketch) -> set[Cell]:
    """The open cells, less the margin: what joins the edge and has no walls on opposite sides."""
    columns, rows = range(len(sketch.widths)), range(len(sketch.depths))
    across = [_span([x for x in columns if (x, y) in sketch.walls]) for y in rows]
    down = [_span([y for y in rows if (x, y) in sketch.walls]) for x in columns]
    ground = {(x, y) for x in columns for y in rows} - sketch.walls
    exposed = {(x, y) for x, y in ground if x not in across[y] and y not in down[x]}
    edge = [(x, y) for x, y in exposed if x in (0, columns[-1]) or y in (0, rows[-1])]
    return ground.difference(flood(edge, exposed))


def _span(places: list[int]) -> range:
    return range(places[0], places[-1] + 1) if places else range(0)


def _openings(sketch: Sketch, inside: set[Cell]) -> list[list[Cell]]:
    """The gaps in the outer wall, in the order of reading."""
    built = inside | sketch.walls
    rim = {cell for cell in inside if not built.issuperset(neighbours(cell))}
    openings = []
    for cell in sorted(rim, key=_reading_order):
        if cell in rim:
            openings.append(sorted(flood([cell], rim)))
            rim.difference_update(openings[-1])
    return openings


def _reading_order(cell: Cell) -> tuple[int, int]:
    return cell[1], cell[0]


def _ends(
    sketch: Sketch, ground: set[Cell], openings: list[list[Cell]], notes: list[str]
) -> tuple[Cell, Cell]:
    starts, goals = sketch.marks["start"], sketch.marks["finish"]
    if len(starts) > 1:
        raise InputError(
            f"line {sketch.lines[starts[1][1]]}: there is a second start here. "
            "Keep one S, and one maze a file."
        )

    def way_in(mark: Cell) -> Cell:
        """A mark that is written outside the maze stands for the opening nearest to it."""
        doors = [] if mark in ground else [_middle(opening) for opening in openings]
        return min(doors, key=lambda door: dist(door, mark), default=mark)

    if starts:
        start = way_in(starts[0])
    elif goals:
        start = _other_end(sketch, way_in(goals[0]), ground, openings, notes)
    elif openings:
        start = _middle(openings[0])
    else:
        start = min(ground, key=_reading_order)
        notes.append("there is no S and no opening, so the start is at the top left.")
    if not goals:
        return start, _other_end(sketch, start, ground, openings, notes)
    if len(goals) > 1:
        notes.append(f"of {len(goals)} goals, the nearest to the start is the finish.")
    steps = flood([start], ground)
    finish = way_in(min(goals, key=lambda goal: steps.get(goal, len(ground))))
    if finish == start:
        raise InputError(f"line {sketch.lines[start[1]]}: S and G share this opening. Move one.")
    return start, finish


def _other_end(
    sketch: Sketch, end: Cell, ground: set[Cell], openings: list[list[Cell]], notes: list[str]
) -> Cell:
    """The opening that this end is not at, or else the place that is farthest from it."""
    near = {end, *neighbours(end)}
    others = [_middle(opening) for opening in openings if near.isdisjoint(opening)]
    if len(others) > 1:
        first, second = (sketch.lines[row] for _, row in others[:2])
        raise InputError(
            f"lines {first} and {second}: the outer wall has more openings than a start and a "
            "finish need. Mark S and G, or close the others."
        )
    if others:
        return others[0]
    other = farthest(flood([end], ground))
    if other == end:
        raise InputError(f"line {sketch.lines[end[1]]}: this end is walled in. Open a wall by it.")
    notes.append(f"an end is not shown, so it is put far away, on line {sketch.lines[other[1]]}.")
    return other


def _middle(opening: list[Cell]) -> Cell:
    return opening[len(opening) // 2]
