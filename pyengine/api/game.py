"""Runs an author's file as a Game. The file makes one Scene, and may define step(controls)."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import FunctionType
from typing import Any, NoReturn
from urllib.parse import unquote
from zlib import crc32

import pyengine
from pyengine.api import draw
from pyengine.api.scene import Scene
from pyengine.errors import InputError, from_page, quote
from pyengine.games import sound
from pyengine.games.catalogue import GameInfo, Round
from pyengine.games.controls import Controls
from pyengine.games.game import Counter, Frame, Result, View
from pyengine.games.maze import MAZE
from pyengine.level.site import Site
from pyengine.words import say

MANIFEST = "own/game.json"  # written by host/contents.py
REMOVAL_DEPTH = 200.0  # metres; a box that has fallen this far is removed


class OwnGame:
    def __init__(self, source: bytes, name: str, seed: int = 0) -> None:
        from pyengine.mistakes.author import GameExplainer  # its pack is loaded by now

        self._name = name
        self._explainer = GameExplainer(name, source, pyengine.__all__)
        self.names: dict[str, Any] = {"__name__": "__main__", "input": _no_input}
        random.seed(seed)  # so that `import random` gives the same game for the same seed
        try:
            code = compile(source, name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self._explainer.syntax_error(error) from error
        with self._explaining():
            exec(code, self.names)
        scenes = [value for value in self.names.values() if isinstance(value, Scene)]
        if not scenes:
            raise InputError("{name}: there is no scene. Start with: scene = Scene()", name=name)
        self.scene = scenes[0]
        self._check_step()

    def step(self, controls: Controls) -> Sequence[sound.Sound]:
        scene = self.scene
        if scene.outcome is not None and scene.ticks:
            return ()
        scene.ticks += 1
        for mover in scene.movers():
            mover.begin_tick()
        with self._explaining():
            if "step" in self.names:
                self.names["step"](controls)
            scene.world.step()
        for thing in [
            t for t in scene.things if t.body and t.body.mass and t.position[1] > REMOVAL_DEPTH
        ]:
            scene.remove(thing)
        if scene.outcome is not None:
            scene.play(sound.WIN if scene.outcome else sound.MISS)
        sounds, scene.sounds = scene.sounds, []
        return sounds

    def show(self, view: View) -> Frame:
        with self._explaining():
            return draw.show(self.scene, view)

    @property
    def result(self) -> Result | None:
        scene = self.scene
        if scene.outcome is None:
            return None
        with self._explaining():
            score = int(scene.score)
        return Result(
            scene.outcome, score, scene.seconds, [Counter("score", score)] if score else []
        )

    @property
    def decided(self) -> bool:
        return self.scene.outcome is not None

    @property
    def result_so_far(self) -> Result | None:
        return self.result  # an author's score can still fall

    def state(self) -> Sequence[float]:
        return [number for mover in self.scene.movers() for number in mover.position]

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn whatever goes wrong into a message about the author's own line."""
        try:
            yield
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            raise self._explainer.runtime_error(error, self.names) from error

    def _check_step(self) -> None:
        step, name = self.names.get("step"), self._name
        if step is None and self.scene.walker:
            raise InputError(
                "{name}: nothing moves the pawn. Add: def step(controls): pawn.move(controls)",
                name=name,
            )
        if step is not None and not callable(step):
            raise InputError(
                "{name}: step is {value}, but that name is for the function that runs every "
                "tick. Call your variable something else.",
                name=name,
                value=quote(step),
            )
        if isinstance(step, FunctionType) and step.__code__.co_argcount == 0:
            line = step.__code__.co_firstlineno
            raise InputError(
                "{name}, line {line}: step is given the controls. Write: def step(controls):",
                name=name,
                line=line,
            )


def _no_input(*_: object) -> NoReturn:
    raise InputError("input() would freeze the game. Use the controls that step() is given.")


async def rounds(_query: Mapping[str, str], site: Site) -> list[Round]:
    manifest = json.loads(await site.fetch(MANIFEST))
    if "problem" in manifest:
        raise InputError(from_page(manifest["problem"]))
    await site.load_pack("mistakes")
    await site.load_author_packs(manifest)
    address = manifest["script"]
    source, name = await site.fetch(address), unquote(address.rpartition("/")[2])
    scene = OwnGame(source, name).scene
    title = scene.title or name.removesuffix(".py")
    about = scene.about or say("own.tagline")
    return [
        Round(
            name,
            title,
            lambda seed: OwnGame(source, name, seed),
            f"{crc32(source):08x}",
            about=about,
        )
    ]


OWN = GameInfo(
    "own",
    rounds,
    [
        action
        for action in MAZE.actions
        if action.name in ("forward", "strafe", "turn", "tilt", "jump")
    ],
    topics=("walk", "look", "jump", "pause"),
    pointer="look",
    score_is_percent=False,
)
