"""The level format: checks a level's document, and turns it into a `Level`.

A level is a start position and lists of rows: the map, and one for each kind of item. A row is one
rectangle, [x, y, z, rx, ry, rz, width, height, paint]. docs/levels.md describes it for authors.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from pyengine.errors import InputError, Message, at_place, did_you_mean, quote
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.level.document import (
    MAX_NUMBER,
    inside,
    number,
    read_as_typed,
    read_document,
    read_file,
    read_text,
    refuse_misspellings,
    require_fields,
)
from pyengine.level.file_kinds import may_be_level
from pyengine.level.item_kinds import (
    CHECKPOINT,
    COIN,
    FINISH,
    GUARD,
    ITEM_KINDS,
    KEY,
    KIND_OF_FIELD,
    SWITCH,
    ItemKind,
    ItemRole,
)
from pyengine.level.palette import FindPicture, Palette, pictures_beside
from pyengine.level.row_options import joined_into_parts, read_options
from pyengine.scene.camera import Camera
from pyengine.scene.items import ItemStyle
from pyengine.scene.paint import Surface
from pyengine.scene.renderer import ClassicLook, DefaultLook, LevelRenderer
from pyengine.scene.themes import theme_named

NOT_A_LEVEL = Message(
    "this is not a pyengine level. If it is a script, or holds a maze as a grid, open "
    "it in the editor, or run pyengine convert on it."
)

MAX_RECTANGLES = 20_000  # in the map, and as many again among the items
MAX_MOVING = 2000  # rectangles of the map; each one near the pawn costs time on every tick
MAX_TITLE = 200  # characters

LISTS = ("map", *KIND_OF_FIELD)  # the fields whose rows count in play
ROW_FIELDS = (*LISTS, "scenery")
# Every level may have these fields. It has the others only if their values look like ours.
BASIC_FIELDS = ("title", "start", "map", "coins", "keys", "finish")
COLUMNS = ("x", "y", "z", "rx", "ry", "rz", "width", "height")

axes_of = lru_cache(maxsize=256)(turned_axes)  # most rectangles face one of a few ways


@dataclass(frozen=True)
class Level:
    title: str
    start: Camera  # where the player begins, and which way they look
    map: tuple[Surface, ...]
    items: Mapping[ItemKind, tuple[Surface, ...]]  # every kind, in the table's order
    picture_files: dict[str, bytes | None]  # by their path beside the level; None when missing
    scenery: tuple[Surface, ...] = ()  # drawn like the map, but not solid
    theme: str = ""  # its name, in lower case
    par: float | None = None  # seconds; a win within this time earns a medal
    run: object = None  # the JSON of a replay in which the author won

    @staticmethod
    def load(path: str | Path) -> "Level":
        """Read a level's file and the pictures beside it. A bad level raises InputError."""
        return Level.parse(read_file(Path(path)), str(path), pictures_beside(Path(path)))

    @staticmethod
    def parse(data: bytes, name: str, find_picture: FindPicture = lambda _: None) -> "Level":
        """Read a level from its bytes. `name` is what error messages call it."""
        with inside(name):
            return Level.of_fields(read_fields(data), find_picture)

    @staticmethod
    def of_fields(fields: dict[str, Any], find_picture: FindPicture) -> "Level":
        palette = Palette(find_picture)
        rows = {kind: read_rows(kind, fields.get(kind, []), palette) for kind in ROW_FIELDS}
        _check_doors(rows["map"], rows[KEY.field] + rows[SWITCH.field])
        title, start = read_title(fields.get("title", "")), read_start(fields["start"])
        items = {kind: rows[kind.field] for kind in ITEM_KINDS}
        return Level(
            title,
            start,
            checked_parts(rows["map"]),
            items,
            palette.files,
            rows["scenery"],
            read_theme(fields.get("theme")),
            read_par(fields.get("par")),
            fields.get("run"),
        )

    @property
    def coins(self) -> tuple[Surface, ...]:
        return self.items[COIN]

    @property
    def keys(self) -> tuple[Surface, ...]:
        return self.items[KEY]

    @property
    def finish(self) -> tuple[Surface, ...]:
        return self.items[FINISH]

    @property
    def switches(self) -> tuple[Surface, ...]:
        return self.items[SWITCH]

    @property
    def checkpoints(self) -> tuple[Surface, ...]:
        return self.items[CHECKPOINT]

    @property
    def guards(self) -> tuple[Surface, ...]:
        return self.items[GUARD]

    def with_role(self, role: ItemRole) -> list[Surface]:
        """The items of every kind that has this role."""
        return [item for kind, items in self.items.items() if kind.role is role for item in items]

    @property
    def items_by_style(self) -> dict[ItemStyle, tuple[Surface, ...]]:
        """As the renderer takes them."""
        return {kind.style: items for kind, items in self.items.items()}

    def renderer(self, classic: bool = False) -> LevelRenderer:
        """A new one. The classic look has no theme and no scenery."""
        rows = self.map if classic else self.map + self.scenery
        look = ClassicLook(rows) if classic else DefaultLook(rows, theme_named(self.theme))
        return LevelRenderer(rows, self.items_by_style, look)

    @property
    def missing_pictures(self) -> list[str]:
        return [name for name, data in self.picture_files.items() if data is None]


def read_fields(data: bytes) -> dict[str, Any]:
    """A level's document, with its rows counted but not yet read."""
    if not may_be_level(data):
        if read_text(data).lstrip()[:1] in "{[":
            read_as_typed(data)  # a fault in its JSON comes first
        raise InputError(NOT_A_LEVEL)
    found = read_document(data, BASIC_FIELDS, required=())
    if "map" not in found and "start" not in found:
        raise InputError(NOT_A_LEVEL)
    require_fields(found, ("map", "start"))
    fields = {name: value for name, value in found.items() if not is_authors_own(name, value)}
    absent = tuple(kind for kind in ROW_FIELDS if kind not in found)
    others = {name: v for name, v in found.items() if name not in ROW_FIELDS and _is_full_rows(v)}
    refuse_misspellings(others, absent)
    _check_sizes({kind: fields.get(kind, []) for kind in ROW_FIELDS})
    return fields


