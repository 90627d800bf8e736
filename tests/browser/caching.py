"""What a page has put in the browser's cache storage."""

CACHED = """async () => {
  const found = {};
  for (const name of await caches.keys())
    found[name] = (await (await caches.open(name)).keys()).map((r) => new URL(r.url).pathname);
  return found;
}"""


def wait_until_cached(player, *pieces):
    """Wait for the service worker, and for names that hold each piece. Gives all the names."""
    player.wait_until("navigator.serviceWorker.controller")
    for _ in range(600):
        cached = player.page.evaluate(CACHED)
        if all(piece in str(cached) for piece in pieces):
            return cached
        player.page.wait_for_timeout(100)
    raise AssertionError(cached)
