"""Reads a maze that is drawn in text, with blocks or with fences.

#####        +--+--+        o---o---o
#S  #        |S    |        | S     |
### #        +--+  +        o---o   o
#G  #        |G    |        | G     |
#####        +--+--+        o---o---o
"""

from collections import Counter
from itertools import groupby, pairwise

from pyengine.errors import InputError
from pyengine.level.building import CORRIDOR, THIN_WALL
from pyengine.level.flood import neighbours
from pyengine.level.importers.drawing import BAR, BLOCKS, MARKS, POSTS, RAIL, Drawing, find_drawing
from pyengine.level.importers.sketch import Sketch, plan_from_sketch
from pyengine.level.plan import Cell, Plan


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
