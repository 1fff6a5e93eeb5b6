"""A room with a console, a TV and phones, and what its guests would say that they played."""

import csv
import json

from playwright.sync_api import expect

from tests.harness.phone import Phone


class Party:
    """`phones` is by name, in seat order. Two names may share one."""

    def __init__(self, pages, organizer, names):
        self.organizer = organizer
        self.tv = organizer.follow_link("Open the TV")
        link = organizer.page.get_by_role("link", name="Join as a player")
        address = link.evaluate("link => link.href")
        self.phones = {name: Phone.open(pages, address).join(name) for name in names}
        expect(organizer.seats).to_have_text(names)
        expect(self.tv.locator(".arrivals")).to_contain_text(names[-1])

    def seat(self, name):
        """That guest's phone, handed over to them."""
        self.phones[name].switch_seat(name)
        return self.phones[name]

    def affinity_round(self, misread, head_start=0):
        """Play a first round, in which `misread` alone is not understood. Gives its turns."""
        names = list(self.phones)
        emotions = {name: self.seat(name).compose() for name in names}
        turns = []
        for place, reader in enumerate(names):
            author = names[place - 1]
            emotion = guess = emotions[author]
            if author == misread:
                guess = "sad" if emotion == "fun" else "fun"
            right = sum(turn["guess"] == turn["emotion"] for turn in turns)
            self._expect_tokens(right, head_start + len(turns) - right)
            text = self.tv.locator(".sentence").inner_text()
            expect(self.organizer.stage).to_contain_text(text)
            self.seat(reader).guess(guess)
            turns.append({"author": author, "text": text, "emotion": emotion, "guess": guess})
        return turns

    def read_riddle(self, reader):
        """Gives its solution, which the TV must not show yet."""
        solution = self.seat(reader).choose()
        self.phones[reader].read()
        expect(self.tv.locator(".call.open")).to_be_visible()
        expect(self.tv.locator("body")).not_to_contain_text(solution)
        return solution

    def buzz(self, name):
        self.seat(name).buzz()
        expect(self.tv.locator(".call.urgent")).to_contain_text(name)

    def expect_points(self, runner, points):
        lane = self.tv.locator(".lane", has_text=runner)
        expect(lane.locator(".points")).to_have_text(str(points))

    def expect_ending(self, *said):
        for text in said:
            expect(self.tv.locator("#outcome")).to_contain_text(text)
            expect(self.organizer.stage.locator(".finished .now")).to_contain_text(text)

    def _expect_tokens(self, harmony, discord):
        expect(self.tv.locator(".token .steps")).to_have_text([str(harmony), str(discord)])


class Recap:
    """The recap on the console: what Plotly drew, and what its links download."""

    def __init__(self, organizer):
        self.page = organizer.page

    def chart(self, title):
        """The traces of a chart, once it is on screen."""
        plot = self._plot(title)
        expect(plot.locator(".trace, .hm").first).to_be_attached()
        return plot.evaluate("plot => plot.data")

    def lines(self, title):
        return {trace["hovertext"]: trace["y"] for trace in self.chart(title)}

    def labels(self, title):
        """The names down a chart's side, as drawn."""
        return self._plot(title).locator(".ytick text")

    def rows(self, link="Download CSV"):
        with self._download(link).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def counts(self, *fields):
        players = json.loads(self._download("Download JSON").read_bytes())["players"]
        return {each["name"]: tuple(each[field] for field in fields) for each in players}

    def _plot(self, title):
        return self.page.locator(".chart", has_text=title).locator(".js-plotly-plot")

    def _download(self, link):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=link).click()
        return download.value.path()
