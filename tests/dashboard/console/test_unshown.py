"""A change to what a screen does not show costs no callback, and nothing else is taken for one."""

import pytest
from playwright.sync_api import expect

from gamenight.games.registry import GAMES
from gamenight_dashboard.console.callback import MEMORY, respond
from tests.games.conformance.random_game import RandomGame
from tests.harness.callbacks import OPENED
from tests.harness.console import Organizer
from tests.harness.tv import as_json


def views_of(game, seed):
    played = RandomGame(game, seed)
    for number in range(80):
        if number == 78 and "end" in played.game.controls:
            played.game.control("end")
        else:
            played.step()
        tally = {"turn": played.game.turn, "answers": number, "right": 0, "emotions": None}
        room = {"connected": ["p1"], "audience": 100, "last": tally}
        yield as_json(played.game.view()) | {"room": room}


def grafted(view, other, path):
    """With the other's part at this path, if both have one."""
    if not (view and other and path[0] in view):
        return view
    name, *deeper = path
    return view | {name: grafted(view[name], other[name], deeper) if deeper else other[name]}


def answer(view):
    desk = {"place": {"game": view["id"]}, "asked_at": {"game": view["id"]}}
    memory = {"evenings": [{"kind": "game", "id": view["id"], "token": "t"}]}
    changes = respond({"round": 1, "events": []}, desk, memory, OPENED, view, "live")
    return changes["desk"], changes[MEMORY]


@pytest.mark.parametrize("game", GAMES)
def test_what_a_screen_calls_unshown_makes_no_difference_to_it(dashboard_app, game):
    with dashboard_app.test_request_context():
        for seed in range(4):
            before = None
            for view in views_of(game, seed):
                desk, memory = answer(view)
                twin = view
                for path in desk["unshown"]:
                    twin = grafted(twin, before, path.split("."))
                assert answer(twin) == (desk, memory)
                before = view


def test_votes_set_off_no_callback_and_the_next_change_does(pages, stack, api):
    table = api.table("affinity", 4)
    for player in table.tokens:
        hand = table.view(player)["you"]["hand"]
        table.move(player, "compose", **{part: cards[0]["id"] for part, cards in hand.items()})
    organizer = Organizer.hosting(pages, stack.url, table)
    page, drawn = organizer.page, []
    expect(organizer.stage).to_contain_text("is guessing")
    page.wait_for_function(held("desk", "built_in_decks.length"))
    page.on("request", lambda request: drawn.extend(versions_in(request)))
    voter, votes = table.able(table.view(), "vote")[0], set()
    for emotion in ["fun", "sad"] * 4:
        votes.add(version := table.move(voter, "vote", emotion=emotion)["version"])
        page.wait_for_function(held("view", f"version === {version}"))
    paused = table.control("pause")["version"]
    expect(organizer.button("Resume")).to_be_visible()
    assert paused in drawn
    # The last callback of the page's opening may still have been on its way.
    assert len(votes & {*drawn}) <= 1


def held(store, test):
    return f"() => dash_component_api.getLayout('{store}').props.data.{test}"


def versions_in(request):
    state = request.post_data_json["state"] if request.method == "POST" else []
    return [store["value"]["version"] for store in state if store["id"] == "view"]
