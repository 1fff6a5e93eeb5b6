"""The organizer's console in a browser, worked by its labels as a person would work it."""

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


class Organizer:
    """`clicks` counts every click made through it."""

    def __init__(self, page):
        self.page, self.clicks = page, 0
        self.title = page.locator("h1")
        self.stage = page.locator("#stage")
        self.dialog = page.get_by_role("dialog")
        self.seats = page.locator(".seat .name")

    @classmethod
    def open(cls, pages, url, device=LAPTOP, **options):
        return cls(pages.open(url, **{**device, "reduced_motion": "reduce", **options}))

    @classmethod
    def hosting(cls, pages, url, table, **options):
        return cls.open(pages, f"{url}/#game={table.id}&token={table.host_token}", **options)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def click(self, *names, within=None):
        for name in names:
            self.button(name, within).click()
            self.clicks += 1
        return self

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    @property
    def names(self):
        return self.page.locator("#field-names")

    @property
    def code(self):
        return self.page.locator("#head-table .badge", has_text="Code").inner_text().split()[1]

    def add(self, *names):
        self.names.fill(", ".join(names))
        self.names.press("Enter")
        expect(self.seats.last).to_have_text(names[-1])
        return self

    def rules(self, *ticks, typed=None):
        """Tick the boxes whose labels start so, and fill fields by label."""
        self.click("Change the rules")
        for label in ticks:
            self.dialog.get_by_text(label).click()
        for label, text in (typed or {}).items():
            self.dialog.get_by_label(label).fill(text)
        self.click("Save")
        expect(self.dialog).to_be_hidden()
        return self

    def start_night(self, name):
        self.field("Name of the night").fill(name)
        self.click("Start a night")
        expect(self.title).to_have_text(name)
        return self

    def add_table(self, name, button):
        self.field("Name of the table").fill(name)
        self.click(button)
        expect(self.title).to_have_text(name)
        return self

    def follow_link(self, name):
        """The tab that a link opens."""
        with self.page.context.expect_page() as opened:
            self.page.get_by_role("link", name=name, exact=True).click()
        self.clicks += 1
        return opened.value

    def private_link(self):
        """The link in the open dialog, which is then closed."""
        link = self.dialog.locator(".private-link").inner_text()
        self.click("Close")
        expect(self.dialog).to_be_hidden()
        return link
