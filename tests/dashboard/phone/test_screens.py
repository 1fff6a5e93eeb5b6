"""A tour of every screen at 360 px, with a full table and the longest names."""

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import NAMES, compose, read_riddle, untimed, upload
from tests.harness.phone import PARTS, Phone

HOSTILE = "<b>bold</b> [link](x) =1+1 🎉 שלום {text} $& <script>alert(1)</script>"
TIMERS = {"reveal_seconds": 60}


def longest(start):
    return f"{start} {HOSTILE} {'and on it goes ' * 14}"[:199] + "!"


def test_finding_a_table_and_waiting_in_its_lobby(api, pages, stack):
    pages.allow("status of 40[49]")
    table = untimed(api, "aficionado", [], start=False, name="Salon " * 10, options={"teams": True})
    for index, name in enumerate(NAMES[1:7]):
        table.join(name, team_name=NAMES[index // 2])
    phone = listen(Phone.open(pages, f"{stack.url}/play", locale="fr-FR"))
    expect(phone.title).to_have_text("Rejoindre une partie")
    inspect(phone, "code")
    phone.enter_code("AB")
    expect(phone.alerts).to_contain_text("cinq ou six lettres")
    phone.enter_code("AAAAA")
    expect(phone.alerts).to_contain_text("introuvable")
    phone.enter_code(f" {table.view()['code'].lower()} ")
    expect(phone.title).to_have_text("Join Aficionado")
    phone.write("name", "FAY")
    phone.tap("join")
    expect(phone.alerts).to_have_text("Someone here has that name. Pick another.")
    inspect(phone, "join")
    phone.tap("team", NAMES[2])
    phone.join(NAMES[0])
    inspect(phone, "lobby")
    for name in NAMES[:7]:
        expect(phone.page.locator(".tag").get_by_text(name, exact=True)).to_be_visible()
    assert phone.player in table.view()["teams"][2]["players"]
    phone.tap("open-edit-seat")
    inspect(phone, "edit-seat")
    phone.write("team_name", NAMES[0])
    phone.tap("save")
    assert phone.player in table.view()["teams"][0]["players"]
    phone.menu("open-leave")
    inspect(phone, "leave")
    phone.tap("leave")
    phone.wait_for("join")
    assert len(table.view()["players"]) == 6


def test_affinity_in_german_whose_words_are_the_longest(api, scan):
    options = {**TIMERS, "harmony_goal": 1, "compose_seconds": 600, "guess_seconds": 600}
    table = untimed(
        api,
        "affinity",
        NAMES[:8],
        start=False,
        language="de",
        shared_controls=True,
        options=options,
    )
    me, second, *others = table.tokens
    phone = listen(scan(table, table.tokens[me]))
    expect(phone.title).to_have_text("Sind alle da?")
    inspect(phone, "lobby")
    phone.start()
    phone.pick((0, 1))
    inspect(phone, "compose")
    phone.tap("open-joker")
    phone.tap("card", index=4)
    inspect(phone, "joker")
    phone.tap("joker")
    phone.pick()
    phone.tap("check")
    inspect(phone, "confirm")
    phone.tap("compose")
    inspect(phone, "composed")
    compose(table, second, *others)
    emotion = table.view(others[-1])["you"]["emotion"]
    for voter in others[:-1]:
        table.move(voter, "vote", emotion=emotion)
    phone.vote(emotion)
    inspect(phone, "guess")
    phone.tap("guess")
    inspect(phone, "reveal")
    phone.tap("open-menu")
    inspect(phone, "menu")
    phone.tap("open-overrule")
    inspect(phone, "overrule")
    phone.tap("back")
    phone.menu("skip")
    inspect(phone, "straight-face")
    table.move(second, "guess", emotion=table.view(me)["you"]["emotion"])
    table.control("skip")
    inspect(phone, "vote")
    phone.menu("pause")
    inspect(phone, "paused")
    phone.tap("resume")
    while table.view()["status"] != "finished":
        table.control("skip")
    inspect(phone, "finished")
    phone.tap("open-other-game")
    inspect(phone, "other-game")
    phone.tap("rematch", game="aficionado")
    phone.wait_for("lobby")
    expect(phone.body).to_contain_text("Wer zuletzt den Fernseher")


def test_the_reader_s_screens(api, scan):
    options = {**TIMERS, "target": 1, "read_seconds": 600}
    table = untimed(api, "aficionado", NAMES, language="de", options=options)
    me, wide, *_ = table.tokens
    phone = listen(scan(table, table.tokens[me]))
    inspect(phone, "choose")
    solution = phone.choose()
    assert solution == table.view(me)["you"]["riddle"]["solution"]
    phone.read([1])
    inspect(phone, "read")
    phone.tap("open-hint")
    inspect(phone, "hint")
    phone.tap("card-hint")
    phone.read([2, 3])
    inspect(phone, "listen")
    table.move(wide, "buzz")
    inspect(phone, "judge")
    phone.judge(correct=False)
    phone.award(NAMES[3])
    inspect(phone, "reveal")
    table.control("skip")
    inspect(phone, "finished")
    expect(phone.page.locator(".winners")).to_have_text(NAMES[3])


def test_a_guesser_s_screens_with_typed_answers(api, scan):
    options = {**TIMERS, "target": 1, "answers": "typed", "buzz_seconds": 600}
    table = untimed(api, "aficionado", NAMES, options=options)
    reader, me, rival, *_ = table.tokens
    phone = listen(scan(table, table.tokens[me]))
    inspect(phone, "await-riddle")
    riddle = table.view(reader)["you"]["riddles"][0]["id"]
    solution = table.move(reader, "choose", riddle=riddle)["you"]["riddle"]["solution"]
    table.move(reader, "read", part=1)
    inspect(phone, "buzzer")
    expect(phone.button("buzz")).to_be_disabled()
    table.move(reader, "read", part=2)
    table.move(reader, "read", part=3)
    expect(phone.button("buzz")).to_be_enabled()
    inspect(phone, "buzzer")
    table.move(reader, "hint", text=HOSTILE)
    table.move(rival, "buzz")
    expect(phone.button("buzz")).to_be_disabled()
    table.move(rival, "answer", text=HOSTILE)
    expect(phone.page.locator(".aside")).to_have_text(
        [f"Hint: {HOSTILE}", f"{NAMES[2]} tried “{HOSTILE}”"]
    )
    phone.buzz()
    inspect(phone, "answer")
    phone.answer(f"zz{solution}")
    inspect(phone, "speak")
    judge = listen(scan(table, table.tokens[reader]))
    inspect(judge, "judge")
    expect(judge.page.locator(".typed strong")).to_have_text(f"zz{solution}")
    judge.judge(correct=True)
    expect(phone.title).to_have_text("You found it!")
    table.control("skip")
    inspect(phone, "finished")
    expect(phone.body).to_contain_text("You won!")


def test_the_longest_sentence_cards_show_as_typed(api, scan):
    cards = [{part: longest(f"{part} {number}") for part in PARTS} for number in range(12)]
    table = untimed(api, "affinity", deck=upload(api, "affinity", cards))
    me, *others = table.tokens
    phone = listen(scan(table, table.tokens[me]))
    hand = table.view(me)["you"]["hand"]
    expect(phone.button("card")).to_have_text([one["text"] for part in PARTS for one in hand[part]])
    phone.pick()
    inspect(phone, "compose")
    phone.compose()
    compose(table, *others)
    inspect(phone, "guess")
    expect(phone.page.locator(".sentence")).to_have_text(table.view()["board"]["sentence"]["text"])


def test_the_longest_riddles_show_as_typed(api, scan):
    columns = ("part1", "part2", "part3", "solution")
    riddles = [{column: longest(f"{column} {number}") for column in columns} for number in range(3)]
    table = untimed(
        api,
        "aficionado",
        deck=upload(api, "aficionado", riddles),
        options={**TIMERS, "answers": "typed"},
    )
    phone = listen(scan(table, list(table.tokens.values())[1]))
    solution = read_riddle(table)
    expect(phone.page.locator(".parts li")).to_have_text(table.view()["board"]["parts"])
    inspect(phone, "buzzer")
    expect(phone.button("buzz")).to_be_in_viewport(ratio=1)
    phone.buzz()
    expect(phone.page.locator("input[name=answer]")).to_be_in_viewport(ratio=1)
    phone.answer(solution)
    expect(phone.page.locator(".solution")).to_be_in_viewport(ratio=1)
