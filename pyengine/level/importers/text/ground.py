"""Makes a plan from a grid: finds its ground, its start and its finish.

An open cell beyond the last wall can be the outside of the maze, or a corridor along its edge:

      ###.#        A#####
    S     #          ####
      #####        #     B
"""

from itertools import chain, product
from math import dist

from pyengine.errors import InputError, Message
from pyengine.level.cell_set import Cell, CellSet
from pyengine.level.importers.text.cells import TextGrid
from pyengine.level.importers.text.drawing import MAX_OPEN, START
from pyengine.level.item_kinds import FINISH, ITEM_KINDS
from pyengine.level.pixels import union_of
from pyengine.level.plan import CORRIDOR, THIN_WALL, Plan, farthest, neighbours

MAX_LABEL_DISTANCE = 3  # cells from its opening


def marks_are_joined(grid: TextGrid) -> bool:
    marks = list(chain(*grid.marks.values()))
    return len(marks) < 2 or grid.open_cells.reached_from(marks[:1]) >= set(marks)


def plan_from_grid(grid: TextGrid, notes: list[str]) -> Plan:
    inside = _inside(grid)
    labels = _labels(grid, inside)
    ground = inside if _has_outside(grid, inside, labels) else grid.open_cells
    if not ground:
        raise InputError("the maze is all wall. Leave spaces for its corridors.")
    start, finish = _ends(grid, ground, labels if ground is inside else {}, notes)
    reached = ground.reached_from([start])
    items = {kind: grid.marks[kind.field] for kind in reversed(ITEM_KINDS) if kind is not FINISH}
    for kind, cells in {FINISH: [finish], **items}.items():
        if cut_off := [cell for cell in cells if cell not in reached]:
            raise InputError(
                "line {line}: there is no way to {what} here from the start on line {start}. "
                "Open a wall between them.",
                line=grid.lines[cut_off[0][1]],
                what=kind.noun,
                start=grid.lines[start[1]],
            )
    widths, depths = list(grid.widths), list(grid.depths)
    for x, y in start, finish, *chain(*items.values()):  # one may be in the gap of a thin wall
        widths[x] = depths[y] = CORRIDOR
    used = [y for y, row in enumerate((grid.walls | reached | labels).rows()) if 1 in row]
    top, bottom = used[0], used[-1] + 1
    walls = ((grid.walls | grid.open_cells) - reached).rows()[top:bottom]
    start, finish = ((x, y - top) for x, y in (start, finish))
    items = {kind: [(x, y - top) for x, y in cells] for kind, cells in items.items()}
    return Plan(walls, widths, depths[top:bottom], start, finish, items)


# The ground


def _inside(grid: TextGrid) -> CellSet:
    """The open cells, less the margin: what joins the edge and has no walls on opposite sides."""
    rows, ground = grid.walls.rows(), grid.open_cells
    across = [_span(row) for row in rows]
    down = [_span(bytes(column)) for column in zip(*rows, strict=True)]
    exposed = ground & ((x, y) for x, y in ground if x not in across[y] and y not in down[x])
    return ground - exposed.reached_from(exposed & (ground | grid.walls).boundary())


def _span(line: bytes) -> range:
    """From its first 1 to its last."""
    return range(line.index(1), line.rindex(1) + 1) if 1 in line else range(0)


def _openings(grid: TextGrid, inside: CellSet) -> list[list[Cell]]:
    """The gaps in the outer wall, in reading order."""
    boundary = inside & (inside | grid.walls).boundary()
    return [sorted(opening) for opening in boundary.components()]


def _wall_box(grid: TextGrid) -> tuple[range, range]:
    """The columns and the rows from the first wall to the last."""
    rows = grid.walls.rows()
    return _span(union_of(rows, len(grid.widths))), _span(bytes(1 in row for row in rows))


def _labels(grid: TextGrid, inside: CellSet) -> dict[Cell, Cell]:
    """An S or a G that is written outside the walls, in front of an opening, stands for it."""
    outside = [mark for mark in grid.marks[START] + grid.marks[FINISH.field] if mark not in inside]
    openings = _openings(grid, inside) if outside else []
    columns, rows = _wall_box(grid)
    labels = {}
    for x, y in outside if openings else ():
        opening = min(openings, key=lambda opening: dist(_middle(opening), (x, y)))
        is_in_front = any(
            (x == column and y not in rows) or (y == row and x not in columns)
            for column, row in opening
            if dist((column, row), (x, y)) <= MAX_LABEL_DISTANCE
        )
        if is_in_front or THIN_WALL in grid.widths:
            labels[x, y] = _middle(opening)
    return labels


def _has_outside(grid: TextGrid, inside: CellSet, labels: dict[Cell, Cell]) -> bool:
    """True for a maze within an outer wall. Any other has ground right up to its edges."""
    if THIN_WALL in grid.widths:
        return True
    boundary, marks = (inside | grid.walls).boundary(), set(chain(*grid.marks.values()))
    if len(boundary & inside) > MAX_OPEN * len(boundary) or marks - inside - labels.keys():
        return False
    if labels:
        return True
    if grid.is_table or (not marks and 3 * len(inside) < len(grid.drawn_ground)):
        return False
    start, finish = grid.marks[START], grid.marks[FINISH.field]
    if start and finish and not inside.reached_from(start) >= marks:
        return False
    ways_out = chain(*map(neighbours, boundary & inside - marks))
    return _open_corners(grid, inside).isdisjoint(ways_out)


