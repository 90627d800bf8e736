"""The class's results as CSV, in which whatever a pupil wrote stays text."""

import csv
import io
import re
from collections.abc import Iterable

from pyengine.languages import LANGUAGES

# A spreadsheet would work out a formula, and would turn 007 or 1-2 into a number or a date.
NOT_TEXT = re.compile(r"\s*[=+\-@]|[\t\r]|\s*\.?\d[\d\s.,:/%eE+\-]*\Z|(?i:true|false)\Z")


def as_csv(rows: Iterable[Iterable[str | float]], language: str) -> str:
    separator = LANGUAGES[language].csv_separator
    other = "," if separator == ";" else ";"
    # A spreadsheet that expects the other separator starts a new cell at each of those.
    hidden_formula = re.compile(rf"(?<=[{other}\n])(?=[=+\-@])")

    def as_text(cell: str | float) -> str:
        if not isinstance(cell, str):  # our own number; it gets the language's decimal sign
            return str(cell).replace(".", "," if separator == ";" else ".")
        return ("'" if NOT_TEXT.match(cell) else "") + hidden_formula.sub(" ", cell)

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()  # without the mark, Excel does not take it for UTF-8
