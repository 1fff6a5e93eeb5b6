import copy
import json
from itertools import pairwise

import pytest
from dash import Patch, no_update
from plotly.io.json import to_json_plotly

from gamenight.games.registry import GAMES
from gamenight_dashboard import qr
from gamenight_dashboard.games.affinity.board import WIDTH, ZONE, Track
from gamenight_dashboard.tv import page
from gamenight_dashboard.widgets.typography import Area, plain, type_size
from gamenight_dashboard.words import Words, languages
from tests.harness.components import having, texts
from tests.harness.tv import everything

pytestmark = pytest.mark.usefixtures("drawing")

ORIGIN = "http://party.test:8000"
PAGE = {"origin": ORIGIN, "path": "/tv/abc", "query": {}, "languages": ["en"], "rem": 20}


def scene(view, language="en"):
    return page.scene_of(view, Words(language), ORIGIN)


def blocks(view):
    return everything(scene(view))


def name(view, player):
    return next(p["name"] for p in view["players"] if p["id"] == player)


def marked(shown, place, icon):
    """The names in each `place` that has this icon."""
    return [texts(p, "fit")[0] for p in having(shown, place) if having(p, f"icon-{icon}")]


def left(style):
    return float(style["left"].removesuffix("rem"))


@pytest.mark.parametrize("language", languages())
def test_every_moment_is_drawn_and_announced_in_every_language(replies, language):
    for moment, view in replies.items():
        if not moment.endswith("recap"):
            shown = scene(view, language)
            assert shown.says, moment
            assert "{" not in plain(everything(shown)) + shown.says, moment


def test_through_a_watch_id_no_moment_shows_a_way_to_a_seat(replies):
    for moment in [m for m in replies if m.endswith("-watched")]:
        shown, full = blocks(replies[moment]), replies[moment.removesuffix("-watched")]
        watchers = qr.audience_image(full["watch_id"], ORIGIN, "").props["src"]
        assert {code.props["src"] for code in having(shown, "qr")} <= {watchers}, moment
        assert not having(shown, "invite"), moment
        for table in [t for t in (full, *full.get("tables", ())) if t["code"]]:
            assert table["code"] not in plain(shown), moment


def test_the_lobby_shows_how_to_join_and_who_has(replies):
    view = replies["aficionado_teams-lobby"]
    shown = blocks(view)
    scanned = f"/play/{view['code']}", ORIGIN, ""
    assert texts(shown, "letters") == [view["code"]]
    assert having(shown, "qr")[0].props["alt"].endswith(f"{ORIGIN}/play/{view['code']}")
    assert (
        having(shown, "qr")[0].props["src"]
        == qr.image(*scanned, secret=f"id={view['id']}").props["src"]
    )
    assert "party.test:8000/play" in texts(shown, "door")[0]
    assert texts(shown, "card row")[:2] == ["AAnaOwls", "BBoFoxes"]


@pytest.mark.parametrize(("players", "free"), [(0, 3), (3, 3), (6, 2), (7, 1), (8, 0)])
def test_the_lobby_offers_no_more_places_than_the_game_has(api, players, free):
    view = api.table("affinity", players=players, start=False).view()
    assert len(having(blocks(view), "free")) == free


@pytest.mark.parametrize("goal", [1, 2, 10, 30])
def test_the_tokens_start_at_opposite_ends_and_travel_to_the_other_s_zone(goal):
    harmony = [left(Track("harmony", 0, goal).place(step)) for step in range(goal + 1)]
    discord = [left(Track("discord", 0, goal).place(step)) for step in range(goal + 1)]
    assert all(before < after for before, after in pairwise(harmony))
    assert all(before > after for before, after in pairwise(discord))
    assert harmony[0] == discord[-1] < ZONE
    assert harmony[-1] == discord[0] > WIDTH - ZONE
    assert all(ZONE < square < WIDTH - ZONE for square in harmony[1:-1])
    assert left(Track("harmony", 0, goal).place(goal + 3)) == harmony[-1]


def test_each_token_stands_on_the_square_of_its_score(replies):
    view = replies["affinity-guessing"]
    shown = blocks(view)
    for side in ("harmony", "discord"):
        square = having(shown, f"square {side}")[view["board"][side] - 1]
        assert left(having(shown, f"token {side}")[0].props["style"]) == left(square.props["style"])


def test_composing_shows_who_is_still_at_it_and_the_jokers_left(replies):
    shown = blocks(replies["affinity-composing"])
    assert marked(shown, "seat", "quill") == ["Fay", "Gus", "Hana"]
    assert texts(shown, "tally") == ["Round 22 jokers"]
    assert len(having(shown, "icon-joker spent")) == 1


def test_guessing_shows_the_sentence_the_totem_and_the_votes(replies):
    view = replies["affinity-guessing"]
    shown, board = blocks(view), view["board"]
    assert texts(shown, "sentence") == [board["sentence"]["text"]]
    assert marked(shown, "seat", "totem") == [name(view, board["totem"])]
    votes = list(board["sentence"]["votes"].values())
    counted = [len(having(choice, "avatar")) for choice in having(shown, "votes")[0].children]
    assert counted == [votes.count(emotion) for emotion in board["emotions"]]


def test_a_reveal_says_which_token_moves_and_has_its_tune(replies):
    understood, missed = scene(replies["affinity-understood"]), scene(replies["affinity-missed"])
    assert texts(understood.blocks, "verdict") == ["Understood! Harmony moves"]
    assert texts(missed.blocks, "verdict") == ["Missed! Discord moves"]
    assert (understood.tune, missed.tune) == ("right", "wrong")


