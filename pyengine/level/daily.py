"""The maze of the day. It depends only on the date, so a class shares it with no network.

Links hold the date, so a date must give the same maze for ever.
"""

from datetime import date
from typing import Any

from pyengine.errors import InputError, quote
from pyengine.level.generator import generate_plan, par_seconds
from pyengine.level.plan import level_from_plan
from pyengine.scene.themes import THEMES

SIDE = 7  # rooms


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(
            "day: this is {value}. Write today, or a date like 2030-12-31.", value=quote(text)
        ) from None


def daily_maze(day: date) -> dict[str, Any]:
    """A level's document."""
    plan = generate_plan(SIDE, SIDE, seed=day.toordinal(), loops=True)
    theme = list(THEMES)[day.toordinal() % len(THEMES)]  # each in turn
    return level_from_plan(plan, f"Maze of {day}") | {"theme": theme, "par": par_seconds(plan)}
