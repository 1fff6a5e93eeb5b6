"""Players who do not simply tap once."""

import pytest
from playwright.sync_api import expect

from tests.harness.phone import Phone

MOST_TABS = 40


class KeyboardPhone(Phone):
    def reach(self, control):
        expect(control).to_be_enabled()
        for _ in range(MOST_TABS):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Space")

    def write(self, field, text):
        self.reach(self.page.locator(f"input[name={field}]"))
        self.page.keyboard.type(text)


class DoubleTapPhone(Phone):
    """Its second tap comes after the reply, when another button may be under the finger."""

    def __init__(self, page):
        super().__init__(page)
        page.clock.install(time=0)
        page.clock.pause_at(1)

    def press(self, control):
        expect(control).to_be_enabled()
        self.page.clock.run_for(400)
        control.hover()
        for _ in range(2):
            self.page.mouse.down()
            self.page.mouse.up()
            expect(self.body).to_have_attribute("aria-busy", "false")
