"""A run is a person's recording of one round. Playing it again shows what it scored.

A game gives the same bits everywhere, so no score has to be trusted, and none is sent.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

from pyengine.errors import InputError
from pyengine.games.catalogue import Round
from pyengine.games.game import Ghost, Racer, Result
from pyengine.games.packing import Row, unpack
from pyengine.games.replay import each_tick
from pyengine.scene.colour import Colour

MAX_NAME = 40  # characters
MAX_CATCH_UP = 100  # ticks that a ghost may play in one frame


class Run(NamedTuple):
    script: str  # packed
    seed: int
    result: Result


def course_of(game: str, round_: Round, seed: int) -> str:
    """A checksum of all that must be the same for two runs to be compared."""
    layout = round_.identity.partition("-")[0]  # a campaign numbers a layout that it has twice
    return f"{crc32(f'{game} {layout} {seed if round_.is_seeded else 0}'.encode()):08x}"


def clean_name(typed: str) -> str:
    """One short line, with no hidden characters."""
    shown = (letter if letter.isprintable() else " " for letter in typed[: 10 * MAX_NAME])
    return " ".join("".join(shown).split())[:MAX_NAME]


class RunCheck:
    """Plays a run with no screen. Each step of `ticks()` is one tick, so the caller can rest."""

    def __init__(self, script: str, round_: Round, seed: int) -> None:
        assert round_.new_racer
        self._script, self._seed, self._game = script, seed, round_.new_racer(seed)
        self.fingerprint = 0  # a hash of the moves; a copy has the same, however it is packed
        self.run: Run  # once it has been played

    def ticks(self) -> Iterator[None]:
        game = self._game
        for controls in each_tick(unpack(self._script)):
            game.step(controls)
            moves = (controls.forward, controls.strafe, controls.turn, controls.jump)
            self.fingerprint = hash((self.fingerprint, moves))
            if game.decided and (result := game.result_so_far):
                self.run = Run(self._script, self._seed, result)
                return
            yield
        raise InputError("this run stops before the end of the game, so it has no score.")


class Rival:
    """A run being played beside the game on the screen, in a game of its own."""

    def __init__(self, game: Racer, script: Iterable[Row], name: str, colour: Colour) -> None:
        self.game, self.name, self.colour = game, name, colour
        self._controls = each_tick(script)
        self.has_ended = False

    def catch_up(self, clock: int) -> None:
        """Play on until its game's clock shows this many ticks."""
        for _ in range(MAX_CATCH_UP):
            if self.has_ended or self.game.ticks >= clock:
                return
            if controls := next(self._controls, None):
                self.game.step(controls)
            else:
                self.has_ended = True

    def ghost(self, score: int) -> Ghost:
        return Ghost(self.game, score, self.name, self.colour, self.has_ended)
