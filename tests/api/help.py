"""Calls the studio's JavaScript for completion and Help, in Node."""

import json
import subprocess
from pathlib import Path

from pyengine.host.build import node_and_npm


def call_each(name, calls):
    """`name` is a function of help.mjs, and each call is a list of its arguments."""
    node, _ = node_and_npm()
    asked = json.dumps({"name": name, "calls": list(calls)}).encode()
    script = Path(__file__).with_suffix(".mjs")
    return json.loads(subprocess.check_output([*node, script], input=asked))
