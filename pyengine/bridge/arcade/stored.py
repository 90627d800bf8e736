"""A teacher's arcades in the browser's storage. They are apart from every pupil's own projects.

Each is one record, which lists its cards. The games' files and pictures are in a FileStore.
"""

from dataclasses import asdict, dataclass, field

from pyengine.bridge.storage import VersionedStore
from pyengine.words import Text

FORMAT = 1
PREFIX = "arcades/"


@dataclass
class StoredCard:
    id: str  # made from what was handed in, so the same hand-in is never added twice
    file: str  # the name that it was handed in under
    sender: str  # the pupil's name as it was found
    pupil: str  # and as the teacher has mended it
    is_joined: bool
    title: str
    files: dict[str, str]  # their keys, by name
    problem: Text = ""
    picture: str = ""  # its key
    is_tried: bool = False  # its set-up has been run, to make the picture
    is_out: bool = False  # taken out, and can be brought back


@dataclass
class StoredArcade:
    time: float  # of the last change
    title: str = ""
    style: str = "first"  # of the published names
    cards: list[StoredCard] = field(default_factory=list)


class Arcades:
    def __init__(self, store: VersionedStore) -> None:
        self._store = store

    def read(self, id_: str) -> StoredArcade | None:
        """None if it is missing, damaged, or of a newer release."""
        record = self._store.read(PREFIX + id_, FORMAT)
        try:
            cards = [StoredCard(**card) for card in record["cards"]]
            return StoredArcade(float(record["time"]), record["title"], record["style"], cards)
        except (KeyError, TypeError, ValueError):
            return None

    def write(self, id_: str, arcade: StoredArcade) -> None:
        self._store.write(PREFIX + id_, {"format": FORMAT, **asdict(arcade)})

    def remove(self, id_: str) -> None:
        self._store.remove(PREFIX + id_)

    def all(self) -> dict[str, StoredArcade]:
        """By id, the latest first."""
        ids = (key.removeprefix(PREFIX) for key in self._store.keys(PREFIX))
        found = [(id_, arcade) for id_ in ids if (arcade := self.read(id_))]
        return dict(sorted(found, key=lambda each: -each[1].time))

    def files_in_use(self) -> set[str] | None:
        """None if a record cannot be read, since its files are then unknown."""
        arcades = self.all().values()
        if len(arcades) < len(self._store.keys(PREFIX)):
            return None
        cards = [card for arcade in arcades for card in arcade.cards]
        return {key for card in cards for key in (card.picture, *card.files.values())}
