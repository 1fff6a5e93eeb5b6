"""The TV, the console or the phone, as far as they are alike."""

import re

from playwright.sync_api import expect

from tests.harness.waiting import wait_for

STREAM = re.compile(r"/stream(\?|$)")
ADDRESSES = {
    "tv": "/tv/{id}",
    "console": "/#game={id}&token={token}",
    "phone": "/play/{code}#token={token}",
}
# A browser under test shows all its tabs at once.
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def from_proxy(status, **headers):
    return lambda route: route.fulfill(status=status, headers=headers, body="<h1>No route</h1>")


def refusing(code):
    """As the API does when the server is nearly full, or an address has stored its day's worth."""
    status, seconds = {"storage_full": (503, 300), "rate_limited": (429, 86_400)}[code]
    headers = {"Content-Type": "application/problem+json", "Retry-After": str(seconds)}
    return lambda route: route.fulfill(status=status, headers=headers, json={"code": code})


class Tab:
    def __init__(self, page, kind):
        self.page, self.kind = page, kind
        self.offline = page.get_by_text("Offline. Reconnecting…")
        self.streams = set()
        page.on("request", lambda asked: STREAM.search(asked.url) and self.streams.add(asked))
        page.on("requestfailed", lambda asked: self.streams.discard(asked))
        page.on("requestfinished", lambda asked: self.streams.discard(asked))

    def go_to(self, root, table):
        names = {"id": table.id, "token": table.host_token, "code": table.view()["code"]}
        self.page.goto(root + ADDRESSES[self.kind].format(**names))
        return self

    def shows(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()
        return self

    def hide(self):
        self.page.evaluate(SET_HIDDEN, True)
        return self

    def show(self):
        self.page.evaluate(SET_HIDDEN, False)
        return self

    def wait_until(self, condition, what):
        """Playwright delivers its events only during a call."""
        wait_for(lambda: self.page.evaluate("true") and condition(), what)

    def holds_streams(self, count):
        self.wait_until(lambda: len(self.streams) == count, f"{count} open streams")
