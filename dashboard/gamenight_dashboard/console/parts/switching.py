"""Another game at the same table: in its lobby, or as its rematch."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import ValidationError

from gamenight.games.refusals import Refusal
from gamenight.games.registry import GAMES
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.replies import blamed, refused_as
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.parts.creation import first_choices
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.shown_table import ShownTable


@handler
def switch(
    console: Console, session: str, game: str, rematch: bool = False, without: Sequence[str] = ()
) -> None:
    table, path = console.table(session), f"/sessions/{session}"
    carried = _carried_over(console, table, game)
    body = {"game": game, **{name: carried[name] for name in carried if name not in without}}
    # A box shares its controls unasked, which a game with secret cards must not inherit.
    if panel_of(game).host_plays != panel_of(table.view.game).host_plays:
        body["shared_controls"] = first_choices(console, game).get("shared_controls", False)
    body = console.memory.vouched(body)
    request = (
        console.ask("POST", f"{path}/controls", {"type": "rematch", **body})
        if rematch
        else console.ask("PATCH", path, body)
    )
    again = {"session": session, "game": game, "rematch": rematch}
    then = call(intents.done, sheet=digest(console.desk.dialog))
    console.send(request, then=then, otherwise=call(switch_refused, again=again, without=without))


@handler
def switch_refused(console: Console, reply: Reply, again: Json, without: list[str]) -> None:
    """A deck that has expired, or is another device's, is no reason to stay with the other game."""
    fields = ["deck"] if refused_as(reply, "forbidden") else blamed(reply)
    outdated = {field.partition(".")[0] for field in fields} - set(without)
    if outdated and again["session"] in console.sessions:
        switch(console, **again, without=[*without, *outdated])
    else:
        console.explain(reply)


def _carried_over(console: Console, table: ShownTable, game: str) -> Json:
    """What the table last had for this game, or else what this browser last chose for it."""
    setups = console.evening.setups if console.evening else {}
    last = setups.get(table.view.code or "", {}).get(game)
    if game == table.view.game or (last and table.view.shared_controls):
        # The API has kept these, and also what the players changed while this tab was away.
        return {}
    if last:
        return {"options": _chosen(game, last["options"]), "deck": last["deck"]}
    chosen = console.memory.choices.get(game, {})
    deck = console.memory.deck(chosen.get("deck"))
    cards = {"deck": deck.id} if deck and deck.language == table.view.language else {}
    return {"options": chosen.get("options", {}), **cards}


def _chosen(game: str, options: Json) -> Json:
    """Without those that come by themselves: an option that follows another must go on doing so."""
    in_force, chosen = GAMES[game].options, dict(options)
    for name in options:
        others = {other: chosen[other] for other in chosen if other != name}
        with suppress(Refusal, ValidationError):
            if in_force(others) == in_force(chosen):
                chosen = others
    return chosen
