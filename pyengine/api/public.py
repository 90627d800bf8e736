"""The names that `from pyengine import ...` gives."""

from pyengine.api.checks import checks_keywords
from pyengine.api.pawn.walker import Walker
from pyengine.api.scene import Scene
from pyengine.api.things.queries import Hit
from pyengine.api.things.thing import Thing
from pyengine.api.vector import Vector
from pyengine.games import sound as sounds
from pyengine.games.controls import Controls
from pyengine.games.sound import Note
from pyengine.level import Level
from pyengine.physics.rigid import Body, World
from pyengine.scene.light import Lighting
from pyengine.scene.meshes import primitives
from pyengine.scene.meshes.mesh import Mesh

ball = checks_keywords(primitives.ball)
box = checks_keywords(primitives.box)
cone = checks_keywords(primitives.cone)
cylinder = checks_keywords(primitives.cylinder)

__all__ = [
    "Body",
    "Controls",
    "Hit",
    "Level",
    "Lighting",
    "Mesh",
    "Note",
    "Scene",
    "Thing",
    "Vector",
    "Walker",
    "World",
    "ball",
    "box",
    "cone",
    "cylinder",
    "sounds",
]
