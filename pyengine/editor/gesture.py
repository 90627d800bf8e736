"""A gesture is one use of a tool: a press, a drag and a release on the plan.

Nothing is edited until the release. Until then, `change` says what would be.
"""

from math import dist

from pyengine.editor.draft import Change
from pyengine.editor.stairwells import add_pieces
from pyengine.editor.state import EditorState
from pyengine.geometry.polygon import Point, Polygon

MAX_PREVIEWED = 200  # pieces of a large selection that are seen to move during the drag


class Gesture:
    """This base class does nothing."""

    instant = False  # on the keyboard it takes one Enter, not one for each end

    def __init__(self, state: EditorState, origin: Point, reach: float) -> None:
        """A pointer touches what is within `reach` px of it."""
        self.state, self.origin, self.reach = state, origin, reach
        self.position = origin

    @property
    def is_click(self) -> bool:
        return dist(self.origin, self.position) < self.reach / 2

    def move(self, to: Point) -> None:
        self.position = to

    def change(self) -> Change:
        return {}

    def guides(self) -> list[Polygon]:
        """Lines for the plan, such as the frame round what will be selected."""
        return []

    def finish(self) -> None:
        add_pieces(self.state.draft, self.change())
