"""The host's controls."""

import pytest

from gamenight.games.registry import GAMES
from gamenight_dashboard.console.parts.games import PANELS

LABELS = {
    "start": "Start the game",
    "pause": "Pause",
    "resume": "Resume",
    "extend": "Add 30 s",
    "skip": "Skip",
    "lock": "Close to new players",
    "unlock": "Open to new players",
    "end": "End the game",
    "rematch": "Play again",
    "overrule_guess": "Correct the last turn",
    "overrule_winner": "Correct the last turn",
}
PLAYED_BY_BOTS = [game for game, panel in PANELS.items() if not panel.host_plays]
SHORT = {"harmony_goal": 1, "discord_goal": 1, "target": 2, "reveal_seconds": 0}


def short_game(api, game, **fields):
    options = {each.name: SHORT[each.name] for each in PANELS[game].options if each.name in SHORT}
    return api.table(game, ["Ana", "Ben", "Cy"], options=options, **fields)


@pytest.mark.parametrize("game", PLAYED_BY_BOTS)
def test_the_buttons_are_exactly_the_controls_allowed_all_through_a_game(api, hosting, game):
    table = short_game(api, game, start=False)
    tab, french = hosting(table), hosting(table, language="fr")

    def check(_=None):
        french.settle()
        shown = tab.settle().buttons.keys() & LABELS.values()
        assert shown == {LABELS[control] for control in tab._view["controls"]}

    for control in ("lock", "start", "pause", "resume"):
        check()
        tab.tap(LABELS[control])
    table.play(until=check)
    check()
    assert "Rejouer" in french.buttons


@pytest.mark.parametrize("label", ["Skip", "Add 30 s"])
def test_a_late_tap_does_not_land_on_the_next_wait(api, hosting, label):
    table = short_game(api, "aficionado")
    tab = hosting(table)
    late = tab.aim(label)
    version = table.control("skip")["version"]
    assert "Too late" in tab.post(late).notice
    assert table.view()["version"] == version


def test_ending_and_deleting_ask_first(api, hosting):
    tab = hosting(short_game(api, "affinity"))
    tab.tap("End the game").tap("Cancel").tap("Delete the game").tap("Cancel")
    assert not tab.sent
    assert tab.tap("End the game").tap("Yes, end it").session["result"]["outcome"] == "stopped"
    assert "What are we playing?" in tab.tap("Delete the game").tap("Yes, delete it").text()
    assert tab.sent[-1]["method"] == "DELETE"
    assert tab.memory["evenings"] == []


def test_a_guess_is_overruled(api, hosting):
    table = short_game(api, "affinity")
    last = table.play(until=lambda view: view["board"]["last"])["board"]["last"]
    other = "sad" if last["guess"] == "fun" else "fun"
    tab = hosting(table).tap("Correct the last turn").tap(other.title())
    assert tab.session["board"]["last"]["guess"] == other
    assert not tab.text("sheet")


@pytest.mark.parametrize("game", PLAYED_BY_BOTS)
def test_a_correction_never_lands_on_a_later_turn(api, hosting, game):
    table = short_game(api, game)
    last = table.play(until=lambda view: view["board"]["last"])["board"]["last"]
    tab = hosting(table).tap("Correct the last turn")
    table.play(until=lambda view: view["board"]["last"] != last)
    assert "Too late" in tab.settle().tap(next(iter(tab.buttons))).notice


def test_overruling_the_last_riddle_reopens_the_game_and_takes_down_the_recap(api, hosting):
    table = short_game(api, "aficionado")
    table.play()
    tab = hosting(table)
    assert "CSV" in tab.text("lookup")
    assert tab.tap("Correct the last turn").tap("Nobody").session["status"] == "playing"
    assert not tab.text("lookup")


def test_a_rematch_is_followed_and_the_earlier_recap_stays_in_reach(api, hosting):
    table = short_game(api, "affinity")
    sentence = table.play()["board"]["last"]["text"]
    tab = hosting(table).tap("Switch to Aficionado").reloaded()
    assert tab.session["id"] == table.view()["rematch"]
    assert "Who last turned off the TV?" in tab.text()
    assert sentence in tab.tap("Affinity Recap 1").text("lookup")
    assert "Affinity Recap 1" in tab.text("head")


def test_a_game_unknown_to_the_console_still_has_its_controls(api, hosting, monkeypatch):
    table = short_game(api, "affinity", start=False)
    monkeypatch.delitem(PANELS, "affinity")
    monkeypatch.delitem(GAMES, "affinity")
    assert hosting(table).tap("Start the game").tap("Pause").session["status"] == "paused"


def test_deleting_a_rematch_returns_to_the_game_before_which_has_no_code(api, hosting):
    table = short_game(api, "affinity")
    table.control("end")
    tab = hosting(table).tap("Switch to Aficionado").tap("Delete the game").tap("Yes, delete it")
    assert tab.reloaded().session["id"] == table.id
    assert ("Code" in tab.text("head"), "Invite" in tab.buttons) == (False, False)
    assert tab.tap("Play again").session["status"] == "lobby"


def test_a_rematch_that_has_gone_leaves_the_game_before_in_reach(api, hosting):
    table = short_game(api, "affinity")
    table.control("end")
    tab = hosting(table).tap("Play again")
    api.send("DELETE", f"/sessions/{tab.session['id']}", token=table.host_token)
    assert tab.settle().tap("Open the game before it").session["id"] == table.id


def test_a_table_that_has_filled_again_is_no_longer_told_to_add_someone(api, hosting):
    table = short_game(api, "aficionado")
    api.send("DELETE", f"{table.path}/players/p3", token=table.host_token)
    tab = hosting(table)
    assert "too few players" in tab.text("stage")
    assert "enough players again" in tab.tap("Add", names="Di").text("stage")


def test_a_slow_reply_does_not_close_a_dialog_that_was_opened_since(api, hosting):
    tab = hosting(short_game(api, "affinity")).tap("Rename the table")
    taps = tab.aim("Save"), tab.aim("Close"), tab.tap("Close").aim("Invite")
    tab.tap("Rename the table").post(*taps, fields={"name": "Attic"})
    assert (tab.session["name"], "Scan to join" in tab.text("sheet")) == ("Attic", True)
