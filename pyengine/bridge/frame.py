"""One game being played: turns the time between frames into whole ticks."""

import gc
from collections.abc import Sequence

from pyengine.bridge.input import Driver, Report, Script
from pyengine.games.game import TICKS_PER_SECOND, Frame, Game, View
from pyengine.games.replay import Replay, hash_state
from pyengine.games.sound import Sound
from pyengine.scene.camera import Window
from pyengine.scene.detail import FULL

LONGEST_FRAME = 250.0  # ms; after a longer stall the game loses time instead of racing to catch up


class Play:
    def __init__(self, game: Game, driver: Driver) -> None:
        self.game = game
        self.driver = driver
        self.ticks_over = 0  # since the game gave its result
        self._owed = 0.0  # the part of a tick that has gone by but not been played
        self._last_time: float | None = None

    def advance(self, report: Report, speed: float) -> list[Sound]:
        """Play the ticks that fit into the time since the last frame."""
        before = report["time"] if self._last_time is None else self._last_time
        self._last_time = max(before, report["time"])  # a frame that had to wait has an old time
        ticks = min(self._last_time - before, LONGEST_FRAME) / 1000 * TICKS_PER_SECOND * speed
        self.driver.listen(report, ticks)
        whole, self._owed = divmod(self._owed + ticks, 1)

        sounds: list[Sound] = []
        for ticks_left in range(int(whole), 0, -1):
            sounds += self.tick(ticks_left)
            if self.game.result:
                self.ticks_over += 1
                if self.ticks_over == 1:
                    break  # let the flow hear of it first
        return sounds

    def tick(self, ticks_left: int) -> Sequence[Sound]:
        return self.game.step(self.driver.controls(ticks_left))

    def stop_clock(self) -> None:
        """Time spent in a menu is not owed to the game."""
        self._last_time = None

    def show(self, report: Report, cover: bool, detail: float = FULL) -> Frame:
        window = Window(report["size"][0], report["size"][1], report["chromium"])
        turn, tilt = self.driver.look_ahead(self._owed)
        return self.game.show(View(window, self._owed, turn, tilt, cover, report["calm"], detail))


class ReplayedPlay(Play):
    """Keeps a hash of every tick of the script, to compare with the same replay elsewhere."""

    def __init__(self, game: Game, replay: Replay) -> None:
        super().__init__(game, Script(replay.ticks()))
        self._length = sum(count for count, _ in replay.script)
        self.ticks = 0
        self.hash = 0

    @property
    def ended(self) -> bool:
        return self.ticks == self._length or self.game.result is not None

    def tick(self, ticks_left: int) -> Sequence[Sound]:
        ended = self.ended
        sounds = super().tick(ticks_left)
        if not ended:
            self.ticks += 1
            self.hash = hash_state(self.game, self.hash)
        return sounds


# Keeps Python's garbage collector away from a level while it is played.
#
# A large level is a million objects, and the collector would stop the game for a tenth of a second
# to look through them. It passes by whatever has been frozen.


class Heap:
    def __init__(self) -> None:
        self._play: object = None

    def freeze_if_new(self, play: object) -> None:
        """Call it after each frame. By the end of its first, a game has made all that it keeps."""
        if play is self._play:
            return
        first, self._play = self._play is None, play
        if not first:  # what is frozen is never freed, and the last game must be
            gc.unfreeze()
            gc.collect()
        gc.freeze()


heap = Heap()
