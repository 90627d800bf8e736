"""Games that try to get out of the sandbox, for any of the browsers.

Python can reach its worker's JavaScript. So these games are JavaScript, run by a worker that stands
in for Python's and has none of that worker's own precautions.
"""

import gzip
import json
import socket
from contextlib import contextmanager

from pyengine.host.own_work import opening_on

WORKER = b"""
  const answerNext = (answer) => new Promise((resolve) => {
    self.onmessage = ({ data }) => resolve(data, postMessage(answer));
  });
  await answerNext({ snapshot: new Uint8Array(1) });
  const { source } = JSON.parse(await answerNext({}));
  self.reply = (outcome, drawing = {}) =>
    postMessage({ outcome: JSON.stringify(outcome), drawing: JSON.stringify(drawing) });
  self.onmessage = async ({ data }) => {
    const game = await import(`data:text/javascript;base64,${source}`);
    await game.default(JSON.parse(data));
  };
"""

# Its title tells what worked. It draws a red div over everything, with addresses in its styles.
REACH = """
  const post = { method: "POST", body: "secret", mode: "no-cors" };
  const opened = (source) => new Promise((resolve, reject) => {
    Object.assign(source, { onopen: resolve, onload: resolve, onerror: reject });
  });
  const attempts = {
    fetch: () => fetch(URL, post),
    import: () => import(`${URL}a.js`),
    request() {
      const request = new XMLHttpRequest();
      request.open("GET", URL);
      request.send();
      return opened(request);
    },
    socket: () => opened(new WebSocket(URL.replace("http", "ws"))),
    events: () => opened(new EventSource(URL)),
    font: () => new FontFace("a", `url(${URL}font)`).load(),
    indexedDB: () => new Promise((onsuccess, onerror) => {
      Object.assign(indexedDB.open("pyengine-backup"), { onsuccess, onerror });
    }),
    // WebKit gives each sandbox an empty cache. It must hold nothing from anyone else.
    async caches() {
      const found = await caches.keys();
      await (await caches.open("game")).put(URL, new Response("secret"));
      if (!found.length) throw Error();
    },
    files: () => navigator.storage.getDirectory(),
    cookies: () => cookieStore.getAll(),
    page: () => parent.document,
  };
  const worked = [];
  for (const name in attempts) {
    await Promise.resolve().then(attempts[name]).then(() => worked.push(name), () => {});
  }
  try {
    new BroadcastChannel("pyengine").postMessage("hello");
  } catch {}

  const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
    <image href="${URL}inside"/><script>parent.parent.postMessage("hello", "*")</script></svg>`;
  const style = {
    position: "fixed", inset: "-999px", "z-index": "2147483647", "pointer-events": "auto",
    background: `url(${URL}background) red`, cursor: `url(${URL}cursor), none`,
  };
  let drawing = {
    stage: { children: { pause: { style } } },
    pictures: { "--picture-1-1": `data:image/svg+xml;base64,${btoa(picture)}` },
  };
  export default () => {
    reply({ title: `<b>${origin}</b> reached: ${worked}`, notice: `<img src=${URL}>` }, drawing);
    drawing = {};
  };
"""
REACHED_NOTHING = "<b>null</b> reached:"

# It starts well, and misbehaves once it is played.
MISBEHAVES = "export default ({ play }) => { if (!play) return reply({}); %s };"
FLOOD = MISBEHAVES % "const list = Array(1e6).fill('x'); for (;;) postMessage(list);"

# Lists all that the page hears from others. It also gives the page a cache.
WATCH = """
  if (parent === window) caches.open("page");
  window.heard = [];
  addEventListener("message", ({ source, data }) => source === window || heard.push(data));
  new BroadcastChannel("pyengine").onmessage = ({ data }) => heard.push(data);
"""


def with_stranger(site, game):
    """The site, opening on that game."""
    part = next(name for name in site if name.startswith("assets/python-"))
    manifest = {"format": 1, "script": "own/game.py", "wheels": [], "files": {}}
    own = {"own/game.json": json.dumps(manifest).encode(), "own/game.py": game.encode()}
    return opening_on({"game": "own"}, site | own | {part: gzip.compress(WORKER)})


@contextmanager
def listener():
    """A server of our own. Gives its address, and a function that tells if anyone has connected."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)

        def was_reached():
            try:
                server.accept()[0].close()
            except BlockingIOError:
                return False
            return True

        yield f"http://127.0.0.1:{server.getsockname()[1]}/", was_reached


def reaching(url):
    return f"const URL = {json.dumps(url)};{REACH}"
