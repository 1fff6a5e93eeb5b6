import pytest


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
