"""Make screenshots of every phase on the TV, the phone and the console, with full tables.

From the checkout, after `make test`:

    .venv/bin/python -m docs.screenshots FOLDER [--longest] [--language fr] [--only affinity]
    .venv/bin/python -m docs.screenshots docs/images --readme
    .venv/bin/python -m docs.screenshots docs/images --operator

Cards are dealt at random, so look at the README's before you commit them. The phone's page uses its
device's typeface: install Roboto to see it as on Android.
"""

import io
import tempfile
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import replace
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from gamenight.games.affinity.cards import Part
from tests.harness import casts
from tests.harness.api import Api
from tests.harness.browser import PHONE, Pages, launch
from tests.harness.moments import TOURS
from tests.harness.operator import KEY, Operator, furnish
from tests.harness.processes import Launcher
from tests.harness.redis_servers import start_redis
from tests.harness.tv import Tv
from tests.harness.waiting import PATIENCE

SHOWN_ADDRESS = "http://party.example"
SCREENS = ("tv", "phone", "console")
SMALL_TV = {"viewport": {"width": 1280, "height": 720}}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
# Long enough for a countdown to tick and a page to lay itself out.
SETTLING_MS = 700
# The README's images, by the screenshot that each is.
README = {
    "tv-affinity-guessing": "tv-affinity",
    "tv-aficionado-found": "tv-aficionado",
    "tv-affinity-arriving": "tv-lobby",
    "tv-night_in_rounds-racing": "tv-night",
    "phone-affinity-composing-1": "phone",
    "console-affinity-guessing": "console",
}
README_TOURS = ("affinity", "aficionado", "night_in_rounds")
# Enough names for a night, so that none needs an initial.
MORE_NAMES = """Mia Noor Otto Pia Quinn Rui Sam Tess Uma Vik Wren Xia Yann Zoe
    Amir Bea Cyrus Dara Eli Femi Greta Hugo Inès Joel Kenji Lola Max Nina"""
README_CAST = replace(
    casts.ORDINARY, names=(*casts.ORDINARY.names, *MORE_NAMES.split()), seconds=120
)


class Studio:
    """Shoots moments. `names` gives each shot's file name, or None to leave it out."""

    def __init__(self, api, pages, folder, names, language, tv_options):
        self.api, self.pages, self.folder, self.names = api, pages, folder, names
        self.language, self.tv_options = language, tv_options
        self._tv = None
        self._met = set()

    def shoot(self, tour, moment):
        name = f"{tour}-{moment.name}"
        self._connect(moment)
        if file := self.names(f"tv-{name}"):
            self._save(self._television(moment), file)
        if file := self.names(f"console-{name}"):
            hosted = moment.table.path if moment.table else moment.watched
            kind, _, watched = hosted[1:].partition("/")
            link = f"{'night' if kind == 'nights' else 'game'}={watched}&token={moment.host_token}"
            self._visit(f"/?lang={self.language}#{link}", LAPTOP, file)
        for number, player in enumerate(moment.players, 1):
            if file := self.names(f"phone-{name}-{number}"):
                code, token = moment.table.view()["code"], moment.table.tokens[player]
                self._visit(f"/play/{code}#token={token}", SMALL_PHONE, file)

    def shoot_operator(self):
        furnish(self.api)
        operator = Operator.open(self.pages, f"{self.api.addresses[0]}/operator").enter(KEY)
        expect(operator.titles.first).to_be_visible()
        self._save(operator.page, "operator")

    def _connect(self, moment):
        """A player's phone is on, unless they are away in the first moment that has them."""
        seats = moment.table.view()["players"] if moment.table else ()
        off = {*moment.away, *(seat["id"] for seat in seats if seat["state"] == "left")}
        for player, token in moment.table.tokens.items() if moment.table else ():
            if token not in self._met and player not in off:
                moment.table.stream(player)
            self._met.add(token)

    def _television(self, moment):
        query = f"?lang={self.language}"
        self._tv = self._tv or Tv(self.pages, self.api, moment.watched, query, **self.tv_options)
        return self._tv.watch(moment.watched).caught_up().page

    def _visit(self, path, device, file):
        page = self.pages.open(self.api.addresses[0] + path, **device)
        expect(page.locator("h1").first).not_to_be_empty()
        page.wait_for_timeout(3 * SETTLING_MS)
        if file == "phone":
            for place, part in enumerate(Part):
                page.locator(f"[data-part={part}]").nth(place).tap()
        self._save(page, file)
        page.context.close()

    def _save(self, page, file):
        page.wait_for_timeout(SETTLING_MS)
        path = self.folder / f"{file}.png"
        page.screenshot(path=path, animations="disabled")
        click.echo(path, err=True)


def shrink(path):
    """To 256 colours. Median cut alone dulls small marks, and an octree alone bands gradients."""
    picture = Image.open(path).convert("RGB")
    common = picture.quantize(64, Image.Quantize.MEDIANCUT)
    varied = picture.quantize(192, Image.Quantize.FASTOCTREE)
    palette = Image.new("P", (1, 1))
    palette.putpalette(common.getpalette() + varied.getpalette())
    picture.quantize(palette=palette, dither=Image.Dither.NONE).save(path, optimize=True)


@click.command(help=__doc__.partition("\n")[0])
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--longest", is_flag=True, help="The longest names and texts that the API takes.")
@click.option("--language", default="en", show_default=True)
@click.option("--only", multiple=True, type=click.Choice(list(TOURS)), help="Just these tours.")
@click.option("--screen", multiple=True, type=click.Choice(SCREENS), help="Just these screens.")
@click.option("--small", is_flag=True, help="A TV of 1280×720, not 1920×1080.")
@click.option("--readme", is_flag=True, help="Just the README's images, small.")
@click.option("--operator", is_flag=True, help="Just the operator's page, for its manual.")
def main(folder, longest, language, only, screen, small, readme, operator):
    def names(shot):
        if screen and not shot.startswith(screen):
            return None
        return README.get(shot) if readme else shot

    folder.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=PATIENCE * 1000)
    # The launcher prints the server's log as it closes.
    with redirect_stdout(io.StringIO()), ExitStack() as stack:
        launcher = Launcher(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        stack.enter_context(closing(launcher))
        env = {"GAMENIGHT_RATE_LIMITS": "off", "GAMENIGHT_PUBLIC_URL": SHOWN_ADDRESS}
        env["GAMENIGHT_OPERATOR_KEY"] = KEY
        env["REDIS_URL"] = start_redis(launcher, "--maxmemory", "16mb" if operator else 0).url
        server = launcher.role("serve", env=env)
        api = stack.enter_context(closing(Api(server.url)))
        browser = stack.enter_context(closing(launch(stack.enter_context(sync_playwright()))))
        pages = Pages(browser)
        studio = Studio(api, pages, folder, names, language, SMALL_TV if small or readme else {})
        if operator:
            studio.shoot_operator()
        cast = casts.LONGEST if longest else README_CAST if readme else casts.ORDINARY
        for tour in only or (README_TOURS if readme else () if operator else TOURS):
            for moment in TOURS[tour](api, cast, language):
                studio.shoot(tour, moment)
        if pages.faults:
            raise click.ClickException("\n".join(pages.faults))
    for name in ["operator"] if operator else README.values() if readme else ():
        if (path := folder / f"{name}.png").exists():
            shrink(path)


if __name__ == "__main__":
    main()
