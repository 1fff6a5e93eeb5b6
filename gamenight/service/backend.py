"""The parts that every use of the service shares."""

from gamenight.service.boxes import Boxes
from gamenight.service.commits import Committer
from gamenight.service.feeds import Feeds
from gamenight.service.keeping import Keeping
from gamenight.service.tables import Tables
from gamenight.settings import Settings
from gamenight.store.store import Store


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.keeping = Keeping(settings)
        self.boxes = Boxes(self.store, self.keeping)
        self.tables = Tables(self.store, self.boxes, self.keeping)
        self.committer = Committer(self.store)
        self.feeds = Feeds(self.store)
