"""The one list of the Python that the pages get: what each part holds, and who needs it.

A page starts on the library, and fetches a pack on first use. packing.py makes them.
"""

# Each holds these modules and all that they import. Name here what is imported only on first use.
LIBRARY = (
    "pyengine.bridge.player.page",
    "pyengine.bridge.calls",
    "pyengine.games.maze.routes.roadmap_data",
    "encodings.utf_8_sig",
    "encodings.ascii",
    "encodings.latin_1",
)
GOALS = tuple(
    f"pyengine.lessons.{kind}.goal" for kind in ("pawn", "cases", "predict", "game", "engine")
)
PACKS = {
    "publish": ("pyengine.bridge.share", "pyengine.bridge.source", "encodings.cp437"),
    "author": ("pyengine.bridge.sandbox.worker",),
    "pupil": ("pyengine.lessons.sandbox", "pyengine.lessons.game.sandbox"),
    "lessons": ("pyengine.bridge.lesson.page", *GOALS, "tokenize"),
    "studio": ("pyengine.bridge.studio.page",),
    "lookalikes": ("pyengine.bridge.lookalikes",),
    "arcade": ("pyengine.bridge.arcade.page", "encodings.cp437"),
    "editor": ("pyengine.bridge.editor.page", "pyengine.editor.checking"),
    "authoring": ("pyengine.bridge.editor.lesson", *GOALS),
    "lesson-editor": ("pyengine.bridge.lesson_editor.page", *GOALS),
    "exported": ("pyengine.publish.exported", "encodings.cp437"),
    "class-race": ("pyengine.bridge.class_race.page", "encodings.cp437", "encodings.utf_16"),
    "importers": ("pyengine.level.importers.conversion", "pyengine.bridge.picture_guide"),
}
# A pack that is only ever used beside earlier ones leaves out what they have. So a lesson's export
# can play games too, and holds the authors' API only once.
BUILT_ON = {"author": ("pyodide",), "pupil": ("pyodide", "author")}
# The packs that each page and each worker starts with. "pyodide" has what stubs.py keeps out of the
# library, and "stdlib" is the whole standard library.
START_PACKS = {
    "index.html": (),
    "editor.html": ("editor",),
    "lesson.html": ("lessons",),
    "lesson-editor.html": ("lesson-editor",),
    "studio.html": ("studio", "lookalikes"),
    "arcade.html": (),
    "playground.html": ("lookalikes",),
    "checker": ("editor",),
    "lesson": ("pyodide", "author", "pupil", "stdlib"),  # the sandbox's two roles
    "game": ("pyodide", "author", "stdlib"),
}
# The parts that an export carries, since it can fetch nothing later. A worker's script is one too.
RUNTIME = ("wasm", "glue", "library")
SANDBOX = ("frame", "relay", "python")
EXPORTED_PARTS = {
    "index.html": (*RUNTIME, *START_PACKS["index.html"], "importers", "guide"),
    "lesson.html": (*RUNTIME, *START_PACKS["lesson.html"], *SANDBOX, *START_PACKS["lesson"]),
    "arcade.html": (*RUNTIME, *SANDBOX, *START_PACKS["game"]),
    "own": (*SANDBOX, *START_PACKS["game"], "publish"),  # beside its page's, for an author's game
}
# Docstrings and type annotations would be a quarter of the library. These files keep theirs, since
# a pupil may ask `help` for them, or our code reads them.
DOCUMENTED = (
    *("collections/", "json/", "random.py", "re/", "string/"),
    *(
        "pyengine/api/",
        "pyengine/lessons/",
        "pyengine/games/controls.py",
        "pyengine/games/sound.py",
    ),
    *("pyengine/scene/meshes/primitives.py", "pyengine/scene/meshes/mesh.py"),
)
