from concurrent.futures import ThreadPoolExecutor

import pytest

from gamenight_cli.bots import affinity


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("affinity", {"harmony_goal": 4, "family": True}),
        ("aficionado", {"target": 2}),
        ("aficionado", {"target": 2, "answers": "typed", "teams": True}),
    ],
)
def test_bots_play_to_the_end_with_no_timer_to_help_them(api, game, options):
    table = api.table(game, players=4, options={"reveal_seconds": 0, **options})
    assert table.play()["result"]["winners"]
    assert "timeout" not in [event["type"] for event in table.events()]


def test_the_demo_plays_on_without_a_visitor_who_walked_away(api):
    options = {"harmony_goal": 1, "discord_goal": 1, "compose_seconds": 1, "reveal_seconds": 0}
    table = api.table("affinity", ["Visitor"], start=False, options=options)
    for _ in range(3):
        table.add_bot()
    table.control("start")
    with ThreadPoolExecutor(1) as thread:
        hosting = thread.submit(affinity.see_through, table)
        try:
            view = table.wait_for(lambda view: view["result"] or hosting.done())
        except AssertionError:
            table.control("end")
            raise
        hosting.result()
    assert view["board"]["last"]
    assert [seat["state"] for seat in view["players"]] == ["left", *["playing"] * 3]
