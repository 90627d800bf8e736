"""Runs an author's file as a Game. The file makes one Scene, and may define step(controls)."""

import json
import random
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

from pyengine.errors import InputError, did_you_mean
from pyengine.games import sound
from pyengine.games.controls import Controls
from pyengine.games.game import Counter, Result, Shown, View
from pyengine.games.kind import Kind, Round
from pyengine.games.maze.campaign import MAZE
from pyengine.games.own import look
from pyengine.games.own.scene import Scene
from pyengine.level.site import Fetch, fetch_file
from pyengine.words import say

MANIFEST = "own/game.json"  # written by the host: {"script": address, "wheels": [addresses]}
ABYSS = 200.0  # metres; a box that has fallen this far is forgotten


class OwnGame:
    def __init__(self, source: bytes, name: str, seed: int = 0) -> None:
        self._source, self._name = source, name
        self.names: dict[str, Any] = {"__name__": "__main__"}
        random.seed(seed)  # so that `import random` gives the same game for the same seed
        with self._explaining():
            exec(compile(source, name, "exec", dont_inherit=True), self.names)
        scenes = [value for value in self.names.values() if isinstance(value, Scene)]
        if not scenes:
            raise InputError(f"{name}: there is no scene. Start with: scene = Scene()")
        self.scene = scenes[0]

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
        for thing in [t for t in scene.things if t.body and t.body.mass and t.position[1] > ABYSS]:
            scene.remove(thing)
        if scene.outcome is not None:
            scene.play(sound.WIN if scene.outcome else sound.MISS)
        sounds, scene.sounds = scene.sounds, []
        return sounds

    def show(self, view: View) -> Shown:
        with self._explaining():
            return look.show(self.scene, view)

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

    def state(self) -> Sequence[float]:
        return [number for mover in self.scene.movers() for number in mover.position]

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn whatever goes wrong into a message about the author's own line."""
        try:
            yield
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == self._name]
            if isinstance(error, SyntaxError) and error.filename == self._name and error.lineno:
                lines.append(error.lineno)
            if not lines:
                raise InputError(f"{self._name}: {self._cause(error)}") from error
            code = self._source.splitlines()[lines[-1] - 1 :][:1] or [b""]
            text = code[0].decode("utf-8-sig", "replace").strip()
            raise InputError(
                f"{self._name}, line {lines[-1]}: {self._cause(error)}\n{text}"
            ) from error

    def _cause(self, error: BaseException) -> str:
        said = f"{type(error).__name__}: {error}"
        match error:
            case KeyboardInterrupt():
                return (
                    "this was still running after several seconds, so it was stopped. Is there a "
                    "loop that never ends? step() must return: it is called again every tick."
                )
            case InputError():
                return str(error)
            case SyntaxError():
                return f"{type(error).__name__}: {error.msg}"
            case NameError(name=str(name)):
                return f"{said}.{did_you_mean(name, self.names)}"
            case AttributeError(name=str(name)):
                return f"{said}.{did_you_mean(name, dir(error.obj))}"
        return said


async def rounds(_query: Mapping[str, str], fetch: Fetch) -> list[Round]:
    address = json.loads(await fetch_file(MANIFEST, fetch))["script"]
    source, name = await fetch_file(address, fetch), unquote(address.rpartition("/")[2])
    scene = OwnGame(source, name).scene
    title = scene.title or name.removesuffix(".py")
    about = scene.about or say("own.tagline")
    return [Round(name, title, lambda seed: OwnGame(source, name, seed), name, about=about)]


OWN = Kind(
    "own",
    rounds,
    [
        action
        for action in MAZE.actions
        if action.field in ("forward", "strafe", "turn", "tilt", "jump")
    ],
    topics=("walk", "look", "jump", "pause"),
    pointer="look",
)
