"""Overviews of a night of any size, made with no server."""

from gamenight.games.views import Result, TableScore
from gamenight.nights.views import GuestRow, Overview, RoundView, Standing, TableRow
from gamenight.sessions.views import Status
from tests.harness.casts import ORDINARY, crowd

NOW = "2026-01-01T20:00:00.000Z"


def guests(names, **fields):
    """`names` may be a count."""
    names = crowd(ORDINARY, names) if isinstance(names, int) else names
    usual = {"resting": False, "claimed": True, "table": None}
    return [GuestRow(f"g{n}", name, name, **usual | fields) for n, name in enumerate(names)]


def tracks(harmony, discord):
    return [
        TableScore("harmony", "Harmony", harmony, 10),
        TableScore("discord", "Discord", discord, 10),
    ]


def race(seated, *points):
    sides = enumerate(zip(seated, points, strict=True), 1)
    return [TableScore(f"p{n}", guest.name, won, 7) for n, (guest, won) in sides]


def teams(seated, count):
    return [
        TableScore(f"t{n}", f"Team {n + 1}", 0, 7, members=tuple(g.name for g in seated[n::count]))
        for n in range(count)
    ]


def table(number, seated=(), status="playing", *, outcome=None, sides=(), winners=(), **fields):
    """An Affinity table of round 1. An `outcome` finishes it, and `sides` are its result's."""
    status = Status("finished" if outcome else status)
    usual = {
        "id": f"s{number}",
        "code": "KXQMT",
        "name": f"Table {number}",
        "game": "affinity",
        "round": 1,
        "rematch": None,
        "locked": False,
        "scores": [] if status is Status.LOBBY else tracks(0, 0),
        "result": Result(outcome, sides) if outcome else None,
        "pause_reason": None,
        "start_refusal": None,
    }
    ids = {"guests": [guest.id for guest in seated], "winners": [guest.id for guest in winners]}
    return TableRow(status=status, **ids, **usual | fields)


def tables(everyone, count, status="playing", **fields):
    return [table(n + 1, everyone[n::count], status, **fields) for n in range(count)]


def standings(everyone, scores):
    """`scores` are each guest's wins and points, best first."""
    return [
        Standing(guest.name, 3, *score, guest.id, scores.index(score) + 1, guest.label)
        for guest, score in zip(everyone, scores, strict=True)
    ]


def round_(status="playing", game="affinity", deadline=None, remaining=None):
    return RoundView(1, game, status, deadline, remaining)


def overview(everyone=(), rows=(), **fields):
    usual = {
        "id": "n_friday",
        "watch_id": "n_watched",
        "code": "BDFGHJ",
        "name": "Friday",
        "language": "en",
        "version": 1,
        "now": NOW,
        "locked": False,
        "finished": False,
        "announcement": None,
        "controls": (),
        "round": round_() if any(row.round for row in rows) else None,
        "standings": (),
        "league": None,
    }
    return Overview(guests=everyone, tables=rows, **usual | fields)
