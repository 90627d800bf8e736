"""The screens at the end of a round, and the lines about results that other menus have too."""

from pyengine.bridge.frame import counter_text
from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.medals import medals_for
from pyengine.bridge.player.menu_parts import (
    Button,
    Menu,
    can_choose,
    command_buttons,
    home_button,
    is_graded,
    link_button,
    link_buttons,
    medal_row,
    share_buttons,
)
from pyengine.bridge.player.race_buttons import race_buttons
from pyengine.bridge.player.shared_run import run_by
from pyengine.games.game import Counter, Result
from pyengine.words import Text, clock, say, tenths


def result_menu(flow: Flow) -> Menu:
    if flow.options.watches_run:
        return _watched_result(flow)
    if flow.options.info.arcade:
        return _score(flow)
    if flow.round.about:
        return _own_result(flow)
    return _level_won(flow) if flow.state == "won" else _all_won(flow)


def _game_over(flow: Flow) -> Menu:
    """What all screens of results share."""
    result = flow.results[flow.number]
    heading = say("menu.won" if result.won else f"{flow.options.info.name}.lost")
    return {
        "name": "results",
        "title": result.message or heading,
        "lines": [*_challenge_outcome(flow), *([say("menu.new-best")] if flow.new_best else [])],
        "celebrate": result.won and not flow.options.demo,
        "buttons": [
            ("restart", say("menu.again")),
            *race_buttons(flow),
            *link_buttons(flow),
            *share_buttons(flow),
            *command_buttons("leave"),
            *home_button(flow),
        ],
    }


def _level_won(flow: Flow) -> Menu:
    """It leads on to the next level of the campaign."""
    screen = _game_over(flow) | _rewards(flow) | results_table(flow, [flow.number])
    up_next = say("menu.next", title=flow.rounds[flow.next_number].title)
    share = [button for button in share_buttons(flow) if button[0] != "edit"]
    return screen | {
        "lines": [*screen["lines"], up_next],
        "buttons": [
            ("play", say("menu.next-level")),
            *command_buttons("try-again"),
            *share,
            *command_buttons("levels", "leave"),
        ],
        "escape": "leave",
    }


def _all_won(flow: Flow) -> Menu:
    """The end of a campaign, or of a level that is played alone."""
    screen = _game_over(flow) | _rewards(flow) | results_table(flow, sorted(flow.results))
    again, *others = screen["buttons"]
    first: list[Button] = [again]
    if len(flow.rounds) > 1:
        time = say("menu.time", time=clock(flow.results[flow.number].seconds))
        screen["lines"] = [time, *screen["lines"], say("menu.all-won")]
        first = [("restart", say("menu.all-again")), *command_buttons("try-again", "levels")]
    elif flow.round.another and not is_graded(flow):
        first = [link_button(flow.round.another), again]
    elif can_choose(flow):
        first += command_buttons("levels")
    return screen | {"buttons": [*first, *others]}


def _rewards(flow: Flow) -> Menu:
    """The points and the medals. A graded activity, or a demo, shows only what this run earned."""
    result, win_points = flow.results[flow.number], flow.options.info.win_points
    if not (result.won and win_points):
        return {}
    if flow.grades or flow.options.demo:
        medals = medal_row(flow.round, medals_for(flow.round, result))
    else:
        medals = medal_row(flow.round, flow.medals.earned(flow.round), flow.new_medals)
    with_coins = say("menu.points-with-coins", finish=win_points, coins=result.score - win_points)
    caption = with_coins if flow.round.coins else say("menu.points")
    return {"figure": str(result.score), "caption": caption, "medals": medals}


def _own_result(flow: Flow) -> Menu:
    """An author's game may have a score or none, and its time matters only in a win."""
    result, screen = flow.results[flow.number], _game_over(flow)
    time = [say("menu.time", time=clock(result.seconds))] if result.won else []
    screen["lines"] = [*time, *screen["lines"], *([] if flow.new_best else best_lines(flow))]
    best = flow.records.best(flow.round)
    if result.score or (best and best.score):
        screen["figure"] = str(result.score)
    return screen


def _watched_result(flow: Flow) -> Menu:
    """It is a friend's result, and not the player's. It leads on to racing them."""
    result, is_arcade = flow.results[flow.number], flow.options.info.arcade
    screen: Menu = {
        "name": "score" if is_arcade else "results",
        "title": run_by(flow.options.friends_name),
        "figure": str(result.score),
        "lines": [say("menu.time", time=clock(result.seconds))] if result.won else [],
        "buttons": [*race_buttons(flow), ("restart", say("menu.watch-again")), *home_button(flow)],
        "aside": is_arcade,
    }
    return screen | _rewards(flow)


def _score(flow: Flow) -> Menu:
    return _game_over(flow) | {
        "name": "score",
        "figure": str(flow.results[flow.number].score),
        "lines": [
            *_challenge_outcome(flow),
            *([say("menu.new-best")] if flow.new_best else best_lines(flow)),
        ],
        "aside": True,
    }


# Their lines and tables


def results_table(flow: Flow, numbers: list[int]) -> Menu:
    """A row for each of these rounds, and their sum."""
    results = [flow.results[number] for number in numbers]
    rows: list[list[Text]] = []
    for round_, result in zip((flow.rounds[n] for n in numbers), results, strict=True):
        best = flow.records.best(round_)
        if result.won and (not best or flow.records.beats(result, best)):
            best = result  # it was won on another computer
        times = (clock(result.seconds), clock(best.seconds) if best else "")
        rows.append([round_.title, *map(counter_text, result.counters), *times])
    if len(results) > 1:
        columns = zip(*(result.counters for result in results), strict=False)
        sums = [
            Counter("", sum(c.value for c in column), sum(c.total or 0 for c in column))
            for column in columns
        ]
        seconds = clock(sum(tenths(result.seconds) for result in results) / 10)  # as shown
        rows.append([say("table.total"), *map(counter_text, sums), seconds, ""])
    labels = [say(f"counter.{counter.name}") for counter in results[0].counters]
    return {
        "head": [say("table.level"), *labels, say("table.time"), say("table.best")],
        "rows": rows,
    }


def best_lines(flow: Flow) -> list[Text]:
    match flow.records.best(flow.round):
        case Result(True, 0, seconds):
            return [say("menu.best-time", time=clock(seconds))]
        case Result(True, score, seconds):
            return [say("menu.best-win", score=score, time=clock(seconds))]
        case Result(False, score) if score or flow.options.info.arcade:
            return [say("menu.best", score=score)]
    return []


def to_beat_lines(flow: Flow) -> list[Text]:
    if not (challenge := flow.options.challenge):
        return []
    score, seconds, lost = challenge
    if seconds is None:
        # Many games cannot be won, so a win is mentioned only where there is no score to speak of.
        return [say("menu.win-or-beat" if lost and score <= 0 else "menu.to-beat", score=score)]
    if not score:
        return [say("menu.only-time-to-beat", time=clock(seconds))]
    return [say("menu.time-to-beat", score=score, time=clock(seconds))]


def _challenge_outcome(flow: Flow) -> list[Text]:
    if not (challenge := flow.options.challenge):
        return []
    result = flow.results[flow.number]
    if challenge.is_beaten_by(result):
        return [say("menu.beaten")]
    needs_win = challenge.seconds is not None and not result.won
    return [say("menu.must-win" if needs_win else "menu.not-beaten"), *to_beat_lines(flow)]
