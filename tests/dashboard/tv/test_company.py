"""The narrator and the bots on the TV, with no browser."""

import pytest

from gamenight_dashboard.tv import page
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.words import Words, languages
from tests.games.aficionado_table import aficionado, in_teams, small_deck
from tests.games.tabletop import Tabletop
from tests.harness.components import having, texts
from tests.harness.tv import PAGE, as_json, room_of, scene_at

pytestmark = pytest.mark.usefixtures("drawing")


def narrated(players=2, **options):
    return aficionado(players, narrator=True, cards=small_deck(9), **options)


def whole_riddle(game):
    """The game at each of its moments, up to the reveal."""
    while game.phase != "revealing":
        yield game
        game.time_out()
    yield game


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("players", [1, 12])
def test_a_narrated_game_speaks_of_no_buzzer_and_of_no_unknown_reader(players, language):
    words, lobby = Words(language), Tabletop("aficionado", players, narrator=True)
    views = [lobby.view(), *(g.view() for g in whole_riddle(narrated(players, reveal_seconds=6)))]
    assert {view.phase for view in views} == {None, "reading", "open", "revealing"}
    for view in views:
        scene = page.scene_of(as_json(view), words, PAGE["origin"])
        said = plain(scene.blocks) + scene.says
        assert "buzz" not in said.lower()
        assert words("tv.someone") not in said
        assert not having(scene.blocks, "icon-reader")


def test_the_narration_grows_by_each_part_and_the_hint_and_ends_at_the_reveal():
    scenes = [scene_at(game) for game in whole_riddle(narrated(reveal_seconds=6))]
    assert [len(scene.narration) for scene in scenes] == [0, 1, 2, 3, 4, 0]
    assert [line[:7] for line in scenes[4].narration] == [
        "<part 1",
        "<part 2",
        "<part 3",
        "<hint a",
    ]
    assert scenes[1].says.startswith("The narrator is reading")
    assert scenes[3].says.startswith("Type your answer!")


def test_a_person_who_reads_is_not_spoken_over():
    assert scene_at(aficionado().read_out()).narration == []


def test_with_no_reveal_the_narrator_s_next_riddle_gives_the_last_solution():
    game = narrated(1).control("skip").send("p1", "pass")
    assert texts(scene_at(game).blocks, "call") == [
        f"The narrator is readingLast answer: {game.board.last.solution}"
    ]


def test_a_narrated_riddle_is_held_up_only_when_all_who_are_still_in_are_away():
    game = narrated(3).control("skip").send("p1", "answer", text="Ducks")
    one, both = (scene_at(game, room_of(game, away)) for away in (["p1", "p2"], ["p2", "p3"]))
    assert [len(having(scene.blocks, "icon-away")) for scene in (one, both)] == [1, 2]
    assert "Waiting" not in one.says
    assert "Waiting for Bo & Cléo, whose phones are away" in both.says
    assert texts(one.blocks, "asides") == ["Ana: Ducks"]


def test_a_team_that_is_out_is_not_waited_for():
    game = in_teams("AB", "CD", narrator=True).start().control("skip").send("p2", "pass")
    assert scene_at(game).awaited == ["p3", "p4"]


@pytest.mark.parametrize(
    ("players", "options", "says"),
    [
        (1, {}, "1 player is in · Needs 2 more players"),
        (0, {"narrator": True}, "Who’s first? · Needs 1 more player"),
        (1, {"narrator": True}, "1 player is in"),
        (0, {"narrator": True, "teams": True}, "Who’s first? · Needs 2 or more teams of 2 or 3"),
        (3, {"teams": True}, "3 players are in · Needs 2 or more teams of 2 or 3"),
    ],
)
def test_the_lobby_says_how_many_more_are_needed(players, options, says):
    scene = scene_at(Tabletop("aficionado", players, **options))
    assert scene.says == says
    assert texts(scene.blocks, "arrivals")[0].startswith(says)


def test_bots_look_like_bots_and_are_never_away():
    game = Tabletop("affinity", 1)
    game.add_bot(), game.add_bot()
    arrivals = having(having(scene_at(game).blocks, "arrivals"), "card")
    assert [plain(place) for place in arrivals] == ["AAna", "BoltBot", "GizmoBot"]
    scene = scene_at(game.start(), {"connected": [], "audience": 0, "last": None})
    seats = having(scene.blocks, "seat")
    for places in (arrivals, seats):
        assert [len(having(place, "robot")) for place in places] == [0, 1, 1]
    assert [len(having(seat, "icon-away")) for seat in seats] == [1, 0, 0]
