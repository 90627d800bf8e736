import pytest

from tests.golden import GOLDEN

pytestmark = pytest.mark.one_visit


@pytest.mark.parametrize("golden", GOLDEN.values(), ids=GOLDEN)
def test_the_browser_reaches_the_same_hash_as_cpython(new_player, golden):
    player = new_player({f"{name}.json": content for name, content in golden.files.items()})
    query = "".join(f"&{name}={name}.json" for name in golden.files)
    player.visit(f"?game={golden.game}&speed=100{query}")
    (event,) = player.events("replayed")
    assert (event["ticks"], event["hash"]) == (golden.ticks, golden.hash)
