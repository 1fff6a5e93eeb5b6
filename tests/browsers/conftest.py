"""Firefox and WebKit, each behind its own WebDriver server."""

import shutil
from contextlib import closing

import pytest

from tests.browsers.webdriver import Browser
from tests.harness.network import free_port
from tests.harness.processes import Server
from tests.harness.programs import ENGINES, firefox, program

# The pages are at 127.0.0.1, so with no names resolved Firefox can reach nobody else.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def installed(path):
    assert path, f"These tests need Debian's {', '.join(ENGINES)}, or their like."
    return path


def start_driver(launcher, executable, *flags, **env):
    port, home = free_port(), launcher.path("home")
    home.mkdir()
    command = [executable, "--host=127.0.0.1", f"--port={port}", *flags]
    env |= {"HOME": str(home), "TMPDIR": str(home)}
    return launcher.adopt(Server(command, launcher.path("driver.log"), port, env)).ready("/status")


def start_firefox(launcher):
    options = {"binary": installed(firefox()), "args": ["-headless"], "prefs": QUIET_FIREFOX}
    driver = start_driver(launcher, program("geckodriver"), f"--marionette-port={free_port()}")
    return Browser(driver.url, {"moz:firefoxOptions": options})


def start_webkit(launcher):
    """It has no headless mode. Its driver starts MiniBrowser by itself."""
    xvfb, webkit = (installed(shutil.which(name)) for name in ("Xvfb", "WebKitWebDriver"))
    screen = launcher.run(xvfb, "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1920x1080x24")
    display = screen.wait_for_log(r"(?m)^(\d+)\n")[1]
    driver = start_driver(
        launcher,
        webkit,
        DISPLAY=f":{display}",
        GDK_BACKEND="x11",
        NO_AT_BRIDGE="1",
        WEBKIT_DISABLE_COMPOSITING_MODE="1",
    )
    return Browser(driver.url, {"proxy": {"proxyType": "direct"}})


@pytest.fixture(params=[start_firefox, start_webkit], ids=["firefox", "webkit"])
def engine(request, launcher):
    with closing(request.param(launcher)) as browser:
        yield browser
