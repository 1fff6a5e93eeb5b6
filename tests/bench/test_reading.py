"""The row that reads every route."""

from bench.rows import reading


def test_every_reading_route_is_measured_or_of_fixed_size():
    assert reading.unaccounted_for() == set()
