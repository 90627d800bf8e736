"""Teaches the controls one at a time, each when it is needed, for the device in hand.

A tip goes as soon as the player has done what it says, so someone who knows the game sees almost
none. Nothing is stored: the next visit to this computer may be another pupil's.
"""

from collections import defaultdict
from typing import TypedDict

from pyengine.bridge.input import Report
from pyengine.games.catalogue import GameInfo
from pyengine.games.controls import Controls, Device
from pyengine.games.game import Game
from pyengine.words import Text, say

ENOUGH_LOOKING = 20  # degrees; less may be a hand that only touched the mouse

# In ms:
HESITATION = 6000  # a player who waits this long at the start is told again how to move
ABSENCE = 180_000  # after this long with no input, someone else may have sat down
CHECK_TIME = 250  # between two looks at what the player needs
SHOW_TIME = 1500  # a tip stays at least this long, unless it is followed


class Tip(TypedDict):
    topic: str  # one of the game's instructions
    what: Text
    how: Text
    note: Text | None


class Tutor:
    def __init__(self, info: GameInfo) -> None:
        self._info = info
        self._known: dict[Device, set[str]] = defaultdict(set)  # the topics that have been done
        self._device: Device = "keys"
        self._looked = 0.0  # degrees, on this device
        self._needed: str | None = None
        self._now = self._last_input = self._next_check = 0.0  # ms
        self._is_new_round = True

    def start_round(self) -> None:
        self._needed, self._is_new_round = None, True

    def update(self, report: Report) -> None:
        """Call it in each frame of play, before the ticks."""
        self._now = report["time"]
        if self._now - self._last_input > ABSENCE:
            self._known.clear()
            self._looked, self._last_input = 0.0, self._now
        if report["device"] != self._device:
            self._device, self._looked = report["device"], 0.0
        if self._is_new_round:
            self._last_input, self._is_new_round = self._now, False

    def watch(self, controls: Controls) -> None:
        """Note what the player has done. A button's topic has the name of its action."""
        done = set(controls.actions)
        if controls.forward or controls.strafe:
            done.add(self._moving)
        if controls.jump:
            done.add("jump")
        if controls.turn or controls.tilt:
            self._looked += abs(controls.turn) + abs(controls.tilt)
            if self._looked > ENOUGH_LOOKING:
                done.add("look")
        if done:
            self._known[self._device] |= done
            self._last_input = self._now

    def tip(self, game: Game, is_waiting: bool) -> Tip | None:
        if not (topic := self._topic(game, is_waiting)):
            return None
        return {
            "topic": topic,
            "what": say(f"help.{topic}"),
            "how": say(f"help.{topic}.{self._device}"),
            "note": say("hud.clock-waits") if is_waiting else None,
        }

    @property
    def _moving(self) -> str:
        """How to move comes first in a game's instructions."""
        return self._info.topics[0]

    def _topic(self, game: Game, is_waiting: bool) -> str | None:
        known, find_need = self._known[self._device], self._info.needed_topic
        hesitates = is_waiting and self._now - self._last_input > HESITATION
        if self._moving not in known or hesitates:
            return self._moving
        if is_waiting or not find_need:
            return None
        if self._now >= self._next_check or self._needed in known:
            self._needed = find_need(game, known)
            self._next_check = self._now + (SHOW_TIME if self._needed else CHECK_TIME)
        return self._needed
