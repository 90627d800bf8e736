"""A pupil's prediction. It is one line of text, so it is saved and handed in as any program is.

# Prediction 2: (3, 0)
"""

import re
from typing import NamedTuple

LINE = re.compile(r"#\s*prediction\s*(\d{1,9})\s*:(.*)", re.IGNORECASE)


class Prediction(NamedTuple):
    number: int = 1  # which try this is
    answer: str = ""  # empty until the pupil has committed to one

    @staticmethod
    def read(text: str) -> "Prediction":
        """Any other text is a first try that has no answer yet."""
        found = LINE.search(text)
        return Prediction(max(1, int(found[1])), on_one_line(found[2])) if found else Prediction()

    def unanswered(self) -> "Prediction":
        """The next try, if this one has been made."""
        return Prediction(self.number + 1) if self.answer else self

    def as_text(self) -> str:
        return f"# Prediction {self.number}: {on_one_line(self.answer)}\n"


def on_one_line(text: str) -> str:
    return " ".join(text.split())
