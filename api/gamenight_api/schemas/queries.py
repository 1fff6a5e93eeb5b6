"""The queries of the routes that read."""

from marshmallow import fields

from gamenight_api.schemas.fields import Choice, Digits, Language, Schema, Switch


class SessionsQuery(Schema):
    after = fields.String(load_default="", metadata={"description": "The last page's `next`."})
    limit = Digits("How many at most.", 1, 200, load_default=50)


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
