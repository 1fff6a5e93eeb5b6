"""Which moment of a night it is, and what goes where. Sizes are in rem, as night.css has them."""

from gamenight.nights.views import Overview
from gamenight.sessions.views import Status
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.tv import invitation
from gamenight_dashboard.tv.night import arrivals, banners, podium, ranking, seating, tables
from gamenight_dashboard.tv.night.extent import Extent
from gamenight_dashboard.tv.paging import Leaf
from gamenight_dashboard.tv.panel import MOST_NAMES, Scene
from gamenight_dashboard.widgets.typography import plain
from gamenight_dashboard.widgets.winners import crowning
from gamenight_dashboard.words import Words

WIDTH, HEIGHT, GAP = 92, 44.2, 1
ANNOUNCEMENT, DOOR, SIDE, SIDE_DOOR = 7, 38, 24, 11


class Stage:
    """The room under the banners, and what fills it."""

    def __init__(self, night: Overview, words: Words, origin: str) -> None:
        self.night, self.words, self.origin = night, words, origin
        self.height = HEIGHT - (ANNOUNCEMENT + GAP if night.announcement else 0)
        open_code = None if night.locked else night.code
        self.way_in = invitation.WayIn(open_code, night.id, origin) if open_code else None

    def welcome(self) -> Scene:
        night, words = self.night, self.words
        if self.way_in:
            door = invitation.door(self.way_in, words)
        else:
            door = invitation.shut(
                words("tv.night.locked" if night.locked else "tv.night.watching")
            )
        league = ranking.league(night, self.height, words)
        here = arrivals.pages(night, self._beside(DOOR, *([SIDE] if league else [])), words)
        return self._scene("welcome", arrivals.count(night, words), here, [], league, door=door)

    def play(self) -> Scene:
        night, words, room = self.night, self.words, self._beside(SIDE)
        shown = tables.on_show(night)
        if night.round and night.round.status == "seated":
            moment, main = "seated", seating.pages(night, shown, room, words, self.origin)
        else:
            moment, main = "in-play", tables.pages(night, shown, room, words, self.origin)
        door = invitation.side_door(self.way_in, words) if self.way_in else None
        side = ranking.in_turn(night, self.height - (SIDE_DOOR + GAP if door else 0), words)
        says = ". ".join(filter(None, [banners.round_title(night, words), self._in_play()]))
        return self._scene(moment, says, main, side, [], door=door)

    def finale(self) -> Scene:
        night, words = self.night, self.words
        steps = podium.steps(night.standings)
        rest = night.standings[sum(map(len, steps)) :]
        standings = ranking.standings(rest, self.height, words) if rest else []
        league = ranking.league(night, self.height, words)
        room = self._beside(*(SIDE for side in (standings, league) if side))
        main = podium.pages(steps, self._in_play(), room, words)
        says = plain(crowning(night.standings, MOST_NAMES, words))
        invite = invitation.invite(self.way_in, words) if self.way_in else None
        return self._scene("finale", says, main, standings, league, aside=invite)

    def _beside(self, *columns: float) -> Extent:
        return Extent(WIDTH - sum(column + GAP for column in columns), self.height)

    def _in_play(self) -> str | None:
        count = sum(row.status in (Status.PLAYING, Status.PAUSED) for row in self.night.tables)
        return self.words("tv.night.tables", count=count) if count else None

    def _scene(
        self,
        moment: str,
        says: str,
        main: list[Leaf],
        standings: list[Leaf],
        league: list[Leaf],
        door: Element | None = None,
        aside: Element | None = None,
    ) -> Scene:
        night = self.night
        blocks = [
            banners.top(night, self.words, aside),
            banners.announcement(night.announcement, Extent(WIDTH, ANNOUNCEMENT)),
            door or html.Div(hidden=True),
        ]
        crowned = moment == "finale" and podium.steps(night.standings)
        return Scene(
            f"night {moment}",
            blocks,
            says,
            "buzz" if night.announcement else "finish" if crowned else None,
            {"--height": f"{self.height:.1f}rem"},
            {"main": main, "standings": standings, "league": league},
        )


def scene(night: Overview, words: Words, origin: str) -> Scene:
    stage = Stage(night, words, origin)
    if night.finished:
        return stage.finale()
    return stage.play() if night.round or night.tables else stage.welcome()
