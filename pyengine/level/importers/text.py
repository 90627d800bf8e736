"""Finds the drawing of a maze in a text file, among its titles, comments and blank lines."""

import re
from collections import Counter
from itertools import groupby, pairwise
from math import dist
from textwrap import dedent
from typing import NamedTuple

from pyengine.errors import InputError, quote
from pyengine.level.plan import CORRIDOR, THIN_WALL, Cell, Plan, farthest, flood_fill, neighbours

MAX_LENGTH = 1_000_000  # characters in the file
MAX_SIDE = 1000  # lines, and characters in a line
MAX_AREA = 250_000  # characters

BLOCKS = "#X█"
POSTS, RAIL, BAR = "+O", "-", "|"
GROUND = " .*_·"
MARKS = {"start": "SA", "finish": "GEFB", "keys": "K", "coins": "C$"}
MARK_LETTERS = "".join(MARKS.values())

_SPACES = re.compile(r"[^\S\t\n]")  # such as no-break spaces, from web pages
_HASHED = re.compile(r"\s*+#{1,3} ?\w[^#]*")
_WORD = re.compile(r"[^\W_]{2,}")


class Drawing(NamedTuple):
    lines: list[str]  # in capitals, and all of one length
    numbers: list[int]  # of those lines in the file
    walls: str  # the characters that walls are drawn with


def find_drawing(text: str) -> Drawing:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the text is longer than {MAX_LENGTH:,} characters. Use a smaller maze.")
    typed = _SPACES.sub(" ", text).split("\n")
    lines = {n: line.partition("//")[0].rstrip() for n, line in enumerate(typed, start=1)}
    walls = _walls_used(text)
    lines = {n: line for n, line in lines.items() if line and not _is_comment(line, walls)}
    numbers = _extent(lines, walls)
    width = max(len(lines[n]) for n in numbers)
    if max(width, len(numbers)) > MAX_SIDE or width * len(numbers) > MAX_AREA:
        raise InputError(
            f"the maze is {width:,} characters by {len(numbers):,} lines. Keep each side within "
            f"{MAX_SIDE:,}, and the whole within {MAX_AREA:,} characters."
        )
    indent = len(lines[numbers[0]]) - dedent("\n".join(lines[n] for n in numbers)).index("\n")
    for n in numbers:
        _check_characters(lines[n], n, indent, walls)
    drawn = [lines[n].upper().ljust(width)[indent:] for n in numbers]
    _check_right_edge(drawn, numbers, walls)
    return Drawing(drawn, numbers, walls)


def _walls_used(text: str) -> str:
    """Whichever form there is more of, since titles and comments may have a little of the other."""
    fences = len(re.findall(r"[+o]-|\|", text, re.IGNORECASE))
    blocks = len(re.findall(r"[#x█][^\n]*", text, re.IGNORECASE))
    return POSTS + RAIL + BAR if fences > blocks else BLOCKS


def _is_comment(line: str, walls: str) -> bool:
    """`; like this` or `# like this`, but not `# S  G #`."""
    is_hashed = _HASHED.fullmatch(line) is not None and _has_words(line, walls)
    return is_hashed or line.lstrip().startswith(";")


def _has_words(line: str, walls: str) -> bool:
    """Whether there is writing on the line. A slip among the walls, as in XXZXX, is no word."""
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
    ink = "".join(line.upper().split())
    if _has_words(line, walls):
        return not ink[:5].strip(walls) and ink[-1] not in walls
    stones = [character for character in ink if character in walls]
    is_underline = set(stones) == {RAIL}
    return len(stones) >= 2 and not is_underline


def _is_only_marks(line: str) -> bool:
    return all(len(piece) == 1 and piece in "SG" for piece in line.upper().split())


def _check_characters(line: str, number: int, indent: int, walls: str) -> None:
    allowed = walls + GROUND + MARK_LETTERS
    for column, character in enumerate(line[indent:], start=indent + 1):
        place = f"line {number}, column {column}"
        if character == "\t":
            raise InputError(f"{place}: a tab can be of any width. Replace the tabs with spaces.")
        if character not in allowed + allowed.lower():
            raise InputError(
                f"{place}: {quote(character)} has no meaning in a maze. Draw walls with "
                f"{' '.join(walls)}, leave spaces between them, and mark S and G."
            )


def _check_right_edge(lines: list[str], numbers: list[int], walls: str) -> None:
    """A character too many or too few shifts the rest of its line, and so changes the maze."""
    ends = [max(map(line.rfind, walls)) + 1 for line in lines]
    for row in range(1, len(lines) - 1):
        above, end, below = ends[row - 1 : row + 2]
        gap = lines[row - 1][end:above] + lines[row + 1][end:below]
        is_dent = end < above == below and not gap.strip(walls)
        is_bump = end > above == below == max(ends[0], ends[-1])
        if end and (is_dent or is_bump):
            raise InputError(
                f"line {numbers[row]}: its last wall is in column {end}, but the lines around it "
                f"end in column {above}. Line them up."
            )