def _open_corners(grid: TextGrid, inside: CellSet) -> CellSet:
    """Where a corridor may run along the edge. Round a maze of another shape is the outside."""
    columns, rows = _wall_box(grid)
    beyond = grid.open_cells - inside
    bays = beyond & ((x, y) for x, y in beyond if x in columns and y in rows)
    is_rectangle = _fills_box(grid.walls, columns, rows) and not _has_wide_place(bays)
    return bays if is_rectangle else bays & grid.drawn_ground


def _fills_box(walls: CellSet, columns: range, rows: range) -> bool:
    """Whether they reach a corner, and run along each side. One that sticks out makes no side."""
    xs, ys = (columns[0], columns[-1]), (rows[0], rows[-1])
    sides = [[(x, y) for y in rows] for x in xs] + [[(x, y) for x in columns] for y in ys]
    has_sides = all(5 * len(walls & side) > len(side) for side in sides)
    return has_sides and not walls.isdisjoint(product(xs, ys))


def _has_wide_place(cells: CellSet) -> bool:
    """Whether 3 by 3 of them lie together. Those are no corridor, but a part of the outside."""
    return any(cells >= {*product(range(x, x + 3), range(y, y + 3))} for x, y in cells)


# The ends


def _ends(
    grid: TextGrid, ground: CellSet, labels: dict[Cell, Cell], notes: list[str]
) -> tuple[Cell, Cell]:
    starts, goals = ([labels.get(c, c) for c in grid.marks[kind]] for kind in (START, FINISH.field))
    if len(starts) > 1:
        raise InputError(
            "line {line}: there is a second start here. Keep one S, and one maze a file.",
            line=grid.lines[grid.marks[START][1][1]],
        )
    for _, row in labels:
        notes.append(
            Message(
                "line {line}: a mark outside the walls stands for the opening next to it.",
                line=grid.lines[row],
            )
        )
    openings = _openings(grid, ground)
    starts = starts or _opening_by_word(grid, START, openings)
    goals = goals or _opening_by_word(grid, FINISH.field, openings)
    corners = (0, 0), (len(grid.widths) - 1, len(grid.depths) - 1)
    if not (starts or goals) and ground >= set(corners):
        notes.append(Message("no ends are marked, so it leads from top left to bottom right."))
        return corners

    if starts:
        start = starts[0]
    elif goals:
        start = _other_end(grid, goals[0], ground, openings, notes)
    elif openings:
        start = _middle(openings[0])
    else:
        start = next(iter(ground))
        notes.append(Message("there is no S and no opening, so the start is at the top left."))
    if not goals:
        return start, _other_end(grid, start, ground, openings, notes)
    if len(goals) > 1:
        notes.append(
            Message("of {count} goals, the nearest to the start is the finish.", count=len(goals))
        )
    steps = ground.flood_fill([start]) if len(goals) > 1 else {}
    finish = min(goals, key=lambda goal: steps.get(goal, len(ground)))
    if finish == start:
        raise InputError(
            "line {line}: S and G share this opening. Move one.", line=grid.lines[start[1]]
        )
    return start, finish


def _opening_by_word(grid: TextGrid, kind: str, openings: list[list[Cell]]) -> list[Cell]:
    """The opening that "Start" or "End" was written beside, if there is one."""
    if kind not in grid.words or not openings:
        return []
    across, down = grid.words[kind]
    word = across * (len(grid.widths) - 1), down * (len(grid.depths) - 1)
    distance, opening = min((dist(cell, word), opening) for opening in openings for cell in opening)
    return [_middle(opening)] if distance <= MAX_LABEL_DISTANCE else []


def _other_end(
    grid: TextGrid, end: Cell, ground: CellSet, openings: list[list[Cell]], notes: list[str]
) -> Cell:
    """The opening that this end is not at, or else the place that is farthest from it."""
    near = {end, *neighbours(end)}
    others = [_middle(opening) for opening in openings if near.isdisjoint(opening)]
    steps = ground.flood_fill([end])
    others = [other for other in others if other in steps] or others
    if len(others) > 1:
        first, second = (grid.lines[row] for _, row in others[:2])
        raise InputError(
            "lines {first} and {second}: the outer wall has more openings than a start and a "
            "finish need. Mark S and G, or close the others.",
            first=first,
            second=second,
        )
    if others:
        return others[0]
    other = farthest(steps)
    if other == end:
        raise InputError(
            "line {line}: this end is walled in. Open a wall by it.", line=grid.lines[end[1]]
        )
    notes.append(
        Message(
            "an end is not shown, so it is put far away, on line {line}.", line=grid.lines[other[1]]
        )
    )
    return other


def _middle(opening: list[Cell]) -> Cell:
    return opening[len(opening) // 2]
