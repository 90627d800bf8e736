"""Turns the characters of a drawing into a grid of cells."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from pyengine.errors import InputError, Message
from pyengine.geometry.polygon import Point
from pyengine.level.cell_set import Cell, CellSet
from pyengine.level.importers.text.drawing import GROUND, MARKS, TextDrawing
from pyengine.level.importers.text.legend import OPEN, WALL, Legend
from pyengine.level.importers.text.thin_walls import HORIZONTAL, POSTS, VERTICAL
from pyengine.level.plan import CORRIDOR, THIN_WALL, neighbours


class TextGrid(NamedTuple):
    """A maze just as it was drawn."""

    walls: CellSet
    drawn_ground: CellSet  # with a character such as . or 0, and not with a space
    marks: dict[str, list[Cell]]  # under "start", and the field of each kind of item
    widths: list[int]  # px
    depths: list[int]
    lines: list[int]  # where each row is in the file
    is_table: bool  # of values such as 0 and 1, every one of which is part of the maze
    words: Mapping[str, Point]  # as in the drawing

    @property
    def open_cells(self) -> CellSet:
        return CellSet.whole_grid(len(self.widths), len(self.depths)) - self.walls


def read_cells(drawing: TextDrawing, legend: Legend, notes: list[str]) -> TextGrid:
    if drawing.is_thin:
        return _read_thin_walls(drawing, legend)
    spans = [slice(x, x + 1) for x in range(len(drawing.columns))]
    grid = _grid(drawing, legend, spans, [CORRIDOR] * len(spans), [CORRIDOR] * len(drawing.typed))
    _mark_stated_ends(drawing, grid, notes)
    return grid


def _mark_stated_ends(drawing: TextDrawing, grid: TextGrid, notes: list[str]) -> None:
    """Code mostly gives the row first. If that is in a wall, it gives the column first."""
    stated = {kind: place for kind, place in drawing.stated.items() if not grid.marks[kind]}
    for order in (-1, 1) if stated else ():
        ends = {kind: (place[::order][0], place[::order][1]) for kind, place in stated.items()}
        if len({*ends.values()} & grid.open_cells) == len(ends):
            for kind, (x, y) in ends.items():
                grid.marks[kind].append((x, y))
                notes.append(
                    Message(
                        "the code puts an end in row {row}, column {column}, counted from 0.",
                        row=y,
                        column=x,
                    )
                )
            return


def _read_thin_walls(drawing: TextDrawing, legend: Legend) -> TextGrid:
    """The walls make thin columns and thin rows. All that lies between two posts is one cell."""
    posts = _post_columns(drawing)
    spans, widths = [], []
    for is_post, run in groupby(range(len(drawing.columns)), key=posts.__contains__):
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
    grid = _grid(drawing, legend, spans, widths, depths)
    return grid._replace(walls=grid.walls | _missing_posts(grid))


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


def _grid(
    drawing: TextDrawing, legend: Legend, spans: list[slice], widths: list[int], depths: list[int]
) -> TextGrid:
    marked: dict[str, list[Cell]] = {kind: [] for kind in MARKS}
    is_table = _is_table(drawing, legend)

    @cache
    def meaning_of(characters: str) -> str:
        """A mark counts most, and then a wall. Spaces alone mean nothing."""
        meanings = [legend[c] for c in characters if c != " "]
        return min(meanings, key=lambda meaning: (meaning == OPEN, meaning == WALL), default="")

    rows = [[meaning_of(line[span]) for span in spans] for line in drawing.lines]
    for y, row in enumerate(rows):
        for x, meaning in enumerate(row):
            if meaning in MARKS:
                marked[meaning].append((x, y))
    walls, ground = (
        CellSet.of_rows(bytes([meaning == kind for meaning in row]) for row in rows)
        for kind in (WALL, OPEN)
    )
    return TextGrid(walls, ground, marked, widths, depths, drawing.numbers, is_table, drawing.words)


def _is_table(drawing: TextDrawing, legend: Legend) -> bool:
    used = set("".join(line.rstrip() for line in drawing.lines))
    return " " not in used and any(legend[c] == OPEN for c in used.difference(GROUND))


def check_right_edge(drawing: TextDrawing, legend: Legend) -> None:
    """A character too many or too few shifts the rest of its line, and so changes the maze."""
    lines = drawing.lines
    walls = "".join(c for c, meaning in legend.items() if meaning == WALL)
    lengths = [len(line.rstrip()) for line in lines]
    [(usual, _)] = Counter(lengths).most_common(1)
    if _is_table(drawing, legend):
        for number, length in zip(drawing.numbers, lengths, strict=True):
            if length != usual:
                raise InputError(
                    "line {line}: this row has {count} cells, but others have {usual}. "
                    "Make them all as long.",
                    line=number,
                    count=length,
                    usual=usual,
                )
    ends = [max(map(line.rfind, walls)) + 1 for line in lines]
    for row in range(1, len(lines) - 1):
        above, end, below = ends[row - 1 : row + 2]
        gap = lines[row - 1][end:above] + lines[row + 1][end:below]
        is_last = end == lengths[row] and above == below == max(ends)
        is_too_short = is_last and end < above and not gap.strip(walls)
        is_too_long = end > above == below == max(ends[0], ends[-1]) and lengths[row] != usual
        if end and (is_too_short or is_too_long) and 2 * ends.count(above) > len(ends):
            raise InputError(
                "line {line}: its last wall is in column {end}, but the lines around it end in "
                "column {above}. Line them up.",
                line=drawing.numbers[row],
                end=drawing.columns[end - 1] + 1,
                above=drawing.columns[above - 1] + 1,
            )
