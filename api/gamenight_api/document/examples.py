"""An example of every body. What belongs to a game comes from that game's own file."""

import json
from importlib.resources import files
from typing import Any

import msgspec

from gamenight.games.registry import GAMES
from gamenight_api.document.references import Json, ref
from gamenight_api.schemas import games, playing

PATH_VALUES = {
    "session_id": "s_Zk3vTq8LmW1xPb7Rc0Ya",
    "night_id": "n_nHd5sQw2KeV9tLg4Bn6Uj",
    "deck_id": "d_Xr7mCa1PzN4fJy8Wq2Es",
    "player_id": "p1",
    "code": "KLQMT",
}

_TOKEN = "gn_example0example0example0example0"
_NOW = "2027-01-01T20:14:02.113Z"
_NAMES = ("Ana", "Bo", "Cléo")
_CONTROLS = {"extend": {"seconds": 30}}


def game_file(game: str, extension: str) -> str:
    """A file beside the game's request schemas: its chapter (`md`) or its examples (`json`)."""
    path = files(games).joinpath(f"{game}.{extension}")
    return path.read_text("utf-8") if path.is_file() else ""


class Examples:
    """`used` gathers those that the operations refer to."""

    def __init__(self, schemas: Json) -> None:
        self.used: Json = {}
        self._schemas = schemas
        self._games = {
            game: json.loads(text) for game in GAMES if (text := game_file(game, "json"))
        }
        self._values = _requests(self._games) | _replies(self._games)

    def of(self, name: str) -> Json:
        for label, value in self._values[name].items():
            self.used[f"{name}.{label}"] = {"summary": label, "value": value}
        return {label: ref(f"{name}.{label}", "examples") for label in self._values[name]}

    def first(self, name: str) -> Any:
        return next(iter(self._values[name].values()))

    def about(self, name: str) -> Any:
        return self._schemas[name]["description"]

    def deck_file(self) -> str:
        return "\n".join(next(iter(self._games.values()))["deck_file"]) + "\n"

    def spreadsheet(self, name: str) -> str:
        return "\r\n".join(next(iter(self._games.values()))["spreadsheets"][name]) + "\r\n"


def _requests(by_game: Json) -> Json:
    actions = {action["type"]: action for own in by_game.values() for action in own["actions"]}
    return {
        "NewSession": {
            game: {"game": game, "name": "Kitchen", "options": own["options"]}
            for game, own in by_game.items()
        },
        "SessionChange": {"rename": {"name": "Garden"}, "share": {"shared_controls": True}},
        "NewPlayer": {"alone": {"name": "Ana"}, "team": {"name": "Bo", "team_name": "Owls"}},
        "PlayerChange": {"rename": {"name": "Anaïs"}, "reseat": {"seat": 2}},
        "NewNight": {"night": {"name": "Friday"}},
        "Move": {tag: actions[tag] for tag in playing.Move.variants if tag in actions},
        "Control": {
            tag: actions.get(tag) or {"type": tag, **_CONTROLS.get(tag, {})}
            for tag in playing.Control.variants
        },
    }


