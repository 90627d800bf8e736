"""Set up what the checks need, then run them all: python3 tests/run.py

Arguments go to pytest instead, and skip the linters: python3 tests/run.py tests/physics
`--bench` runs the benchmarks, and passes on the rest: python3 tests/run.py --bench --help
`--webkit` plays every game in WebKitGTK, which needs: apt install webkit2gtk-driver xvfb xauth
`--pictures` takes the screenshots for the README and the menus again, or only for the levels named.
"""

import os
import subprocess
import sys
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from pyengine.errors import InputError
from pyengine.host.build import (
    CACHE,
    OFFLINE,
    PROJECT,
    WEB,
    built_site,
    install_packages,
    node_and_npm,
    run,
)

ENVIRONMENT = CACHE / "checks"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / "python"
PYTEST = [PYTHON, "-m", "pytest"]
OTHER_BROWSERS = "tests/browser/test_other_browsers.py"
WORKERS = 3  # for two cores, because a browser test often waits


def set_up():
    wanted = tomllib.loads((PROJECT / "pyproject.toml").read_text())["dependency-groups"]["checks"]
    stamp, contents = ENVIRONMENT / "installed", repr([sys.version, str(PROJECT), wanted])
    if not (stamp.exists() and stamp.read_text() == contents):
        venv.create(ENVIRONMENT, clear=True, with_pip=True)
        run([PYTHON, "-m", "pip", "install", *wanted], "Installing the checking tools", OFFLINE)
        stamp.write_text(contents)
    install_packages(with_checks=True)


def command_for(arguments):
    if arguments[0] in ("--bench", "--pictures"):
        return [PYTHON, "-m", f"tests.{arguments[0][2:]}", *arguments[1:]]
    if arguments[0] == "--webkit":
        on_screen = ["env", "PYENGINE_BROWSER=webkit", "xvfb-run", "-a"]
        return [*on_screen, *PYTEST, OTHER_BROWSERS, *arguments[1:]]
    return [*PYTEST, *arguments]


def linters():
    node, _ = node_and_npm()
    biome = [*node, WEB / "node_modules/@biomejs/biome/bin/biome"]
    return [
        [TOOLS / "ruff", "format", "--check"],
        [TOOLS / "ruff", "check"],
        [TOOLS / "mypy"],
        [TOOLS / "lint-imports", "--no-cache"],
        [*biome, "ci", "--error-on-warnings", "web", "tests"],
        [*node, WEB / "node_modules/typescript/bin/tsc", "--project", WEB],
    ]


def run_each(commands):
    """Gives the names of those that failed."""
    failed = []
    for command in commands:
        name = " ".join(Path(part).name for part in command[:3])
        print(f"\n$ {name}", flush=True)
        if subprocess.run(command, cwd=PROJECT, check=False).returncode:
            failed.append(name)
    return failed


def check_everything():
    # The site is built beside the linters. Left until later, each worker would build it.
    with ThreadPoolExecutor() as beside:
        beside.submit(built_site)  # if it fails, the tests say why
        failed = run_each(linters())
    # One worker runs a whole file, so that what its tests share is made once.
    sharing = [f"--numprocesses={WORKERS}", "--dist=loadfile", "--no-loadscope-reorder"]
    return failed + run_each([[*PYTEST, *sharing, "--durations=5"]])


def main():
    try:
        set_up()
    except InputError as error:
        return str(error)
    failed = run_each([command_for(sys.argv[1:])]) if sys.argv[1:] else check_everything()
    return f"Failed: {'; '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
