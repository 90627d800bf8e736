"""Builds the static site once, and again only when its sources change."""

import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

from pyengine.host.node import CACHE, PROJECT, WEB, install_packages, node_and_npm, run

PACKAGED = Path(__file__).with_name("site")  # a wheel carries the site ready built
NOTICES = {"LICENSE": "LICENSE.txt", "THIRD-PARTY-NOTICES.txt": "THIRD-PARTY-NOTICES.txt"}


def built_site() -> Path:
    """The folder of an up-to-date site."""
    if PACKAGED.is_dir():
        return PACKAGED
    site = CACHE / f"site-{_fingerprint()}"
    if not site.is_dir():
        _build(site)
    return site


def _sources() -> list[Path]:
    folders = [WEB / name for name in ("art", "build", "css", "js", "lang")] + [PROJECT / "levels"]
    files = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
    files += [*WEB.glob("*.html"), WEB / "package-lock.json", *(PROJECT / n for n in NOTICES)]
    return sorted([*files, *(PROJECT / "pyengine").rglob("*.py")])


def _fingerprint() -> str:
    digest = sha256()
    for file in _sources():
        digest.update(file.relative_to(PROJECT).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _build(site: Path) -> None:
    """Build in a scratch folder and rename it, so an interruption leaves nothing half done."""
    install_packages()
    node, _ = node_and_npm()
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE, prefix="building-") as scratch:
        fresh = Path(scratch, "site")
        command = [*node, "build/build.js", str(fresh)]
        run(command, "Compiling Python and bundling the page", "It needs Node 20 or later.")
        shutil.copytree(PROJECT / "levels", fresh / "levels")
        for source, name in NOTICES.items():
            shutil.copyfile(PROJECT / source, fresh / name)
        if not site.is_dir():  # unless another build got there first
            fresh.rename(site)
    # Keep the few latest: a server that is still running may be using one.
    for old in sorted(CACHE.glob("site-*"), key=lambda folder: folder.stat().st_mtime)[:-4]:
        shutil.rmtree(old, ignore_errors=True)
