"""Reads a maze that is drawn in text, with blocks or with thin walls between posts (+ or o).

    #####        +--+--+        o---o---o
    #S  #        |S    |        | S     |
    ### #        +--+  +        o---o   o
    #G  #        |G    |        | G     |
    #####        +--+--+        o---o---o

1. Find the drawing among the file's titles, comments and blank lines.
2. Turn its characters into a grid of cells.
3. Turn the outside into wall, choose the start and the finish, and check that there is a way.
"""

import re
from collections import Counter
from itertools import chain, groupby, pairwise
from math import dist
from textwrap import dedent
from typing import NamedTuple

from pyengine.errors import InputError, Message, quote
from pyengine.level.item_kinds import FINISH, ITEM_KINDS
from pyengine.level.plan import (
    CORRIDOR,
    THIN_WALL,
    Cell,
    Plan,
    connected_components,
    farthest,
    flood_fill,
    neighbours,
    reading_order,
)

MAX_LENGTH = 1_000_000  # characters in the file
MAX_SIDE = 1000  # lines, and characters in a line
MAX_AREA = 250_000  # characters

BLOCKS = "#X█"
POSTS, HORIZONTAL, VERTICAL = "+O", "-", "|"
GROUND = " .*_·"
MARKS = {"start": "SA"} | {kind.field: kind.letters for kind in ITEM_KINDS}
MARK_LETTERS = "".join(MARKS.values())

_SPACES = re.compile(r"[^\S\t\n]")  # such as no-break spaces, from web pages
_HASH_COMMENT = re.compile(r"\s*+#{1,3} ?\w[^#]*")
_WORD = re.compile(r"[^\W_]{2,}")


class TextDrawing(NamedTuple):
    lines: list[str]  # in capitals, and all of one length
    numbers: list[int]  # of those lines in the file
    walls: str  # the characters that walls are drawn with


class TextGrid(NamedTuple):
    """A maze just as it was drawn."""

    walls: set[Cell]
    marks: dict[str, list[Cell]]  # under "start", and the field of each kind of item
    widths: list[int]  # px
    depths: list[int]
    lines: list[int]  # where each row is in the file


def plan_from_text(text: str, notes: list[str]) -> Plan:
    drawing = _find_drawing(text)
    grid = _read_blocks(drawing) if drawing.walls == BLOCKS else _read_thin_walls(drawing)
    return _plan_from_grid(grid, notes)


# 1. Finding the drawing


def _find_drawing(text: str) -> TextDrawing:
    if len(text) > MAX_LENGTH:
        raise InputError(
            "the text is longer than {most:,} characters. Use a smaller maze.", most=MAX_LENGTH
        )
    typed = _SPACES.sub(" ", text).split("\n")
    lines = {n: line.partition("//")[0].rstrip() for n, line in enumerate(typed, start=1)}
    walls = _walls_used(text)
    lines = {n: line for n, line in lines.items() if line and not _is_comment(line, walls)}
    numbers = _extent(lines, walls)
    width = max(len(lines[n]) for n in numbers)
    if max(width, len(numbers)) > MAX_SIDE or width * len(numbers) > MAX_AREA:
        raise InputError(
            "the maze is {width:,} characters by {height:,} lines. "
            "Keep each side within {most:,}, and the whole within {area:,} characters.",
            width=width,
            height=len(numbers),
            most=MAX_SIDE,
            area=MAX_AREA,
        )
    indent = len(lines[numbers[0]]) - dedent("\n".join(lines[n] for n in numbers)).index("\n")
    for n in numbers:
        _check_characters(lines[n], n, indent, walls)
    drawn = [lines[n].upper().ljust(width)[indent:] for n in numbers]
    _check_right_edge(drawn, numbers, walls)
    return TextDrawing(drawn, numbers, walls)


def _walls_used(text: str) -> str:
    """Whichever form there is more of, since titles and comments may have a little of the other."""
    thin = len(re.findall(r"[+o]-|\|", text, re.IGNORECASE))
    blocks = len(re.findall(r"[#x█][^\n]*", text, re.IGNORECASE))
    return POSTS + HORIZONTAL + VERTICAL if thin > blocks else BLOCKS


def _is_comment(line: str, walls: str) -> bool:
    """`; like this` or `# like this`, but not `# S  G #`."""
    is_hash_comment = _HASH_COMMENT.fullmatch(line) is not None and _has_words(line, walls)
    return is_hash_comment or line.lstrip().startswith(";")


def _has_words(line: str, walls: str) -> bool:
    """Whether there is writing on the line. A typing mistake, as in XXZXX, is not a word."""
    return any(
        word.strip(walls + MARK_LETTERS) and 2 * sum(map(word.count, walls)) <= len(word)
        for word in _WORD.findall(line.upper())
    )


