"""Putting names on a night's guest list. Each stays in its field until it has got in."""

from gamenight.sessions.texts import NAME_LENGTH, folded, tidy
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.desk import Chore
from gamenight_dashboard.console.framework.forms import draft_area, form, submit
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node, card, note
from gamenight_dashboard.console.parts.guests import names_in
from gamenight_dashboard.console.parts.night import chores
from gamenight_dashboard.words import Words


def names_form(night: str, words: Words) -> Node:
    label, example = words("console.list.label"), words("console.guests.example")
    entry = form(
        draft_area(chores.FIELD, label, night, example),
        submit(words("console.list.add"), call(list_names), ""),
    )
    return card(words("console.guests.title"), entry, note(words("console.list.text")))


@handler
def list_names(console: Console) -> None:
    """What is sure to be refused is not sent, since each refusal ends a batch."""
    night, names = console.night(), names_in(console.fields[chores.FIELD])
    if not names:
        raise Mistake(console.words("console.guests.empty"))
    on_their_way = {chore.name for chore in console.desk.chores if chore.typed}
    taken = {folded(guest.name): guest.resting for guest in night.guests}
    path, wanted = f"/nights/{night.id}/guests", []
    for name in names:
        if name in on_their_way:
            continue
        if not _is_name(name):
            chores.pass_over(console, name, "invalid")
        elif (key := folded(name)) in taken:
            chores.pass_over(console, name, "resting" if taken[key] else "name_taken")
        else:
            taken[key] = False
            wanted.append(Chore(night.id, name, "POST", path, {"name": name}, typed=True))
    chores.take_on(console, wanted)


def _is_name(text: str) -> bool:
    try:
        tidy(text, NAME_LENGTH)
    except ValueError:
        return False
    return True
