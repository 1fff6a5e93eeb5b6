"""The TV, in a browser or as components."""

import json
from pathlib import Path

import msgspec
from msgspec.structs import replace
from playwright.sync_api import expect

from gamenight.nights.scorecards import Scorecard, Stay
from gamenight.nights.summaries import summary
from gamenight_dashboard.tv import page, recap
from gamenight_dashboard.words import Words
from tests.harness import overviews
from tests.harness.browser import TV
from tests.harness.waiting import wait_for

SPILLS = (Path(__file__).parent / "spills.js").read_text("utf-8")
READ_AND_TURN = (Path(__file__).parent / "read_and_turn.js").read_text("utf-8")
VOICES = (Path(__file__).parent / "voices.js").read_text("utf-8").rstrip(";\n")
FED_STREAM = Path(__file__).parent / "fed_stream.js"
# Chromium draws without a graphics card here, so small and still is much quicker.
STILL = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
PAGE = {"origin": "http://party.test", "path": "/tv/a", "query": {}, "languages": [], "rem": 20}


def as_json(struct):
    return msgspec.json.decode(msgspec.json.encode(struct))


def scene_at(game, room=None, **changes):
    """What the TV shows of a `Tabletop`, with these changes to its view."""
    return page.scene_of(as_json(game.view()) | changes | {"room": room}, Words(), PAGE["origin"])


def room_of(game, away=(), audience=0, last=None):
    connected = [player.id for player in game.players if player.id not in away]
    return {"connected": connected, "audience": audience, "last": last}


def recap_at(game, rem=None):
    ended = recap.ended(as_json(game.view()), Words())
    reply = {"tag": recap.ask(ended)["tag"], "status": 200, "body": as_json(game.recap())}
    return recap.draw(reply, ended, rem, PAGE, "en")


def everything(scene):
    """A scene's blocks, and every one of its pages."""
    return [*scene.blocks, *(leaf.draw() for slot in scene.pages.values() for leaf in slot)]


def night_scene(overview, language="en"):
    return page.scene_of(as_json(overview), Words(language), PAGE["origin"])


def night_at(*games):
    """What a night's TV shows of these `Tabletop`s, if every seat is a guest of its own."""
    everyone, rows = [], []
    for number, game in enumerate(games):
        players = [player for player in game.players if not player.bot]
        stays = {player.id: Stay(f"{number}{player.id}") for player in players}
        card = Scorecard(number, number, stays=stays)
        card.read(game.events)
        card.score(game.table)
        rows.append(replace(summary(game.table, card).row, id=f"s{number}"))
        named = zip(overviews.guests([player.name for player in players]), players, strict=True)
        everyone += [replace(guest, id=stays[player.id].guest) for guest, player in named]
    return everything(night_scene(overviews.overview(everyone, rows)))


def followed(watched):
    """The API's path of what a TV follows of a session or a night."""
    return f"{watched}/overview" if watched.startswith("/nights/") else watched


class NightTv:
    """A night's TV in any page. What it reads, it reads from every page, by turning them."""

    def __init__(self, page):
        self.page = page
        self.announcement = page.locator(".announcement")
        self.clock = page.locator(".round-clock")
        self.round = page.locator(".round-title")

    def showing(self, overview):
        """Wait until it has drawn this overview."""
        drawn = self.page.locator("#frame")
        expect(drawn).to_have_attribute("data-version", str(overview["version"]))
        return self

    def tile(self, name):
        """On the page that is up."""
        return self.page.locator(
            ".tile", has=self.page.get_by_role("heading", name=name, exact=True)
        )

    def guests(self):
        return [name for (name,) in self._read(".guests", ".guest", ".fit")]

    def seating(self):
        """By guest, the name of their table."""
        if self.page.locator(".directory").count():
            return dict(self._read(".directory", ".entry", ".fit"))
        tiles = self._read("#slot-main .cells", ".tile", "h2, li")
        return {guest: table for table, *guests in tiles for guest in guests}

    def standings(self, kind="standings"):
        """Rank, name, wins and points. Beside a podium, only of those who are not on it."""
        rows = self._read(f".ranking.{kind}", "tbody tr", "td, th")
        return [(int(rank), name, int(wins), int(points)) for rank, name, wins, points in rows]

    def league(self):
        return self.standings("league")

    def podium(self):
        """By rank, the names on that step."""
        steps = {}
        for *names, rank in self._read(".podium", ".step", ".names li, .rank"):
            steps[int(rank)] = list(dict.fromkeys([*steps.get(int(rank), ()), *names]))
        return steps

    def _read(self, part, rows, cells):
        pages = {}

        def read_another():
            if found := self.page.evaluate(READ_AND_TURN, [part, rows, cells]):
                pages[found["page"]] = found["rows"]
            return found and len(pages) == found["total"]

        wait_for(read_another, lambda: f"every page of {part}, after {sorted(pages)}")
        return [row for _, page_ in sorted(pages.items()) for row in page_]


