"""The table of item kinds: everything in a level that is not part of its map.

The level's reader and writers, the importers, the maze, the route finder, the lessons and the
editor all go through ITEM_KINDS, and the build gives it to the pages' scripts and styles. So a new
kind is one more entry here, and its words in web/lang/. docs/levels.md has the steps.
"""

from dataclasses import dataclass
from enum import IntEnum

from pyengine.errors import Message
from pyengine.scene import models
from pyengine.scene.items import ItemStyle


class ItemRole(IntEnum):
    """What an item does in the game. Code asks for a role by name, and ignores any other."""

    SCORE = 0  # it may be picked up, for points
    KEY = 1  # it must be picked up before the finish opens
    FINISH = 2  # to reach it wins the game
    SWITCH = 3  # to reach it opens the doors of its name
    CHECKPOINT = 4  # once it is reached, the pawn is put back there, and not at the start
    GUARD = 5  # to touch it puts the pawn back


@dataclass(frozen=True, eq=False)
class ItemKind:
    field: str  # its list in a level's file; also the name of its counter and its editor tool
    noun: Message  # for errors
    role: ItemRole
    style: ItemStyle  # its name, its 3D model, and the colour that a new one gets
    icon: str  # a file in web/art/, whose outline shows in the HUD and on the minimap
    icon_colour: str
    tool_icon: str  # an SVG path on a square of 24, for the editor
    shortcut: str  # the key that chooses its tool
    sound: str = "COIN"  # a name in games/sound.py; it plays when the item is picked up
    letters: str = ""  # that stand for it in a text maze
    script_words: tuple[str, ...] = ()  # in the name of its array, in a tutorial script
    always_written: bool = False  # even as an empty list; True would change generated files

    @property
    def name(self) -> str:
        return self.style.name

    @property
    def colour(self) -> str:
        return self.style.colour

    @property
    def is_pickup(self) -> bool:
        return self.role in (ItemRole.SCORE, ItemRole.KEY)


COIN = ItemKind(
    field="coins",
    noun=Message("a coin"),
    role=ItemRole.SCORE,
    style=ItemStyle("coin", models.coin, "#FFFF00", is_round=True),
    icon="coin.svg",
    icon_colour="var(--gold)",
    tool_icon="M12 4a8 8 0 1 0 .01 0M12 9v6",
    shortcut="C",
    letters="C$",
    script_words=("thing", "coin", "item", "gem", "collectible"),
    always_written=True,
)
KEY = ItemKind(
    field="keys",
    noun=Message("a key"),
    role=ItemRole.KEY,
    style=ItemStyle("key", models.key, "#FF0000", opens_doors=True),
    icon="key.svg",
    icon_colour="#ff7a70",
    tool_icon="M8 11a4.5 4.5 0 1 0 .01 0M11.3 12.3 20 4M16.5 7.5l3 3",
    shortcut="K",
    sound="KEY",
    letters="K",
    script_words=("key",),
    always_written=True,
)
FINISH = ItemKind(
    field="finish",
    noun=Message("the finish"),
    role=ItemRole.FINISH,
    style=ItemStyle("finish", models.flag, "#00FFFF", models.padlock, models.finish_plate),
    icon="flag.svg",
    icon_colour="#5ff",
    tool_icon="M6 21V4h13l-3 4.5 3 4.5H6",
    shortcut="G",
    letters="GEFB",
    script_words=("finish", "finishes", "goal", "exit", "portal"),
    always_written=True,
)
SWITCH = ItemKind(
    field="switches",
    noun=Message("a switch"),
    role=ItemRole.SWITCH,
    style=ItemStyle(
        "switch",
        models.switch,
        "#FF9F1C",
        plate=models.ring_plate,
        spins=False,
        taken_model=models.switch_on,
        opens_doors=True,
    ),
    icon="switch.svg",
    icon_colour="#ffb454",
    tool_icon="M5 20h14v-5H5zM12 15l4-8M17 3a2 2 0 1 0 .01 0",
    shortcut="X",
    sound="SWITCH",
)
CHECKPOINT = ItemKind(
    field="checkpoints",
    noun=Message("a checkpoint"),
    role=ItemRole.CHECKPOINT,
    style=ItemStyle(
        "checkpoint",
        models.checkpoint,
        "#3DDC84",
        plate=models.ring_plate,
        spins=False,
        taken_model=models.current_checkpoint,
    ),
    icon="checkpoint.svg",
    icon_colour="#5cffb0",
    tool_icon="M12 22l-5.7-8.3a7 7 0 1 1 11.4 0zM12 7.5a2.2 2.2 0 1 0 .01 0",
    shortcut="Z",
    sound="CHECKPOINT",
)
GUARD = ItemKind(
    field="guards",
    noun=Message("a guard"),
    role=ItemRole.GUARD,
    style=ItemStyle("guard", models.guard, "#E0245E", spins=False, face=models.guard_face),
    icon="guard.svg",
    icon_colour="#ff5c8a",
    tool_icon="M5 21V11a7 7 0 0 1 14 0v10l-3.5-3-3.5 3-3.5-3zM9.5 10v2M14.5 10v2",
    shortcut="U",
    sound="HURT",
)

# Add a new kind at the end. A level's id, under which best times are kept, depends on this order.
ITEM_KINDS = (COIN, KEY, FINISH, SWITCH, CHECKPOINT, GUARD)

KIND_OF_FIELD = {kind.field: kind for kind in ITEM_KINDS}
