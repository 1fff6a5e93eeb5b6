"""A night's tables played out, a few seats on phones and the rest through the API."""

from collections import defaultdict

from tests.api.calls import sentence


class Room:
    """`results` is what the guests would say: by guest, their games, wins and points."""

    def __init__(self, api, night_id):
        self.api, self.path = api, f"/nights/{night_id}"
        # By guest.
        self.tokens, self.phones = {}, {}
        self.results = defaultdict(lambda: [0, 0, 0])

    def overview(self):
        return self.api.get(f"{self.path}/overview")

    def id_of(self, name):
        return next(guest["id"] for guest in self.overview()["guests"] if guest["name"] == name)

    def arrive(self, name, token=None):
        came = self.api.post(f"{self.path}/guests", {"name": name}, token)
        self.tokens[came["guest"]["id"]] = came["token"]

    def tables(self):
        rows = (row for row in self.overview()["tables"] if row["status"] != "finished")
        return [RoomTable(self, row) for row in rows]

    def seating(self):
        night = self.overview()
        names = {table["id"]: table["name"] for table in night["tables"]}
        return {guest["name"]: names[guest["table"]] for guest in night["guests"] if guest["table"]}

    def ranking(self, names):
        """As (rank, name, games, wins, points), sorted."""
        scores = [counts[1:] for counts in self.results.values()]
        return sorted(
            (1 + sum(score > counts[1:] for score in scores), names[guest], *counts)
            for guest, counts in self.results.items()
        )


class RoomTable:
    def __init__(self, room, row):
        self.room, self.api, self.path = room, room.api, f"/sessions/{row['id']}"
        seats = [player["id"] for player in self.view()["players"] if player["state"] != "left"]
        self.guests = dict(zip(seats, row["guests"], strict=True))
        self.phones = {seat: room.phones[g] for seat, g in self.guests.items() if g in room.phones}
        for phone in self.phones.values():
            phone.wait_for_table(row["id"])

    def view(self, seat=None):
        return self.api.get(self.path, self.room.tokens[self.guests[seat]] if seat else None)

    def move(self, seat, type, **fields):
        token = self.room.tokens[self.guests[seat]]
        self.api.post(f"{self.path}/moves", {"type": type, **fields}, token)

    def riddle(self):
        """One point wins, and a phone takes it where one can."""
        reader = self.view()["board"]["reader"]
        finder = next(seat for seat in (*self.phones, *self.guests) if seat != reader)
        if phone := self.phones.get(reader):
            phone.choose(), phone.read()
        else:
            self.move(reader, "choose", riddle=self.view(reader)["you"]["riddles"][0]["id"])
            for part in (1, 2, 3):
                self.move(reader, "read", part=part)
        self.phones[finder].buzz() if finder in self.phones else self.move(finder, "buzz")
        phone.judge(True) if phone else self.move(reader, "judge", player=finder, correct=True)
        self._note(winners=[finder], scorers=[finder])

    def sentences(self, understood):
        """One round, in which every guess is right or every guess is wrong."""
        emotions = {}
        for seat in self.guests:
            if seat in self.phones:
                emotions[seat] = self.phones[seat].compose()
            else:
                emotions[seat] = self.view(seat)["you"]["emotion"]
                self.move(seat, **sentence(self, seat))
        for _ in self.guests:
            board = self.view()["board"]
            emotion, holder = emotions[board["sentence"]["author"]], board["totem"]
            guess = emotion if understood else "sad" if emotion == "fun" else "fun"
            if holder in self.phones:
                self.phones[holder].guess(guess)
            else:
                self.move(holder, "guess", emotion=guess)
        self._note(*[self.guests if understood else []] * 2)

    def printed_riddle(self):
        view = self.view()
        finder = next(
            p
            for p in reversed(view["players"])
            if p["id"] in {*self.guests} - {view["board"]["reader"]}
        )
        if self.phones:
            next(iter(self.phones.values())).award(finder["name"])
        else:
            self.move(finder["id"], "award", player=finder["id"])
        self._note(winners=[finder["id"]], scorers=[finder["id"]])

    def _note(self, winners, scorers):
        assert self.view()["status"] == "finished"
        for seat, guest in self.guests.items():
            for place, count in enumerate((1, seat in winners, seat in scorers)):
                self.room.results[guest][place] += count
