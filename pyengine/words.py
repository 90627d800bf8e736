"""Words for the player. Python picks them by key; web/lang/ has them in each language."""

from typing import TypedDict


class Phrase(TypedDict):
    key: str
    values: dict[str, "Text | float"]


class Template(TypedDict):
    """An error or a note, whose English is its key. See `for_page` in errors.py."""

    template: str
    values: dict[str, "Text | float"]


Text = Phrase | Template | str  # a plain string is shown as it is: a level's title, a number


def say(key: str, **values: Text | float) -> Phrase:
    return {"key": key, "values": values}


def clock(seconds: float) -> str:
    """83.45 seconds as 1:23.4."""
    minutes, rest = divmod(tenths(seconds), 600)
    return f"{minutes}:{rest / 10:04.1f}"


def tenths(seconds: float) -> int:
    return int(seconds * 10 + 1e-6)
