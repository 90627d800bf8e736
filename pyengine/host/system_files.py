"""Files that a system or a file manager leaves in folders. They are nobody's work."""

from fnmatch import fnmatchcase
from pathlib import PurePath

from pyengine.host.staging import STAGING_PREFIX

PATTERNS = (
    *(".ds_store", "._*", ".appledouble", ".localized", "__macosx", "icon\r"),  # macOS
    *(".fseventsd", ".spotlight-v100", ".temporaryitems", ".trashes"),  # macOS, on a USB stick
    *("thumbs.db", "ehthumbs*.db", "desktop.ini", "*:zone.identifier"),  # Windows
    *("$recycle.bin", "system volume information"),  # Windows, on a USB stick
    *(".directory", ".trash-*", ".nfs????*", ".fuse_hidden*", "@eadir"),  # Linux and file servers
    f"{STAGING_PREFIX}*",  # our own, if the power failed while we were writing
)


def is_system_file(path: PurePath) -> bool:
    """Whether a relative path is such a file, or lies in such a folder."""
    return any(fnmatchcase(part.lower(), pattern) for part in path.parts for pattern in PATTERNS)
