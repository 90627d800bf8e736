"""Decides what each character of a drawing stands for. Whatever is a guess gets a note."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import chain

from pyengine.errors import InputError, Message, quote
from pyengine.level.cell_set import Cell, CellSet
from pyengine.level.importers.text.drawing import BLOCKS, GROUND, MARKS, NO_MAZE, START, TextDrawing
from pyengine.level.importers.text.rows import LONG_CELL
from pyengine.level.importers.text.thin_walls import HORIZONTAL, POSTS, VERTICAL
from pyengine.level.item_kinds import FINISH
from pyengine.level.plan import reading_order

WALL, OPEN = "wall", "open"
SOLID = BLOCKS + "%▓■⬛"  # walls wherever they are used
EMPTY = " ._·"  # never walls
TRAILS = "∙•░<>^V←↑→↓"  # between thin walls, these show a solution
OTHER_STARTS = "P@MRB"  # a player, a mouse, a robot, the beginning

Legend = dict[str, str]  # for each character: WALL, OPEN, or a key of MARKS
Places = Mapping[str, list[Cell]]  # where each character is; the most common comes first


def read_legend(drawing: TextDrawing, notes: list[str]) -> Legend:
    places = _places(drawing.lines)
    legend = {letter: kind for kind, letters in MARKS.items() for letter in letters}
    legend |= dict.fromkeys(GROUND + "O0", OPEN)
    if drawing.is_thin:
        legend |= dict.fromkeys(POSTS + HORIZONTAL + VERTICAL, WALL) | dict.fromkeys(TRAILS, OPEN)
    else:
        legend |= dict.fromkeys(BLOCKS, WALL) | _walls_and_ground(drawing, places, legend, notes)
    legend |= _unmarked_ends(drawing, places, legend, notes)
    _refuse_unknown(drawing, places, legend)
    return legend


def _places(lines: list[str]) -> Places:
    """Without the spaces before and after a line."""
    places = defaultdict(list)
    for y, line in enumerate(lines):
        for x, character in enumerate(line.strip(" "), start=len(line) - len(line.lstrip(" "))):
            places[character].append((x, y))
    return dict(sorted(places.items(), key=lambda item: -len(item[1])))


def _walls_and_ground(
    drawing: TextDrawing, places: Places, usual: Legend, notes: list[str]
) -> Legend:
    repeated = [c for c in places if len(places[c]) > 1]
    solid = [c for c in repeated if c in SOLID]
    others = [c for c in repeated if c not in SOLID + EMPTY]
    if solid or not "".join(others[:1]).isalpha():  # among letters, F may well be the floor
        others = [c for c in others if usual.get(c, OPEN) == OPEN]
    ground = []
    if " " in places or any(c in EMPTY for c in repeated):
        edge = _edge(drawing)
        least = max([3, len(edge) / 10] + [len(edge.intersection(places[c])) / 2 for c in solid])
        others = [c for c in others if not (solid and c in GROUND)]
        walls = (
            solid + [c for c in others if len(edge.intersection(places[c])) >= least] or others[:1]
        )
        built = [cell for c in walls for cell in places[c]]
        blocks_nothing = 2 * len(built) < len(edge) and edge.issuperset(built)
        if blocks_nothing and not solid:
            raise InputError(NO_MAZE)
    elif solid or len(others) < 2:
        walls, ground = solid or others, others[:1] if solid else []
    else:
        wall = _wall_by_evidence(drawing, places, usual, *others[:2])
        walls, ground = [wall], [c for c in others[:2] if c != wall]
        notes.append(
            Message(
                "{wall} is taken for the walls, and {ground} for the ground. "
                "If that is wrong, draw the walls with #.",
                wall=quote(wall),
                ground=quote(ground[0]),
            )
        )
    return dict.fromkeys(walls, WALL) | dict.fromkeys(ground, OPEN)


def _edge(drawing: TextDrawing) -> set[Cell]:
    columns, rows = range(len(drawing.columns)), range(len(drawing.typed))
    sides = {(x, y) for x in (0, columns[-1]) for y in rows}
    return sides | {(x, y) for x in columns for y in (0, rows[-1])}


def _wall_by_evidence(
    drawing: TextDrawing, places: Places, usual: Legend, first: str, second: str
) -> str:
    """Some programs write 1 for a wall, and some for a path. The first test that fits only one of
    the two characters decides."""
    grid = CellSet.whole_grid(len(drawing.columns), len(drawing.typed))
    edge, everywhere = grid.boundary(), grid & chain(*places.values())
    rare = everywhere - places[first] - places[second]
    ends = [min(cells) for c, cells in places.items() if len(cells) == 1 and usual.get(c) != OPEN]
    stated = [list(drawing.stated.values()), [(x, y) for y, x in drawing.stated.values()]]

    def largest_part(ground: CellSet) -> float:
        return max(map(len, ground.components())) / len(ground)

    def joins(cells: list[Cell], ground: CellSet) -> bool:
        is_possible = len(cells) > 1 and cells[0] in ground
        return is_possible and ground.reached_from(cells[:1]) >= set(cells)

    def is_walled_in(ground: CellSet) -> bool:
        return 4 * len(edge & ground - rare) <= len(edge)

    def openings(ground: CellSet) -> set[Cell]:
        return {min(gap) for gap in (edge & ground - rare).components()}

    def has_way_through(ground: CellSet) -> bool:
        gaps = openings(ground)
        return any(len(part & gaps) > 1 for part in ground.components())

    tests: list[Callable[[CellSet], bool]] = [
        lambda ground: any(ground >= set(cells) for cells in stated),
        lambda ground: is_walled_in(ground) and has_way_through(ground),
        lambda ground: 5 * len(ground) > len(everywhere) and largest_part(ground) > 1 / 3,
        lambda ground: is_walled_in(ground) and len(openings(ground)) < 2,
        lambda ground: joins(ends, ground),
        lambda ground: joins([min(everywhere), max(everywhere)], ground),  # corner to corner
        lambda ground: largest_part(ground) > 0.9,
    ]
    for test in tests:
        fitting = [wall for wall in (first, second) if test(everywhere - places[wall])]
        if len(fitting) == 1:
            return fitting[0]
    raise InputError(
        "nothing shows whether {first} or {second} is the wall. Draw the walls with #.",
        first=quote(first),
        second=quote(second),
    )


def _unmarked_ends(
    drawing: TextDrawing, places: Places, legend: Legend, notes: list[str]
) -> Legend:
    """With no S or no G, a character that is used only once stands for that end."""
    goals = [c for c in places if legend.get(c) == FINISH.field]
    starts = [c for c in places if legend.get(c) == START]
    lone = [c for c in places if len(places[c]) == 1 and c not in " \t" + LONG_CELL]

    def is_spare(c: str) -> bool:
        return legend.get(c, OPEN) == OPEN or c == "X" or (c == "B" and len(goals) > 1)

    def likeliest(c: str) -> tuple[object, ...]:
        digit = c if c.isdigit() else ""  # 2 is the start, and 3 the finish
        return c not in OTHER_STARTS, c in legend, digit, reading_order(min(places[c]))

    spare = sorted((c for c in lone if is_spare(c) and c not in GROUND), key=likeliest)
    dots = [c for c in lone if c in GROUND and legend[c] == OPEN]
    ends = {}
    if spare and not starts and (goals or len(spare + dots) > 1 or spare[0] in OTHER_STARTS):
        starts = [spare.pop(0)]
        ends[starts[0]] = START
        notes.append(Message("{value} is taken for the start.", value=quote(starts[0])))
    if starts and dots and not drawing.is_thin:  # but an opening is a likelier finish than a dot
        lines = drawing.lines
        has_opening = any(legend.get(lines[y][x]) == OPEN for x, y in _edge(drawing))
        spare += [] if has_opening and not ends else dots
    if spare and not goals:
        ends[spare[0]] = FINISH.field
        notes.append(Message("{value} is taken for the finish.", value=quote(spare[0])))
    return ends


def _refuse_unknown(drawing: TextDrawing, places: Places, legend: Legend) -> None:
    unknown = [cell for c, cells in places.items() if c not in legend for cell in cells]
    if not unknown:
        return
    x, y = min(places.get("\t") or unknown, key=reading_order)
    (number, line), column = drawing.typed[y], drawing.columns[x]
    if line[column] == "\t":
        raise InputError(
            "line {line}, column {column}: a tab can be of any width. "
            "Replace the tabs with spaces.",
            line=number,
            column=column + 1,
        )
    raise InputError(
        "line {line}, column {column}: {value} has no meaning in a maze. "
        "Draw walls with {walls}, leave spaces between them, and mark S and G.",
        line=number,
        column=column + 1,
        value=quote(line[column]),
        walls=" ".join(c for c in places if legend.get(c) == WALL) or "#",
    )
