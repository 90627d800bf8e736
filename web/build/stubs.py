"""What Pyodide imports as it starts, and no page uses: servers, processes and installing wheels.

The library has a stub for each, with only the names that are read during the start. That saves a
quarter of its size. The sandbox gets the real modules, in the pack "pyodide".
"""

STUBS = {
    # A page's Python only awaits promises, on Pyodide's own event loop.
    "asyncio/__init__.py": """
from asyncio.coroutines import *
from asyncio.events import *
from asyncio.exceptions import *
from asyncio.futures import *
from asyncio.tasks import *
from asyncio.events import _BaseDefaultEventLoopPolicy as DefaultEventLoopPolicy
run = None
""",
    "concurrent/futures/__init__.py": "FIRST_COMPLETED = FIRST_EXCEPTION = ALL_COMPLETED = None",
    "logging/__init__.py": "DEBUG = 10",
    "signal.py": "",
    "socket.py": "AF_UNSPEC = AI_PASSIVE = None",
    "subprocess.py": "PIPE = None",
    "pyodide/_package_loader.py": """
from pathlib import PurePath
from site import getsitepackages
from pyodide_js import loadedPackages  # a snapshot expects that Python holds this
SITE_PACKAGES, DSO_DIR = PurePath(getsitepackages()[0]), PurePath("/usr/lib")
def init_loaded_packages(): pass
""",
    # For tracebacks. Each colour of this theme is an empty string.
    "_colorize.py": """
class Theme(str):
    def __getattr__(self, name): return self
def get_theme(**options): return Theme()
def can_colorize(**options): return False
""",
}
# The modules that only the real ones import. Whatever our own code imports is put back.
UNUSED = (
    *("asyncio.base_events", "asyncio.base_subprocess", "asyncio.graph"),
    *("asyncio.log", "asyncio.protocols", "asyncio.runners", "asyncio.selector_events"),
    *("asyncio.sslproto", "asyncio.staggered", "asyncio.streams", "asyncio.subprocess"),
    *("asyncio.taskgroups", "asyncio.threads", "asyncio.transports", "asyncio.trsock"),
    *("asyncio.unix_events", "concurrent.futures._base", "locale", "selectors", "ssl", "_ssl"),
    *("pyodide.common", "shutil", "tempfile", "bz2", "lzma"),
    *("zipfile", "zipfile._path", "zipfile._path.glob", "compression", "compression._common"),
    *("compression._common._streams", "compression.zstd", "compression.zstd._zstdfile"),
)
