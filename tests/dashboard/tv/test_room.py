"""Who is away, the audience, and the ways in, with no browser."""

import pytest

from gamenight_dashboard import qr
from gamenight_dashboard.tv.room import percent
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.words import Words
from tests.games.affinity_table import AffinityTable, affinity
from tests.games.aficionado_table import aficionado, in_teams
from tests.games.tabletop import Tabletop
from tests.harness.components import having, texts
from tests.harness.tv import PAGE, room_of, scene_at

pytestmark = pytest.mark.usefixtures("drawing")

EVERYONE = [f"p{seat}" for seat in range(1, 13)]
WATCHED = {"id": "w_id", "code": None}


def marked_away(scene):
    places = having(scene.blocks, "seat") + having(scene.blocks, "lane")
    return [texts(place, "fit")[0] for place in places if having(place, "icon-away")]


def tally(game, answers, right, **emotions):
    turn = game.board.last.turn
    return {"turn": turn, "answers": answers, "right": right, "emotions": emotions or None}


def test_of_those_who_are_away_only_the_ones_still_composing_are_marked():
    game = affinity(4).compose("p1")
    scene = scene_at(game, room_of(game, away=["p1", "p2", "p4"]))
    assert marked_away(scene) == ["Bo", "Dev"]
    waiting = "Waiting for Bo & Dev, whose phones are away"
    assert f"Sentences in: 1 of 4 · {waiting}" in texts(scene.blocks, "fit")
    assert scene.says.endswith(waiting)
    assert scene.awaited == ["p2", "p3", "p4"]


def test_a_totem_holder_who_is_away_is_waited_for():
    game = affinity().all_compose()
    holder = next(player.name for player in game.players if player.id == game.board.totem)
    scene = scene_at(game, room_of(game, away=EVERYONE))
    assert marked_away(scene) == [holder]
    assert scene.says.endswith(f"feel? Waiting for {holder}, whose phone is away.")


def test_a_bot_with_the_totem_waits_for_the_vote_of_someone_who_is_away():
    game = AffinityTable("affinity", 3)
    game.add_bot()
    game.start(first="p4").compose("p1", "p2", "p3").pass_time(2)
    voted, silent = (p for p in game.players[:3] if p.id != game.board.sentence.author)
    game.send(voted.id, "vote", emotion="fun")
    scene = scene_at(game, room_of(game, away=EVERYONE))
    assert (marked_away(scene), scene.awaited) == ([silent.name], [silent.id])
    assert scene.says.endswith(f"Waiting for {silent.name}, whose phone is away.")


def test_a_paused_game_waits_for_nobody():
    for game in (affinity().control("pause"), aficionado().control("pause")):
        assert marked_away(scene_at(game, room_of(game, away=EVERYONE))) == []


def test_with_no_room_nobody_is_away():
    assert marked_away(scene_at(affinity())) == marked_away(scene_at(aficionado())) == []


@pytest.mark.parametrize("box", ["affinity-box", "aficionado-box"])
def test_nobody_is_away_from_a_printed_box(box):
    game = Tabletop(box).start()
    if box == "affinity-box":
        game.control("ready")
    scene = scene_at(game, room_of(game, away=EVERYONE))
    assert (marked_away(scene), scene.awaited) == ([], [])
    assert "Waiting" not in plain(scene.blocks)


def test_a_spoken_riddle_waits_for_its_reader_and_never_for_those_who_call_out():
    game = aficionado()
    nobody = room_of(game, away=EVERYONE)
    assert marked_away(scene_at(game, nobody)) == ["Ana"]
    assert texts(scene_at(game, nobody).blocks, "call") == [
        "Ana is choosing a riddleWaiting for Ana, whose phone is away"
    ]
    assert marked_away(scene_at(game.read_out(), nobody)) == []
    assert marked_away(scene_at(game.send("p2", "buzz"), nobody)) == ["Ana"]


