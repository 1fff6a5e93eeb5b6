"""Plays both games through a generated client, then reads from a later release."""

import json
import sys
from typing import TypeVar

from generated import AuthenticatedClient, Client, models
from generated.api.follow import get_recap, list_events
from generated.api.games import list_games
from generated.api.nights import get_night
from generated.api.play import play_move, send_control
from generated.api.players import join_session
from generated.api.sessions import create_session, get_session

Reply = TypeVar("Reply")
Move = (
    models.ComposeMove
    | models.GuessMove
    | models.ChooseMove
    | models.ReadMove
    | models.BuzzMove
    | models.JudgeMove
)

SERVER, LATER_SERVER = sys.argv[1:]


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
    view = ok(send_control.sync(session, client=host, body=models.StartControl("start")))
    while not view.result:
        for player in players:
            view = ok(get_session.sync(session, client=player))
            if move := choose(view):
                view = ok(play_move.sync(session, client=player, body=move))
    recap = ok(get_recap.sync(session, client=anyone))
    assert isinstance(recap, models.AffinityRecap | models.AficionadoRecap)
    return {"id": session, "refusal": refused.code, "turns": len(recap.turns)}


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

print(json.dumps({"played": [play(game) for game in GAMES], "later": read_later_release()}))
