"""An erasure that is too large for one commit."""

import pytest

from gamenight.service.callers import Caller, Role
from gamenight.service.commands import erasure
from gamenight.service.commit import loop
from gamenight.service.commit.limits import Toll
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.store.errors import StoreRefused
from tests.api.calls import win
from tests.harness.api import PlayedTable


def six_games(pair, first):
    games = [first]
    for _ in range(5):
        win(games[-1], "p1" if games[-1].view()["board"]["reader"] != "p1" else "p2")
        games[-1].control("end")
        games.append(
            PlayedTable(pair, games[-1].control("rematch")["id"], first.host_token, first.tokens)
        )
        games[-1].control("start")
    return games


@pytest.mark.parametrize("in_night", [False, True])
def test_it_takes_several_and_a_retry_finishes_it(
    pair, pair_settings, night, monkeypatch, in_night
):
    first = night.table("aficionado") if in_night else pair.table("aficionado")
    games, service = six_games(pair, first), Service(pair_settings)
    host = Caller.of(Role.MEMBER, night.token if in_night else first.host_token, pair_settings)
    monkeypatch.setattr(erasure, "MOST_EVENTS_A_COMMIT", 50)
    commit, commits = service.store.commit, []

    def fail_once(batch):
        commits.append(batch)
        if len(commits) == 3:
            raise StoreRefused
        return commit(batch)

    def erase():
        write = Write(host, Toll(service, None), "players", None)
        loop.run(service, games[2].id, erasure.ErasePlayer("p1", host), write)

    def naming_ana():
        return sum("Ana" in f"{game.events()}{game.view()}" for game in games)

    monkeypatch.setattr(service.store, "commit", fail_once)
    assert naming_ana() == 6
    with pytest.raises(StoreRefused):
        erase()
    erase()
    assert naming_ana() == 0
    assert len(commits) > 5
