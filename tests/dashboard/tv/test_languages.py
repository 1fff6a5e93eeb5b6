"""A deck may be in any language. The TV speaks it if we have it, and else the browser's."""

import pytest
from playwright.sync_api import expect

from gamenight_dashboard.tv import page, recap
from gamenight_dashboard.widgets.names import roll_within
from gamenight_dashboard.widgets.typography import Area, plain, shortened
from gamenight_dashboard.words import Words
from tests.harness.casts import Cast, decks_of
from tests.harness.components import having, walk
from tests.harness.night import HostedNight
from tests.harness.tv import PAGE, STILL, FedTv, Tv, everything

pytestmark = pytest.mark.usefixtures("drawing")

ITALIAN = Cast((), "", (), (), "", 60, decks=decks_of(lambda label: f"ciao {label}"))


def in_italian(children):
    return " ".join(plain(part) for part in walk(children) if part.props.get("lang") == "it")


@pytest.mark.parametrize("moment", ["affinity-guessing", "night-two-tables"])
@pytest.mark.parametrize(
    ("asked", "cards", "browser", "spoken"),
    [
        (None, "de", ["fr"], "de"),
        (None, "es-MX", ["fr"], "es"),
        (None, "it", ["fr-CA", "en"], "fr"),
        (None, "it", ["it", "de"], "de"),
        (None, "it", ["it"], "en"),
        ("es", "de", ["fr"], "es"),
        ("es", "it", ["fr"], "es"),
        ("it", "de", ["fr"], "de"),
    ],
)
def test_the_address_comes_first_then_the_cards_then_the_browser(
    replies, moment, asked, cards, browser, spoken
):
    opened = PAGE | {"query": {"lang": asked} if asked else {}, "languages": browser}
    assert page.paint(opened, replies[moment] | {"language": cards}, None)["language"] == spoken


@pytest.mark.parametrize(
    ("moment", "cards"),
    [
        ("affinity-guessing", lambda board: [board["sentence"]["text"]]),
        ("affinity-missed", lambda board: [board["last"]["text"]]),
        ("aficionado-choosing", lambda board: [board["last"]["solution"]]),
        ("aficionado-open", lambda board: [*board["parts"], *board["hints"]]),
        ("aficionado-found", lambda board: [*board["last"]["parts"], board["last"]["solution"]]),
    ],
)
def test_the_cards_and_nothing_else_are_marked_as_in_their_own_language(replies, moment, cards):
    view = replies[moment] | {"language": "it"}
    marked = in_italian(everything(page.scene_of(view, Words("fr"), PAGE["origin"])))
    for text in cards(view["board"]):
        assert text in marked
        marked = marked.replace(text, "", 1)
    assert not marked.strip()


@pytest.mark.parametrize("game", ["affinity", "aficionado"])
def test_a_recap_has_the_tv_s_words_and_quotes_the_cards_in_their_language(replies, game):
    view = replies[f"{game}-ending"] | {"language": "it"}
    painted = page.paint(PAGE | {"languages": ["fr"]}, view, None)
    reply = {"tag": painted["request"]["tag"], "status": 200, "body": replies[f"{game}-recap"]}
    drawn = recap.draw(reply, painted["ended"], None, PAGE, painted["language"])
    assert {said.props["lang"] for said in having(drawn, "said")} == {"it"}
    csv = having(drawn, "button")[0]
    assert (plain(csv), csv.props["href"][-11:]) == (Words("fr")("recap.csv"), "language=fr")


def test_a_count_that_would_leave_no_room_for_a_name_loses_its_words():
    names = ["Maximiliana", "Bartholomew", "Jean-Baptiste"]
    assert plain(roll_within(names, Area(7, 1.5, 1.2), Words("de"))) == "Max…na +2"
    assert shortened("Ana", -1) == "…"


def test_an_italian_deck_has_a_french_browser_s_words_and_an_italian_voice(pages, api):
    night = HostedNight(api)
    options = {"narrator": True, "part_seconds": 60}
    table = night.table("aficionado", 1, options=options, **ITALIAN.deck(api, "aficionado", "it"))
    view = table.wait_for(lambda view: view["board"]["parts"])
    voices = [
        {"name": name, "lang": lang, "localService": True, "default": name == "Léa"}
        for name, lang in (("Léa", "fr-FR"), ("Alice", "it-IT"))
    ]
    tv = FedTv(pages, api, table.path, voices=voices, locale="fr-FR", **STILL).feed_view(view)
    (first,) = view["board"]["parts"]
    expect(tv.page.locator("html")).to_have_attribute("lang", "fr")
    expect(tv.page.locator(".part:lang(it)").first).to_have_text(first)
    tv.switch(Words("fr")("tv.sound")).hears(["Alice", first])

    whole_night = Tv(pages, api, night.path, locale="fr-FR", **STILL).caught_up()
    expect(whole_night.page.locator("html")).to_have_attribute("lang", "fr")
    night.table("affinity", **ITALIAN.deck(api, "affinity", "de"))
    expect(whole_night.page.locator("html")).to_have_attribute("lang", "de")
