"""What a night's TV shows of an overview, on all of its pages."""

import json

import pytest
from dash import no_update
from msgspec.structs import replace

from gamenight.games.views import TableScore
from gamenight_dashboard import qr
from gamenight_dashboard.tv import page
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.words import languages
from tests.harness.casts import LONGEST, crowd
from tests.harness.components import having, names_in, rows, texts, walk
from tests.harness.overviews import (
    NOW,
    guests,
    overview,
    race,
    round_,
    standings,
    table,
    tables,
    teams,
    tracks,
)
from tests.harness.tv import PAGE, as_json, everything, night_scene

pytestmark = pytest.mark.usefixtures("drawing")

FIVE = ANA, BO, CLEO, DEV, EMRE = guests(5)


def shown(*args, **fields):
    return everything(night_scene(overview(*args, **fields)))


def labels(some):
    return [guest.label for guest in some]


def titles(drawn):
    return [texts(heading, "fit")[0] for heading in having(drawn, "heading")]


def falling(everyone, tied=1):
    count = len(everyone)
    return standings(everyone, [(0, count - place // tied) for place in range(count)])


def podium(drawn):
    steps = {}
    for step in having(drawn, "step"):
        names = steps.setdefault(int(texts(step, "rank")[0]), [])
        names += [name for name in texts(having(step, "names"), "fit") if name not in names]
    return steps


def test_a_night_opens_on_one_qr_code_that_carries_its_id():
    drawn = shown()
    (code,) = having(drawn, "qr")
    assert (
        code.props["src"]
        == qr.image("/play/BDFGHJ", PAGE["origin"], "", secret="id=n_friday").props["src"]
    )
    assert texts(drawn, "door") == ["Scan to play!or go to party.test/play and typeBDFGHJ"]


@pytest.mark.parametrize(("count", "pages"), [(1, 0), (12, 0), (40, 0), (400, 10)])
def test_every_guest_appears_and_each_page_says_which_it_is(count, pages):
    drawn = shown(everyone := guests(count))
    assert texts(having(drawn, "guest"), "fit") == labels(everyone)
    assert texts(drawn, "folio") == [f"Page {n + 1} of {pages}" for n in range(pages)]
    assert texts(drawn, "latest") == [f"Welcome, {everyone[-1].label}!"] * pages


@pytest.mark.parametrize(
    ("language", "said"), [("en", "400 guests on the list"), ("fr", "400 personnes sur la liste")]
)
def test_a_guest_who_is_only_listed_is_not_said_to_have_come(language, said):
    scene = night_scene(overview(guests(400, claimed=False)), language)
    assert (scene.says, texts(everything(scene), "latest")) == (said, [])


def test_last_week_s_guests_have_not_come_yet_but_are_in_the_league():
    night = overview([replace(ANA, resting=True), BO], league=falling([ANA, BO]))
    scene = night_scene(night)
    assert texts(having(everything(scene), "guest"), "fit") == ["Bo"]
    assert scene.says == "1 guest on the list"
    assert [row[1] for row in rows(having(everything(scene), "league"))] == ["Ana", "Bo"]


@pytest.mark.parametrize("moment", [{}, {"rows": [table(1)]}, {"finished": True}])
def test_there_is_a_way_in_at_every_moment_unless_the_night_is_locked_or_watched(moment):
    assert "BDFGHJ" in plain(shown(**moment))
    for shut in ({"locked": True}, {"code": None}):
        drawn = shown(**moment, **shut)
        assert not having(drawn, "qr")
        assert "party.test" not in plain(drawn)


def test_a_few_tables_are_seated_table_by_table():
    everyone = guests(["Zoé", "Bo", "Émile", "Ana", "eve", "Dev"])
    drawn = shown(everyone, tables(everyone, 2, "lobby"), round=round_("seated"))
    assert [texts(tile, "fit") for tile in having(drawn, "tile")] == [
        ["Table 1", "Émile", "eve", "Zoé"],
        ["Table 2", "Ana", "Bo", "Dev"],
    ]
    assert "KXQMT" not in plain(drawn)


@pytest.mark.parametrize(("count", "seated_at"), [(400, 80), (400, 133), (144, 12)])
def test_a_crowd_is_seated_from_a_to_z_and_a_table_added_by_hand_still_shows(count, seated_at):
    everyone = guests(count)
    seated = [*tables(everyone, seated_at, "lobby"), table(0, [], "lobby", round=None)]
    drawn = shown(everyone, seated, round=round_("seated"))
    entries = [texts(entry, "fit") for entry in having(drawn, "entry")]
    expected = [[guest.label, f"Table {n % seated_at + 1}"] for n, guest in enumerate(everyone)]
    assert entries == sorted(expected, key=lambda entry: entry[0].lower())
    assert titles(drawn) == ["Table 0"]


def test_a_round_s_table_that_cannot_start_says_so():
    short = table(1, [ANA], "lobby", start_refusal="too_few_players")
    assert texts(shown(FIVE, [short], round=round_("seated")), "state") == ["Needs more players"]


@pytest.mark.parametrize("count", [1, 8, 80, 150])
def test_every_table_shows_in_its_order(count):
    assert titles(shown(rows=tables([], count))) == [f"Table {n + 1}" for n in range(count)]


def test_a_table_keeps_its_place_when_it_ends_and_gives_it_to_its_rematch():
    by_hand, old = table(8, round=None, outcome="stopped"), table(9, round=7, outcome="draw")
    first, last = table(1, outcome="draw", rematch="s4"), table(3, outcome="defeat")
    rematches = [table(4, outcome="draw", rematch="s5"), table(5, status="lobby")]
    played = [by_hand, old, first, table(2), last, *rematches]
    assert titles(shown(rows=played)) == ["Table 5", "Table 2", "Table 3", "Table 8"]


def test_a_new_round_clears_the_finished_tables_away():
    played = [table(8, round=None, outcome="stopped"), table(9, round=None), table(1, [], "lobby")]
    assert titles(shown(rows=played, round=round_("seated"))) == ["Table 1", "Table 9"]


def test_a_table_added_by_hand_has_its_code_only_in_its_lobby_and_unless_it_is_locked():
    drawn = shown(rows=[table(1, [], "lobby", round=None), table(2, round=None, code="ZZZZZ")])
    waiting, playing = having(drawn, "tile")
    assert (texts(waiting, "code"), texts(playing, "code")) == (["KXQMT"], [])
    assert "KXQMT" not in plain(shown(rows=[table(1, [], "lobby", round=None, locked=True)]))
    (code,) = having(waiting, "qr")
    assert (
        code.props["src"]
        == qr.image("/play/KXQMT", PAGE["origin"], "", secret="id=s1").props["src"]
    )


@pytest.mark.parametrize(
    ("fields", "state", "winners"),
    [
        ({"status": "paused"}, "Paused", []),
        ({"outcome": "victory", "winners": [ANA, BO]}, "Harmony wins!", ["Ana", "Bo"]),
        ({"outcome": "draw"}, "It’s a draw!", []),
        ({"outcome": "defeat"}, "Discord wins…", []),
        ({"outcome": "stopped"}, "The game was ended", []),
        ({"outcome": "rain"}, "Finished", []),
    ],
)
def test_a_tile_tells_its_state_its_winners_and_its_tracks(fields, state, winners):
    drawn = shown(FIVE, [table(1, FIVE, scores=tracks(4, 2), **fields)])
    assert texts(drawn, "state") == [state]
    assert names_in(having(drawn, "winners")) == winners
    assert texts(drawn, "meter") == ["Harmony4/10", "Discord2/10"]


def test_a_small_tile_says_that_its_leader_is_only_level_with_those_it_leaves_out():
    everyone = guests(12)
    tied, led = (race(everyone, 3, *[points] * 11) for points in (3, 2))
    played = [table(1, scores=tied), table(2, scores=led), *tables([], 20)]
    assert texts(shown(everyone, played), "more") == ["+7 · 12 tie for first", "and 7 more"]


def test_a_winner_who_left_is_still_named():
    here, gone = race([ANA, BO], 1, 7)
    won = table(1, [ANA], scores=[here, replace(gone, left=True)], outcome="won", sides=["p2"])
    assert names_in(having(shown(FIVE, [won]), "winners")) == ["Bo (left)"]


def test_a_namesake_goes_by_their_label_everywhere():
    second = replace(BO, name="Ana", label="Ana 2")
    won = table(
        1, [second], scores=race([second], 7), outcome="won", sides=["p1"], winners=[second]
    )
    drawn = shown([ANA, second], [won], standings=falling([second, ANA]))
    assert names_in(having(drawn, "winners")) + texts(drawn, "meter") == ["Ana 2", "Ana 27"]
    assert [row[1] for row in rows(drawn)] == ["Ana 2", "Ana"]


@pytest.mark.parametrize(
    ("count", "sides", "meter"),
    [(8, 3, "Team 10/7"), (4, 6, "Team 1Ana & Gil0/7"), (12, 6, "Ana & Gil0/7")],
)
def test_a_tile_names_each_team_s_players_in_the_room_that_it_has(count, sides, meter):
    names = ["Ana", "Bo", "Cy", "Dev", "Eve", "Flo", "Gil", "Hal", "Ivy", "Jo", "Kim", "Lou"]
    seated = guests(names[: 2 * sides])
    played = [table(n, seated, scores=teams(seated, sides)) for n in range(count)]
    tile = having(shown(seated, played), "tile")[0]
    assert [names_in(team) for team in having(tile, "members")] == [
        labels(seated[n::sides]) for n in range(sides)
    ]
    assert texts(tile, "meter")[0] == meter


def test_a_namesake_in_a_team_goes_by_their_label():
    second = replace(BO, name="Ana", label="Ana 2")
    played = table(1, [second, CLEO], scores=teams([second, CLEO], 1))
    assert names_in(having(shown([ANA, second, CLEO], [played]), "members")) == ["Ana 2", "Cléo"]


def test_a_score_with_no_goal_is_a_bare_figure():
    endless = table(1, scores=[TableScore("p1", "Ana", 3, None)])
    assert texts(shown(rows=[endless]), "figure") == ["3"]


def test_the_standings_and_the_league_take_turns_through_everyone_with_shared_ranks():
    everyone = guests(400)
    tonight, league = falling(everyone, tied=5), falling(everyone[::-1])
    drawn = shown(everyone, [table(1)], standings=tonight, league=league)
    for kind, ranked in (("standings", tonight), ("league", league)):
        expected = [[str(row.rank), row.label, "0", str(row.points)] for row in ranked]
        assert rows(having(drawn, kind)) == expected
    assert [plain(part.children[0]) for part in having(drawn, "ranking")[:3]] == [
        "Standings",
        "League",
        "Standings",
    ]


@pytest.mark.parametrize(
    ("now", "said"),
    [
        (round_("seated", remaining=900), ["15:00to play"]),
        (round_(remaining=61.5), ["1:02Paused"]),
        (round_(remaining=0), ["Time’s up!"]),
        (round_("over", deadline=NOW), []),
        (round_(), []),
    ],
)
def test_a_clock_that_does_not_run_says_why(now, said):
    assert texts(shown(round=now), "round-clock") == said


@pytest.mark.parametrize("moment", [{}, {"rows": [table(1)]}, {"finished": True}])
def test_an_announcement_shows_at_every_moment(moment):
    assert texts(shown(announcement="Pizza!", **moment), "announcement") == ["Pizza!"]


@pytest.mark.parametrize(
    ("scores", "steps"),
    [
        ([(2, 1), (1, 9), (1, 3), (0, 5)], {1: ["Ana"], 2: ["Bo"], 3: ["Cléo"]}),
        ([(1, 3), (1, 3), (1, 2), (1, 2), (0, 1)], {1: ["Ana", "Bo"], 3: ["Cléo", "Dev"]}),
        ([(1, 2)] * 4 + [(1, 1)], {1: ["Ana", "Bo", "Cléo", "Dev"]}),
        ([(1, 7), (0, 0)], {1: ["Ana"], 2: ["Bo"]}),
        ([(1, 1)] + [(0, 0)] * 4, {1: ["Ana"]}),
        ([(0, 1)], {1: ["Ana"]}),
        ([(0, 0)] * 3, {}),
        ([], {}),
    ],
)
def test_the_podium_has_the_first_three_ranks_and_the_rest_are_beside_it(scores, steps):
    everyone = FIVE[: len(scores)]
    scene = night_scene(overview(everyone, finished=True, standings=standings(everyone, scores)))
    drawn = everything(scene)
    assert podium(drawn) == steps
    placed = [name for step in steps.values() for name in step]
    assert placed + [row[1] for row in rows(drawn)] == labels(everyone)
    assert ("nobody wins" in plain(drawn), scene.tune) == (not steps, "finish" if steps else None)


def test_a_podium_pages_through_a_crowd_that_ties_and_keeps_its_champion_up():
    everyone = guests(400)
    ranked = standings(everyone, [(2, 0)] + [(1, 0)] * 399)
    drawn = shown(everyone, finished=True, standings=ranked, league=ranked)
    assert podium(drawn) == {1: ["Ana"], 2: labels(everyone[1:])}
    assert len(having(drawn, "step-1")) == len(having(drawn, "podium")) > 1
    assert len(rows(having(drawn, "league"))) == 400


def test_a_podium_owns_up_to_games_that_are_still_being_played():
    drawn = shown(
        FIVE, [table(1), table(2, outcome="draw")], finished=True, standings=falling(FIVE)
    )
    assert "1 table in play: this may still change" in texts(drawn, "podium")[0]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("count", [1, 8, 80, 150])
def test_no_type_is_too_small_for_a_sofa(count, language):
    everyone = guests(crowd(LONGEST, min(count * 5, 400)))
    ranked = falling(everyone, tied=5)
    full = {"standings": ranked, "league": ranked, "announcement": LONGEST.announcement}
    won = [
        table(n, seated, outcome="victory", winners=seated)
        for n in range(count)
        for seated in [everyone[n::count]]
    ]
    nights = [
        overview(everyone, **full),
        overview(everyone, tables(everyone, count, "lobby"), round=round_("seated"), **full),
        overview(everyone, won, **full),
        overview(everyone, tables(everyone, count, scores=teams(everyone[:4], 2)), **full),
        overview(everyone, tables(everyone, count, scores=teams(everyone[:12], 5)), **full),
        overview(everyone, finished=True, **full),
    ]
    drawn = [everything(night_scene(night, language)) for night in nights]
    sizes = {
        plain(t): float(t.props["style"]["fontSize"].removesuffix("rem"))
        for t in having(drawn, "fit")
    }
    assert {text: size for text, size in sizes.items() if size < 1.1} == {}


def parcel(painted):
    """The pages that a paint sends."""
    blocks = painted["blocks"]
    if not isinstance(blocks, list):
        blocks = [step["params"]["value"] for step in blocks.to_plotly_json()["operations"]]
    return next(json.loads(block.props["value"]) for block in walk(blocks) if block.type == "Data")


def test_a_paint_sends_only_the_pages_that_changed():
    everyone = guests(400)
    night = overview(everyone, played := tables(everyone, 80), standings=falling(everyone))
    first = page.paint(PAGE, as_json(night), None)
    assert len(parcel(first)) == 7 + 45
    played[30] = replace(played[30], scores=tracks(0, 1))
    second = page.paint(PAGE, as_json(night), first["shown"])
    assert list(parcel(second)) == [second["shown"]["pages"]["main"][2]]
    assert parcel(page.paint(PAGE, as_json(night), second["shown"])) == {}


def test_the_tv_speaks_the_night_s_language_and_sounds_each_announcement_once():
    night = as_json(overview(rows=[table(1)], language="fr", announcement="Un"))
    first = page.paint(PAGE, night, None)
    assert first["language"] == "fr"
    assert "Harmonie" in str(parcel(first))
    assert page.paint(PAGE, night | {"version": 2}, first["shown"])["cue"] is no_update
    assert page.paint(PAGE, night | {"announcement": "Deux"}, first["shown"])["cue"]["tune"]


def test_a_tv_left_open_from_release_1_0_finds_its_callback_and_on_a_night_asks_for_a_reload(
    dashboard,
):
    outputs = (
        "..screen.children...shown.data...screen.className...screen.style...screen.data-version"
        "...says.children...notices.children...sound.children...language.data...cue.data"
        "...follow.data...ended.data...request.data.."
    )
    wiring = dashboard.test_client().get("/_tv/_dash-dependencies").json
    (painter,) = [callback for callback in wiring if callback["output"] == outputs]
    assert [given["id"] for given in painter["inputs"] + painter["state"]] == [
        "page",
        "view",
        "shown",
    ]
    whole = {"id": "n_old", "name": "Friday", "version": 3, "tables": [], "standings": []}
    assert "Reload this page" in plain(page.paint(PAGE, whole, None)["blocks"])
