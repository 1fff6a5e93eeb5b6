"""The Compose file's services, behind a real nginx with our configuration."""

import json
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.deploy.containers import Compose
from tests.harness.browser import TV
from tests.harness.phone import Phone
from tests.harness.processes import Launcher


@pytest.fixture(scope="module", params=["", "/games/night"], ids=["root", "sub-path"])
def site(request, tmp_path_factory):
    with closing(Launcher(tmp_path_factory.mktemp("compose"))) as launcher:
        yield Compose(launcher, request.param).start()


@pytest.fixture
def http():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client


def test_a_phone_plays_and_the_tv_follows_live(site, pages, connect):
    table = connect(site.url).table("affinity", 2, start=False)
    tv = pages.open(f"{site.url}/tv/{table.id}", **TV)
    expect(tv.get_by_text("Ana").first).to_be_visible()
    phone = Phone.open(pages, f"{site.url}/play/{table.view()['code']}").join("Zoé")
    expect(tv.get_by_text("Zoé").first).to_be_visible()

    table.control("start")
    phone.compose()
    table.play(until=lambda view: view["phase"] == "guessing")
    sentence = table.view()["board"]["sentence"]
    expect(tv.locator("body")).to_contain_text(sentence["cards"][0]["text"])


def test_the_console_and_the_api_s_manual_load(site, pages):
    expect(pages.open(site.url).get_by_role("button").first).to_be_visible()
    expect(pages.open(f"{site.url}/docs").get_by_text("/sessions").first).to_be_visible()


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "//metrics", "/api/%2e%2e/metrics"])
def test_metrics_are_not_served(site, http, path):
    assert site["api"].status("/metrics") == 200
    for root in (site.url, site["proxy"].url):
        assert http.get(root + path, follow_redirects=True).status_code == 404


def test_a_file_past_the_api_s_limit_or_the_proxy_s_is_too_large(site, http):
    for size in range(3_000_000, 12_000_000, 1_000_000):
        reply = http.post(f"{site.url}/api/v1/decks?game=affinity", content=b"x" * size)
        assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


def test_a_guest_cannot_choose_the_address_that_rates_are_counted_by(site, http):
    statuses = {
        http.get(
            f"{site.url}/api/v1/codes/BBBBB", headers={"X-Forwarded-For": f"192.0.2.{number}"}
        ).status_code
        for number in range(45)
    }
    assert statuses == {404, 429}


def test_with_the_api_down_a_client_is_told_to_retry_and_no_id_is_logged(launcher, http):
    proxy = launcher.adopt(Compose(launcher)["proxy"])
    proxy.wait_until(lambda: proxy.status("/"), "it listened")
    reply = http.get(f"{proxy.url}/api/v1/sessions/the-right-to-watch")
    assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.headers["Retry-After"] == "1"
    assert json.loads(proxy.wait_for_log(r'.*"status":503.*')[0])["level"] == "error"
    assert "the-right-to-watch" not in proxy.log
    assert not proxy.passes(*proxy.probes)