def test_a_typed_answer_waits_for_a_team_only_if_all_of_it_is_away():
    game = in_teams("AB", "CD", answers="typed").start().read_out().send("p3", "buzz")
    assert marked_away(scene_at(game, room_of(game, away=["p1", "p3"]))) == []
    assert marked_away(scene_at(game, room_of(game, away=["p3", "p4"]))) == ["CD"]


def test_the_audience_is_counted_once_there_is_one():
    game = affinity()
    assert texts(scene_at(game, room_of(game)).blocks, "audience") == []
    assert texts(scene_at(game, room_of(game, audience=3)).blocks, "audience") == [
        "3 in the audience"
    ]


def test_a_reveal_gives_each_emotion_s_share_of_the_crowd():
    game = affinity(reveal_seconds=None).all_compose().guess_right()
    scene = scene_at(game, room_of(game, last=tally(game, 8, 2, fun=6, sad=2)))
    (crowd,) = having(scene.blocks, "crowd")
    shares = {having(row, "face")[0].props["alt"]: plain(row) for row in having(crowd, "row")}
    assert shares == {"Beautiful": "0%", "Fun": "75%", "Creepy": "0%", "Sad": "25%"}
    assert having(having(crowd, "meant"), "face")[0].props["alt"].lower() == game.board.last.emotion
    assert scene.says.endswith("The crowd. 2 of 8 got it")


def test_a_solution_says_how_many_of_the_crowd_found_it():
    game = aficionado(reveal_seconds=None).won_by("p2")
    scene = scene_at(game, room_of(game, last=tally(game, 30, 12)))
    assert texts(scene.blocks, "asides") == ["The crowd: 12 of 30 found it (40%)"]


def test_a_reveal_says_nothing_of_a_silent_crowd_or_of_another_turn_s():
    for game in (
        affinity(reveal_seconds=None).all_compose().guess_right(),
        aficionado(reveal_seconds=None).won_by("p2"),
    ):
        earlier = tally(game, 5, 5, fun=5) | {"turn": game.board.last.turn - 1}
        for last in (tally(game, 0, 0), earlier):
            scene = scene_at(game, room_of(game, audience=5, last=last))
            assert "crowd" not in plain(scene.blocks) + scene.says
            assert scene.revealed == game.board.last.turn


def test_a_share_is_never_rounded_to_none_or_to_all():
    shares = [percent(part, 1000, Words()) for part in (0, 1, 999, 1000)]
    assert shares == ["0%", "1%", "99%", "100%"]


@pytest.mark.parametrize(("players", "locked", "why"), [(8, False, "full"), (3, True, "closed")])
def test_a_table_with_no_seat_invites_to_its_audience(players, locked, why):
    game = Tabletop("affinity", players)
    (door,) = texts(scene_at(game, locked=locked).blocks, "door")
    assert door.startswith(f"The table is {why}. Watch and play along!")
    assert door.endswith("BCDFG")
    invite = texts(scene_at(game.start(), locked=locked).blocks, "invite")
    assert invite == ["Watch and play along at party.test/playBCDFG"]


def test_a_printed_box_invites_no_audience():
    game = Tabletop("affinity-box", 8)
    assert "play along" not in plain(scene_at(game).blocks)
    for changes in ({"locked": True}, WATCHED):
        assert not having(scene_at(game, **changes).blocks, "qr")
    assert not having(scene_at(game.start(), locked=True).blocks, "invite")


def test_through_a_watch_id_the_qr_code_leads_to_the_audience():
    game = Tabletop("aficionado")
    watchers = qr.image("/play/", PAGE["origin"], "", secret="watch=w_id").props["src"]
    lobby, playing = scene_at(game, **WATCHED), scene_at(game.start(), **WATCHED)
    assert "party.test/play/#watch=w_id" in plain(lobby.blocks)
    assert [code.props["src"] for code in having([lobby.blocks, playing.blocks], "qr")] == [
        watchers
    ] * 2
