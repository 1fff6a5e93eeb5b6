import pytest

from gamenight_dashboard.recap import report
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.words import Words
from tests.games.aficionado_table import in_teams
from tests.harness.components import having, rows, texts, walk
from tests.harness.overviews import guests, standings
from tests.harness.tv import as_json

pytestmark = pytest.mark.usefixtures("drawing")


def drawn(recap):
    return report.of_night(recap, "abc", Words())


def ranked(*scores):
    return as_json(standings(guests(len(scores)), scores))


def results(shown):
    """By the heading of each round, its tables' lines."""
    return {
        plain(part.children[0].children[0]): [
            [plain(line) for line in table.children] for table in part.children[1].children
        ]
        for part in having(shown, "results")
    }


@pytest.mark.parametrize(
    ("scores", "said"),
    [
        ([(2, 1), (1, 9)], "Ana wins the night!2 wins, 1 point"),
        ([(1, 3), (1, 3), (1, 2)], "Ana & Bo share the night’s win!1 win, 3 points"),
        ([(0, 0), (0, 0)], "Nobody scored, so nobody wins the night."),
    ],
)
def test_the_recap_says_who_won_the_night(replies, scores, said):
    recap = replies["night-recap"] | {"standings": ranked(*scores)}
    assert texts(drawn(recap), "champions") == [said]


def test_everyone_is_listed_in_the_standings_order_with_the_api_s_ranks_and_labels(replies):
    recap = replies["podium-recap"]
    recap = recap | {"standings": [row | {"name": "Sam"} for row in recap["standings"]]}
    fields = ("rank", "label", "games", "wins", "points")
    expected = [[str(row[field]) for field in fields] for row in recap["standings"]]
    assert len(expected) == 40
    assert rows(drawn(recap)) == expected


def test_a_league_shows_before_tonight_s_first_game_and_has_its_sheet(replies):
    shown = drawn(replies["night_in_rounds-recap"])
    assert len(rows(having(shown, "league-ranks"))) == 40
    assert not having(shown, "champions")
    assert [link.props["href"].partition("?")[2] for link in having(shown, "button")][:2] == [
        "format=csv&language=en&sheet=standings",
        "format=csv&language=en&sheet=league",
    ]


def test_each_table_s_result_is_under_its_round(replies):
    recap = replies["podium-recap"]
    told = results(drawn(recap))
    assert {title: len(tables) for title, tables in told.items()} == {"Round 1": 8, "Round 2": 8}
    won, lost, raced = (
        [player["name"] for player in recap["tables"][place]["players"]] for place in (1, 3, 12)
    )
    assert told["Round 1"][1] == [
        "Table 2 · Affinity (box)",
        "Harmony wins! {}, {}, {}, {} & {}".format(*won),
        "Harmony 4 · Discord 1",
    ]
    assert told["Round 1"][3][1:] == [
        "Discord wins…",
        "Harmony 1 · Discord 4 · {}, {}, {}, {} & {}".format(*lost),
    ]
    assert told["Round 2"][0][1] == "The game was ended"
    assert told["Round 2"][4][1:] == [
        f"We have a winner! {raced[1]}",
        "{1}: 3 · {2}: 1 · {3}: 1 · {0}: 0 · {4}: 0".format(*raced),
    ]


def test_a_winning_team_s_players_are_named():
    view = as_json(in_teams("AB", "CD", "EF", target=1).start().won_by("p3").view())
    shown = drawn({"standings": [], "tables": [view], "recaps": [{"session": view["id"]}]})
    assert results(shown)["Results"][0][1] == "We have a winner! CD: C & D"


def test_each_sheet_says_what_it_holds(replies):
    links = {
        plain(link): link.props["href"] for link in having(drawn(replies["podium-recap"]), "button")
    }
    assert links["Download the turns"].endswith("/recap?format=csv&language=en")
    assert "Download CSV" not in links


def test_tables_added_by_hand_are_told_as_they_stand_and_a_lobby_is_left_out(replies):
    (told,) = results(drawn(replies["night-recap"])).values()
    assert [state for _, state, _ in told] == ["Playing", "Playing", "Paused", "The game was ended"]


def test_240_tables_are_folded_by_round_and_draw_no_chart(replies):
    recap = replies["podium-recap"]
    tables = [view | {"id": f"s{n}"} for n, view in enumerate(recap["tables"] * 15)]
    recaps = [{"session": f"s{n}", "round": n // 80 + 1} for n in range(240)]
    shown = drawn(recap | {"tables": tables, "recaps": recaps})
    assert [len(tables) for tables in results(shown).values()] == [80] * 3
    assert [part.props["open"] for part in having(shown, "results")] == [False] * 3
    assert [part.props["open"] for part in having(drawn(recap), "results")] == [True] * 2
    assert "Graph" not in {component.type for component in walk(shown)}


def test_a_recap_from_a_replica_of_release_1_0_is_ranked_too():
    scores = {"Ana": 2, "Bo": 2, "Cy": 1}
    old = [{"name": name, "games": 1, "wins": 0, "points": n} for name, n in scores.items()]
    shown = drawn({"standings": old, "tables": [], "recaps": []})
    assert [row[:2] for row in rows(shown)] == [["1", "Ana"], ["1", "Bo"], ["3", "Cy"]]


def test_a_night_with_no_game_says_so():
    assert plain(drawn({"standings": [], "tables": [], "recaps": []})) == "No turn was played."
