"""A browser that is older than a page allows is told so."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible

FRENCH = "Ce navigateur est trop ancien"


@pytest.mark.parametrize("path", ["/tv/abc", "/", "/play"])
def test_an_old_browser_is_told_in_its_language_though_no_other_script_runs(pages, stack, path):
    pages.allow("DashRenderer is not defined")
    page = pages.open(f"{stack.url}/healthz", locale="fr-CA")
    page.add_init_script("delete window.CSS")
    page.route(
        lambda url: ".js" in url and "too_old" not in url,
        lambda route: route.fulfill(content_type="text/javascript", body=""),
    )
    page.goto(stack.url + path)
    expect(page.get_by_role("alert")).to_contain_text(FRENCH)
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_only_an_old_browser_is_told_and_it_may_try_anyway(pages, stack):
    page = pages.open(f"{stack.url}/play", locale="is")
    notice = page.get_by_text("This browser is too old")
    expect(page.locator("input")).to_be_visible()
    expect(notice).to_have_count(0)

    page.add_init_script("CSS.supports = () => false")
    page.reload()
    expect(page.locator("input")).to_be_visible()
    expect(notice).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Try anyway").press("Enter")
    expect(notice).to_have_count(0)
