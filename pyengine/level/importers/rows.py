"""Turns a row as people type it in a script into a row of a level."""

import re
from functools import lru_cache

from pyengine.errors import InputError, Message, quote
from pyengine.level.document import inside, number
from pyengine.level.importers.values import JsObject, Unknown, Value, WorkBudget
from pyengine.level.level import COLUMNS
from pyengine.level.palette import FindPicture, Palette, picture_address
from pyengine.level.plan import Row
from pyengine.scene.paint import PLAIN_COLOUR

ROW_WORK = 50  # a row takes about as long as this many values of the WorkBudget

_MISSING = Message("it is missing. Put it there, or drop it with the script.")
_ENDING = r"\.(?:png|jpe?g|jfif|jpe|gif|bmp|webp|svg|avif)"
_URL = re.compile(rf"""url\(\s*+(?:"([^"]*)|'([^']*)|(.*?{_ENDING}\b|[^)]*))""", re.IGNORECASE)
_BARE_ADDRESS = re.compile(rf"^data:|^https?:|{_ENDING}(?:\Z|[?#])", re.IGNORECASE)


class RowReader:
    def __init__(
        self, find_picture: FindPicture, height_first: bool, budget: WorkBudget, notes: list[str]
    ) -> None:
        self._palette = Palette(find_picture)
        self._height_first = height_first
        self._budget = budget
        self._notes = notes
        self._usable: dict[str, bool] = {}  # for each picture named so far
        self._ignored_columns: set[int] = set()

    def read(self, row: Value) -> Row:
        line, values = _values(row, (*COLUMNS, "paint"))
        texts = [value for value in values if isinstance(value, str)]
        self._budget.spend(ROW_WORK + len(values) + sum(map(len, texts)), line)
        with inside(Message("line {line}", line=line)):
            if self._height_first:
                values[6:8] = values[7], values[6]
            numbers = list(map(_rounded, values, COLUMNS))
            for name, size in zip(COLUMNS[6:], numbers[6:], strict=True):
                if size <= 0:
                    raise InputError(
                        "{name} is {size}. Make it larger than 0.", name=name, size=f"{size:g}"
                    )
            paints, opacity = self._paints_and_opacity(values[8:], line)
            options = [{"opacity": opacity}] if opacity < 1 else []
            return [*numbers, self._choose_paint(paints, line), *options]

    def _paints_and_opacity(self, values: list[Value], line: int) -> tuple[list[str], float]:
        """After the paint, a picture is the texture and a number from 0 to 1 is the opacity."""
        paint, *extras = values
        if not isinstance(paint, str):
            raise InputError(
                'the paint is {value}. Write it in quotes, like "#F0C0FF".', value=quote(paint)
            )
        paints = [paint]
        opacities: list[float] = []
        for column, extra in enumerate(extras, start=10):
            if isinstance(extra, JsObject):  # as in a level: {opacity: 0.4}
                extra = extra.members.get("opacity", extra)
            if isinstance(extra, str) and _picture_in(extra):
                paints.append(extra)
            elif isinstance(extra, float) and 0 <= extra <= 1 and not opacities:
                opacities.append(extra)
            elif extra != "" and column not in self._ignored_columns:
                self._ignored_columns.add(column)
                self._notes.append(
                    Message(
                        "line {line}: {value} in column {column} is neither an opacity nor a "
                        "picture, so it is left out, as are others like it.",
                        line=line,
                        value=quote(extra),
                        column=column,
                    )
                )
        return paints, min(opacities, default=1)

    def _choose_paint(self, paints: list[str], line: int) -> str:
        """The last picture that can be used, or else the row's colour, or else plain grey."""
        for picture in map(_picture_in, reversed(paints)):
            if picture and self._is_usable(picture, line):
                return picture
        colour = paints[0].strip()
        if _picture_in(colour) or (not colour and len(paints) > 1):
            return PLAIN_COLOUR
        self._palette.paint(colour)  # raises InputError if it is not a colour
        return colour

    def _is_usable(self, picture: str, line: int) -> bool:
        if picture not in self._usable:
            try:
                found = self._palette.paint(f"url({picture})").picture is not None
                reason = "" if found else _MISSING
            except InputError as error:
                reason = error.message
            self._usable[picture] = not reason
            if reason:
                name = quote(picture) if len(picture) > 200 else repr(picture)
                self._notes.append(
                    Message(
                        "line {line}: a plain colour stands in for {name}: {reason}",
                        line=line,
                        name=name,
                        reason=reason,
                    )
                )
        return self._usable[picture]


def read_start(row: Value) -> list[float]:
    line, values = _values(row, COLUMNS[:3])
    with inside(Message("line {line}", line=line)):
        return list(map(_rounded, [*values, 0.0, 0.0], COLUMNS[:5]))


def _values(row: Value, needed: tuple[str, ...]) -> tuple[int, list[Value]]:
    """The line that a row is on, and its values, all worked out."""
    values: list[Value] = row.items() if isinstance(row, JsObject) else [row]
    for value in values:
        if isinstance(value, Unknown):
            raise value.error()
    shape = f"[{', '.join(needed)}]"
    if not isinstance(row, JsObject):
        raise InputError(
            "{value} stands among the rows. Put it in a row, like {shape}.",
            value=quote(row),
            shape=shape,
        )
    if len(values) < len(needed):
        raise InputError(
            "line {line}: this row has {count} values. Write {shape}.",
            line=row.line,
            count=len(values),
            shape=shape,
        )
    return row.line, values


def _rounded(value: Value, column: str) -> float:
    """100 in place of 100.0, and 0.3 in place of 0.30000000000000004."""
    rounded = round(number(value, column), 9)
    return int(rounded) if rounded.is_integer() else rounded


@lru_cache(256)
def _picture_in(paint: str) -> str:
    """The address in `a.png`, `url('a.png') repeat` or `url(a.png`. Empty if there is none."""
    if url := _URL.search(paint):
        address = (url[1] or url[2] or url[3] or "").strip().removesuffix(")")
    else:
        bare = paint.strip().removesuffix(";")
        address = bare if _BARE_ADDRESS.search(bare) else ""
    return picture_address(address) or address
