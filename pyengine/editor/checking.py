"""The slow work on a draft's journal. A worker does it, so that the page still responds."""

from collections import Counter

from pyengine.editor import journal
from pyengine.editor.runs import Proof, Win, find_win, seconds
from pyengine.editor.stairwells import covered_climbs
from pyengine.games.maze.routes.check import check
from pyengine.level import Level
from pyengine.words import say

FAULTS_OF_THE_START = ("no-ground", "shut-in", "in-a-wall", "start-hurts")
FAULTS_TO_MEND_BEFORE_PLAY = ("no-finish", *FAULTS_OF_THE_START)


def replay_runs(texts: list[str]) -> Win | None:
    return find_win(journal.restore(texts))


def check_level(texts: list[str]) -> dict[str, object]:
    """What the route finder says, as lines for the author and marks for the plan."""
    draft = journal.restore(texts)
    level = Level.parse(Proof(draft).draft_to_save().file(), "level")
    found = check(level)
    marks = [fault.item.position for fault in found.faults if fault.item]
    marks += [level.start.position for fault in found.faults if fault.name in FAULTS_OF_THE_START]
    counts = Counter((fault.name, fault.subject) for fault in found.faults)
    if any(name == "lost" for name, _ in counts) and (climbs := covered_climbs(draft)):
        counts["covered", ""] = len(climbs)
        marks += climbs
    lines = [say(f"editor.fault.{name}", count=n, name=of) for (name, of), n in counts.items()]
    if found.finishable:
        key = "editor.finishable-by-run" if found.by_run else "editor.finishable"
        lines.insert(0, say(key, seconds=seconds(found.ticks)))
    else:
        lines.insert(0, say("editor.no-route"))
        if not any(fault.name in FAULTS_TO_MEND_BEFORE_PLAY for fault in found.faults):
            lines.append(say("editor.run.suggest"))
    return {"good": not counts, "lines": lines, "marks": marks, "track": found.track}
