"""A night that is run over real HTTP, with its guests' tokens."""

from tests.harness.api import PlayedTable


class HostedNight:
    def __init__(self, api, name="Friday", key=None, **fields):
        made = api.post("/nights", {"name": name, **fields}, key)
        self.api, self.token, self.id = api, made["token"], made["night"]["id"]
        self.code, self.path = made["night"]["code"], f"/nights/{self.id}"
        # Of the guests who came through `arrive`, by id.
        self.tokens = {}

    def next_week(self, name="Next Friday"):
        night = HostedNight(self.api, name, self.token, follows=self.id)
        night.tokens = dict(self.tokens)
        return night

    def arrive(self, name, token=None, **fields):
        """Returns the guest's id. With the host's token, the name is only listed."""
        came = self.api.post(f"{self.path}/guests", {"name": name, **fields}, token)
        self.tokens[came["guest"]["id"]] = came["token"]
        return came["guest"]["id"]

    def crowd(self, count):
        return [self.arrive(f"Visitor {len(self.tokens) + 1}") for _ in range(count)]

    def overview(self):
        return self.api.get(f"{self.path}/overview")

    def guest(self, guest):
        return self.api.get(f"{self.path}/guests/{guest}", self.token)

    def change(self, guest, **fields):
        return self.api.send("PATCH", f"{self.path}/guests/{guest}", fields, self.token)

    def erase(self, guest):
        self.api.send("DELETE", f"{self.path}/guests/{guest}", token=self.token)

    def seat(self, game, **fields):
        """A round. Returns the overview."""
        return self.api.post(f"{self.path}/rounds", {"game": game, **fields}, self.token)

    def control(self, kind, **fields):
        return self.api.post(f"{self.path}/controls", {"type": kind, **fields}, self.token)

    def table(self, game, players=3, **fields):
        """One that is added by hand."""
        return self.api.table(game, players, key=self.token, night=self.id, **fields)

    def tables(self):
        """The current round's, each with the tokens of those of its guests that are known here."""
        night = self.overview()
        rows = (row for row in night["tables"] if row["round"] == night["round"]["number"])
        return [self.played(row) for row in rows if not row["rematch"]]

    def played(self, row):
        view = self.api.get(f"/sessions/{row['id']}")
        present = [player["id"] for player in view["players"] if player["state"] != "left"]
        seats = zip(present, row["guests"], strict=True)
        tokens = {seat: self.tokens[guest] for seat, guest in seats if guest in self.tokens}
        return PlayedTable(self.api, row["id"], self.token, tokens)

    def standings(self, sheet="standings"):
        rows = self.overview()[sheet]
        return [(row["name"], row["games"], row["wins"], row["points"]) for row in rows]
