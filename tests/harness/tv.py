"""The TV in a browser."""

from pathlib import Path

from playwright.sync_api import expect

from tests.harness.browser import TV

SPILLS = (Path(__file__).parent / "spills.js").read_text("utf-8")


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
