"""What the Share and Edit buttons would pass on, as plain data for web/js/ui/share.js."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.menus import title
from pyengine.games.game import TICKS_PER_SECOND, Result
from pyengine.games.run import course_of
from pyengine.words import Text, say


class ShareChoice(TypedDict):
    """One thing that the Share dialog can offer. It becomes an Offer of pyengine/publish/."""

    page: str
    title: Text
    query: Mapping[str, str]
    files: Sequence[str]
    levels: int
    target: int | None
    current: bool  # it is the round on the screen, which Edit opens
    beat: NotRequired[Mapping[str, str]]  # more for the query, to challenge a friend
    run: NotRequired[Mapping[str, str]]  # for the link's fragment, in place of `beat`
    problem: NotRequired[Text]  # why there is no run


def offers(flow: Flow, used: Sequence[str]) -> list[ShareChoice]:
    """The latest result, the round on the screen, and the whole campaign, which fetched `used`."""
    latest = None if flow.state == "paused" else flow.race.latest
    numbers = [*([latest.number] if latest else []), flow.number, *list(flow.results)[-1:]]
    found = []
    for number in dict.fromkeys(numbers):
        result, round_ = flow.results.get(number), flow.rounds[number]
        run = flow.race.stored_run(round_, result) if result else None
        offer = _round_offer(flow, number, used)
        if latest and latest.number == number:
            run, result = latest.run, latest.run.result
            if latest.problem:
                offer["problem"] = latest.problem
        if result and not flow.options.demo:
            offer["beat"] = _challenge(result, flow.options.info.arcade)
            if run:
                offer["query"] = {**offer["query"], "seed": str(run.seed), **round_.query}
            if run and run.script:
                course = course_of(flow.options.info.name, round_, run.seed)
                offer["run"] = {"run": run.script, "course": course}
        found.append(offer)
    if len({round_.name for round_ in flow.rounds}) > 1:
        found.append(_campaign_offer(flow, used))
    return found


def _round_offer(flow: Flow, number: int, used: Sequence[str]) -> ShareChoice:
    info, round_ = flow.options.info, flow.rounds[number]
    return {
        "page": "index.html",
        "title": round_.title,
        "query": {"game": info.name, "seed": str(flow.seed), **round_.query},
        "files": used if round_.files is None else round_.files,
        "levels": sum(each.name == round_.name for each in flow.rounds),  # a script has several
        "target": info.target,
        "current": number == flow.number,
    }


def _campaign_offer(flow: Flow, used: Sequence[str]) -> ShareChoice:
    offer = _round_offer(flow, flow.number, used)
    return offer | {
        "title": say("share.all", title=title(flow)),
        "query": {name: value for name, value in offer["query"].items() if name != "level"},
        "files": used,
        "levels": len(flow.rounds),
        "current": False,
    }


def _challenge(result: Result, is_arcade: bool) -> dict[str, str]:
    beat = {"beat": str(result.score)}
    if result.won:
        beat["beat-seconds"] = f"{max(result.seconds, 1 / TICKS_PER_SECOND):.2f}"
    elif not is_arcade:
        beat["beat-lost"] = "1"
    return beat
