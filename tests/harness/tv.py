"""The TV, in a browser or as components."""

from pathlib import Path

import msgspec
from playwright.sync_api import expect

from gamenight.nights.standings import standings
from gamenight_dashboard.tv import page, recap
from gamenight_dashboard.words import Words
from tests.harness.browser import TV

SPILLS = (Path(__file__).parent / "spills.js").read_text("utf-8")
PAGE = {"origin": "http://party.test", "path": "/tv/a", "query": {}, "languages": [], "rem": 20}


def as_json(struct):
    return msgspec.json.decode(msgspec.json.encode(struct))


def scene_at(game):
    """What the TV shows of a `Tabletop`."""
    return page.scene_of(as_json(game.view()), Words(), PAGE["origin"])


def recap_at(game, rem=None):
    ended = recap.ended(as_json(game.view()), Words())
    reply = {"tag": recap.ask(ended)["tag"], "status": 200, "body": as_json(game.recap())}
    return recap.draw(reply, ended, rem, PAGE, "en")


def night_of(*games):
    """A night's view of these `Tabletop`s."""
    tables = [as_json(game.view()) | {"id": f"s_{n}"} for n, game in enumerate(games)]
    ranked = as_json(standings([game.table for game in games]))
    return {"name": "Friday", "tables": tables, "standings": ranked}


def night_at(*games):
    return page.scene_of(night_of(*games), Words(), PAGE["origin"]).blocks


class Tv:
    def __init__(self, pages, api, watched, query="", **options):
        """`watched` is the API's path of a session or a night."""
        self.api, self.watched, self._query = api, watched, query
        self.page = pages.open(self._address(), **(TV | options))
        self.screen = self.page.locator("#screen")
        self.says = self.page.locator("#says")

    def watch(self, watched):
        """Turn to another session or night, unless it is the one on show."""
        if watched != self.watched:
            self.watched = watched
            self.page.goto(self._address())
        return self

    def caught_up(self):
        """Wait until it shows the game as it stands, with its charts if it is over."""
        view = self.api.get(self.watched)
        expect(self.screen).to_have_attribute("data-version", str(view["version"]))
        if view.get("result"):
            expect(self.page.locator(".recap")).to_be_visible()
            for chart in self.page.locator(".chart").all():
                expect(chart.locator(".ytick").first).to_be_attached()
        self.page.evaluate("document.fonts.ready")
        return self

    def spills(self):
        """Whatever is cut off, or lies outside its place or the screen."""
        return self.page.evaluate(SPILLS)

    def _address(self):
        return f"{self.api.addresses[0]}/tv/{self.watched.rpartition('/')[2]}{self._query}"