def _extent(lines: dict[int, str], walls: str) -> list[int]:
    """The numbers of the lines from the top wall to the bottom one, and of any marks beyond."""
    numbers = list(lines)
    borders = [place for place, n in enumerate(numbers) if _could_be_border(lines[n], walls)]
    if len(borders) < 2:
        raise InputError(
            "this is no maze, script or level. Draw a maze's walls with #, X or +--+ and |."
        )
    first, last = borders[0], borders[-1]
    if first > 0 and _is_only_marks(lines[numbers[first - 1]]):
        first -= 1
    if last + 1 < len(numbers) and _is_only_marks(lines[numbers[last + 1]]):
        last += 1
    return numbers[first : last + 1]


def _could_be_border(line: str, walls: str) -> bool:
    """Not `### Title ###`. But `##### # <- way in` could be, and must not be lost as a title."""
    visible = "".join(line.upper().split())
    if _has_words(line, walls):
        return not visible[:5].strip(walls) and visible[-1] not in walls
    wall_characters = [character for character in visible if character in walls]
    is_underline = set(wall_characters) == {HORIZONTAL}
    return len(wall_characters) >= 2 and not is_underline


def _is_only_marks(line: str) -> bool:
    return all(len(piece) == 1 and piece in "SG" for piece in line.upper().split())


def _check_characters(line: str, number: int, indent: int, walls: str) -> None:
    allowed = walls + GROUND + MARK_LETTERS
    for column, character in enumerate(line[indent:], start=indent + 1):
        if character == "\t":
            raise InputError(
                "line {line}, column {column}: a tab can be of any width. "
                "Replace the tabs with spaces.",
                line=number,
                column=column,
            )
        if character not in allowed + allowed.lower():
            raise InputError(
                "line {line}, column {column}: {value} has no meaning in a maze. "
                "Draw walls with {walls}, leave spaces between them, and mark S and G.",
                line=number,
                column=column,
                value=quote(character),
                walls=" ".join(walls),
            )


def _check_right_edge(lines: list[str], numbers: list[int], walls: str) -> None:
    """A character too many or too few shifts the rest of its line, and so changes the maze."""
    ends = [max(map(line.rfind, walls)) + 1 for line in lines]
    for row in range(1, len(lines) - 1):
        above, end, below = ends[row - 1 : row + 2]
        gap = lines[row - 1][end:above] + lines[row + 1][end:below]
        is_too_short = end < above == below and not gap.strip(walls)
        is_too_long = end > above == below == max(ends[0], ends[-1])
        if end and (is_too_short or is_too_long):
            raise InputError(
                "line {line}: its last wall is in column {end}, but the lines around it end in "
                "column {above}. Line them up.",
                line=numbers[row],
                end=end,
                above=above,
            )


# 2. From characters to cells


def _read_blocks(drawing: TextDrawing) -> TextGrid:
    """Each character is a cell, unless a space follows every one, as in `# # #`."""
    used = [x for x, column in enumerate(zip(*drawing.lines, strict=True)) if set(column) != {" "}]
    step = 2 if all((x - used[0]) % 2 == 0 for x in used) else 1
    spans = [slice(x, x + 1) for x in range(used[0], used[-1] + 1, step)]
    return _read_cells(drawing, spans, [CORRIDOR] * len(spans), [CORRIDOR] * len(drawing.lines))


def _read_thin_walls(drawing: TextDrawing) -> TextGrid:
    """The walls make thin columns and thin rows. All that lies between two posts is one cell."""
    posts = _post_columns(drawing)
    spans, widths = [], []
    for is_post, run in groupby(range(len(drawing.lines[0])), key=posts.__contains__):
        columns = list(run)
        spans.append(slice(columns[0], columns[-1] + 1))
        widths.append(THIN_WALL if is_post else CORRIDOR)
    depths = [
        THIN_WALL if set(line) & set(POSTS + HORIZONTAL) else CORRIDOR for line in drawing.lines
    ]
    for number, pair in zip(drawing.numbers[1:], pairwise(depths), strict=True):
        if pair == (THIN_WALL, THIN_WALL):
            raise InputError(
                "line {line}: two lines of posts have no corridor between them. "
                "Add a line of | there, or keep to one maze a file.",
                line=number,
            )
    grid = _read_cells(drawing, spans, widths, depths)
    grid.walls.update(_missing_posts(grid))
    return grid


def _post_columns(drawing: TextDrawing) -> Counter[int]:
    """How many of +, o and | there are in each column."""
    posts = Counter(
        x for line in drawing.lines for x, c in enumerate(line) if c in POSTS + VERTICAL
    )
    for left, right in pairwise(sorted(posts)):
        if right == left + 1:
            stray = min(right, left, key=posts.__getitem__)
            row = next(y for y, line in enumerate(drawing.lines) if line[stray] in POSTS + VERTICAL)
            raise InputError(
                "line {line}: a post or a | is out of line with those above and below. "
                "Line them up, with room between one column of posts and the next.",
                line=drawing.numbers[row],
            )
    return posts


