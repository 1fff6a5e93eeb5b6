"""What a game adds to the standings."""

import pytest

from gamenight.games.registry import GAMES
from gamenight.nights import recaps
from tests.games.conformance.random_game import RandomGame
from tests.games.tabletop import Tabletop
from tests.nights.hall import Hall

FOUR = ("Ana", "Bo", "Cy", "Dev")


def test_wins_rank_before_points_and_ties_share_a_rank():
    hall = Hall()
    hall.table("Emre", "Fay", "Gus", target=1).start().award("p2")
    hall.table(*FOUR).start().award("p2", "p3", "p2", "p3", "p4")
    hall.table("Hana", "Ivo", "Jun")
    rows = hall.overview().standings
    assert [(row.rank, row.name) for row in rows] == [
        *[(1, "Fay"), (2, "Bo"), (2, "Cy"), (4, "Dev"), (5, "Ana"), (5, "Emre"), (5, "Gus")]
    ]
    assert recaps.ranking(rows)[1][0] == {
        "rank": 1,
        "name": "Fay",
        "games": 1,
        "wins": 1,
        "points": 1,
    }


def test_who_left_before_the_end_keeps_their_points_and_gets_no_win():
    hall = Hall()
    table = hall.table(*FOUR, "Emre", "Fay", teams=True, target=2).start()
    reader = table.players[0]
    one, other = [
        p for p in table.players if p.team == table.teams[-1 if reader.team == "t1" else 0].id
    ]
    table.award(one.id).leave(one.id).award(other.id).leave(other.id)
    assert hall.standings()[:2] == [(other.name, 1, 1, 1), (one.name, 1, 0, 1)]
    assert [score.left for score in hall.overview().tables[0].scores].count(True) == 1


def test_a_seat_that_left_before_any_turn_was_settled_with_it_does_not_count():
    hall = Hall()
    table = hall.table(*FOUR, "Emre").start().leave("p5").award("p2")
    table.leave(table.join("Fay")).leave("p4")
    assert [row[0] for row in hall.standings()] == ["Bo", "Ana", "Cy", "Dev"]


def test_a_latecomer_who_was_never_dealt_in_played_no_turn():
    hall = Hall()
    table = hall.table(*FOUR, game="affinity-box").start().send(None, "ready")
    late = table.join("Late")
    table.send(None, "record", emotion="sad", guess="sad").leave(late)
    assert "Late" not in str(hall.standings())
    assert [(s.id, s.points) for s in hall.overview().tables[0].scores] == [
        ("harmony", 1),
        ("discord", 0),
    ]


def test_two_seats_of_one_guest_are_one_game():
    hall = Hall()
    hall.table("Ana", ("Bo", "phone"), ("Bob", "phone"), target=2).start().award("p2", "p3", "p2")
    assert hall.standings()[0] == ("Bob", 1, 1, 3)


@pytest.mark.parametrize("game", GAMES)
def test_what_is_kept_is_what_a_watcher_of_every_step_would_count(game):
    wins = leavers = 0
    for seed in range(15):
        played, hall = RandomGame(game, seed), Hall()
        start = played.game
        table = played.game = hall.table(game=game, **start.table.session.choices)
        table.table = type(table.table)(table.table.session, start.table.cards)
        took_part, missed_the_end = set(), set()
        for _ in range(120):
            before = table.table
            played.step()
            after = table.table
            if after.last and after.last.turn > (before.last.turn if before.last else 0):
                took_part |= {*after.ctx.present} - {*before.waiting}
                missed_the_end = {p.id for p in after.session.players if p.left}
            if not before.result:
                missed_the_end |= {*before.ctx.present} - {*after.ctx.present}
            missed_the_end -= {*after.ctx.present}
            expected = _counted(after, took_part, missed_the_end)
            assert sorted(hall.standings()) == expected
        wins, leavers = wins + sum(row[2] for row in expected), leavers + len(missed_the_end)
    assert min(wins, leavers) > 0


def _counted(table, took_part, missed_the_end):
    if table.session.state is None:
        return []
    points, winners = (
        table.game.points(table.session.state),
        table.result.winners if table.result else (),
    )
    return sorted(
        (
            p.name,
            1,
            int(bool({p.id, p.team} & {*winners}) and p.id not in missed_the_end),
            points.get(p.id, 0),
        )
        for p in table.session.players
        if not p.bot and (p.id in took_part or p.id not in missed_the_end or points.get(p.id))
    )


def stored_alone(hall, *games):
    """Has the night catch up with games that never reported to it."""
    logs = {game.id: game.events for game in games}
    tables = [game.table for game in games]
    hall.night.catch_up(logs.keys(), tables, lambda t, after: logs[t.session.link.id][after:])


def test_a_night_catches_up_with_games_that_never_reported_to_it():
    hall, first = Hall(), Tabletop("aficionado-box", 5, target=1).start().leave("p5")
    first.send(None, "award", player="p2").leave("p2")
    second = first.fork().rematch().update("p1", name="Anna").start()
    first.table = first.table.having(rematch=second.table.session.link)
    stored_alone(hall, first, second)
    assert hall.standings() == [("Bo", 1, 1, 1), *[(n, 2, 0, 0) for n in ("Anna", "Cléo", "Dev")]]
    second.send(None, "award", player="p3")
    for _ in range(2):
        stored_alone(hall, second)
        assert hall.standings() == [("Cléo", 1, 1, 1), ("Anna", 1, 0, 0), ("Dev", 1, 0, 0)]