# Makes a playable plan of a text maze: shuts out the outside, and settles its start and finish.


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
    reached = flood_fill([start], ground)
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
    return ground.difference(flood_fill(edge, exposed))


def _span(places: list[int]) -> range:
    return range(places[0], places[-1] + 1) if places else range(0)


def _openings(sketch: Sketch, inside: set[Cell]) -> list[list[Cell]]:
    """The gaps in the outer wall, in the order of reading."""
    built = inside | sketch.walls
    rim = {cell for cell in inside if not built.issuperset(neighbours(cell))}
    openings = []
    for cell in sorted(rim, key=_reading_order):
        if cell in rim:
            openings.append(sorted(flood_fill([cell], rim)))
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
    steps = flood_fill([start], ground)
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
    other = farthest(flood_fill([end], ground))
    if other == end:
        raise InputError(f"line {sketch.lines[end[1]]}: this end is walled in. Open a wall by it.")
    notes.append(f"an end is not shown, so it is put far away, on line {sketch.lines[other[1]]}.")
    return other


def _middle(opening: list[Cell]) -> Cell:
    return opening[len(opening) // 2]


# Reads a maze that is drawn in text, with blocks or with fences.
#
# #####        +--+--+        o---o---o
# #S  #        |S    |        | S     |
# ### #        +--+  +        o---o   o
# #G  #        |G    |        | G     |
# #####        +--+--+        o---o---o


def plan_from_text(text: str, notes: list[str]) -> Plan:
    drawing = find_drawing(text)
    sketch = _read_blocks(drawing) if drawing.walls == BLOCKS else _read_fences(drawing)
    return plan_from_sketch(sketch, notes)


def _read_blocks(drawing: Drawing) -> Sketch:
    """Each character is a cell, unless a space follows every one, as in `# # #`."""
    used = [x for x, column in enumerate(zip(*drawing.lines, strict=True)) if set(column) != {" "}]
    step = 2 if all((x - used[0]) % 2 == 0 for x in used) else 1
    spans = [slice(x, x + 1) for x in range(used[0], used[-1] + 1, step)]
    return _sketch(drawing, spans, [CORRIDOR] * len(spans), [CORRIDOR] * len(drawing.lines))


def _read_fences(drawing: Drawing) -> Sketch:
    """Posts make thin columns and rails thin rows. All that lies between two posts is one cell."""
    posts = _post_columns(drawing)
    spans, widths = [], []
    for is_post, run in groupby(range(len(drawing.lines[0])), key=posts.__contains__):
        columns = list(run)
        spans.append(slice(columns[0], columns[-1] + 1))
        widths.append(THIN_WALL if is_post else CORRIDOR)
    depths = [THIN_WALL if set(line) & set(POSTS + RAIL) else CORRIDOR for line in drawing.lines]
    for number, pair in zip(drawing.numbers[1:], pairwise(depths), strict=True):
        if pair == (THIN_WALL, THIN_WALL):
            raise InputError(
                f"line {number}: two lines of posts have no corridor between them. "
                "Add a line of | there, or keep to one maze a file."
            )
    sketch = _sketch(drawing, spans, widths, depths)
    sketch.walls.update(_missing_posts(sketch))
    return sketch


def _post_columns(drawing: Drawing) -> Counter[int]:
    """How many posts and bars stand in each column."""
    posts = Counter(x for line in drawing.lines for x, c in enumerate(line) if c in POSTS + BAR)
    for left, right in pairwise(sorted(posts)):
        if right == left + 1:
            stray = min(right, left, key=posts.__getitem__)
            row = next(y for y, line in enumerate(drawing.lines) if line[stray] in POSTS + BAR)
            raise InputError(
                f"line {drawing.numbers[row]}: a post or a | is out of line with those above and "
                "below. Line them up, with room between one column of posts and the next."
            )
    return posts


def _missing_posts(sketch: Sketch) -> list[Cell]:
    """Without its post, a fence would have a gap that is too narrow to walk through."""
    columns = [x for x, width in enumerate(sketch.widths) if width == THIN_WALL]
    rows = [y for y, depth in enumerate(sketch.depths) if depth == THIN_WALL]
    corners = ((x, y) for x in columns for y in rows)
    return [corner for corner in corners if not sketch.walls.isdisjoint(neighbours(corner))]


def _sketch(drawing: Drawing, spans: list[slice], widths: list[int], depths: list[int]) -> Sketch:
    sketch = Sketch(set(), {kind: [] for kind in MARKS}, widths, depths, drawing.numbers)
    kinds = {letter: kind for kind, letters in MARKS.items() for letter in letters}
    for y, line in enumerate(drawing.lines):
        for x, span in enumerate(spans):
            if marks := [kinds[c] for c in line[span] if c in kinds]:
                sketch.marks[marks[0]].append((x, y))
            elif any(c in drawing.walls for c in line[span]):
                sketch.walls.add((x, y))
    return sketch
