"""The editor in a browser, worked by its labels, and a deck of riddles to open in it."""

from playwright.sync_api import expect

from tests.harness.console import Organizer


def riddles(count):
    rows = [f"One {n}…,Two {n}…,Three {n}…,Answer {n}" for n in range(1, count + 1)]
    return "\n".join(["part1,part2,part3,solution", *rows]).encode()


class Deck:
    """A private deck of riddles, as the API has it."""

    def __init__(self, api, url, count=5, name="Ours"):
        query = {"game": "aficionado", "name": name, "private": "true"}
        kind = {"Content-Type": "text/csv"}
        made = api.http.post(
            f"{url}/api/v1/decks", params=query, content=riddles(count), headers=kind
        ).json()
        self.api, self.id, self.token = api, made["deck"]["id"], made["token"]
        self.link = f"{url}/decks/{self.id}#token={self.token}"

    def column(self, name):
        return [card[name] for card in self.api.get(f"/decks/{self.id}/cards", self.token)["items"]]


class DeckPage(Organizer):
    """Cards are named by the number that the grid shows."""

    def __init__(self, page):
        super().__init__(page)
        self.status = page.locator("#saving")
        self.rows = page.locator(".ag-center-cols-container [role=row]")
        self.search = page.get_by_role("searchbox")

    def row(self, number):
        numbered = self.page.locator(".number").get_by_text(str(number), exact=True)
        return self.rows.filter(has=numbered)

    def cell(self, number, column):
        return self.row(number).locator(f"[col-id={column}]")

    def write(self, number, column, text):
        self.cell(number, column).click()
        return self.type(text, "Enter")

    def type(self, text, key):
        """Into the open cell."""
        field = self.page.locator("#grid textarea")
        expect(field).to_be_focused()
        field.fill(text)
        field.press(key)
        return self

    def add_file(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.click("Add a file")
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
        return self

    def saved(self):
        expect(self.status).to_have_text("All saved")
        return self