def test_a_pause_gives_its_reason_and_invites_players_if_they_are_wanted(replies):
    paused = replies["affinity-paused"]
    assert "The host paused the game." in texts(blocks(paused), "curtain")[0]
    assert not having(blocks(paused), "qr")
    refilled = paused | {"pause_reason": "too_few_players", "max_players": 9}
    assert having(blocks(refilled | {"controls": ["lock", "end"]}), "qr")
    assert "enough players again" in texts(blocks(refilled), "curtain")[0]
    assert texts(blocks(paused | {"pause_reason": "eclipse"}), "curtain")[0].startswith("Paused")


def test_a_riddle_shows_only_the_parts_that_were_read(replies):
    view = replies["aficionado-reading"]
    assert texts(blocks(view), "part") == [*view["board"]["parts"], ""]


def test_the_race_shows_the_reader_the_floor_and_who_is_out(replies):
    shown = blocks(replies["aficionado-answering"])
    assert marked(shown, "lane", "reader") == ["Ana"]
    assert marked(shown, "lane", "buzz") == ["Cléo"]
    assert marked(shown, "lane", "out") == ["Fay", "Gus"]
    assert "Hint: Say it out loud" in texts(shown, "asides")[0]


def test_the_race_is_ordered_by_points(replies):
    lanes = having(blocks(replies["aficionado-choosing"]), "lane")
    from_the_top = sorted(
        lanes, key=lambda lane: float(lane.props["style"]["top"].removesuffix("rem"))
    )
    assert texts(from_the_top, "points") == list("332111000000")


def test_a_team_takes_the_floor_with_an_ole(replies):
    shown = blocks(replies["aficionado_teams-answering"])
    assert texts(shown, "call") == ["Olé! AnaAnswering for Owls"]
    assert marked(shown, "lane", "buzz") == ["Owls"]


def test_the_informal_game_shows_its_players_and_no_points(replies):
    shown = blocks(replies["aficionado_informal-choosing"])
    assert len(having(shown, "lane")) == 12
    assert not having(shown, "points")


def test_the_ending_names_the_winners_and_gives_the_score_of_a_shared_game(replies):
    assert texts(blocks(replies["aficionado-ending"]), "outcome") == ["We have a winner!Emre"]
    assert scene(replies["affinity-ending"]).says == (
        "Harmony wins! Harmony 10 · Discord 7 Ana, Bo, Cléo, Dev, Emre, Fay, Gus & Hana"
    )


def test_a_game_a_phase_an_outcome_and_a_field_that_we_do_not_know_are_still_shown(replies):
    strange = {"game": "charades", "options": {"x": 1}, "board": {"y": 2}, "novelty": True}
    for moment in ("affinity-lobby", "affinity-guessing", "affinity-paused"):
        assert "Hana" in plain(blocks(replies[moment] | strange))
    ended = replies["affinity-ending"] | strange | {"result": {"outcome": "rain", "winners": []}}
    assert scene(ended).says == "Finished 8 players are in"
    assert having(blocks(replies["aficionado-open"] | {"phase": "dancing"}), "race")
    night = copy.deepcopy(replies["night-two-tables"])
    night["tables"][0] |= {"game": "charades", "novelty": True}
    assert "charades" in texts(blocks(night), "tile")[0]


def test_a_vote_repaints_neither_the_board_nor_the_sentence(replies):
    view = replies["affinity-guessing"]
    before = copy.deepcopy(view)
    before["board"]["sentence"]["votes"].popitem()
    shown = json.loads(json.dumps(page.paint(PAGE, before, None)["shown"]))
    painted = page.paint(PAGE, view, shown)
    assert isinstance(painted["blocks"], Patch)
    sent = [step["params"]["value"] for step in painted["blocks"].to_plotly_json()["operations"]]
    assert [block.props["className"] for block in sent] == ["votes", "seats"]
    assert painted["says"] is no_update
    assert page.paint(PAGE, view, painted["shown"])["blocks"] is no_update


def test_the_tv_speaks_the_table_s_language_unless_its_address_names_another(replies):
    french = replies["affinity-lobby"] | {"language": "fr"}
    assert "places prises" in to_json_plotly(page.paint(PAGE, french, None)["blocks"])
    assert page.paint(PAGE | {"query": {"lang": "en"}}, french, None)["language"] == "en"


def test_a_deleted_game_takes_its_ending_away_and_leaves_its_language(replies):
    ended = page.paint(PAGE, replies["affinity-ending"] | {"language": "fr"}, None)
    assert ended["ended"]
    deleted = page.paint(PAGE, None, ended["shown"])
    assert (deleted["ended"], deleted["layout"]) == (None, "screen plain")
    assert deleted["language"] is no_update


def test_type_shrinks_only_as_a_text_needs():
    area = Area(20, 5, 2)
    sizes = [type_size(text, area) for text in ("Ana", "word " * 12, "word " * 40)]
    assert sizes[0] == 2 > sizes[1] > sizes[2]
    assert type_size("山" * 24, area) < type_size("i" * 24, area)


def test_team_names_are_ignored_in_a_game_without_teams(api):
    table = api.table("aficionado", players=0, start=False, options={"target": None})
    for player in ("Ana", "Bo", "Cléo"):
        table.join(player, team_name="Owls")
    table.control("start")
    table.play(until=lambda view: view["board"]["floor"])
    shown = blocks(table.view())
    assert len(having(shown, "lane")) == 3
    assert "buzzed!" in texts(shown, "call")[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_everyone_left_and_that_was_then_ended_is_still_shown(api, game):
    table = api.table(game)
    for player in table.tokens:
        api.send("DELETE", f"{table.path}/players/{player}", None, table.host_token)
        assert "Too few players" in scene(table.view()).says
    table.control("end")
    assert scene(table.view()).says.startswith("The game was ended")
