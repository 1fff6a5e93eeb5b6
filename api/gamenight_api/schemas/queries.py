"""The queries of the routes that read."""

from marshmallow import fields, validate
from webargs.fields import DelimitedList

from gamenight.service.oversight.pages import LEAST_OF_AN_ID, Order
from gamenight.sessions.views import Status
from gamenight_api.schemas.fields import Choice, Digits, Language, Schema, Switch


def _sought(where: str) -> fields.String:
    about = f"Text in {where}, or {LEAST_OF_AN_ID} or more characters of its id."
    metadata = {"description": f"{about} Case and accents do not count."}
    return fields.String(validate=validate.Length(max=200), metadata=metadata)


class ListQuery(Schema):
    after = fields.String(load_default="", metadata={"description": "The last page's `next`."})
    limit = Digits("How many at most.", 1, 200, load_default=50)
    order = Choice(
        "By `id` if left out. `bytes` is the largest first: one whose size changes between two"
        " pages may be on both, or on neither.",
        map(str, Order),
    )


_IN_PLAY = "Only those in play, as `GET /server` counts them. This reads no others."


class SessionsQuery(ListQuery):
    status = DelimitedList(
        Choice("A status.", map(str, Status)),
        metadata={"description": "Only those that have one of these, given with commas."},
    )
    q = _sought("its name, its code, or a player's or a team's name")
    in_play = Switch(_IN_PLAY, load_default=False)


class NightsQuery(ListQuery):
    q = _sought("its name, its code or a guest's name")
    in_play = Switch(_IN_PLAY, load_default=False)


class DecksQuery(ListQuery):
    uploaded = Switch(
        "The uploaded decks, for the operator key. The other parameters need this.",
        load_default=False,
    )
    q = _sought("its name")


class StreamQuery(Schema):
    room = Switch("Also send the room, as `event: room`.", load_default=False)


class EventsQuery(Schema):
    after = Digits("Give the events whose `seq` is above this.", 0, load_default=0)
    limit = Digits("How many at most.", 1, 1000, load_default=1000)
    wait_seconds = Digits("Hold an empty reply this long.", 0, 25, load_default=0)


class RecapQuery(Schema):
    format = Choice(
        "`csv` gives a spreadsheet, with names for ids.", ["json", "csv"], load_default="json"
    )
    language = Language("Words a CSV for people, such as `de`. Programs leave it out.")


class NightRecapQuery(RecapQuery):
    sheet = Choice("What a CSV holds.", ["turns", "standings", "league"], load_default="turns")


class RemovalQuery(Schema):
    erase = Switch(
        "Also erase their name, their hints and their typed answers.", load_default=False
    )