def is_authors_own(name: str, value: object) -> bool:
    """A level may have fields of its own. One such as `"guards": 3` is not a list of ours."""
    if name in BASIC_FIELDS or name not in ROW_FIELDS:
        return False
    if not isinstance(value, list):
        return True
    is_bare_row = len(value) > 8 and isinstance(value[8], str) and type(value[0]) in (int, float)
    return bool(value) and not is_bare_row and not any(isinstance(row, list) for row in value)


def _is_full_rows(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(row, list) and len(row) > 8 for row in value)


def _check_sizes(lists: dict[str, Any]) -> None:
    for kind, rows in lists.items():
        if not isinstance(rows, list):
            raise InputError(
                '"{kind}" is {value}. Write a list of rows: [[...], [...]].',
                kind=kind,
                value=quote(rows),
            )
    items = sum(len(lists[kind]) for kind in KIND_OF_FIELD)
    for count, what in (
        (len(lists["map"]) + len(lists["scenery"]), Message("rectangles in the map")),
        (items, Message("items")),
    ):
        _check_count(count, what, MAX_RECTANGLES)


def checked_parts(rows: tuple[Surface, ...]) -> tuple[Surface, ...]:
    """The map's rows, joined into parts. Too many that move raise InputError."""
    joined = joined_into_parts(rows)
    _check_count(sum(bool(row.move) for row in joined), Message("moving rectangles"), MAX_MOVING)
    return joined


def _check_count(count: int, what: str, most: int) -> None:
    if count > most:
        raise InputError(
            "there are {count:,} {what}, and the limit is {most:,}. Split the level.",
            count=count,
            what=what,
            most=most,
        )


def item_lists(lists: Mapping[ItemKind, list[Any]]) -> dict[str, list[Any]]:
    """The fields that hold a new level's items, from the rows of every kind."""
    return {kind.field: rows for kind, rows in lists.items() if rows or kind.always_written}


def read_title(title: object) -> str:
    if not isinstance(title, str) or len(title) > MAX_TITLE:
        raise InputError(
            '"title" is {value}. Write up to {most} letters, in quotes.',
            value=quote(title),
            most=MAX_TITLE,
        )
    return " ".join(title.split())


def read_theme(theme: object) -> str:
    return theme.strip().lower() if isinstance(theme, str) else ""


def read_par(par: object) -> float | None:
    if isinstance(par, int | float) and not isinstance(par, bool) and 0 < par <= MAX_NUMBER:
        return float(par)
    return None


def read_start(start: object) -> Camera:
    with inside("start"):
        if not isinstance(start, list) or len(start) != 5:
            raise InputError(
                "this is {value}. Write five numbers: [x, y, z, rx, ry].", value=quote(start)
            )
        x, y, z, rx, ry = map(number, start, COLUMNS)
        return Camera((x, y, z), rx, ry)


def read_rows(kind: str, rows: list[object], palette: Palette) -> tuple[Surface, ...]:
    surfaces: list[Surface] = []
    try:
        for row in rows:
            surface = read_row(row, palette)
            if kind != "map":
                _refuse_map_options(surface, kind)
            surfaces.append(surface)
    except InputError as error:
        raise InputError(at_place(_row_place(kind, len(surfaces)), error.message)) from None
    return tuple(surfaces)


def _row_place(kind: str, index: int) -> str:
    return Message("{field} row {row}", field=kind, row=index + 1)


def _refuse_map_options(surface: Surface, kind: str) -> None:
    is_hazard = surface.hazard and kind != GUARD.field
    given = {"opens": surface.opens, "hazard": is_hazard, "bounce": surface.bounce}
    for option in filter(given.get, given):
        raise InputError(
            'only a row of the map can have "{option}". Take it away, or move the row to the map.',
            option=option,
        )


def _check_doors(rows: tuple[Surface, ...], openers: tuple[Surface, ...]) -> None:
    names = {opener.name for opener in openers}
    for index, row in enumerate(rows):
        if row.opens and row.opens not in names:
            with inside(_row_place("map", index)):
                raise InputError(
                    "no key or switch is called {value}, so this door cannot open.{hint} "
                    "Give one that name.",
                    value=quote(row.opens),
                    hint=did_you_mean(row.opens, sorted(names - {""})),
                )


def read_row(row: object, palette: Palette) -> Surface:
    """x, y and z are the centre. rx, ry and rz are the degrees it is turned round each axis."""
    if not isinstance(row, list):
        raise InputError(
            "this is {value}. Write nine, in brackets: [{columns}, paint].",
            value=quote(row),
            columns=", ".join(COLUMNS),
        )
    if len(row) not in (9, 10):
        raise InputError(
            "this has {count} values. Write nine, in brackets: [{columns}, paint].",
            count=len(row),
            columns=", ".join(COLUMNS),
        )
    x, y, z, rx, ry, rz, width, height = map(number, row, COLUMNS)
    for name, size in (("width", width), ("height", height)):
        if size <= 0:
            raise InputError(
                "{name} is {size}. Make it larger than 0.", name=name, size=f"{size:g}"
            )
    rectangle = Rectangle((x, y, z), *axes_of(rx, ry, rz), width, height)
    paint = palette.paint(row[8])
    return Surface(rectangle, paint, **read_options(row[9]) if len(row) == 10 else {})
