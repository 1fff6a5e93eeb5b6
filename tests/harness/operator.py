"""The operator's page in a browser, worked by its labels, and things for it to list."""

from playwright.sync_api import expect

from tests.harness.console import Organizer
from tests.harness.night import HostedNight

KEY = "the-operator-s-own-key"


def upload(api, name, riddles, key=None):
    """Returns the deck's id."""
    rows = (f"One {n}…,Two {n}…,Three {n}…,Answer {n}\n" for n in range(riddles))
    reply = api.http.post(
        f"{api.addresses[0]}/api/v1/decks",
        params={"game": "aficionado", "name": name},
        content="".join(["part1,part2,part3,solution\n", *rows]),
        headers={"Content-Type": "text/csv"} | ({"Authorization": f"Bearer {key}"} if key else {}),
    )
    return reply.json()["deck"]["id"]


def furnish(api):
    """A small server on an ordinary evening."""
    brisk = {"reveal_seconds": 0}
    api.table(
        "affinity", ["Ana", "Bo", "Cléo", "Dev", "Emre"], name="Kitchen", options=brisk
    ).play()
    api.table("affinity", ["Femi", "Gus", "Hana", "Ivo"], name="Gus’s birthday").play(
        until=lambda view: view["turn"] > 4
    )
    api.table("aficionado", ["Jo", "Kim", "Lou"], start=False)
    night = HostedNight(api, "Friday at the library")
    for name in ("Mia", "Noor", "Otto", "Pia", "Quinn", "Rui", "Sam", "Tess"):
        night.arrive(name)
    night.seat("aficionado", table_size=4)
    night.control("start")
    upload(api, "Office riddles", 300)


class Operator(Organizer):
    def __init__(self, page):
        super().__init__(page)
        self.rows = page.locator(".things[aria-busy=false] > li")
        self.titles = self.rows.get_by_role("heading")
        self.notice = page.locator("#notice")
        self.alert = page.locator("main [role=alert]")

    def enter(self, key):
        self.page.locator("#key").fill(key)
        self.page.keyboard.press("Enter")
        return self

    def refresh(self):
        """As when its tab is shown again, which spares the wait for the next figures."""
        with self.page.expect_response("**/server"):
            self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def tile(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def tab(self, name):
        return self.page.locator(".tab", has_text=name)

    def search(self, text):
        self.page.get_by_role("searchbox").fill(text)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".caption")).to_contain_text(text)

    def row(self, title):
        return self.rows.filter(has=self.page.get_by_role("heading", name=title, exact=True))

    def choose(self, action, title):
        self.row(title).get_by_role("button", name=action).click()
        return self
