"""What every screen must pass."""

from pathlib import Path

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


def inspect(phone, screen):
    phone.wait_for(screen)
    expect(phone.page.locator(".shield")).to_have_count(0)
    faults = phone.page.evaluate(FAULTS)
    assert not faults, faults
    assert phone.title.text_content() in phone.page.evaluate("window.spoken.join()")
    # Scrolled to its end, nothing of a long screen is under the dock.
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert_accessible(phone.page)


def listen(phone):
    """Record what a screen reader is told, in `window.spoken`."""
    phone.page.evaluate("""() => {
      const region = document.querySelector("[role=status]");
      window.spoken = [region.textContent];
      const record = () => spoken.push(region.textContent);
      new MutationObserver(record).observe(region, { childList: true });
    }""")
    return phone
