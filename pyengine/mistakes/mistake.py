"""Something that stopped a program. web/lang/ has a sentence for each kind."""

import re
import traceback
from collections.abc import Sequence
from typing import NamedTuple

from pyengine.words import Phrase, say

# Those that a lesson's program can make. author.py adds a few for games.
KINDS = frozenset(
    """
    syntax colon indent-needed indent-unexpected indent-uneven unclosed unopened mismatched
    string-open equals assign comma one-a-line print character instead braces else-alone
    else-condition no-condition stray-colon def-brackets for-in outside-loop outside-function
    reserved number unfinished too-complex name name-meant name-import name-early name-inside
    local attribute attribute-meant module module-meant uncalled no-arguments arguments
    not-callable not-iterable not-indexable text-and-number whole-number none types unhashable
    not-a-number unpack zero index empty key recursion memory input endless assertion other
    """.split()  # noqa: SIM905
)


class Mistake(NamedTuple):
    kind: str
    line: int | None = None
    name: str = ""  # what the sentence is about
    meant: str = ""  # what to write instead
    detail: str = ""  # Python's own words

    def with_detail(self, detail: str) -> "Mistake":
        """With Python's own words, and cut to a length that the page accepts."""
        return self._replace(name=self.name[:100], meant=self.meant[:100], detail=detail[:250])

    @property
    def sentence(self) -> Phrase:
        return say(f"mistake.{self.kind}", name=self.name, meant=self.meant)


def first_match(patterns: Sequence[tuple[str, str]], text: str) -> Mistake | None:
    """The kind that goes with the first pattern found. A group is the name that it is about."""
    for pattern, kind in patterns:
        if match := re.search(pattern, text):
            return Mistake(kind, name=next(filter(None, match.groups()), ""))
    return None


def line_of(error: BaseException, file: str) -> int | None:
    """The line of this file that is nearest to the error. Other files' frames are passed over."""
    if isinstance(error, SyntaxError) and error.filename == file and error.lineno:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return lines[-1] if lines else None
