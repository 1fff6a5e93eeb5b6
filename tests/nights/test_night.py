"""A night, from tables that are played in memory."""

import pytest

from gamenight.nights import recaps, visibility
from gamenight.nights.night import Night, require_room
from gamenight.nights.standings import standings
from gamenight.sessions import lobby
from gamenight.sessions.history import History
from gamenight.sessions.session import Link
from tests.games.aficionado_table import AficionadoTable, aficionado, small_deck
from tests.games.tabletop import Tabletop, refused

NIGHT = Night(Link("n_id", "n_watch", "token"), "Friday")


def history(game):
    return History(game.table, [*game.turns.values()])


def won_by_the_second(number, *seats):
    """Each seat is a name and its `guest`."""
    game = AficionadoTable("aficionado-box", 0, target=1)
    for name, guest in seats:
        game.join(name, guest=guest)
    game.start().send(None, "award", player="p2")
    return game.table.having(link=Link(f"s_{number}", f"w_{number}", "host"))


def test_a_guest_is_known_by_their_string_and_else_by_their_name():
    tables = [
        won_by_the_second(1, ("Ana", None), ("Bo", "bo"), ("Cléo", None)),
        won_by_the_second(2, ("ANA", None), ("Bob", "bo"), ("Cléo", "cleo")),
    ]
    assert [(row.name, row.games, row.wins) for row in standings(tables)] == [
        ("Bob", 2, 2),
        ("ANA", 2, 0),
        ("Cléo", 2, 0),
    ]


def test_a_night_holds_fifty_unfinished_tables_and_five_hundred_in_all():
    waiting, finished = Tabletop("affinity").table, aficionado().control("end").table
    require_room([waiting] * 49 + [finished] * 450)
    for tables in ([waiting] * 50, [finished] * 500):
        with refused("night_full"):
            require_room(tables)


@pytest.mark.parametrize(("watching", "ids"), [(False, "n_id s_id"), (True, "n_watch w_id")])
def test_a_view_and_its_recap_show_only_the_ids_that_were_asked_through(watching, ids):
    game = aficionado().won_by("p2")
    view = visibility.view(NIGHT, 7, [game.table], game.now, watching)
    recap = recaps.recap(view, [history(game)], watching)
    assert f"{recap.id} {recap.tables[0].id}" == f"{view.id} {recap.recaps[0].session}" == ids


def test_the_rows_of_two_games_share_their_columns():
    box = Tabletop("affinity-box").start().send(None, "ready")
    box.send(None, "record", emotion="sad", guess="sad")
    columns, rows = recaps.rows([history(aficionado().won_by("p2")), history(box)])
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
        game.table = lobby.remember(game.table, [earlier.table, Tabletop("affinity").table])
        assert set(game.start().card).isdisjoint(earlier.card)
