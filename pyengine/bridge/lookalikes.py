"""For the studio and the playground, which replace look-alike characters before a game runs."""

from collections.abc import Mapping
from typing import Any

from pyengine.mistakes.lookalikes import normalise_source


class Lookalikes:
    normalise = staticmethod(normalise_source)


async def start(_request: Mapping[str, str], _host: Any) -> Lookalikes:
    return Lookalikes()
