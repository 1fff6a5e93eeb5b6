"""`gamenight deck check`."""

import json

from click.testing import CliRunner

from gamenight_cli.main import main
from tests.decks.saving import RIDDLES, as_csv, as_xlsx, read, with_cell


def check(tmp_path, data, *flags):
    (file := tmp_path / "deck").write_bytes(data)
    return CliRunner().invoke(main, ["deck", "check", str(file), "--game", "aficionado", *flags])


def test_a_good_deck_gets_its_warnings_and_counts(tmp_path):
    result = check(tmp_path, as_xlsx([*RIDDLES, RIDDLES[1]]))
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Warning: row 5: This card repeats row 2, and was dropped.",
        "The deck is ready to play, with 3 cards (a: 3, b: 0).",
    ]


def test_the_printed_json_is_a_deck_file(tmp_path):
    printed = check(tmp_path, as_csv(RIDDLES), "--json").stdout_bytes
    assert list(json.loads(printed)) == ["cards", "warnings"]
    assert read(printed) == read(as_csv(RIDDLES))


def test_a_bad_deck_fails_with_its_errors(tmp_path):
    result = check(tmp_path, as_csv(with_cell(RIDDLES, 3, "solution", "")), "--json")
    assert result.exit_code == 1
    assert "row 3, solution: This row has no solution." in result.stderr
    assert json.loads(result.stdout) == {
        "errors": [
            {
                "row": 3,
                "column": "solution",
                "message": "This row has no solution.",
                "code": "empty_cell",
                "values": {"column": "solution"},
            }
        ]
    }
