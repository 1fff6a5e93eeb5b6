"""The phone and the TV, in Firefox and in WebKit, which is the engine of every iPhone."""

PARTS = ("beginning", "middle", "end")
# So that no slow machine runs out of time, or misses a verdict.
LONG = 600


class Party:
    """Zoé plays on a phone, and Ana and Bo through the API."""

    def __init__(self, engine, url, table):
        self.table = table
        self.tv = engine.open(f"{url}/tv/{table.id}", 1280, 800, left=600)
        self.phone = engine.open(f"{url}/play/{table.view()['code']}", 500, 900)
        self.phone.type("input[name=name]", "Zoé")
        self.tap("join")
        self.tv.shows("#screen", "Zoé")
        self.ana, self.bo, self.zoe = (player["id"] for player in table.view()["players"])

    def tap(self, action, **data):
        marks = "".join(f'[data-{name}="{value}"]' for name, value in data.items())
        self.phone.shows("body:not(:has(.shield)) main[aria-busy=false]")
        self.phone.click(f"[data-action={action}]{marks}:not([aria-disabled=true])")
        self.phone.shows("main[aria-busy=false]")

    def reaches(self, phase):
        """Waits until both screens show the game in this phase."""
        view = self.table.wait_for(lambda view: view["phase"] == phase)
        self.tv.shows(f'#screen[data-version="{view["version"]}"]')
        self.phone.shows(f'main[data-version="{view["version"]}"]')

    def rematch(self, game, **options):
        """Both screens must follow by themselves."""
        self.table.id = self.table.control("rematch", game=game, options=options)["id"]
        self.phone.shows("main[data-screen^=lobby]")

    def play_affinity(self):
        """Zoé composes, reloads, and guesses Bo's sentence."""
        self.table.control("start", first=self.zoe)
        for part in PARTS:
            self.tap("card", part=part)
        self.tap("check")
        self.tap("compose")
        self.phone.reload()

        emotion = self.table.view(self.bo)["you"]["emotion"]
        for player in (self.ana, self.bo):
            hand = self.table.view(player)["you"]["hand"]
            self.table.move(player, "compose", **{part: hand[part][0]["id"] for part in PARTS})
        self.reaches("guessing")
        self.tap("vote", emotion=emotion)
        self.tap("guess")
        self.reaches("revealing")

    def play_aficionado(self):
        """Ana reads. Zoé buzzes, reloads, and types the solution."""
        self.table.control("start", first=self.ana)
        riddle = self.table.view(self.ana)["you"]["riddles"][0]
        chosen = self.table.move(self.ana, "choose", riddle=riddle["id"])
        solution = chosen["you"]["riddle"]["solution"]
        for part in (1, 2, 3):
            self.table.move(self.ana, "read", part=part)
        self.reaches("open")
        self.tap("buzz")
        self.reaches("answering")
        self.phone.reload()

        self.phone.type("input[name=answer]", solution)
        self.tap("answer")
        self.reaches("revealing")
        return solution

    @property
    def turn(self):
        (only,) = self.table.client.get(f"{self.table.path}/recap")["turns"]
        return only


def test_a_phone_plays_both_games_and_survives_a_reload_while_the_tv_follows(engine, stack, api):
    timers = {"compose_seconds": LONG, "guess_seconds": LONG, "reveal_seconds": 60}
    table = api.table("affinity", ["Ana", "Bo"], start=False, options=timers)
    party = Party(engine, stack.url, table)

    party.play_affinity()
    turn = party.turn
    assert (turn["reader"], turn["guess"]) == (party.zoe, turn["emotion"])
    party.tv.shows("#screen", turn["text"])
    table.control("end")
    party.tv.shows(".recap .chart .ytick")

    timers = dict.fromkeys(("read_seconds", "buzz_seconds", "answer_seconds"), LONG)
    party.rematch("aficionado", answers="typed", reveal_seconds=60, **timers)
    solution = party.play_aficionado()
    assert party.turn["winner"]["player"] == party.zoe
    party.tv.shows("#screen", solution)

    for window in (party.tv, party.phone):
        assert window.faults == []
        assert window.run("return document.querySelector('body > [role=alert][lang]')") is None
