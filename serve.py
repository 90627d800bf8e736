"""Build whatever is missing and open the games in a browser. `--help` lists the options."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (this is the one file that an old Python must read)
    sys.exit("pyengine needs Python 3.11 or later.")

from pyengine.host.cli import main

sys.exit(main(["serve", *sys.argv[1:]]))
