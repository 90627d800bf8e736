"""Builds the static site once, and again only when its sources change."""

import json
import shutil
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from pyengine.host.node import CACHE, PROJECT, WEB, install_packages, node_and_npm, run
from pyengine.host.staging import create_folder
from pyengine.host.system_files import is_system_file
from pyengine.languages import LANGUAGES

PACKAGED = Path(__file__).with_name("site")  # a wheel carries the site ready built
NOTICES = {"LICENSE": "LICENSE.txt", "THIRD-PARTY-NOTICES.txt": "THIRD-PARTY-NOTICES.txt"}
KEPT = 4  # builds; a server that is still running may be using an earlier one


def built_site() -> Path:
    """The folder of an up-to-date site."""
    if PACKAGED.is_dir():
        return PACKAGED
    python = [*(PROJECT / "pyengine").rglob("*.py"), *_within("build"), WEB / "package-lock.json"]
    rest = [*_within("art", "css", "js", "lang", "../levels"), *WEB.glob("*.html")]
    release = _fingerprint([*python, *rest, *(PROJECT / name for name in NOTICES)])

    def compile_python(folder: Path) -> None:
        _run_script("Compiling Python", "python.js", folder)

    def assemble(folder: Path) -> None:
        compiled = _cached("python", _fingerprint(python), compile_python)
        table = json.dumps({code: language._asdict() for code, language in LANGUAGES.items()})
        _run_script("Bundling the pages", "pages.js", folder, compiled, release, table)
        shutil.copytree(PROJECT / "levels", folder / "levels", ignore=_system_files)
        for name, data in translated_lessons().items():
            (folder / "levels/lessons" / name).write_bytes(data)
        for source, name in NOTICES.items():
            shutil.copyfile(PROJECT / source, folder / name)

    return _cached("site", release, assemble)


def translated_lessons() -> dict[str, bytes]:
    """The site's lessons and courses by file name, with their texts in every language.

    levels/lessons/ has the English, and web/lang/ has the rest. Joined, they are ordinary lesson
    files, which links and exports can carry.
    """
    translations = {
        code: json.loads((WEB / "lang" / code / "lessons.json").read_bytes())
        for code in LANGUAGES
        if code != "en"
    }
    files = {}
    for file in (PROJECT / "levels/lessons").glob("[!.]*.json"):
        lesson = json.loads(file.read_bytes())
        texts = {code: lessons.get(file.stem, {}) for code, lessons in translations.items()}
        lesson = _with_translations(lesson, texts)
        files[file.name] = json.dumps(lesson, ensure_ascii=False, indent=2).encode() + b"\n"
    return files


def _with_translations(lesson: dict[str, Any], texts: dict[str, dict[str, Any]]) -> dict[str, Any]:
    joined = dict(lesson)
    for field in ("title", "task", "starter", "hints"):
        others = {code: text[field] for code, text in texts.items() if field in text}
        if others and field == "hints":
            rows = zip(lesson[field], *others.values(), strict=True)
            joined[field] = [dict(zip(["en", *others], row, strict=True)) for row in rows]
        elif others:
            joined[field] = {"en": lesson[field], **others}
    return joined


def _within(*folders: str) -> list[Path]:
    found = (file for name in folders for file in (WEB / name).rglob("*") if file.is_file())
    return [file for file in found if not is_system_file(file.relative_to(WEB))]


def _system_files(_folder: str, names: list[str]) -> list[str]:
    return [name for name in names if is_system_file(Path(name))]


def _fingerprint(files: Iterable[Path]) -> str:
    digest = sha256()
    for file in sorted(files):
        digest.update(file.relative_to(PROJECT).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _run_script(job: str, script: str, *arguments: str | Path) -> None:
    install_packages()
    node, _ = node_and_npm()
    run([*node, f"build/{script}", *arguments], job, "It needs Node 20 or later.")


def _cached(kind: str, fingerprint: str, fill: Callable[[Path], None]) -> Path:
    """The folder for this fingerprint. It is filled only if it is not there yet."""
    folder = CACHE / f"{kind}-{fingerprint}"
    if not folder.is_dir():
        create_folder(folder, fill)
        for old in sorted(CACHE.glob(f"{kind}-*"), key=lambda each: each.stat().st_mtime)[:-KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return folder
