"""The editor in a browser, worked by its labels, and a deck of riddles to open in it."""

from playwright.sync_api import expect

from tests.harness.console import Organizer


def riddles(count):
    rows = [f"One {n}…,Two {n}…,Three {n}…,Answer {n}" for n in range(1, count + 1)]
    return "\n".join(["part1,part2,part3,solution", *rows]).encode()


class Deck:
    """A private deck of riddles, as the API has it."""

    def __init__(self, api, url, count=5, name="Ours", file=None):
        query = {"game": "aficionado", "name": name, "private": "true"}
        kind = {"Content-Type": "text/csv"}
        made = api.http.post(
            f"{url}/api/v1/decks", params=query, content=file or riddles(count), headers=kind
        ).json()
        self.api, self.id, self.token = api, made["deck"]["id"], made["token"]
        self.url = f"{url}/api/v1/decks/{self.id}"
        self.link = f"{url}/decks/{self.id}#token={self.token}"

    def column(self, name):
        return [card[name] for card in self.api.get(f"/decks/{self.id}/cards", self.token)["items"]]

    def delete(self):
        owner = {"Authorization": f"Bearer {self.token}"}
        self.api.http.delete(self.url, headers=owner).raise_for_status()


class DeckPage(Organizer):
    """Cards are named by the number that the grid shows."""

    def __init__(self, page):
        super().__init__(page)
        self.status = page.locator("#saving")
        self.footer = page.locator("#below")
        self.open_cell = page.locator("#grid textarea")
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
        expect(self.open_cell).to_be_focused()
        self.open_cell.fill(text)
        self.open_cell.press(key)
        return self

    def paste(self, text):
        """Into the open cell, through the clipboard."""
        expect(self.open_cell).to_be_focused()
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.open_cell.press("ControlOrMeta+v")
        return self

    def download(self, button):
        with self.page.expect_download() as download:
            self.click(button)
        return download.value.path().read_text("utf-8-sig")

    def footer_buttons(self):
        """Where each is on the screen."""
        return [button.bounding_box() for button in self.footer.get_by_role("button").all()]

    def add_file(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.click("Add a file")
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
        return self

    def saved(self):
        expect(self.status).to_have_text("All saved")
        return self
