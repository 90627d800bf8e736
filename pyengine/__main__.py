"""python -m pyengine"""

import sys

from pyengine.host.cli import main

sys.exit(main())