def _missing_posts(grid: TextGrid) -> list[Cell]:
    """Without its post, a wall would have a gap that is too narrow to walk through."""
    columns = [x for x, width in enumerate(grid.widths) if width == THIN_WALL]
    rows = [y for y, depth in enumerate(grid.depths) if depth == THIN_WALL]
    posts = ((x, y) for x in columns for y in rows)
    return [post for post in posts if not grid.walls.isdisjoint(neighbours(post))]


def _read_cells(
    drawing: TextDrawing, spans: list[slice], widths: list[int], depths: list[int]
) -> TextGrid:
    grid = TextGrid(set(), {kind: [] for kind in MARKS}, widths, depths, drawing.numbers)
    kinds = {letter: kind for kind, letters in MARKS.items() for letter in letters}
    for y, line in enumerate(drawing.lines):
        for x, span in enumerate(spans):
            if marks := [kinds[c] for c in line[span] if c in kinds]:
                grid.marks[marks[0]].append((x, y))
            elif any(c in drawing.walls for c in line[span]):
                grid.walls.add((x, y))
    return grid


# 3. From cells to a plan


def _plan_from_grid(grid: TextGrid, notes: list[str]) -> Plan:
    ground = _inside(grid)
    if not ground:
        raise InputError("the maze is all wall. Leave spaces for its corridors.")
    start, finish = _ends(grid, ground, _openings(grid, ground), notes)
    reached = flood_fill([start], ground)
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
    walls = [bytes((x, y) not in reached for x in range(len(widths))) for y in range(len(depths))]
    return Plan(walls, widths, depths, start, finish, items)


def _inside(grid: TextGrid) -> set[Cell]:
    """The open cells, less the margin: what joins the edge and has no walls on opposite sides."""
    columns, rows = range(len(grid.widths)), range(len(grid.depths))
    across = [_span([x for x in columns if (x, y) in grid.walls]) for y in rows]
    down = [_span([y for y in rows if (x, y) in grid.walls]) for x in columns]
    ground = {(x, y) for x in columns for y in rows} - grid.walls
    exposed = {(x, y) for x, y in ground if x not in across[y] and y not in down[x]}
    edge = [(x, y) for x, y in exposed if x in (0, columns[-1]) or y in (0, rows[-1])]
    return ground.difference(flood_fill(edge, exposed))


def _span(places: list[int]) -> range:
    return range(places[0], places[-1] + 1) if places else range(0)


def _openings(grid: TextGrid, inside: set[Cell]) -> list[list[Cell]]:
    """The gaps in the outer wall, in reading order."""
    built = inside | grid.walls
    boundary = {cell for cell in inside if not built.issuperset(neighbours(cell))}
    return [sorted(opening) for opening in connected_components(boundary)]


def _ends(
    grid: TextGrid, ground: set[Cell], openings: list[list[Cell]], notes: list[str]
) -> tuple[Cell, Cell]:
    starts, goals = grid.marks["start"], grid.marks[FINISH.field]
    if len(starts) > 1:
        raise InputError(
            "line {line}: there is a second start here. Keep one S, and one maze a file.",
            line=grid.lines[starts[1][1]],
        )

    def way_in(mark: Cell) -> Cell:
        """A mark that is written outside the maze stands for the opening nearest to it."""
        doors = [] if mark in ground else [_middle(opening) for opening in openings]
        return min(doors, key=lambda door: dist(door, mark), default=mark)

    if starts:
        start = way_in(starts[0])
    elif goals:
        start = _other_end(grid, way_in(goals[0]), ground, openings, notes)
    elif openings:
        start = _middle(openings[0])
    else:
        start = min(ground, key=reading_order)
        notes.append(Message("there is no S and no opening, so the start is at the top left."))
    if not goals:
        return start, _other_end(grid, start, ground, openings, notes)
    if len(goals) > 1:
        notes.append(
            Message("of {count} goals, the nearest to the start is the finish.", count=len(goals))
        )
    steps = flood_fill([start], ground)
    finish = way_in(min(goals, key=lambda goal: steps.get(goal, len(ground))))
    if finish == start:
        raise InputError(
            "line {line}: S and G share this opening. Move one.", line=grid.lines[start[1]]
        )
    return start, finish


def _other_end(
    grid: TextGrid, end: Cell, ground: set[Cell], openings: list[list[Cell]], notes: list[str]
) -> Cell:
    """The opening that this end is not at, or else the place that is farthest from it."""
    near = {end, *neighbours(end)}
    others = [_middle(opening) for opening in openings if near.isdisjoint(opening)]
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
    other = farthest(flood_fill([end], ground))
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
