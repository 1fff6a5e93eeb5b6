from gamenight.webhooks.order import TABLES_AT_ONCE, LogEntry, next_logs


def first(**times):
    return {log: LogEntry("any", at) for log, at in times.items()}


def test_a_tables_games_go_one_at_a_time_the_oldest_first():
    assert next_logs(first(rematch="2", game="1"), None, False) == (["game"], None)


def test_a_nights_tables_go_side_by_side_unless_the_receiver_is_failing():
    tables = first(**{f"t{number}": f"{99 - number}" for number in range(20)})
    assert next_logs(tables, "night", False)[0] == [*tables][::-1][:TABLES_AT_ONCE]
    assert next_logs(tables, "night", True)[0] == ["t19"]


def test_a_notice_waits_for_what_came_before_it_and_holds_back_what_came_after():
    assert next_logs(first(late="3", night="2", early="1"), "night", False) == (["early"], "2")
    assert next_logs(first(late="3", night="2"), "night", False) == (["night"], None)


def test_a_round_comes_before_its_own_joins():
    assert next_logs(first(a="2", night="2", z="2"), "night", False) == (["night"], None)
