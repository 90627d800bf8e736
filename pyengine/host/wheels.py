"""Gathers the pure-Python wheels that a game names in WHEELS, so that its site can carry them."""

import ast
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from pyengine.errors import InputError
from pyengine.host.saving import create_folder, is_system_file
from pyengine.host.syntax import parse_game
from pyengine.level.document import read_file

INSTALLER = "micropip==0.11.1"  # the one that matches our Pyodide
FOR_THE_BROWSER = (
    "--only-binary=:all:",
    "--python-version=3.14",
    "--implementation=py",
    "--abi=none",
    "--platform=any",
)

# A package's name, and perhaps its versions.
PACKAGE = re.compile(r"[A-Za-z0-9][\w.-]*(\[[\w, -]*\])?( *[<>=!~]=? *[\d.*]+,?)*")
# Every game has pyengine already, and pip would fetch another project that has the same name.
OUR_NAME = re.compile(r"(?i) *pyengine(?![\w.-])")
ARCHIVE = re.compile(r"(?i)\.(whl|zip|t[abglx]\w?|gz|bz2|xz|lz\w*)\b")


def named_wheels(script: Path) -> list[str]:
    """The game's WHEELS list. It is read, not run: the game runs only in the browser."""
    read_file(script)  # raises InputError if it is not there
    try:
        statements = parse_game(script).body
    except InputError:
        return []  # the page will point to the line
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name("WHEELS")], value) | ast.AnnAssign(
                ast.Name("WHEELS"), _, value
            ):
                items = value.elts if isinstance(value, ast.List | ast.Tuple) else [value]
                names = [
                    i.value
                    for i in items
                    if isinstance(i, ast.Constant) and isinstance(i.value, str)
                ]
                if len(names) < len(items) or any(name.startswith("-") for name in names):
                    raise InputError(
                        "{script}, line {line}: WHEELS must be a plain list of names, like "
                        '["humanize", "my_tools-1.0-py3-none-any.whl"].',
                        script=str(script),
                        line=statement.lineno,
                    )
                return [name for name in names if not OUR_NAME.match(name)]
    return []


def refuse_all_but_packages(script: str, names: list[str]) -> None:
    """For a stranger's game. Given a path, an address or an archive, pip may run code from it."""
    if not all(PACKAGE.fullmatch(name) and not ARCHIVE.search(name) for name in names):
        raise InputError(
            "{script}: in an arcade, WHEELS may name only packages, and .whl files that are "
            "handed in with the game.",
            script=script,
        )


def download_wheels(script: Path, names: list[str]) -> list[Path]:
    """These wheels, what they depend on, and the installer. Downloaded once, beside the game."""
    game_folder = script.resolve().parent
    key = sha256(repr([INSTALLER, names]).encode())
    for name in names:
        if name.endswith(".whl"):
            key.update(read_file(game_folder / name))
    folder = game_folder / ".wheels" / key.hexdigest()[:12]

    def download(staged: Path) -> None:
        print(f"Fetching {', '.join(names)}...", flush=True)
        # Without -P, Python would run a file called pip.py that lies beside the game.
        pip = [sys.executable, "-P", "-m", "pip", "download", "--dest", str(staged)]
        done = subprocess.run(
            [*pip, *FOR_THE_BROWSER, INSTALLER, *names],
            cwd=game_folder,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            reason = (done.stderr.strip().splitlines() or ["pip failed"])[-1][:200]
            raise InputError(
                "{script}: WHEELS could not be fetched ({reason}). "
                "Check the names and the network. Only pure-Python wheels work.",
                script=str(script),
                reason=reason,
            )

    if not folder.is_dir():
        create_folder(folder, download)
    return sorted(wheel for wheel in folder.glob("*.whl") if not is_system_file(Path(wheel.name)))
