"""What the next round would be: the organizer's last choices, over the usual ones."""

from msgspec import ValidationError

from gamenight.games.refusals import Refusal
from gamenight.games.registry import GAMES
from gamenight.sessions import teams
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.parts.games import OFFERED, PANELS
from gamenight_dashboard.console.parts.setups import Setup
from gamenight_dashboard.words import FALLBACK


def _game(console: Console) -> str:
    """On a second device, nothing was chosen, but the last round tells."""
    last = console.night().round
    wanted = console.hosted().plan.game, last.game if last else "", *OFFERED
    return next(each for each in wanted if each in PANELS)


def setup(console: Console) -> Setup:
    """A box shares its controls, since someone at each table has to keep its score."""
    name = _game(console)
    chosen, language = _chosen(console, name), console.night().language
    deck = None
    if PANELS[name].takes_deck:
        cards = usual_cards(console, name) | chosen
        language, deck = cards["language"], cards["deck"]
    shared = chosen.get("shared_controls", PANELS[name].host_plays)
    return Setup(name, language, deck, shared, GAMES[name].options(chosen.get("options", {})))


def usual_cards(console: Console, game: str) -> Json:
    """The built-in deck that a round takes unasked. Its id is unknown until the list has come."""
    decks = {d["language"]: d["id"] for d in console.desk.built_in_decks if d["game"] == game}
    language = console.night().language if console.night().language in decks else FALLBACK
    return {"language": language, "deck": decks.get(language)}


def sizes(setup: Setup) -> range:
    return GAMES[setup.game].seat_range(setup.options)


def fewest_guests(setup: Setup) -> int:
    in_teams = GAMES[setup.game].in_teams(setup.options)
    return max(sizes(setup)[0], 2 * teams.SMALLEST if in_teams else 0)


def table_size(console: Console, setup: Setup) -> int:
    possible = sizes(setup)
    return max(possible[0], min(console.hosted().plan.table_size, possible[-1]))


def request_body(console: Console) -> Json:
    plan, planned = console.hosted().plan, setup(console)
    chosen = _chosen(console, planned.game)
    return {
        "game": planned.game,
        "table_size": table_size(console, planned),
        "seating": plan.seating,
        "shared_controls": planned.shared_controls,
        **({"minutes": plan.minutes} if plan.minutes else {}),
        **{part: chosen[part] for part in ("deck", "options") if part in chosen},
    }


def _chosen(console: Console, game: str) -> Json:
    """Without options that another release stored, and this one cannot read."""
    chosen = console.hosted().plan.rules.get(game, {})
    try:
        GAMES[game].options(chosen.get("options", {}))
    except (Refusal, ValidationError):
        return chosen | {"options": {}}
    return chosen
