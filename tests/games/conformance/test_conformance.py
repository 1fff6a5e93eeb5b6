"""Every game, played at random with leavers, latecomers, timeouts and controls."""

from collections import Counter
from contextlib import suppress
from functools import cache

import msgspec
import pytest

from gamenight.games.refusals import Refusal
from gamenight.games.registry import GAMES
from gamenight.service.records import envelope
from gamenight.sessions import visibility, wake_ups
from gamenight.sessions.history import History
from gamenight.sessions.table import SPECTATOR
from gamenight.sessions.views import View
from tests.games.conformance.random_game import RUNNING_THE_TABLE, RandomGame

SEEDS = 12
STEPS = 110
WALK_AWAY_STEPS = 200


@cache
def history(game_id, seed):
    played, moments = RandomGame(game_id, seed), []
    for _ in range(STEPS):
        version = played.game.version
        played.step()
        if played.game.version != version:
            moments.append(played.fork())
    return moments


def play(game_id, seed):
    """Each state of one random game, for the caller to change as it likes."""
    return (moment.fork() for moment in history(game_id, seed))


def states(game_id):
    return (played for seed in range(SEEDS) for played in play(game_id, seed))


def stored(table):
    return envelope.encode(table.session, table.game.id)


every_game = pytest.mark.parametrize("game_id", GAMES)


@every_game
def test_actions_are_exactly_what_is_accepted_and_trying_changes_nothing(game_id):
    for played in states(game_id):
        game, before = played.game, stored(played.game.table)
        seats = {seat.id: seat.actions for seat in game.players}
        for viewer in played.viewers:
            accepted = set()
            for kind in [*played.moves, played.correction, *RUNNING_THE_TABLE]:
                with suppress(Refusal):
                    played.decide(viewer, kind)
                    accepted.add(kind)
            assert set(game.view(viewer).you.actions) == accepted, (viewer, game.view(viewer))
            assert accepted & set(played.moves) == set(seats.get(viewer.player, game.host_moves))
        assert stored(game.table) == before
        assert bool(game.start_refusal) == (game.status == "lobby" and "start" not in game.controls)


@every_game
def test_cards_are_conserved(game_id):
    started = (played for played in states(game_id) if played.game.status != "lobby")
    for played in started:
        stopped = played.game.result and played.game.result.outcome == "stopped"
        if played.kit.hidden and not stopped:
            played.kit.hidden.count_cards(played.game)
        assert played.game.board.__struct_config__.tag == game_id


@every_game
def test_every_state_survives_storage_and_every_view_has_its_documented_type(game_id):
    for played in states(game_id):
        table = played.game.table
        assert envelope.decode_session(stored(table).encode()) == table.session
        view = played.game.view(played.viewers[-1])
        assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view


@every_game
def test_nobody_is_shown_anothers_secret(game_id):
    for played in states(game_id):
        game = played.game
        if game.status == "lobby":
            continue
        hidden = played.kit.hidden
        secrets = (hidden.secrets(game) if hidden else {}) | {game.table.session.seed: set()}
        secrets |= {player.token: set() for player in game.table.present if player.token}
        latest = [event for event in game.events if event["version"] == game.version]
        public = msgspec.json.encode([latest, game.recap()]).decode()
        for viewer in [SPECTATOR, *played.viewers]:
            view = game.view(viewer)
            shown = public + msgspec.json.encode(view).decode()
            assert not [s for s, who in secrets.items() if s in shown and viewer.player not in who]
            for owner, state in hidden.twins(game) if hidden else ():
                if owner is None or owner != viewer.player:
                    assert visibility.view(game.table.having(state=state), viewer, game.now) == view


@every_game
def test_the_server_s_own_moves_are_legal_in_time_and_blind_to_others_secrets(game_id):
    for played in states(game_id):
        table = played.game.table
        pending, clock = wake_ups.pending(table), table.session.clock
        assert pending.keys() == clock.alarms.keys()
        assert not pending or not clock.deadline or clock.next_due < clock.deadline
        for wake_up in pending.values():
            table.game.play(table.session.state, wake_up.player, wake_up.move, table.ctx)
        hidden = played.kit.hidden
        for owner, state in hidden.twins(played.game) if hidden and pending else ():
            instead = wake_ups.pending(table.having(state=state))
            assert all(
                instead[name] == each for name, each in pending.items() if each.player != owner
            )


@every_game
def test_no_state_is_stuck(game_id):
    for played in states(game_id):
        game = played.game
        if game.status == "playing":
            can_move = any(seat.actions for seat in game.players if not seat.bot)
            waits_for_skip = game.phase == "revealing" and "skip" in game.controls
            assert game.due or can_move or waits_for_skip, game.view()
            assert not game.table.too_few
        elif game.status == "paused":
            assert game.due is None
            assert "resume" in game.controls or game.table.too_few


@every_game
def test_a_finished_game_stays_as_it_ended_when_everyone_goes_home(game_id):
    ended = 0
    for seed in range(SEEDS):
        game = next((p.game for p in play(game_id, seed) if p.game.result), None)
        if game:
            ended += 1
            end = game.turn, game.board, game.result
            for player in game.table.ctx.present:
                game.leave(player)
                assert (game.turn, game.board, game.result) == end
    assert ended


@every_game
def test_a_table_that_everyone_walks_away_from_stops_its_timers(game_id):
    for seed in range(SEEDS):
        game = history(game_id, seed)[-1].fork().game
        for _ in range(WALK_AWAY_STEPS):
            if game.due:
                game.time_out()
        assert game.due is None


@every_game
def test_the_log_and_the_counters_only_rise_and_the_recap_matches_the_turns(game_id):
    for seed in range(SEEDS):
        counters = (0, 0)
        for played in play(game_id, seed):
            game = played.game
            assert [event["seq"] for event in game.events] == list(range(1, len(game.events) + 1))
            cause = next((e["type"] for e in game.events if e["version"] == game.version), None)
            assert game.turn >= counters[0] or cause == "undo"
            assert game.wait >= counters[1] + (game.turn > counters[0] and game.result is None)
            counters = game.turn, game.wait
            assert game.table.last == (game.turns[max(game.turns)] if game.turns else None)
        turns = list(game.turns.values())
        assert list(game.recap().turns) == turns
        told = History(game.table, turns)
        assert all(set(row) == set(told.columns()) for row in told.rows())


@every_game
def test_the_random_games_reach_every_move_and_every_status(game_id):
    seen = Counter()
    for played in states(game_id):
        seen.update([played.game.status, *(event["type"] for event in played.game.events[-3:])])
    wanted = [*played.moves, played.correction, "leave", "paused", "finished", "turn_settled"]
    assert [name for name in wanted if not seen[name]] == []


def test_the_random_games_reach_each_move_of_a_bot_and_of_the_narrator():
    tables = (played.game.table for game_id in GAMES for played in states(game_id))
    moves = {each.move.name() for table in tables for each in wake_ups.pending(table).values()}
    assert moves >= {"compose", "vote", "guess", "read", "hint"}
