"""A night that a tab hosts, and what happens to it from elsewhere."""


class Party:
    def __init__(self, tab, name="Friday"):
        self.tab, self.api = tab.tap("Start a night", night=name), tab.api
        self.id, self.token = tab.session["id"], tab.stores["follow"]["token"]
        self.path = f"/nights/{self.id}"

    @property
    def overview(self):
        return self.api.get(f"{self.path}/overview")

    @property
    def guests(self):
        return {guest["label"]: guest for guest in self.overview["guests"]}

    @property
    def tables(self):
        """The whole view of each table on the overview."""
        return [self.api.get(f"/sessions/{table['id']}") for table in self.overview["tables"]]

    def arrive(self, *names):
        """Each scans the code. Returns their tokens."""
        tokens = [self.api.post(f"{self.path}/guests", {"name": name})["token"] for name in names]
        self.tab.settle()
        return tokens

    def crowd(self, count):
        self.arrive(*(f"Guest{number}" for number in range(1, count + 1)))
        return self.tab

    def send(self, method, path, body=None):
        """As the host, on another device. The tab has yet to hear of it."""
        return self.api.send(method, path, body, self.token)

    def control(self, table, kind):
        self.send("POST", f"/sessions/{table['id']}/controls", {"type": kind})
