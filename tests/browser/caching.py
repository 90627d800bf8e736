"""What a page has put in the browser's cache storage."""

# Opening a cache that the page has just deleted makes it again, empty. So empty ones are left out.
CACHED = """async () => {
  const found = {};
  for (const name of await caches.keys()) {
    const requests = await (await caches.open(name)).keys();
    if (requests.length) found[name] = requests.map((r) => new URL(r.url).pathname);
  }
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
