"""Runs one of the project's functions in Pyodide, under Node."""

import json
import subprocess

from pyengine.host.build import PROJECT, WEB, install_packages, node_and_npm


def map_in_pyodide(function, arguments):
    """Its answer for each list of arguments. Both travel as JSON."""
    if not (WEB / "node_modules/pyodide").exists():
        install_packages(with_checks=True)
    script = PROJECT / "tests/in_pyodide.mjs"
    command = [*node_and_npm()[0], script, PROJECT, function.__module__, function.__name__]
    done = subprocess.run(command, input=json.dumps(arguments).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)
