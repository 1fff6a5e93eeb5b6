"""A deck may be in any language. The phone speaks it if we have it, and else the browser's."""

from playwright.sync_api import expect

from gamenight_dashboard.words import Words, languages
from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import read_riddle, untimed, upload
from tests.harness.night import HostedNight
from tests.harness.phone import PARTS, Phone


def sentences(api, language):
    cards = [{part: f"ciao {part} {number}" for part in PARTS} for number in range(16)]
    return upload(api, "affinity", cards, language)


def assert_speaks(phone, language):
    expect(phone.page.locator("html")).to_have_attribute("lang", language)


def test_a_deck_in_a_language_that_we_lack_leaves_the_browser_s_and_marks_its_cards(api, scan):
    columns = ("part1", "part2", "part3", "solution")
    riddles = [{column: f"ciao {column} {number}" for column in columns} for number in range(3)]
    table = untimed(api, "aficionado", deck=upload(api, "aficionado", riddles, "it"))
    reader, me, _ = table.tokens
    phone = scan(table, table.tokens[me], locale="fr-FR")
    read_riddle(table)
    table.move(reader, "hint", text="Piano")
    expect(phone.page.locator(".hint :lang(it)")).to_have_text("Piano")
    expect(phone.page.locator(".parts li:lang(it)")).to_have_text(table.view()["board"]["parts"])
    expect(phone.title).to_have_text(Words("fr")("phone.aficionado.open"))
    assert_speaks(phone, "fr")


def test_a_deck_s_language_beats_the_browser_s_and_a_player_s_choice_beats_both(api, scan):
    table = untimed(api, "affinity", start=False, deck=sentences(api, "de-AT"))
    phone = scan(table, locale="fr-FR")
    fetched = "performance.getEntriesByType('resource').map(({ name }) => name)"
    expect(phone.title).to_have_text("Bei Affinity mitspielen")
    words = {name[-7:-5] for name in phone.page.evaluate(fetched) if "/messages/" in name}
    assert words <= {"fr", "de"}
    phone.tap("language", "Español")
    assert_speaks(phone, "es")
    phone.join("Zoé")
    table.control("start")
    phone.wait_for("compose")
    assert_speaks(phone, "es")
    expect(phone.page.locator("[data-action=card] :lang(de-AT)")).to_have_count(9)


def test_a_guest_s_phone_speaks_the_night_s_language_until_it_is_at_a_table(api, come):
    night = HostedNight(api, language="es")
    night.crowd(2)
    phone = come(night, locale="fr-FR").arrive("Zoé")
    assert_speaks(phone, "es")
    for cards, spoken in (("de", "de"), ("it", "fr")):
        night.seat("affinity", deck=sentences(api, cards))
        phone.wait_for_table(night.tables()[0].id)
        assert_speaks(phone, spoken)


def test_cards_with_german_nouns_get_a_line_each_so_that_no_word_is_cut(api, scan):
    cards = [{part: f"Regenbogen {part} {number}" for part in PARTS} for number in range(12)]
    table = untimed(api, "affinity", deck=upload(api, "affinity", cards, "de"))
    phone = scan(table, next(iter(table.tokens.values())))
    phone.wait_for("compose")
    assert len({card.bounding_box()["y"] for card in phone.button("card").all()}) == 9


def test_every_language_is_offered_on_one_line_whichever_is_chosen(pages, stack):
    phone = listen(Phone.open(pages, f"{stack.url}/play"))
    for language in languages():
        phone.tap("language", Words(language)("language.name"))
        assert_speaks(phone, language)
        assert len({choice.bounding_box()["y"] for choice in phone.button("language").all()}) == 1
    inspect(phone, "code")
