from collections import Counter

import pytest

from gamenight_dashboard.recap import report
from gamenight_dashboard.recap.charts import Bar, Charts
from gamenight_dashboard.words import Words
from tests.harness.components import cells, figures, having, legend, texts

pytestmark = pytest.mark.usefixtures("drawing")


def drawn(recap):
    return report.of_session(recap, "abc", Words())


def test_the_two_tracks_run_from_the_expert_head_start_to_the_final_board(replies):
    harmony, discord = figures(drawn(replies["affinity-recap"]))[0].data
    board = replies["affinity-ending"]["board"]
    assert (harmony.y[0], discord.y[0]) == (0, 1)
    assert (harmony.y[-1], discord.y[-1]) == (board["harmony"], board["discord"])
    assert len(harmony.y) == len(replies["affinity-recap"]["turns"]) + 1


def test_who_understands_whom_has_authors_in_rows(replies):
    recap = replies["affinity-recap"]
    names = {player["id"]: player["name"] for player in recap["players"]}
    shown = {pair: text for pair, text in cells(figures(drawn(recap))[1]).items() if text}
    assert shown == {
        (names[pair["author"]], names[pair["guesser"]]): f"{pair['right']}/{pair['total']}"
        for pair in recap["understanding"]
    }


def test_the_emotions_mixed_up_equal_the_turns_played(replies):
    recap = replies["affinity-recap"]
    shown = Counter({pair: int(text) for pair, text in cells(figures(drawn(recap))[2]).items()})
    assert shown == Counter((t["emotion"].title(), t["guess"].title()) for t in recap["turns"])


def test_every_sentence_of_the_night_is_listed(replies):
    recap = replies["affinity-recap"]
    assert texts(drawn(recap), "said") == [turn["text"] for turn in recap["turns"]]


def test_the_race_ends_on_the_final_scores(replies):
    race = figures(drawn(replies["aficionado-recap"]))[0]
    final = replies["aficionado-ending"]["board"]["scores"]
    leaders = sorted(final, key=lambda score: -score["points"])
    assert legend(race) == [f"{score['name']} · {score['points']}" for score in leaders]
    assert [line.y[-1] for line in race.data] == [score["points"] for score in leaders]
    assert len({line.marker.symbol for line in race.data}) == 12


def test_accuracy_counts_right_answers_among_all_answers(replies):
    accuracy = figures(drawn(replies["aficionado-recap"]))[1]
    shown = dict(zip(accuracy.layout.yaxis.ticktext, accuracy.data[0].text, strict=True))
    assert (shown["Emre"], shown["Fay"], shown["Lea"]) == ("5/5", "0/1", "0/0")


def test_the_riddles_that_nobody_found_are_listed(replies):
    recap = replies["aficionado-recap"]
    unsolved = [turn["solution"] for turn in recap["turns"] if not turn["winner"]]
    assert len(unsolved) == 2
    assert texts(drawn(recap), "said") == unsolved


def test_the_informal_game_has_no_race(replies):
    assert [
        figure.data[0].type for figure in figures(drawn(replies["aficionado_informal-recap"]))
    ] == ["bar"]


def test_a_game_with_no_turn_says_so(replies):
    assert texts(drawn(replies["affinity-recap"] | {"turns": []}), "recap") == [
        "No turn was played."
    ]


def test_a_game_that_we_do_not_know_still_has_its_downloads_in_the_screen_s_language():
    shown = report.of_session({"game": "charades", "turns": [{}]}, "abc", Words("fr"))
    links = having(shown, "button")
    assert [link.props["href"] for link in links] == [
        "/api/v1/sessions/abc/recap?format=csv&language=fr",
        "/api/v1/sessions/abc/recap",
    ]


def test_markup_in_a_name_is_escaped_for_plotly():
    (chart,) = figures(Charts(Words()).bars("", [Bar("<b>&", "red", 1, "1", "<a>")]))
    assert chart.layout.yaxis.ticktext == ("&lt;b&gt;&amp;",)
    assert chart.data[0].hovertext == ("&lt;a&gt;",)


def test_only_a_name_that_would_crowd_out_its_chart_is_shortened():
    names = {"p1": "Maximiliana Wolkenkratze", "p2": "W" * 23 + "A", "p3": "W" * 23 + "B"}
    assert list(Charts(Words()).names(names).values()) == [
        "Maximiliana Wolkenkratze",
        "WWWWWWW…WWWWWA",
        "WWWWWWW…WWWWWB",
    ]


def test_names_that_shortening_makes_alike_are_numbered_and_keep_their_mark():
    names = {letter: f"{'W' * 11}{letter}{'W' * 12}" for letter in "abc"}
    shown = Charts(Words(), left={"c"}).names(names)
    assert [label.rpartition("W")[2] for label in shown.values()] == [" #1", " #2", " (left)"]
