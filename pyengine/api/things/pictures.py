"""Finds the picture that a box is given, among the game's files."""

from collections.abc import Mapping
from functools import lru_cache

from pyengine.api.files import find_file
from pyengine.errors import InputError, at_place, did_you_mean, quote
from pyengine.level.palette import PICTURE_ENDINGS
from pyengine.scene.paint import Picture


def find_picture(name: object, files: Mapping[str, bytes]) -> Picture:
    if not isinstance(name, str):
        raise InputError(
            'picture is {value}. Write the name of a file, like "crate.png".', value=quote(name)
        )
    found = name if name in files else find_file(name, files)
    if found is None:
        pictures = [each for each in files if each.lower().endswith(PICTURE_ENDINGS)]
        raise InputError(
            "there is no picture {value}.{hint} Put the file with the game, and write its whole "
            'name, like "crate.png".',
            value=quote(name),
            hint=did_you_mean(name, pictures),
        )
    try:
        return _read(files[found])
    except InputError as error:
        raise InputError(at_place(found, error.message)) from None


@lru_cache(300)  # many boxes have the same picture
def _read(data: bytes) -> Picture:
    picture = Picture.read(data)
    if not picture.is_whole:
        raise InputError("the picture is damaged: its end is missing. Save or download it again.")
    return picture
