"""Chromium, with pages that remember every error and every request to another origin."""

import re
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

from tests.harness.programs import chromium
from tests.harness.waiting import PATIENCE

# Reaches loopback, but is not a secure context: a page there is as one on a LAN.
LAN_HOST = "party.test"
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
# What is logged when the network goes. The last is Dash's, for a callback that was on its way.
CUT_OFF = "ERR_FAILED|ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED|Callback failed"
# The rest of axe's results would take longer to hand over than to find.
VIOLATIONS = "axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)"

FLAGS = (
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium(), args=FLAGS)


def on_lan(url):
    return url.replace("127.0.0.1", LAN_HOST)


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    results = AxeResults({"violations": page.evaluate(VIOLATIONS)})
    assert not results.violations_count, results.generate_report()


class Pages:
    """Opens each page on a device of its own, with its own storage."""

    def __init__(self, browser):
        self._browser = browser
        self._devices = []
        self._allowed = []
        self._faults = []

    def open(self, url, **options):
        """`options` are those of Playwright's `new_context`."""
        device = self._browser.new_context(**{"locale": "en-GB", **options})
        self._devices.append(device)
        device.set_default_timeout(PATIENCE * 1000)
        device.on("console", self._on_console)
        device.on("weberror", lambda error: self._faults.append(f"uncaught: {error.error}"))
        device.on("request", lambda request: self._on_request(request, url))
        page = device.new_page()
        page.goto(url)
        return page

    def allow(self, pattern):
        """Expect the faults that match, such as `status of 409` or `ERR_INTERNET_DISCONNECTED`."""
        self._allowed.append(pattern)

    @property
    def faults(self):
        return [
            fault
            for fault in self._faults
            if not any(re.search(pattern, fault) for pattern in self._allowed)
        ]

    def close(self):
        for device in self._devices:
            device.close()

    def _on_console(self, message):
        if message.type == "error":
            self._faults.append(f"console: {message.text} ({message.location['url']})")

    def _on_request(self, request, home):
        asked = urlsplit(request.url)
        if asked.scheme not in ("data", "blob") and asked[:2] != urlsplit(home)[:2]:
            self._faults.append(f"left our origin: {request.url}")
