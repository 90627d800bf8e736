"""Finds the lines that draw a maze, among a file's titles, comments and code."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from math import gcd
from textwrap import dedent
from typing import NamedTuple

from pyengine.errors import InputError, Message
from pyengine.geometry.polygon import Point
from pyengine.level.importers.text.rows import (
    EMPTY_CELL,
    MIN_CELLS,
    TextRow,
    grids_in_code,
    without_separators,
)
from pyengine.level.importers.text.thin_walls import (
    HORIZONTAL,
    VERTICAL,
    redrawn,
    thin_wall_characters,
)
from pyengine.level.item_kinds import FINISH, ITEM_KINDS

MAX_LENGTH = 1_000_000  # characters in the file
MAX_SIDE = 1000  # lines, and characters in a line
MAX_AREA = 250_000  # characters
MAX_OPEN = 0.25  # the fraction of an outer wall that may be missing
MIN_EQUAL_GAPS = 8  # between characters, to show that a drawing has spaces between its cells

BLOCKS = "#X█"
GROUND = " .*_·"
START = "start"
MARKS = {START: "SA"} | {kind.field: kind.letters for kind in ITEM_KINDS}
MARK_LETTERS = "".join(MARKS.values())

NO_MAZE = Message("this is no maze, script or level. Draw a maze's walls with #, X or +--+ and |.")

_SPACES = re.compile(r"[^\S\t\n]")  # such as no-break spaces, from web pages
# East Asian keyboards type a wide form of each character. U+FE0F is the second half of some emoji.
_PLAIN_FORMS = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0xFE0F: None}
_HASH_COMMENT = re.compile(r"\s*+#{1,3} ?\w[^#]*")
_WORD = re.compile(r"[^\W_]{2,}")
_PLACE = r"""\w{0,12}["']?\s?[:=] ?[\[({ ]*+(["'a-z: ]{0,9})(\d{1,4}), ?["'a-z: ]{0,9}(\d{1,4})\b"""
_STATED = {START: "start|source|src", FINISH.field: "end|goal|finish|exit|dest|target"}
_DOOR_WORDS = {
    START: "start|begin|entrance|entry|enter|in",
    FINISH.field: "end|finish|exit|goal|out",
}
_ARROW = r"(?:<[-=]{0,9}|[-=]{1,9}>|[>←→↑↓])"


class TextDrawing(NamedTuple):
    typed: list[TextRow]  # with their indents, and any spaces at their ends
    columns: range  # those of the typed lines that hold the cells
    is_thin: bool
    stated: Mapping[str, tuple[int, int]]  # the row and column in code such as `start = (0, 1)`
    words: Mapping[str, Point]  # where "Start" and "End" stood, from 0 to 1 across and down

    @property
    def lines(self) -> list[str]:
        """In capitals, and all of one length."""
        part = slice(self.columns.start, self.columns.stop, self.columns.step)
        return [capitals(row.text[part]).ljust(len(self.columns)) for row in self.typed]

    @property
    def numbers(self) -> list[int]:
        return [row.number for row in self.typed]

    def with_margins(self) -> "TextDrawing":
        """With one more column on each side on which every line has a space."""
        first, last, step = self.columns[0], self.columns[-1], self.columns.step
        left = all(row.text[first - step : first].endswith(" ") for row in self.typed)
        right = all(row.text[last + step :].startswith(" ") for row in self.typed)
        return self._replace(columns=range(first - step * left, last + step * right + 1, step))


def capitals(line: str) -> str:
    """Of the same length, which "ß".upper() is not."""
    upper = line.upper()
    return upper if len(upper) == len(line) else "".join(c.upper()[0] for c in line)


def find_drawing(text: str, notes: list[str]) -> TextDrawing:
    if len(text) > MAX_LENGTH:
        raise InputError(
            "the text is longer than {most:,} characters. Use a smaller maze.", most=MAX_LENGTH
        )
    text = _plain(text)
    grids = sorted(_drawings_in_code(text), key=lambda rows: rows[0].number)
    every_line = [TextRow(n, line) for n, line in enumerate(text.split("\n"), start=1)]
    every_line, words = ([], {}) if grids else _without_door_words(every_line)
    rows = max(grids, key=_size) if grids else _drawn_rows(every_line)
    if not rows:
        raise InputError(NO_MAZE)
    if len(grids) > 1:
        notes.append(
            Message(
                "of {count} grids, the one on line {line} is used. Keep to one maze a file.",
                count=len(grids),
                line=rows[0].number,
            )
        )
    _check_size(rows)
    places = {kind: _place_in(rows, word) for kind, word in words.items()}
    is_thin = bool(thin_wall_characters(rows))
    if is_thin:
        rows = redrawn(rows)
    else:
        _check_spacing(rows)
    stated = dict(_stated_ends(text)) if len(grids) == 1 and not is_thin else {}
    return TextDrawing(rows, _columns(rows, is_thin), is_thin, stated, places)


def has_grid_in_code(text: str) -> bool:
    return len(text) <= MAX_LENGTH and any(_drawings_in_code(_plain(text)))


def _plain(text: str) -> str:
    return _SPACES.sub(" ", text).translate(_PLAIN_FORMS)


def _drawings_in_code(text: str) -> Iterator[list[TextRow]]:
    for grid in grids_in_code(text):
        rows = _drawn_rows(grid)
        if len(rows) >= MIN_CELLS and max(len(row.text.strip()) for row in rows) >= MIN_CELLS:
            yield rows


def _size(rows: list[TextRow]) -> int:
    return sum(len(row.text) for row in rows)


def _check_size(rows: list[TextRow]) -> None:
    width = max(len(row.text.rstrip()) for row in rows)
    if max(width, len(rows)) > MAX_SIDE or width * len(rows) > MAX_AREA:
        raise InputError(
            "the maze is {width:,} characters by {height:,} lines. "
            "Keep each side within {most:,}, and the whole within {area:,} characters.",
            width=width,
            height=len(rows),
            most=MAX_SIDE,
            area=MAX_AREA,
        )


def _check_spacing(rows: list[TextRow]) -> None:
    """In `# # #`, a space too many or too few puts a line's cells between the others' columns."""
    places = {row: [x for x, c in enumerate(row.text) if c != " "] for row in rows}
    gaps = Counter(right - left for line in places.values() for left, right in pairwise(line))
    step = min((gap for gap, count in gaps.items() if count >= MIN_EQUAL_GAPS), default=1)
    [(offset, _)] = Counter(x % step for line in places.values() for x in line).most_common(1)
    shifted = [row for row in rows if any(x % step != offset for x in places[row])]
    narrow_gaps = sum(count for gap, count in gaps.items() if gap < step)
    if shifted and narrow_gaps <= len(shifted) <= len(rows) / 3:
        raise InputError(
            "line {line}: it has a space too many or too few. Line it up with the other lines.",
            line=shifted[0].number,
        )


def _columns(rows: list[TextRow], is_thin: bool) -> range:
    """Each character is a cell, unless spaces follow every one, as in `# # #`."""
    lines = [line for row in rows if (line := row.text.rstrip())]
    indent = len(lines[0]) - len(dedent("\n".join(lines)).partition("\n")[0])
    used = {x for line in lines for x in range(indent, len(line)) if line[x] != " "}
    first = min(used)
    return range(first, max(used) + 1, 1 if is_thin else gcd(*(x - first for x in used)) or 1)


def _stated_ends(text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    for kind, names in _STATED.items():
        places = set(re.findall(rf"(?i)\b(?:{names}){_PLACE}", text))
        if len(places) == 1:
            [(label, first, second)] = places
            is_x_first = (
                re.search(rf"(?i)\b(?:{names})_?(?:x|col),", text) or "x" in label or "col" in label
            )
            yield kind, (int(second), int(first)) if is_x_first else (int(first), int(second))


def _without_door_words(rows: list[TextRow]) -> tuple[list[TextRow], dict[str, Point]]:
    """Takes out `Start ->` before a line or `<- End` after it, and gives its column and line."""
    kept, words = [], {}
    for number, line in _without_slash_comments(rows):
        is_writing = _HASH_COMMENT.fullmatch(line) or re.search("[,;]| = ", line)
        for kind, names in {} if is_writing else _DOOR_WORDS.items():
            word = rf"(?:{_ARROW} ?)?\b(?:{names})\b[:!]?(?: ?{_ARROW})?"
            for found in re.finditer(word, line[:MAX_SIDE], re.IGNORECASE):
                before, after = line[: found.start()], line[found.end() :]
                if not (before.strip() and after.strip()) and not _is_sentence(before + after):
                    words[kind] = sum(found.span()) / 2, float(number)
                    line = (before + " " * len(found[0]) + after).rstrip()
        kept.append(TextRow(number, line))
    return kept, words


def _is_sentence(line: str) -> bool:
    """Whether it has words other than those at the doors."""
    return _has_words(re.sub("(?i)" + "|".join(_DOOR_WORDS.values()), "", line), BLOCKS)


def _place_in(rows: list[TextRow], point: Point) -> Point:
    """From a column and a line to fractions of the drawing. Beyond its edge, they are 0 or 1."""
    columns, first = _columns(rows, is_thin=True), rows[0].number
    across = (point[0] - columns.start) / len(columns)
    down = (point[1] - first) / max(1, rows[-1].number - first)
    return min(1, max(0, across)), min(1, max(0, down))


# Which lines belong to the drawing


def _drawn_rows(rows: list[TextRow]) -> list[TextRow]:
    """Empty if there is no drawing."""
    rows = without_separators(_without_slash_comments(rows))
    rows = [TextRow(n, line.rstrip().ljust(len(line))) for n, line in rows]  # no tabs at the end
    width = Counter(len(row.text) for row in rows if row.text.strip()).most_common(1)
    # A line of spaces is a corridor only if it is just as long as the others.
    rows = [row for row in rows if row.text.strip() or (width and len(row.text) == width[0][0])]
    symbols = thin_wall_characters(rows) or _repeated_characters(rows)
    rows = [row for row in rows if not _is_comment(row.text, symbols)]
    rows = _without_blank_lines(_without_sizes(_extent(rows, symbols)))
    visible = "".join("".join(row.text for row in rows).upper().split())
    known = sum(map(visible.count, set(symbols + GROUND)))
    is_mostly_known = known + sum(map(visible.count, MARK_LETTERS)) > 0.6 * len(visible)
    return rows if len(rows) > 1 and is_mostly_known and 3 * known > len(visible) else []


def _without_slash_comments(rows: list[TextRow]) -> list[TextRow]:
    return [TextRow(n, line.partition("//")[0]) for n, line in rows]


def _without_blank_lines(rows: list[TextRow]) -> list[TextRow]:
    """A line of spaces may be a corridor, but not if it would cut through an outer wall."""
    drawn = [row for row in rows if row.text.strip()]
    if not 1 < len(drawn) < len(rows):
        return rows
    (top, *middle, bottom), columns = drawn, _columns(drawn, is_thin=False)
    edge = [*product((top, bottom), columns), *product(middle, (columns[0], columns[-1]))]
    if sum(not row.text[x : x + 1].strip() for row, x in edge) > MAX_OPEN * len(edge):
        return rows
    return [row for row in rows if row.text.strip() or not top.number < row.number < bottom.number]


def _repeated_characters(rows: list[TextRow]) -> str:
    """Those that often stand below themselves. Walls do that, and the letters of words do not."""
    lines = (capitals(row.text) for row in rows)
    pairs = (pair for two in pairwise(lines) for pair in zip(*two, strict=False))
    counts = Counter(above for above, below in pairs if above == below and above not in " \t.")
    most = max(counts.values(), default=0)
    symbols = BLOCKS + "".join(c for c, count in counts.items() if count >= max(2, most / 5))
    symbols += "01" if "0" in symbols or "1" in symbols else ""
    symbols += HORIZONTAL if VERTICAL in symbols else ""
    # In a small maze the ground may never do so, but there is much of it between the walls.
    drawn = "".join(capitals(row.text) for row in rows if _could_be_border(row.text, symbols))
    counts = Counter(re.sub(r"[\s.]", "", drawn))
    return symbols + "".join(c for c, count in counts.items() if 6 * count > counts.total())


def _is_comment(line: str, symbols: str) -> bool:
    """`; like this` or `# like this`, but not `# S  G #`."""
    is_hash_comment = _HASH_COMMENT.fullmatch(line) is not None and _has_words(line, symbols)
    return is_hash_comment or line.lstrip().startswith(";")


def _has_words(line: str, symbols: str) -> bool:
    """Whether there is writing on the line. A typing mistake, as in XXZXX, is not a word."""
    return any(
        word.strip(symbols + MARK_LETTERS) and 2 * sum(c in symbols for c in word) <= len(word)
        for word in _WORD.findall(line.upper())
    )


def _extent(rows: list[TextRow], symbols: str) -> list[TextRow]:
    """From the top wall to the bottom one, and any ground or marks beyond them."""
    borders = [place for place, row in enumerate(rows) if _could_be_border(row.text, symbols)]
    if not borders:
        return []
    first, last = borders[0], borders[-1]
    while first > 0 and _continues(rows[first - 1].text, rows[first].text, symbols):
        first -= 1
    while last + 1 < len(rows) and _continues(rows[last + 1].text, rows[last].text, symbols):
        last += 1
    return rows[first : last + 1]


def _could_be_border(line: str, symbols: str) -> bool:
    """Not `### Title ###`. But `##### # <- way in` could be, and must not be lost as a title."""
    visible = "".join(line.upper().split())
    if _has_words(line, symbols):
        return not visible[:5].strip(symbols) and visible[-1] not in symbols
    drawn = [character for character in visible if character in symbols]
    is_underline = set(drawn) == {HORIZONTAL} and VERTICAL in symbols
    return len(drawn) >= 2 and not is_underline


def _continues(line: str, neighbour: str, symbols: str) -> bool:
    """Whether a line with few walls or none is one more row of the drawing."""
    visible = "".join(line.upper().split())
    others = [c for c in visible if c not in symbols + GROUND + MARK_LETTERS]
    is_size = others and visible.rstrip(EMPTY_CELL).isdecimal() and EMPTY_CELL in visible
    is_title = len(set(others)) > 1 and _has_words(line, symbols)
    if is_size or is_title or 2 * len(others) > len(visible):
        return False
    is_marked = not others and 0 < sum(c in MARK_LETTERS for c in visible) <= 2
    return is_marked or len(line) == len(neighbour)


def _without_sizes(rows: list[TextRow]) -> list[TextRow]:
    """A grid of digits may have its size above it, and the places of its ends below."""
    width = max((len(row.text.rstrip()) for row in rows), default=0)

    def is_size(line: str) -> bool:
        is_short = len(line) < width and len(line.strip()) <= max(3, 0.6 * width)
        return is_short and re.fullmatch(r"\s*\d+(?:[\s,;]+\d+){0,3}[\s,;]*", line) is not None

    kept = [place for place, row in enumerate(rows) if not is_size(row.text.rstrip())]
    return rows[kept[0] : kept[-1] + 1] if kept else []
