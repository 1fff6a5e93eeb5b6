import pytest

from gamenight_dashboard.words import Words
from tests.harness.phone import Phone

KEY, COUNTS = "phone.lobby.players", [0, 1, 2, 1_000_000]
SAID = """async ([key, counts]) => {
  const { plain } = await import(document.querySelector("link[href$='/words.js']").href);
  return counts.map((count) => plain(key, { count }));
}"""


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_phone_picks_the_same_plurals_as_the_other_screens(pages, stack, language):
    phone = Phone.open(pages, f"{stack.url}/play", locale=language)
    phone.wait_for("code")
    expected = [Words(language)(KEY, count=count) for count in COUNTS]
    assert phone.page.evaluate(SAID, [KEY, COUNTS]) == expected
