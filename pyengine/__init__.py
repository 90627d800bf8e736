"""3D browser games in real Python. docs/api.md describes every name here."""

from pyengine.api.scene import Scene
from pyengine.api.thing import Thing
from pyengine.api.walker import Walker
from pyengine.games import sound as sounds
from pyengine.games.controls import Controls
from pyengine.games.sound import Note
from pyengine.level import Level
from pyengine.physics.rigid import Body, World
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.mesh import Mesh
from pyengine.scene.meshes.primitives import ball, box, cone, cylinder

__all__ = [
    "Body",
    "Controls",
    "Level",
    "Lighting",
    "Mesh",
    "Note",
    "Scene",
    "Thing",
    "Walker",
    "World",
    "ball",
    "box",
    "cone",
    "cylinder",
    "sounds",
]
