"""A guest's phone, driven by taps alone. It reads no words, so it plays in any language."""

import re

from playwright.sync_api import expect

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
PARTS = ("beginning", "middle", "end")


class Phone:
    """Each method waits until its buttons are live, and until the API has replied."""

    def __init__(self, page):
        self.page = page
        self.title = page.locator("h1")
        self.body = page.locator("main")
        self.seat = page.locator(".seat.mine")
        self.alerts = page.locator("[role=alert] p")
        self.announcement = page.locator(".banner.announcement bdi")
        self.night_bar = page.locator(".night-bar")
        self.round_clock = page.locator(".round-clock")
        self.rank = page.locator(".rank.tonight strong")
        self.league_rank = page.locator(".rank.league strong")
        self.crowd = page.locator(".crowd")
        self.own_tally = page.locator(".own-tally")
        self.away = page.locator(".away")

    @classmethod
    def open(cls, pages, url, **options):
        return cls(pages.open(url, **{**SMALL_PHONE, "reduced_motion": "reduce", **options}))

    @property
    def screen(self):
        return self.body.get_attribute("data-screen").split()[0]

    @property
    def player(self):
        return self.seat.get_attribute("data-player")

    def wait_for(self, *screens):
        """Wait for one of these screens, and return which it is."""
        expect(self.body).to_have_attribute(
            "data-screen", re.compile(f"^({'|'.join(screens)})( |$)")
        )
        return self.screen

    def button(self, action, text=None, **data):
        selector = "".join(f'[data-{name}="{value}"]' for name, value in data.items())
        found = self.page.locator(f'[data-action="{action}"]{selector}')
        return found.filter(has=self.page.get_by_text(text, exact=True)) if text else found

    def press(self, control):
        """How this player presses a button or a tick box."""
        control.click()

    def write(self, field, text):
        self.page.locator(f"input[name={field}]").fill(text)

    def tap(self, action, text=None, index=0, **data):
        self.press(self.button(action, text, **data).nth(index))
        expect(self.body).to_have_attribute("aria-busy", "false")

    def select(self, field, value):
        self.page.locator(f"select[name={field}]").select_option(str(value))
        expect(self.body).to_have_attribute("aria-busy", "false")

    def tick(self, field):
        self.press(self.page.locator(f"input[name={field}]"))
        expect(self.body).to_have_attribute("aria-busy", "false")

    # Seats

    def enter_code(self, code):
        self.write("code", code)
        self.tap("enter")

    def join(self, name, *, team=None, child=False):
        self.write("name", name)
        if team:
            self.write("team_name", team)
        if child:
            self.tick("child")
        self.tap("join")
        expect(self.page.locator("input[name=name]")).to_have_count(0)
        return self

    def add_seat(self, name, **fields):
        """The new seat is then the one in play."""
        self.menu("open-add-seat")
        self.join(name, **fields)
        self.switch_seat(name)

    def switch_seat(self, name):
        expect(self.seat.or_(self.button("uncover"))).to_be_visible()
        if self.button("switch-seat", name).count():
            self.tap("switch-seat", name)
        if self.screen == "cover":
            self.tap("uncover")
        expect(self.body).not_to_have_attribute("data-screen", "loading")

    def look_at(self, *screens):
        """Wait for one of these screens, and lift the cover that a shared phone puts over it."""
        while self.wait_for("cover", *screens) == "cover":
            self.tap("uncover")

    def leave(self):
        self.menu("open-leave")
        self.tap("leave")

    # One or two players

    def try_game(self, game):
        """From the first screen."""
        self.tap("try", game=game)

    def add_bot(self):
        self.tap("add-bot")

    def remove_bot(self, index=0):
        self.tap("remove-bot", index=index)

    def narrator(self, on=True):
        self.tap("narrator-on" if on else "narrator-off")

    def next(self):
        """End a reveal."""
        self.tap("next")

    # The audience, which also uses `answer`

    def watch(self):
        self.tap("watch")
        expect(self.own_tally).to_be_visible()
        return self

    def guess_along(self, emotion):
        self.tap("answer", emotion=emotion)

    # A night

    def arrive(self, name=None):
        """Give a name at the night's door; or none, to be welcomed back."""
        self.wait_for("arrive" if name else "welcome")
        if name:
            self.write("name", name)
        self.tap("arrive")
        expect(self.body).not_to_have_attribute("data-screen", re.compile("arrive|welcome|loading"))
        return self

    def wait_for_table(self, session_id):
        """Wait until the night has brought this phone to that table, whatever it shows there."""
        expect(self.body).to_have_attribute("data-table", session_id)
        return self

    def sit_out(self):
        """In a lobby, at an ending or between tables. In a game, use `menu("sit-out")`."""
        self.tap("sit-out")

    def come_back(self):
        self.tap("come-back")

    def rename(self, name):
        if self.button("open-menu").count():
            self.tap("open-menu")
        self.tap("open-rename")
        self.write("name", name)
        self.tap("rename")

    def dismiss(self):
        self.tap("dismiss")

    # Controls

    def menu(self, action):
        """Tap `pause`, `resume`, `extend`, `skip`, `lock` or `unlock` in the menu."""
        self.tap("open-menu")
        self.tap(action)

    def start(self, first=None):
        if first:
            self.tap("first", first)
        self.tap("start")

    def end(self):
        self.menu("open-end")
        self.tap("end")

    def rematch(self, game=None):
        if game:
            self.tap("open-other-game")
        self.tap("rematch", **({"game": game} if game else {}))
        self.wait_for("lobby")

    def overrule(self, *, emotion=None, winner=None):
        """Correct the last turn: to an emotion, to a winner by name, or to nobody."""
        self.menu("open-overrule")
        if emotion:
            self.tap("overrule", emotion=emotion)
        else:
            self.tap("overrule" if winner else "overrule-nobody", winner)

    # Affinity

    @property
    def emotion(self):
        """The secret emotion, while composing."""
        self.look_at("compose", "confirm")
        return self.page.locator(".emotion-card").get_attribute("data-emotion")

    def pick(self, cards=(0, 0, 0)):
        self.look_at("compose")
        for part, index in zip(PARTS, cards, strict=False):
            self.tap("card", index=index, part=part)

    def compose(self, cards=(0, 0, 0)):
        """Returns the secret emotion."""
        emotion = self.emotion
        self.pick(cards)
        self.tap("check")
        self.tap("compose")
        return emotion

    def vote(self, emotion):
        self.tap("vote", emotion=emotion)

    def guess(self, emotion):
        self.wait_for("guess")
        self.vote(emotion)
        self.tap("guess")

    def joker(self, cards=(0,), action="joker"):
        """`cards` count from 0 to 8 across the hand."""
        self.look_at("compose", "composed", "vote", "guess", "straight-face", "reveal")
        self.tap(f"open-{action}")
        for index in cards:
            self.tap("card", index=index)
        self.tap(action)

    def swap(self, cards=(0,)):
        self.joker(cards, "swap")

    # Aficionado

    @property
    def solution(self):
        return self.page.locator(".solution strong").last.text_content()

    @property
    def parts(self):
        """The riddle's three parts, once all are read."""
        read = self.page.locator(".parts li[data-announce]")
        expect(read).to_have_count(3)
        return tuple(read.all_text_contents())

    def choose(self, index=0):
        """Returns the solution."""
        self.look_at("choose")
        self.tap("choose", index=index)
        self.wait_for("read")
        return self.solution

    def read(self, parts=(1, 2, 3)):
        for part in parts:
            self.tap("read", part=part)

    def hint(self, text=None):
        self.tap("open-hint")
        if text:
            self.write("hint", text)
        self.tap("hint" if text else "card-hint")

    def buzz(self):
        self.tap("buzz")

    def pass_(self):
        self.tap("pass")

    def answer(self, text):
        self.write("answer", text)
        self.tap("answer")

    def judge(self, correct):
        self.tap("right" if correct else "wrong")

    def award(self, name):
        self.tap("award", name)

    def give_up(self):
        self.tap("give_up")

    # The printed boxes, which also use `award`, `give_up` and `overrule`

    def ready(self):
        self.tap("ready")

    def record(self, *, emotion, guess):
        self.tap("record-guess", emotion=guess)
        self.tap("record-emotion", emotion=emotion)

    def spend_joker(self):
        self.tap("joker")
