"""The organizer's console in a browser, worked by its labels as a person would work it."""

import re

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
        self.pasted = page.locator("#field-guests")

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
        return self.page.locator("#head .badge", has_text="Code").inner_text().split()[1]

    def add(self, *names):
        self.names.fill(", ".join(names))
        self.names.press("Enter")
        expect(self.seats.last).to_have_text(names[-1])
        return self

    def rules(self, *ticks, typed=None):
        """Tick the boxes whose labels start so, and fill fields by label."""
        return self._choose("Change the rules", ticks, typed)

    def _choose(self, button, ticks, typed):
        self.click(button)
        for label in ticks:
            self.dialog.get_by_text(label).click()
        for label, text in (typed or {}).items():
            self.dialog.get_by_label(label).fill(text)
        return self._answer("Save")

    def try_it(self, game):
        """`game` is its name on screen. Returns this page, which has become the phone's."""
        self.page.get_by_role("link", name=f"Try it now ({game})").click()
        self.clicks += 1
        return self.page

    def expect_away(self, *names):
        """Exactly these are marked in the list of players."""
        away = self.page.locator(".seat", has=self.page.locator(".away"))
        expect(away.locator(".name")).to_have_text(list(names))
        return self

    def invite_link(self, who):
        """For `players` or `watchers`, or at a night `guests`."""
        copy = self.click("Invite").button(f"Copy the link for {who}")
        link = self.dialog.locator(".copyable", has=copy).locator("code").inner_text()
        self._answer("Close")
        return link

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

    def list_guests(self, *names):
        """Paste names, and wait until they are all on the night's list."""
        self.pasted.fill("\n".join(names))
        self.click("Add to the list")
        expect(self.pasted).to_have_value("")
        return self

    def expect_guests(self, count):
        expect(self.page.locator(".guest-list h2")).to_have_text(re.compile(f"^{count} guest"))
        return self

    def find_guest(self, label):
        """Bring a guest's row onto the page. A short list has no search field."""
        expect(self.dialog).to_be_hidden()
        expect(self.page.locator(".guest-list")).to_be_visible()
        if self.field("Find a guest").is_visible():
            self.field("Find a guest").fill(label)
            self.click("Find")
            expect(self.page.locator(".filters")).to_contain_text(f"“{label}”")
        return self

    def rest(self, label):
        expect(
            self.find_guest(label).click(f"Rest {label}").button(f"Wake {label}")
        ).to_be_visible()
        return self

    def erase_guest(self, label):
        self.find_guest(label).click(f"Edit {label}", "Erase this guest")
        return self._answer("Yes, erase them")

    def move_guest(self, label):
        """The private link for their new phone."""
        return self.find_guest(label).click(f"Edit {label}", "Move to a new phone").private_link()

    def merge_guests(self, label, other, phone_of=None):
        self.find_guest(label).click(f"Edit {label}", "Merge with another guest")
        expect(self.dialog).to_contain_text("Who is the same person")
        if self.field("Another name").is_visible():
            self.field("Another name").fill(other)
            self.click("Find", within=self.dialog)
            expect(self.dialog.locator(".item").first).to_have_text(other)
        self.click(other, within=self.dialog)
        if phone_of:
            self.dialog.get_by_text(f"The phone of {phone_of},").click()
        return self._answer("Yes, merge them")

    def plan_round(self, game=None, size=None, *ticks, typed=None):
        """`game` is its name on screen. `ticks` and `typed` are for More choices, as in `rules`."""
        if game:
            self.click(f"A round of {game}")
        if size:
            self.click(f"Tables of {size}")
        return self._choose("More choices", ticks, typed) if ticks or typed else self

    def seat_round(self, number):
        self.click(f"Seat round {number}")
        return self.expect_round(f"Round {number} is seated")

    def start_round(self):
        return self.click("Start all tables").expect_round("is under way")

    def end_round(self):
        return self.click("End all games")._answer("Yes, end them").expect_round("is over")

    def expect_round(self, text):
        expect(self.page.locator(".night-controls h2")).to_contain_text(text)
        return self

    def announce(self, text):
        self.click("Announce").field("For the TV and every phone").fill(text)
        return self._answer("Show it")

    def finish_night(self):
        """With no game under way, which would ask first."""
        return self.click("Finish the night").expect_round("The night is finished")

    def next_week(self, name):
        self.click("Next week’s night").field("Name of the night").fill(name)
        self.click("Open it")
        expect(self.title).to_have_text(name)
        return self

    def ranking(self, name="standings"):
        """Every page of `standings` or `league`, as (rank, label, games, wins, points)."""
        rows = self.page.locator(f".ranking.{name} tbody tr")
        span = self.page.locator(f".of-{name} .pager p")
        expect(rows.first).to_be_visible()
        found = rows.all_inner_texts()
        total = int(span.inner_text().split()[-1]) if span.count() else 0
        while total:
            self.click(f"Next page of the {name}")
            expect(span).to_have_text(re.compile(f"^{len(found) % total + 1} to"))
            if len(found) == total:
                break
            found += rows.all_inner_texts()
        cells = (row.split("\t") for row in found)
        return [(int(rank), label, *map(int, counts)) for rank, label, *counts in cells]

    def _answer(self, button):
        self.click(button)
        expect(self.dialog).to_be_hidden()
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
