import ast
from collections import defaultdict
from pathlib import Path

import pyengine


def test_no_class_name_is_defined_twice():
    """A reader who searches for a class must find only one."""
    files = defaultdict(list)
    for file in Path(pyengine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(file)
    assert "Scene" in files
    assert {name: found for name, found in files.items() if len(found) > 1} == {}
