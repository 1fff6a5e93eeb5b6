"""As much of the W3C WebDriver protocol as these tests need."""

from contextlib import closing

import httpx

from tests.harness.waiting import PATIENCE, wait_for

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# The page may redraw or cover an element between our finding it and our using it.
REDRAWN = (
    "no such element",
    "stale element reference",
    "element not interactable",
    "element click intercepted",
)
HEAR_FAULTS = """
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(`${reason}`));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
CENTRE = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"


class Refusal(Exception):
    """Its arguments are the protocol's error code, and a message."""


class Browser:
    def __init__(self, driver_url, capabilities):
        self._http = httpx.Client(base_url=driver_url, timeout=2 * PATIENCE, trust_env=False)
        self._session = "/session"
        self._focused = None
        wanted = {**capabilities, "timeouts": {"pageLoad": PATIENCE * 1000}}
        self._session += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def send(self, path, method="POST", **body):
        reply = self._http.request(
            method, self._session + path, json=body if method == "POST" else None
        )
        value = reply.json()["value"]
        if reply.is_error:
            raise Refusal(value["error"], value["message"])
        return value

    def open(self, url, width, height, left=0):
        """A window, since a tab behind another is hidden, and would not follow its game."""
        window = Window(self, self.send("/window/new", type="window")["handle"])
        window.send("/window/rect", x=left, y=0, width=width, height=height)
        window.load("/url", url=url)
        return window

    def turn_to(self, handle):
        if handle != self._focused:
            self.send("/window", handle=handle)
            self._focused = handle

    def close(self):
        with closing(self._http):
            self.send("", "DELETE")


class Window:
    """Each method that takes a CSS selector waits for it to match."""

    def __init__(self, browser, handle):
        self._browser, self._handle = browser, handle

    def send(self, path, **body):
        self._browser.turn_to(self._handle)
        return self._browser.send(path, **body)

    def run(self, script, *args):
        return self.send("/execute/sync", script=script, args=args)

    def load(self, path, **body):
        self.send(path, **body)
        self.run(HEAR_FAULTS)

    def reload(self):
        assert self.faults == []
        self.load("/refresh")

    @property
    def faults(self):
        """Uncaught errors and what the content policy blocked, since the page finished loading."""
        return self.run("return window.faults")

    def shows(self, selector, text=""):
        self._wait(lambda: any(text in each for each in self.run(TEXTS, selector)), selector, text)

    def click(self, selector):
        self._use(selector, "click")

    def type(self, selector, text):
        self._use(selector, "value", text=text)

    def _use(self, selector, action, **body):
        def used():
            try:
                element = self.send("/element", using="css selector", value=selector)
                self.run(CENTRE, element)
                self.send(f"/element/{element[ELEMENT]}/{action}", **body)
            except Refusal as refusal:
                if refusal.args[0] not in REDRAWN:
                    raise
                return False
            return True

        self._wait(used, selector)

    def _wait(self, condition, *what):
        page = "return document.body.innerText"
        wait_for(condition, lambda: f"{what}, with faults {self.faults}, in:\n{self.run(page)}")
