"""The author's own wins. One that still wins is written into the level as its `run`.

A win is stored once, and no edit changes it. Whether it still wins is found by playing it again.
So an edit that breaks it drops it, and Undo brings it back.
"""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from pyengine.editor.draft import Draft
from pyengine.errors import InputError
from pyengine.games.game import TICKS_PER_SECOND, Game
from pyengine.games.maze.routes.proof import play_run
from pyengine.games.maze.routes.time_slicing import run_to_end
from pyengine.games.maze.rules import MazeRules
from pyengine.games.packing import MAX_MINUTES, MAX_TICKS
from pyengine.games.replay import Replay
from pyengine.level import Level
from pyengine.level.document import MAX_BYTES
from pyengine.publish.level_runs import is_run
from pyengine.words import Text, say

# A long run takes seconds to play. So the answers are cached, by all that can change them.
CACHE_SIZE = 16
LEFT_OUT = ("title", "theme", "scenery", "run")


class Win(NamedTuple):
    run: Any  # a replay's document
    items: int
    ticks: int

    def beats(self, other: "Win") -> bool:
        """More items, and then a shorter time."""
        return (self.items, -self.ticks) > (other.items, -other.ticks)


def win_of(game: Game, recording: Replay) -> Win:
    """From a game that has just been won. A run that is too long to keep is None."""
    assert isinstance(game, MazeRules)
    run = recording.document() if game.ticks <= MAX_TICKS else None
    return Win(run, game.coins + game.keys, game.ticks)


def has_runs(draft: Draft) -> bool:
    return bool(draft.runs) or is_run(draft.field("run"))


def find_win(draft: Draft) -> Win | None:
    """The best of the author's runs and the file's. Of two that are equal, it is the later."""
    if not has_runs(draft):
        return None
    unpainted = draft.document(repaint=lambda _: "white")
    level = {name: part for name, part in unpainted.items() if name.strip().lower() not in LEFT_OUT}
    best = None
    for run in filter(is_run, [*draft.runs, draft.field("run")]):
        won = _play(json.dumps(level | {"run": run}, separators=(",", ":")))
        if won and (not best or Win(run, *won).beats(best)):
            best = Win(run, *won)
    return best


@lru_cache(CACHE_SIZE)
def _play(level_file: str) -> tuple[int, int] | None:
    """The items and the ticks of a level's run, if it wins."""
    try:
        game = run_to_end(play_run(Level.parse(level_file.encode(), "level")))
    except InputError:
        return None  # such as a door with no key
    return (game.coins + game.keys, game.ticks) if game and game.won else None


def without_run(draft: Draft) -> Draft:
    return draft.with_field("run") if is_run(draft.field("run")) else draft


class Proof:
    """Which run wins a draft as it is now. A worker finds it; see web/js/editor/runs.js.

    With no answer from the worker, it is found here when it is first needed.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._is_known = False
        self._win: Win | None = None

    @property
    def win(self) -> Win | None:
        if not self._is_known:
            self.accept(find_win(self._draft))
        return self._win

    def accept(self, win: Win | None) -> None:
        """The answer of `find_win`, which a worker may have found meanwhile."""
        if win and win.run == (typed := self._draft.field("run")):
            win = win._replace(run=typed)  # on its way through JavaScript, 1.0 became 1
        self._is_known, self._win = True, win

    def forget(self) -> None:
        """Call it after each edit."""
        self._is_known = False

    def keep(self, win: Win) -> None:
        """While the best is not known yet, any new win may be the best."""
        if not has_runs(self._draft):
            self.accept(None)
        if win.run and not (self._is_known and self._win and not win.beats(self._win)):
            self._draft.add_run(win.run)

    def compare(self, win: Win) -> Text:
        """After `keep`, and with no edit since. Gives what to tell the author."""
        if not win.run:
            return say("editor.run.too-long", most=MAX_MINUTES)
        best = self.win if self.win != win else None  # the worker may have played this one too
        if best and not win.beats(best):
            return say("editor.run.not-better", seconds=seconds(best.ticks))
        self._win = win
        return say("editor.run.better" if best else "editor.run.kept", seconds=seconds(win.ticks))

    def proven_draft(self) -> Draft:
        """To write out: with the run that wins, or else with none."""
        proven = self._draft.with_field("run", self.win.run) if self.win else None
        fits = proven and proven.size <= max(MAX_BYTES, self._draft.size)
        return proven if proven and fits else without_run(self._draft)

    def draft_to_save(self) -> Draft:
        """The same, but a file that was only opened is saved just as it was."""
        draft = self._draft
        return self.proven_draft() if draft.undos or draft.redos or draft.runs else draft


def seconds(ticks: int) -> int:
    return max(1, round(ticks / TICKS_PER_SECOND))
