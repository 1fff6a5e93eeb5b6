"""Whose phone is away, at a table and across a night, and how many watch."""

from tests.harness.waiting import wait_for

NAMES = ["Ana", "Ben", "Cy"]


def connect(table, *players):
    streams = [table.stream(player) for player in players]
    wait_for(lambda: set(players) <= set(table.room()["connected"]))
    return streams


def test_those_with_no_stream_are_marked_once_the_room_is_known(api, hosting):
    table = api.table("affinity", NAMES)
    connect(table, "p1", "p3")
    tab = hosting(table)
    assert "Waiting for Ana Ben Cy" in tab.text("stage")
    assert "Waiting for Ana Ben Away Cy Harmony" in tab.with_room().text("stage")
    assert "Ana Still building ⋯ 2 Ben Still building Away ⋯" in tab.text("side")
    assert "Waiting for" not in tab.tap("Pause").text("stage")


def test_aficionado_waits_for_its_reader_and_not_for_a_buzz(api, hosting):
    table = api.table("aficionado", NAMES)
    tab = hosting(table)
    assert "Waiting for Ana Ana 0 / 7" in tab.text("stage")
    table.move("p1", "choose", riddle=table.view("p1")["you"]["riddles"][0]["id"])
    for part in (1, 2, 3):
        table.move("p1", "read", part=part)
    assert "Waiting for" not in tab.settle().text("stage")


def test_nobody_is_marked_or_awaited_at_a_box(api, hosting):
    shown = hosting(api.table("aficionado-box")).with_room().text()
    assert ("Away" in shown, "Waiting for" in shown) == (False, False)


def test_of_those_not_awaited_only_one_who_had_a_phone_is_marked_in_a_rematch_too(api, hosting):
    table = api.table("aficionado", NAMES, start=False)
    [stream] = connect(table, "p2")
    tab = hosting(table).with_room().tap("Add", names="Di")
    assert "Away" not in tab.text()
    stream.close()
    wait_for(lambda: not table.room()["connected"])
    tab.tap("Start the game").tap("End the game").tap("Yes, end it").tap("Play again")
    assert ("Ben Away" in tab.text(), tab.text().count("Away")) == (True, 1)


def test_a_bot_with_the_totem_waits_for_the_people_s_votes(api, hosting):
    table = api.table("affinity", ["Ana", "Ben"], start=False)
    table.add_bot(30)
    table.control("start", first="p3")
    for player in ("p1", "p2"):
        hand = table.view(player)["you"]["hand"]
        table.move(player, "compose", **{part: cards[0]["id"] for part, cards in hand.items()})
    board = table.control("skip")["board"]
    voter = "Ana" if board["sentence"]["author"] == "p2" else "Ben"
    assert f"Waiting for {voter} Harmony" in hosting(table).text("stage")


def test_the_audience_is_counted_and_only_the_heading_is_redrawn(api, hosting):
    table = api.table("affinity")
    tab = hosting(table).with_room()
    assert "audience" not in tab.text()
    for _ in range(2):
        table.join_audience()
    assert "2 in the audience" in tab.settle().text("head")
    assert set(tab.redrawn) == {"head"}


def test_a_held_table_comes_first_and_names_whom_it_waits_for(party, api):
    tokens = party.arrive(*(f"Guest{number}" for number in range(6)))
    tab = party.tab.tap("Tables of 3").tap("Seat round 1")
    assert tab.stores["chrome"]["poll"] is None
    tab.tap("Start all tables")
    guests, last = party.overview["guests"], party.overview["tables"][1]
    asleep = next(guest for guest in guests if guest["table"] == last["id"])
    for guest, token in zip(guests, tokens, strict=True):
        if guest is not asleep:
            api.stream(f"/sessions/{guest['table']}", token)
    held = [{"table": last["id"], "names": [asleep["name"]]}]
    wait_for(lambda: api.get(f"{party.path}/held", party.token)["items"] == held)
    shown = tab.poll().text("stage")
    assert shown.index("Table 2 Open Needs you") < shown.index("Table 1 Open Playing")
    assert f"Waiting for {asleep['name']} , with no phone connected." in shown
    party.control(last, "end")
    assert "Needs you" not in tab.settle().text("stage")


def test_a_poll_that_fails_marks_no_table_and_raises_no_notice(party):
    tab = party.crowd(3).tap("Seat round 1").tap("Start all tables").poll()
    assert "no phone connected" in tab.text("stage")
    tab.stores["chrome"]["poll"]["token"] = "refused"
    assert ("Needs you" in tab.poll().text("stage"), tab.notice) == (False, "")
