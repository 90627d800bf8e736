"""The buttons about runs, for the main menu and the results."""

from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.menu_parts import Button, command_buttons
from pyengine.words import say


def race_buttons(flow: Flow) -> list[Button]:
    options, race = flow.options, flow.race
    if options.run:
        return command_buttons("race-run" if options.demo else "watch-run")
    if race.chosen_seed is not None:
        return command_buttons("new-course")
    best = race.best_on_any_seed(flow.round)
    return [("race-best", say("menu.race-best", score=best.result.score))] if best else []


def file_button(flow: Flow) -> list[Button]:
    """To open runs. A game that has levels has this button among them."""
    options = flow.options
    is_needed = flow.round.new_racer and not options.info.opens and not options.export
    return command_buttons("file") if is_needed else []
