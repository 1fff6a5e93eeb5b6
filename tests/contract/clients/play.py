"""Plays both games and a night through a generated client, then reads from a later release."""

import json
import sys
from typing import TypeVar

from generated import AuthenticatedClient, Client, models
from generated.api.follow import get_recap, list_events
from generated.api.games import list_games
from generated.api.guests import get_guest, join_night
from generated.api.nights import create_night, get_night, seat_round, send_night_control
from generated.api.play import play_move, send_control
from generated.api.players import join_session
from generated.api.sessions import create_session, get_session
from generated.api.webhooks import add_night_webhook

Reply = TypeVar("Reply")
Move = (
    models.ComposeMove
    | models.GuessMove
    | models.ChooseMove
    | models.ReadMove
    | models.BuzzMove
    | models.JudgeMove
)

SERVER, LATER_SERVER, RECEIVER = sys.argv[1:]


def ok(reply: Reply | models.Problem | None) -> Reply:
    assert reply is not None
    assert not isinstance(reply, models.Problem), reply
    return reply


def choose(view: models.View) -> Move | None:
    you, board = view.you, view.board
    if isinstance(you, models.AffinityYou) and isinstance(board, models.AffinityBoard):
        if "compose" in you.actions and (hand := you.hand):
            cards = hand.beginning[0].id, hand.middle[0].id, hand.end[0].id
            return models.ComposeMove("compose", *cards, turn=view.turn)
        if "guess" in you.actions:
            return models.GuessMove("guess", board.emotions[0], turn=view.turn)
    if isinstance(you, models.AficionadoYou) and isinstance(board, models.AficionadoBoard):
        if "choose" in you.actions and you.riddles:
            return models.ChooseMove("choose", you.riddles[0].id)
        if "read" in you.actions:
            return models.ReadMove("read", len(board.parts) + 1)
        if "buzz" in you.actions:
            return models.BuzzMove("buzz")
        if "judge" in you.actions and board.floor:
            return models.JudgeMove("judge", board.floor, correct=True)
    return None


def play_out(seats: list[tuple[str, AuthenticatedClient]]) -> None:
    while seats:
        session, player = seats.pop(0)
        view = ok(get_session.sync(session, client=player))
        assert isinstance(view, models.View)
        if move := choose(view):
            ok(play_move.sync(session, client=player, body=move))
        if not view.result:
            seats.append((session, player))


def play(setup: models.NewSession) -> dict[str, object]:
    anyone = Client(SERVER)
    created = ok(create_session.sync(client=anyone, body=setup))
    session, host = created.session.id, AuthenticatedClient(SERVER, created.token)
    players = [
        AuthenticatedClient(SERVER, ok(join_session.sync(session, client=anyone, body=seat)).token)
        for seat in map(models.NewPlayer, ("Ana", "Bo", "Cléo"))
    ]
    refused = send_control.sync(session, client=host, body=models.PauseControl("pause"))
    assert isinstance(refused, models.Problem)
    ok(send_control.sync(session, client=host, body=models.StartControl("start")))
    play_out([(session, player) for player in players])
    recap = ok(get_recap.sync(session, client=anyone))
    assert isinstance(recap, models.AffinityRecap | models.AficionadoRecap)
    return {"id": session, "refusal": refused.code, "turns": len(recap.turns)}


def run_night() -> dict[str, object]:
    anyone = Client(SERVER)
    created = ok(create_night.sync(client=anyone, body=models.NewNight("Friday")))
    night, host = created.night.id, AuthenticatedClient(SERVER, created.token)
    hook = ok(add_night_webhook.sync(night, client=host, body=models.NewWebhook(RECEIVER)))
    guests = [
        AuthenticatedClient(SERVER, ok(join_night.sync(night, client=anyone, body=guest)).token)
        for guest in map(models.NewGuest, ("Ana", "Bo", "Cléo", "Dev", "Emre", "Fay"))
    ]
    told = []
    for setup in GAMES:
        game = models.NewRoundGame(setup.game)
        seating = models.NewRound(game, options=setup.options, table_size=3)
        ok(seat_round.sync(night, client=host, body=seating))
        ok(send_night_control.sync(night, client=host, body=models.StartNightControl("start")))
        seats = []
        for guest in guests:
            me = ok(get_guest.sync(night, "me", client=guest))
            assert isinstance(me, models.GuestView)
            assert me.table
            seats.append((me.table, guest))
        play_out([*seats])
        told.append(first_public_text(ok(list_events.sync(seats[0][0], client=anyone)).items))
    finish = models.FinishNightControl("finish")
    standings = ok(send_night_control.sync(night, client=host, body=finish)).standings
    games = [row.games for row in standings]
    return {"id": night, "secret": hook.secret, "games": games, "told": told}


def first_public_text(events: list[models.Event]) -> str:
    record = next(event.record for event in events if event.type_ == "turn_settled")
    assert isinstance(record, models.AffinityTurn | models.AficionadoTurn)
    return record.text if isinstance(record, models.AffinityTurn) else record.solution


def read_later_release() -> dict[str, object]:
    later = Client(LATER_SERVER)
    view = ok(get_session.sync("known", client=later))
    assert isinstance(view, models.View)
    assert isinstance(view.board, models.AffinityBoard)
    night = ok(get_night.sync("mixed", client=later))
    assert isinstance(night, models.NightView)
    return {
        "phase": view.phase,
        "jokers": view.board.jokers,
        "event": ok(list_events.sync("known", client=later)).items[-1].type_,
        "game": ok(list_games.sync(client=later)).items[-1].options.game,
        "boards": [table.board.game for table in night.tables if table.board],
    }


GAMES = (
    models.NewSession(
        models.NewSessionGame.AFFINITY,
        options=models.AffinityOptionChoices(harmony_goal=4, discord_goal=4, reveal_seconds=0),
    ),
    models.NewSession(
        models.NewSessionGame.AFICIONADO,
        options=models.AficionadoOptionChoices(target=3, reveal_seconds=0),
    ),
)

played = [play(game) for game in GAMES]
print(json.dumps({"played": played, "night": run_night(), "later": read_later_release()}))
