"""What the console says has happened."""

import pytest

from tests.dashboard.console.host import host_move, remove

NAMES = ["Ana", "Ben", "Cy", "Di"]
UNTIMED = dict.fromkeys(["read_seconds", "buzz_seconds", "answer_seconds", "reveal_seconds"])


def in_teams(api, game, **options):
    table = api.table(game, [], start=False, options={"teams": True, **options})
    for name, team in zip([*NAMES, "Eve", "Fay"], ["Owls", "Foxes", "Bears"] * 2, strict=True):
        table.join(name, team_name=team)
    table.control("start")
    return table


def read_out(table):
    """Returns the solution."""
    table.move("p1", "choose", riddle=table.view("p1")["you"]["riddles"][0]["id"])
    for part in (1, 2, 3):
        view = table.move("p1", "read", part=part)
    return view["you"]["riddle"]["solution"]


@pytest.mark.parametrize(
    ("finders", "leavers", "said"),
    [
        ([], [], ""),
        (["p2", "p3"], [], " Tied on 1 point: Ben Cy"),
        (["p2", "p3", "p2"], ["p2"], " Ahead with 2 points: Ben (left)"),
    ],
)
def test_a_stopped_game_names_everyone_on_the_top_score(api, hosting, finders, leavers, said):
    table = api.table("aficionado-box", NAMES)
    for finder in finders:
        host_move(table, "award", player=finder)
    remove(table, *leavers)
    table.control("end")
    assert hosting(table).text("said") == f"The game was ended{said}"


def test_a_night_s_tile_gives_the_outcome_and_the_scores(tab):
    tab.tap("Start a night").tap("We have the box (Aficionado)")
    tab.tap("Start the game", names="Ana, Ben, Cy").tap("Ben").tap("Cy")
    tab.tap("End the game").tap("Yes, end it")
    assert "was ended Ana 0 / 7 Ben 1 / 7 Cy 1 / 7" in tab.tap("Game night").text()


def test_a_leaver_keeps_their_place_and_may_have_been_the_true_finder(api, hosting):
    table = api.table("aficionado-box", NAMES, options={"target": 1})
    host_move(table, "give_up")
    remove(table, "p2")
    tab = hosting(table)
    assert "Ana 0 / 1 Ben (left) 0 / 1 Cy" in tab.text("stage")
    tab.tap("Correct the last turn").tap("Ben (left)")
    assert tab.text("said") == "We have a winner! Ben (left)"


def test_a_recap_marks_its_leavers_also_after_a_rematch(api, hosting):
    table = api.table("aficionado-box", NAMES)
    host_move(table, "award", player="p2")
    remove(table, "p2")
    table.control("end")
    tab = hosting(table)
    assert "Ben (left)" in str(tab.regions["lookup"])
    assert "Ben (left)" in str(tab.tap("Play again").tap("Aficionado (box) Recap 1").regions)


def test_a_team_has_left_once_all_its_players_have(api, hosting):
    table = in_teams(api, "aficionado-box")
    remove(table, "p2", "p5", "p3")
    assert "Foxes (left) 0 / 7 Bears 0 / 7" in hosting(table).text("stage")


@pytest.mark.parametrize(("typist", "name"), [("p2", "Ben"), ("p5", "Eve")])
def test_the_team_finds_a_riddle_and_the_typist_is_named(api, hosting, typist, name):
    table = in_teams(api, "aficionado", answers="typed", **UNTIMED)
    solution = read_out(table)
    table.move("p2", "buzz")
    tab = hosting(table)
    assert tab.text("said") == "The floor goes to Foxes"
    table.move(typist, "answer", text=solution)
    assert f"Last: Foxes found it, and {name} typed it." in tab.settle().text("stage")
    assert "Last: Bears found it." in tab.tap("Correct the last turn").tap("Cy").text("stage")


def test_the_names_mark_who_is_out_and_who_has_passed_also_in_a_pause(api, hosting):
    table = in_teams(api, "aficionado", **UNTIMED)
    read_out(table)
    table.move("p5", "buzz")
    table.move("p1", "judge", player="p5", correct=False)
    table.move("p3", "pass")
    marks = "Ana Owls Reader ⋯ 2 Ben Foxes Out ⋯ 3 Cy Bears Passed ⋯ 4 Di Owls ⋯ 5 Eve Foxes Out"
    tab = hosting(table)
    assert marks in tab.text("side")
    assert "Ben Out" in tab.tap("Pause").text("side")


@pytest.mark.parametrize("is_right", [True, False])
def test_a_guess_that_the_votes_made_is_the_table_s(api, hosting, is_right):
    table = api.table("affinity", NAMES, options={"reveal_seconds": None})
    for player in table.tokens:
        hand = table.view(player)["you"]["hand"]
        view = table.move(player, "compose", **{part: hand[part][0]["id"] for part in hand})
    meant = table.view(view["board"]["sentence"]["author"])["you"]["emotion"]
    vote = meant if is_right else "sad" if meant == "fun" else "fun"
    table.move("p2", "vote", emotion=vote)
    table.control("skip")
    said = f"the table’s vote was {'right' if is_right else vote.title()}"
    assert said in hosting(table).text("stage")


def test_a_token_past_its_goal_has_arrived(api, hosting):
    table = api.table("affinity-box", NAMES, options={"harmony_goal": 1})
    host_move(table, "ready")
    for _ in range(2):
        host_move(table, "record", emotion="fun", guess="fun")
    assert "Harmony Arrived Discord 0 / 10" in hosting(table).text("stage")


def test_a_pause_says_who_asked_for_it_and_the_time_left(api, hosting):
    table = api.table("affinity", NAMES, shared_controls=True, options={"compose_seconds": 3600})
    view = api.post(f"{table.path}/controls", {"type": "pause"}, table.tokens["p2"])
    minutes, seconds = divmod(-int(-view["remaining_seconds"] // 1), 60)
    assert f"Paused by Ben. {minutes}:{seconds:02} left" in hosting(table).text("stage")


def test_the_csv_is_in_the_console_s_language_whatever_the_table_s(api, hosting):
    table = api.table("aficionado-box", NAMES, options={"target": 1})
    host_move(table, "award", player="p2")
    tab = hosting(table)
    assert "recap?format=csv&language=en" in str(tab.regions["lookup"])
    assert "recap?format=csv&language=fr" in str(tab.tap("FR, Français").regions["lookup"])
