import pytest

from gamenight_dashboard.recap import report
from gamenight_dashboard.tv.page import scene_of
from gamenight_dashboard.words import Words
from tests.games.tabletop import Tabletop
from tests.harness.components import figures, having, texts
from tests.harness.tv import night_at

pytestmark = pytest.mark.usefixtures("drawing")


def scene(view):
    return scene_of(view, Words(), "http://party.test")


def test_the_printed_affinity_has_the_same_board_and_says_whose_sentence_is_next(replies):
    shown = scene(replies["affinity_box-recorded"])
    assert texts(shown.blocks, "token") == ["2", "1"]
    assert texts(shown.blocks, "verdict") == ["Understood! Harmony moves"]
    assert texts(shown.blocks, "paper") == ["How does Cléo feel? Dev has the last word."]
    assert shown.tune == "right"
    assert not having(scene(replies["affinity_box-guessing"]).blocks, "verdict")


def test_the_printed_aficionado_has_the_same_race_and_names_the_reader(replies):
    shown = scene(replies["aficionado_box-open"])
    assert texts(shown.blocks, "points")[:5] == list("02110")
    assert shown.says == "Dev got it! Dev is reading"


def test_a_night_shows_boxed_tables_as_it_does_the_others():
    tracks = Tabletop("affinity-box", harmony_goal=5).start().control("ready")
    tracks.control("record", emotion="fun", guess="fun")
    race = Tabletop("aficionado-box", target=3).start().control("award", player="p2")
    assert texts(night_at(tracks, race), "meter")[:3] == ["Harmony1/5", "Discord0/10", "Bo1/3"]


def test_the_boxes_have_their_namesakes_charts_and_claim_no_accuracy(replies):
    tracks, _, _ = figures(report.of_session(replies["affinity_box-recap"], "abc", Words()))
    assert [line.y[-1] for line in tracks.data] == [5, 3]
    _, found = figures(report.of_session(replies["aficionado_box-recap"], "abc", Words()))
    assert found.data[0].text[:4] == ("3", "1", "1", "0")
