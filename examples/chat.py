"""Receives Gamenight's webhooks, verifies them, and tells each game as lines of chat.

    pip install flask standardwebhooks
    WEBHOOK_SECRET=whsec_… flask --app examples/chat.py run --port 9000

It asks the API for nothing. docs/api.md walks through it.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from flask import Flask, request
from standardwebhooks import Webhook, WebhookVerificationError

Json = dict[str, Any]

app = Flask(__name__)
webhook = Webhook(os.environ["WEBHOOK_SECRET"])
# A serverless function would keep these in its database.
handled: set[str] = set()
names_at: dict[str, dict[str, str]] = defaultdict(lambda: {"narrator": "The narrator"})
tables: dict[str, str | None] = {}


@app.post("/")
def receive() -> tuple[str, int]:
    try:
        message = webhook.verify(request.get_data(), dict(request.headers))
    except WebhookVerificationError:
        return "The signature is wrong.", 401
    if request.headers["webhook-id"] not in handled:
        data = message["data"]
        if "night" in data:
            tables.update((row["id"], row["name"]) for row in data["night"]["tables"])
            lines = of_night(message["type"], data["night"])
        else:
            lines = of_table(data["event"], names_at[data["session"]])
        table = tables.get(data.get("session"))
        for line in lines:
            say(f"{table}: {line}" if table else line)
        handled.add(request.headers["webhook-id"])
    return "", 204


def say(line: str) -> None:
    """Post to your chat room here, as plain text: players type the names, hints and answers."""
    print(f"> {line}\n", end="", flush=True)


def of_table(event: Json, names: dict[str, str]) -> Iterator[str]:
    known_as = names.get(event["player"])
    for row in (*event.get("players", ()), *event.get("teams", ()), *event.get("scores", ())):
        names[row["id"]] = row["name"]
    if "name" in event:
        names[event["player"]] = event["name"]

    def who(player: str) -> str:
        return names.get(player, "Someone")

    match event:
        case {"type": "join", "player": player}:
            yield f"{who(player)} joins."
        case {"type": "leave", "player": player}:
            yield f"{who(player)} leaves."
        case {"type": "update", "name": name} if known_as and "players" not in event:
            yield f"{known_as} is now {name}."
        case {"type": "start", "game": game, "players": players}:
            yield f"A game of {game} begins, with {', '.join(seat['name'] for seat in players)}."
        case {"type": "turn_opened", "phase": "composing"}:
            yield "Everyone makes a sentence."
        case {"type": "turn_opened", "reader": reader, "author": author}:
            sentence = f": “{event['text']}”" if "text" in event else "."
            yield f"{who(reader)} reads {who(author)}’s sentence{sentence}"
        case {"type": "turn_opened", "reader": reader}:
            yield f"{who(reader)} reads next."
        case {"type": "read" | "hint", "text": text}:
            yield f"“{text}”"
        case {"parts": parts}:
            yield from (f"“{part}”" for part in parts)
        case {"answerer": player, "correct": False}:
            yield f"{who(player)} is wrong."
        case {"type": "turn_settled", "record": {"emotion": emotion, "guess": guess}}:
            yield f"It was {emotion}, and the guess was {guess or 'never made'}."
        case {"type": "turn_settled", "record": {"winner": winner} as record}:
            solution = f": “{record['solution']}”" if "solution" in record else "."
            yield f"{who(winner['player']) if winner else 'Nobody'} finds it{solution}"
        case {"type": "overrule_guess" | "overrule_winner"}:
            yield "The last turn is corrected."
        case {"type": "undo"}:
            yield "The last step is taken back."
        case {"type": "finish", "outcome": outcome, "winners": winners}:
            yield f"Game over ({outcome}). Won by {', '.join(map(who, winners)) or 'nobody'}."
    if "record" in event and event["scores"]:
        yield " · ".join(f"{score['name']} {score['points']}" for score in event["scores"])
    if event["type"] == "resume" or "reopened" in event:
        yield "The game goes on."
    if "pause_reason" in event:
        yield f"Paused ({event['pause_reason']})."


def of_night(kind: str, night: Json) -> Iterator[str]:
    if kind == "round":
        yield f"Round {night['round']['number']} is {night['round']['game']}. Take your seats."
    elif kind == "announce" and night["announcement"]:
        yield f"The host says: {night['announcement']}"
    elif kind == "night_reopened":
        yield f"{night['name']} goes on."
    elif kind == "night_finished":
        first = [row["name"] for row in night["standings"] if row["rank"] == 1]
        yield f"{night['name']} is over. Won by {', '.join(first) or 'nobody'}."
