"""Finds the drawing of a maze in a text file, among its titles, comments and blank lines."""

import re
from textwrap import dedent
from typing import NamedTuple

from pyengine.errors import InputError, quote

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
