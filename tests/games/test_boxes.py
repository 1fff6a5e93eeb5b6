"""Keeping score for the printed games."""

from gamenight.sessions.table import HOST
from tests.games.aficionado_table import AficionadoTable, aficionado
from tests.games.tabletop import Tabletop, refused
from tests.nights.hall import Hall


def record(game, guesses):
    for guess in guesses:
        game.send(None, "record", emotion="fun", guess="fun" if guess == "r" else "sad")
    return game


def test_one_device_keeps_the_score_of_affinity_in_its_namesakes_order():
    game = Tabletop("affinity-box", expert=["spice"]).start()
    assert (game.deck, game.view(HOST).you.actions[:2]) == (None, ("ready", "joker"))
    game.send("p2", "ready").send("p3", "joker")
    assert (game.board.totem, game.board.author, game.board.jokers) == ("p1", "p3", 2)
    record(game, "rwr")
    assert (game.phase, game.board.round, game.board.totem) == ("composing", 2, "p2")
    assert (game.board.harmony, game.board.discord) == (2, 2)


def test_composing_also_ends_on_its_timer_and_is_all_that_can_be_skipped():
    game = Tabletop("affinity-box").start().time_out()
    assert (game.phase, game.deadline) == ("guessing", None)
    with refused("wrong_phase"):
        game.control("skip")


def test_a_latecomer_keeps_no_score_until_the_next_round():
    game = Tabletop("affinity-box").start()
    late = game.join("Late")
    with refused("not_your_turn"):
        game.send(late, "ready")
    assert record(game.send(None, "ready"), "rrr").send(late, "ready").phase == "guessing"


def test_a_mis_tap_that_ended_affinity_is_corrected_and_the_next_round_begins():
    game = record(Tabletop("affinity-box", discord_goal=1).start().send(None, "ready"), "rrw")
    assert game.result.outcome == "defeat"
    game.control("overrule_guess", emotion="fun")
    assert (game.phase, game.board.round, game.board.harmony) == ("composing", 2, 3)


def test_one_tap_settles_a_riddle_and_the_winner_reads():
    game = AficionadoTable("aficionado-box", target=2).start()
    game.send("p3", "award", player="p2").send(None, "give_up")
    assert (game.phase, game.turn, game.reader, game.points["p2"]) == ("open", 3, "p2", 1)
    with refused("own_riddle"):
        game.send(None, "award", player="p2")
    game.send(None, "award", player="p1").send(None, "award", player="p2")
    assert game.result.winners == ("p2",)
    game.control("overrule_winner", player="p3")
    assert (game.status, game.turn, game.points) == ("playing", 5, {"p1": 1, "p2": 1, "p3": 1})


def test_a_corrected_mis_tap_moves_the_reader_only_if_asked():
    game = AficionadoTable("aficionado-box", 4).start().send(None, "award", player="p2")
    assert game.control("overrule_winner", player="p3").reader == "p2"
    assert game.control("overrule_winner", player="p3", reads_next=True).reader == "p3"
    assert game.control("overrule_winner", player=None, reads_next=True).reader == "p1"
    assert game.leave("p1").control("overrule_winner", player=None, reads_next=True).reader == "p2"
    with refused("invalid"):
        aficionado().won_by("p2").control("overrule_winner", player="p3", reads_next=True)


def test_boxed_games_count_in_a_nights_standings():
    hall, names = Hall(), ("Ana", "Bo", "Cléo")
    tracks = hall.table(*names, game="affinity-box", harmony_goal=1)
    record(tracks.start().send(None, "ready"), "rww")
    hall.table(*names, target=1).start().award("p2")
    assert hall.standings() == [
        ("Bo", 2, 2, 1),
        ("Cléo", 2, 1, 1),
        ("Ana", 2, 1, 0),
    ]
