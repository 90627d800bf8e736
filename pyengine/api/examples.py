"""Finds one of the games in examples/ by what a person typed."""

from collections.abc import Sequence

from pyengine.errors import InputError, did_you_mean, quote


def find_example(typed: str, stems: Sequence[str]) -> str:
    """`stems` are the files' names, such as "06_pong". Then "pong" and "6" find it too."""
    wanted = typed.strip().lower().replace("-", "_").replace(" ", "_")
    wanted = wanted.rpartition("/")[2].removesuffix(".py").lstrip("0")
    names = {stem: stem.partition("_")[2] for stem in stems}
    for stem, name in names.items():
        if wanted in (name, stem.lstrip("0"), stem.partition("_")[0].lstrip("0")):
            return stem
    raise InputError(
        "there is no example {value}.{hint} Choose from: {choices}.",
        value=quote(typed),
        hint=did_you_mean(wanted, names.values()),
        choices=", ".join(names.values()),
    )