def _replies(by_game: Json) -> Json:
    views = {game: _playing(game, own) for game, own in by_game.items()}
    decks = {game: _deck(game, own) for game, own in by_game.items() if "deck" in own}
    recaps = {game: _recap(game, own) for game, own in by_game.items()}
    game = next(iter(by_game))
    lobby, watched = _lobby(game), views[game] | {"you": None}
    secrets = dict.fromkeys(views[game]["you"]) | {"game": game, "host": False, "actions": []}
    host = secrets | {"host": True, "actions": lobby["controls"]}
    seat = _seat(1, [])
    joined = lobby | {"version": 2, "players": [seat], "you": secrets | {"player": "p1"}}
    night = _night([watched | {"night": PATH_VALUES["night_id"]}])
    table = {"session": lobby["id"], "name": lobby["name"], "recap": recaps[game]}
    counted = {key: value for key, value in decks[game].items() if key != "cards"}
    builtin = counted | {"id": f"{game}-en", "name": game.title()}
    alone = {
        "GameList": {"items": [_game(game) for game in GAMES]},
        "CreatedSession": {"session": lobby | {"you": host}, "token": _TOKEN},
        "FoundSession": {"session": lobby},
        "SessionPage": {"items": [lobby | {"you": host}], "next": None},
        "Joined": {"player": seat, "token": _TOKEN, "session": joined},
        "NewToken": {"token": _TOKEN},
        "EventPage": {"items": [_event(1, "join", "p1") | {"name": "Ana"}], "next": None},
        "CreatedNight": {"night": _night([]), "token": _TOKEN},
        "NightView": night,
        "NightRecap": night | {"recaps": [table]},
        "DeckList": {"items": [builtin]},
        "CreatedDeck": {"deck": counted, "token": _TOKEN, "warnings": []},
    }
    return {name: {"example": value} for name, value in alone.items()} | {
        "View": views | {"lobby": joined},
        "TurnList": {game: {"items": recap["turns"]} for game, recap in recaps.items()},
        "Recap": recaps,
        "DeckView": decks,
    }


def _game(game: str) -> Json:
    options = GAMES[game].options({})
    seats = GAMES[game].seat_range(options)
    defaults = json.loads(msgspec.json.encode(options))
    return {"id": game, "min_players": seats[0], "max_players": seats[-1], "options": defaults}


def _lobby(game: str) -> Json:
    return {
        "id": PATH_VALUES["session_id"],
        "watch_id": "w_Mn2bYh6GsD0uKe9Ft5Vo",
        "code": PATH_VALUES["code"],
        "name": "Kitchen",
        "game": game,
        "language": "en",
        "deck": f"{game}-en" if GAMES[game].deck_format else None,
        "night": None,
        "rematch": None,
        "shared_controls": False,
        "locked": False,
        "max_players": _game(game)["max_players"],
        "status": "lobby",
        "phase": None,
        "version": 1,
        "turn": 0,
        "wait": 0,
        "deadline": None,
        "now": _NOW,
        "pause_reason": None,
        "remaining_seconds": None,
        "options": _game(game)["options"],
        "players": [],
        "teams": [],
        "board": None,
        "result": None,
        "controls": ["lock"],
        "host_moves": [],
        "start_refusal": "too_few_players",
        "you": None,
    }


def _playing(game: str, own: Json) -> Json:
    """The table as its first player sees it."""
    seats = [_seat(number, moves) for number, moves in enumerate(own["moves_by_seat"], 1)]
    view: Json = own["view"]
    return _lobby(game) | {"status": "playing", "players": seats} | view


def _seat(number: int, moves: list[str]) -> Json:
    named = {"id": f"p{number}", "name": _NAMES[number - 1], "seat": number}
    return named | {"team": None, "child": False, "state": "playing", "actions": moves}


def _recap(game: str, own: Json) -> Json:
    return {"game": game, "turns": [own["view"]["board"]["last"]], **own["recap"]}


def _deck(game: str, own: Json) -> Json:
    named = {"id": PATH_VALUES["deck_id"], "game": game, "language": "en", "name": "Our cards"}
    return {**named, **own["deck"]}


def _event(seq: int, kind: str, player: str) -> Json:
    return {"seq": seq, "version": seq + 1, "at": _NOW, "turn": 0, "type": kind, "player": player}


def _night(tables: list[Json]) -> Json:
    standings = [{"name": name, "games": 1, "wins": 0, "points": 0} for name in _NAMES]
    return {
        "id": PATH_VALUES["night_id"],
        "watch_id": "n_wTb8eRz3JcL6yAk1Sm7Qd",
        "name": "Friday",
        "version": 1 + sum(table["version"] for table in tables),
        "tables": tables,
        "standings": standings if tables else [],
    }
