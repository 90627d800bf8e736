import gc

import pytest
from hypothesis import HealthCheck, settings

# Seeded: every run tries the same examples.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# With its usual threshold of 700 objects, the garbage collector takes a sixth of the tests' time.
gc.set_threshold(100_000)


def pytest_collection_modifyitems(items):
    """The browser's tests are the slow ones. If they go first, the workers finish together."""
    items.sort(key=lambda item: item.path.parent.name != "browser")


@pytest.fixture(autouse=True)
def ticks_take_no_time(monkeypatch):
    """Or a game under test would slow down whenever the machine is busy."""
    monkeypatch.setattr("pyengine.bridge.frame.perf_counter", lambda: 0.0)
