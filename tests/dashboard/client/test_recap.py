"""A finished game's recap comes, keeps up with its game, and goes with it."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.client.tabs import from_proxy

PROBLEM = {"content_type": "application/problem+json", "body": '{"code": "internal"}'}


@pytest.fixture(params=["tv", "console"])
def kind(request):
    return request.param


@pytest.fixture
def won(api):
    """A printed box's game, in which Zoé found every riddle that she could."""
    table = api.table("aficionado-box", ["Ana", "Bo", "Zoé"], options={"target": 3})
    while (view := table.view())["status"] != "finished":
        ana, _, zoe = table.tokens
        reader = view["board"]["reader"]
        table.move(reader, "award", player=ana if reader == zoe else zoe)
    return table


def test_a_recap_that_fails_is_asked_for_until_it_comes(open_tab, device, won, pages):
    pages.allow("status of (404|500)")
    mishaps = [*[lambda route: route.fulfill(status=500, **PROBLEM)] * 2, from_proxy(404)]
    device.route("**/recap", lambda route: mishaps.pop(0)(route), times=len(mishaps))
    expect(open_tab(won).page.locator(".recap")).to_be_visible()
    assert not mishaps


def test_a_recap_that_the_dashboard_failed_to_draw_is_drawn_again(won, pages, stack):
    def fail_to_draw_twice(route):
        if '"timeline"' in route.request.post_data and len(failed) < 2:
            failed.append(route.fulfill(status=502))
        else:
            route.fallback()

    pages.allow("502|Callback error")
    failed, page = [], pages.open(f"{stack.url}/healthz")
    page.route("**/_dash-update-component*", fail_to_draw_twice)
    page.goto(f"{stack.url}/tv/{won.id}")
    expect(page.locator(".recap")).to_be_visible()
    assert len(failed) == 2


def test_a_recap_follows_its_game_to_the_end(open_tab, won, api, pages):
    pages.allow("status of 404")
    page = open_tab(won).page
    recap = page.locator(".recap")
    expect(recap).to_contain_text("Zoé")

    won.control("undo")
    expect(recap).to_have_count(0)
    won.control("end")
    expect(recap).to_contain_text("Zoé")

    api.send("DELETE", f"{won.path}/players/{[*won.tokens][-1]}?erase=true", None, won.host_token)
    expect(recap).to_contain_text("Player 3")
    expect(recap).not_to_contain_text("Zoé")

    api.send("DELETE", won.path, None, won.host_token)
    expect(recap).to_have_count(0)
    expect(page.locator("body")).not_to_contain_text("Ana")
