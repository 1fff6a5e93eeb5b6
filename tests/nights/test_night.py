"""A night's overview, its controls and its recap."""

import msgspec
import pytest

from gamenight import pieces
from gamenight.nights import recaps, visibility
from gamenight.nights.summaries import concerns_night
from gamenight.sessions import lobby, progress
from gamenight.sessions.history import History
from gamenight.sessions.table import HOST, Viewer
from tests.games.aficionado_table import AficionadoTable, aficionado, small_deck
from tests.games.tabletop import Tabletop, refused
from tests.nights.hall import Hall


def history(game):
    return History(game.table, [*game.turns.values()])


def test_a_night_holds_150_unfinished_tables_and_500_in_all():
    hall = Hall()
    waiting = [hall.table() for _ in range(150)]
    with refused("night_full"):
        hall.table()
    for table in waiting[1:]:
        hall.delete(table)
    for _ in range(499):
        hall.table("Ana", "Bo", "Cy").start().control("end")
    with refused("night_full"):
        hall.table()
    shown = hall.overview()
    assert [table.id for table in shown.tables] == ["s_1", *(f"s_{n}" for n in range(646, 651))]
    assert len(msgspec.json.encode(hall.ledger)) < 4000


def test_a_rematch_takes_its_game_s_place_in_the_round_and_its_guests_follow():
    hall = Hall(6)
    first, second = hall.seat(table_size=3)
    hall.control("start"), hall.control("end")
    assert (hall.overview().round.status, hall.ledger.seats().keys()) == (
        "over",
        hall.guests.members.keys(),
    )
    again = first.rematch()
    shown = hall.overview()
    assert [(t.id, t.round) for t in shown.tables] == [(first.id, 1), (again.id, 1), (second.id, 1)]
    assert ({guest.table for guest in shown.guests}, shown.round.status) == (
        {again.id, second.id},
        "playing",
    )
    hall.seat()
    assert again.id not in hall.tables


def test_a_round_s_rematch_leaves_out_who_rests_or_has_gone_on_and_another_table_s_nobody():
    hall = Hall(5)
    (first,) = hall.seat()
    by_hand = hall.table()
    for guest in [*hall.guests][:3]:
        by_hand.seat(guest)
    assert (hall.control("start").tables[1].status, first.status) == ("lobby", "playing")
    hall.control("end")
    hall.guests.get("g4").resting = True
    assert [player.name for player in first.rematch().players] == ["Visitor 5"]
    hall.guests.get("g1").resting = True
    assert len(by_hand.start().control("end").rematch().players) == 3


def test_a_vote_does_not_concern_the_night_and_a_pause_does():
    game = Tabletop("affinity").start()
    for player in game.table.ctx.present:
        game.send(
            player,
            "compose",
            **{
                p: cards[0].id for p, cards in msgspec.structs.asdict(game.you(player).hand).items()
            },
        )
    voter = next(player.id for player in game.players if "vote" in player.actions)
    decisions = game.decide(Viewer(voter), "vote", emotion="sad"), game.decide(HOST, "pause")
    changes = [progress.carry_out(game.table, decision, game.now) for decision in decisions]
    assert [concerns_night(game.table, change) for change in changes] == [False, True]


def test_the_clock_runs_from_start_stops_at_pause_and_ends_no_game():
    hall = Hall(6)
    tables = hall.seat(table_size=3, minutes=2)

    def clock(shown):
        return shown.round.deadline and shown.round.deadline[14:19], shown.round.remaining_seconds

    hall.table("Ana", "Bo", "Cy").start()
    hall.control("end")
    assert clock(hall.overview()) == (None, 120)
    tables[0].start()
    hall.now += 30_000
    assert clock(hall.control("start")) == ("02:00", None)
    assert clock(hall.control("pause")) == (None, 90)
    hall.table("Ana", "Bo", "Cy")
    assert clock(hall.control("start")) == (None, 90)
    for table in tables:
        table.control("resume")
    hall.now += 30_000
    assert clock(hall.control("resume")) == ("02:30", None)
    hall.now += 600_000
    assert [table.status for table in tables] == ["playing"] * 2
    assert clock(hall.control("end")) == (None, None)


def test_the_overview_lists_exactly_the_controls_that_are_accepted():
    hall, seen = Hall(6), set()
    every = ["start", "pause", "resume", "end", "lock", "unlock", "finish", "reopen"]
    for name in [*every, "seat", *every]:
        for other in {*every} - {*hall.overview().controls}:
            with refused("locked" if other == "lock" else "wrong_phase"):
                hall.control(other)
        if name == "seat":
            hall.seat()
        elif name in hall.overview().controls:
            seen.add(name)
            assert name not in hall.control(name).controls
    assert seen == {*every}
    assert hall.control("announce", text="Pizza").announcement == "Pizza"


def test_start_passes_over_a_lobby_that_cannot_and_says_why_if_none_can():
    hall = Hall(6)
    short, ready = hall.seat(table_size=3)
    short.leave("p1")
    hall.control("start")
    assert (short.status, ready.status) == ("lobby", "playing")
    with refused("too_few_players"):
        hall.control("start")


@pytest.mark.parametrize(("watching", "hidden"), [(False, "w_1 w_2"), (True, "n_id s_ BCDFG")])
def test_a_night_shows_only_the_ids_that_it_was_asked_through(watching, hidden):
    hall = Hall(3)
    (table,) = hall.seat(options={"target": 1})
    table.start().award("p2").rematch()
    shown = hall.overview(watching)
    own = visibility.guest_views(shown)["g1"]
    assert (own.table, own.table_name) == (shown.tables[1].id, "Table 1")
    assert own.standing in shown.standings
    whole = visibility.without_tables(shown, 7)
    sent = b"".join(pieces.encoded(recaps.recap(whole, [history(table)], watching)))
    (game,) = (recap := msgspec.json.decode(sent))["recaps"]
    assert (game["session"], game["round"]) == (shown.tables[0].id, 1)
    text = msgspec.json.encode([shown, own, recap if watching else None]).decode()
    assert [secret for secret in hidden.split() if f'"{secret}' in text] == []


def test_the_rows_of_two_games_share_their_columns():
    box = Tabletop("affinity-box").start().send(None, "ready")
    box.send(None, "record", emotion="sad", guess="sad")
    games = [history(aficionado().won_by("p2")), history(box)]
    columns, rows = recaps.columns(game.table for game in games), [*recaps.rows(games)]
    assert (columns[:4], columns.count("reader")) == (["number", "table", "game", "turn"], 1)
    assert [(row["number"], row["game"]) for row in rows] == [
        (1, "aficionado"),
        (2, "affinity-box"),
    ]
    assert {column for row in rows for column in row} == set(columns)


def test_a_table_starts_on_a_card_that_the_nights_others_have_not_dealt():
    for seed in range(8):
        earlier = aficionado(cards=small_deck(6), seed=seed)
        game = AficionadoTable("aficionado", cards=small_deck(6), seed=seed)
        heard = lobby.dealt_at([earlier.table, Tabletop("affinity").table], {})
        assert lobby.remember(box := Tabletop("affinity-box").table, heard) is box
        game.table = lobby.remember(game.table, heard)
        assert set(game.start().card).isdisjoint(earlier.card)
