"""An author's game for "See the code" and "Remix": what web/js/ui/source.js calls. Nothing runs."""

from collections.abc import Callable, Mapping
from typing import Any

from pyengine.api.project import rounds
from pyengine.bridge.browser import BrowserSite
from pyengine.games.catalogue import Project
from pyengine.level.document import inside
from pyengine.level.site import Site
from pyengine.publish.project import ProjectSource, find_project, is_script, script_name

MAX_NAME = 60  # characters of a title that go into a file's name


class GameSource:
    def __init__(self, title: str, project: ProjectSource, addresses: list[str]) -> None:
        """`addresses` are those of all that the game needs, the site's own levels included."""
        self._title, self._project, self._addresses = title, project, addresses

    @staticmethod
    async def open(query: Mapping[str, str], site: Site) -> "GameSource":
        [round_] = await rounds(query, site)
        game, title = round_.new_game, str(round_.title)
        assert isinstance(game, Project)
        own = {
            name: data
            for name, data in game.files.items()
            if name not in game.built_in and not is_script(name)
        }
        # The studio names a project after its script.
        script = script_name(title[:MAX_NAME])
        with inside(game.name):
            return GameSource(title, find_project({script: game.source, **own}), site.used)

    def view(self) -> dict[str, Any]:
        """web/js/ui/source.js describes it."""
        return {
            "title": self._title,
            "code": self._project.code,
            "files": sorted(self._project.files),
            "addresses": self._addresses,
        }

    def download(self, take: Callable[[str, bytes], None]) -> None:
        """Calls `take` with the name and the bytes of a file that the studio opens."""
        ending, data = self._project.as_file()
        take(self._project.script.removesuffix(".py") + ending, data)


async def start(query: Mapping[str, str], host: Any) -> GameSource:
    return await GameSource.open(query, BrowserSite(host))