class Tv:
    def __init__(self, pages, api, watched, query="", **options):
        """`watched` is the API's path of a session or a night."""
        self.api, self.watched, self._query = api, watched, query
        self._pretences = 0
        self.page = pages.open(self._address(), **(TV | options))
        self.screen = self.page.locator("#screen")
        self.says = self.page.locator("#says")
        self.audience = self.page.locator(".audience")
        self.crowd = self.page.locator(".crowd, .asides li:has(.icon-crowd)")
        self.away = self.page.locator(".seat:has(.icon-away) .name, .lane:has(.icon-away) .who")
        self.ways_in = self.page.locator(".qr, .code, .letters, .invite").locator("visible=true")
        self.night = NightTv(self.page)

    def watch(self, watched):
        """Turn to another session or night, unless it is the one on show."""
        if watched != self.watched:
            self.watched = watched
            self.page.goto(self._address())
        return self

    def caught_up(self):
        """Wait until it shows the game as it stands, with its charts if it is over."""
        view = self.api.get(followed(self.watched))
        expect(self.screen).to_have_attribute("data-version", str(view["version"]))
        if "guests" in view:
            self.night.showing(view)
        else:
            self._showing_crowd(view)
        if view.get("result"):
            expect(self.page.locator(".recap")).to_be_visible()
            for chart in self.page.locator(".chart").all():
                expect(chart.locator(".ytick").first).to_be_attached()
        self.page.evaluate("document.fonts.ready")
        return self

    def pretend(self, overview):
        """Draw an overview that the API never sent, in the place of its night's."""
        self._pretences -= 1
        view = as_json(replace(overview, version=self._pretences))
        self.page.evaluate("data => dash_clientside.set_props('view', { data })", view)
        self.night.showing(view)
        return self

    def switch(self, name):
        """Turn "Sound" or "Code" on or off, by keyboard."""
        button = self.page.get_by_role("button", name=name, exact=True)
        was = button.get_attribute("aria-pressed")
        button.press("Enter")
        expect(button).not_to_have_attribute("aria-pressed", was)
        return self

    def spills(self):
        """Whatever is cut off, or lies outside its place or the screen."""
        return self.page.evaluate(SPILLS)

    def _showing_crowd(self, view):
        room = self.api.get(f"{self.watched}/room")
        if room["audience"]:
            expect(self.audience).to_contain_text(str(room["audience"]))
        if view["phase"] == "revealing" and room["last"] and room["last"]["answers"]:
            expect(self.crowd).to_be_visible()

    def _address(self):
        return f"{self.api.addresses[0]}/tv/{self.watched.rpartition('/')[2]}{self._query}"


class FedTv(Tv):
    """A TV with these `voices`, whose stream says only what it is fed. It counts its `paints`."""

    def __init__(self, pages, api, watched, voices=(), **options):
        super().__init__(pages, api, watched, **options)
        self.paints = 0
        self.page.add_init_script(f"({VOICES})({json.dumps(voices)})")
        self.page.add_init_script(path=FED_STREAM)
        self.page.reload()
        self.connected(1)
        self.page.on("request", self._count)

    def connected(self, times):
        """Wait until it has opened this many streams, and return the last one's address."""
        return wait_for(lambda: self.page.evaluate(f"fed.urls[{times - 1}]"), "another stream")

    def feed_view(self, view):
        self.page.evaluate("feed", ["state", view])
        expect(self.screen).to_have_attribute("data-version", str(view["version"]))
        return self

    def feed_room(self, connected, audience=0, last=None):
        room = {"connected": connected, "audience": audience, "last": last}
        self.page.evaluate("feed", ["room", room])
        return self

    def cut(self):
        self.page.evaluate("feed", [None, None])
        return self

    def hears(self, *lines):
        """All since the last call: each line's voice and text, or "hush" where it was cut short."""
        self.page.wait_for_function("count => heard.length >= count", arg=len(lines))
        assert self.page.evaluate("heard.splice(0)") == list(lines)

    def _count(self, request):
        self.paints += "screen.children" in (request.post_data or "")
