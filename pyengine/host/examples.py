"""The games of examples/ as files of the site, where the studio finds them."""

import ast
import json
from pathlib import Path
from typing import Any

from pyengine.api.files import game_files
from pyengine.api.project import written_title


def example_files(folder: Path) -> dict[str, bytes]:
    """The examples, the files that they name, and their list."""
    examples = [_describe(script) for script in sorted(folder.glob("[0-9]*_*.py"))]
    paths = [path for each in examples for path in (each["script"], *each["files"])]
    files = {path: (folder / path).read_bytes() for path in paths}
    return files | {"index.json": json.dumps(examples).encode()}


def _describe(script: Path) -> dict[str, Any]:
    """`title` and `about` are shown until web/lang/ has words for the example."""
    source = script.read_bytes()
    number, _, name = script.stem.partition("_")
    files = game_files(script)
    return {
        "number": int(number),
        "name": name,
        "script": script.name,
        "files": [path for path, file in files.items() if file.is_relative_to(script.parent)],
        "title": written_title(source) or name,
        "about": (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0],
    }
