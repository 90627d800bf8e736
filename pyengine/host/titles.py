"""The title of an export: its game's or its level's own, in the export's language."""

import json
from collections.abc import Sequence
from pathlib import Path

from pyengine.games.catalogue import GAMES, Round
from pyengine.host.contents import Files, read
from pyengine.languages import LANGUAGES
from pyengine.words import Text, say

GAME_PHRASES = "game-phrases.json"  # in the site, because an installed pyengine has no web/lang/
MAX_NAMED = 3  # levels in one title


def game_phrases(folder: Path) -> bytes:
    """The games' own phrases, by language. `folder` is web/lang/."""
    table = {}
    for code in LANGUAGES:
        phrases = json.loads((folder / code / "phrases.json").read_bytes())["player"]
        table[code] = {key: text for key, text in phrases.items() if key.split(".")[0] in GAMES}
    return json.dumps(table, ensure_ascii=False).encode()


def export_title(
    game: str, rounds: Sequence[Round], is_own: bool, language: str, site: Files
) -> str:
    """A built-in campaign has its game's title. An author's has no title but its levels'."""
    phrases = json.loads(read(site[GAME_PHRASES]))[language]

    def spell(text: Text) -> str:
        if isinstance(text, str):
            return text
        return str(phrases[dict(text)["key"]].format(**text["values"]))

    if len(rounds) > 1 and not is_own:
        return spell(say(f"{game}.title"))
    titles = list(dict.fromkeys(spell(each.title) for each in rounds))
    return ", ".join(titles[:MAX_NAMED]) + ("…" if titles[MAX_NAMED:] else "")
