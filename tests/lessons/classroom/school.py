"""A small course of a teacher's own, and the files that a class might hand in."""

import io
import json
import zipfile
from pathlib import Path

WALK = "forward()\nforward()\n"
# What release 0.1.0 wrote, in a browser, for pupils of the COURSE below. Never change it.
RELEASED = json.loads((Path(__file__).parents[2] / "data/lessons-1.json").read_text())


def lesson(name, *rows):
    return {
        "format": 1,
        "id": name,
        "title": name.title(),
        "task": "Reach the flag with `forward()`. <b>Not bold</b>",
        "hints": ["Count.", "Count again."],
        "starter": "# start\n",
        "level": {"drawing": list(rows)},
    }


HALL = lesson("hall", "#####", "#S.G#", "#####")
LONG_HALL = lesson("long-hall", "######", "#S..G#", "######")
COURSE = {"format": 1, "id": "halls", "title": "Two halls", "lessons": [HALL, LONG_HALL]}


def course_work(pupil, **programs):
    """As format 1 has it. Files that pupils have downloaded must keep opening."""
    entries = [
        {"lesson": name.replace("_", "-"), "code": code, "passed": True, "passing": None}
        for name, code in programs.items()
    ]
    return json.dumps({"format": 1, "pupil": pupil, "programs": entries}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
