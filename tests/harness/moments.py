"""Full tables, led through every phase, for screenshots and for tests of how they look.

Each tour is a generator. While it is suspended, the game stands still at the moment it gave.
"""

from random import Random
from typing import NamedTuple

from tests.harness.api import PlayedTable
from tests.harness.casts import crowd
from tests.harness.night import HostedNight


class Moment(NamedTuple):
    """`watched` is the API's path of what the TV shows; `players` have a phone worth a look."""

    name: str
    watched: str
    host_token: str
    table: PlayedTable | None = None
    players: tuple = ()
    away: tuple = ()  # Whose phones are off.


def _at(name, table, *players):
    return Moment(name, table.path, table.host_token, table, players)


def _open(api, cast, language, game, players, **options):
    settings = {"name": cast.title, "language": language, **cast.deck(api, game, language)}
    options["reveal_seconds"] = None
    return api.table(game, cast.names[:players], start=False, options=options, **settings)


def _phase(table, *phases):
    return table.wait_for(lambda view: view["phase"] in phases)


def _compose(table, players):
    for player in players:
        hand = table.view(player)["you"]["hand"]
        table.move(player, "compose", **{part: cards[0]["id"] for part, cards in hand.items()})


def _discuss(table, random, voters):
    """Some vote, mostly well. Returns the board and the true emotion."""
    board = _phase(table, "guessing")["board"]
    author = board["sentence"]["author"]
    truth = table.view(author)["you"]["emotion"]
    for voter in [player for player in table.tokens if player != author][:voters]:
        table.move(voter, "vote", emotion=random.choice([truth, truth, *board["emotions"]]))
    return board, truth


def _guess(table, board, truth, right):
    wrong = next(emotion for emotion in board["emotions"] if emotion != truth)
    table.move(board["totem"], "guess", emotion=truth if right else wrong)


def affinity(api, cast, language):
    timers = dict.fromkeys(("compose_seconds", "guess_seconds"), cast.seconds)
    table = _open(api, cast, language, "affinity", 5, expert=["couple"], **timers)
    yield _at("arriving", table)
    for name in cast.names[5:8]:
        table.join(name)
    players, random = list(table.tokens), Random(1)
    yield _at("lobby", table, players[0])
    table.control("start")
    for round_ in (1, 2):
        _phase(table, "composing")
        _compose(table, players[:5])
        if round_ == 2:
            table.move(
                players[5], "joker", cards=[table.view(players[5])["you"]["hand"]["end"][0]["id"]]
            )
            yield _at("composing", table, players[5], players[0])
        _compose(table, players[5:])
        for sentence in range(len(players)):
            shown = round_ == 2 and sentence < 2
            board, truth = _discuss(table, random, 7 if shown else 3)
            if shown and sentence == 0:
                yield _at("guessing", table, board["totem"], board["sentence"]["author"])
                table.control("pause")
                yield _at("paused", table, players[0])
                table.control("resume")
            _guess(table, board, truth, right=sentence % 3 != 1)
            if shown:
                yield _at("missed" if sentence else "understood", table, board["totem"])
            table.control("skip")
    yield _at("ending", table, players[0])


def _choose(table):
    reader = _phase(table, "choosing")["board"]["reader"]
    table.move(reader, "choose", riddle=table.view(reader)["you"]["riddles"][0]["id"])
    return reader


def _read(table, reader, *parts):
    for part in parts:
        table.move(reader, "read", part=part)


def _answer(table, player, text):
    table.move(player, "buzz")
    table.move(player, "answer", text=text)


def _solve(table, reader, winner):
    _answer(table, winner, table.view(reader)["you"]["riddle"]["solution"])


def _win_riddles(table, winners):
    """Play a riddle for each of `winners`; nobody finds those of `None`."""
    for winner in winners:
        reader = _choose(table)
        _read(table, reader, 1, 2, 3)
        if winner in (None, reader):
            table.move(reader, "give_up")
        else:
            _solve(table, reader, winner)
        table.control("skip")


def _riddle_table(api, cast, language, **options):
    timers = dict.fromkeys(("read_seconds", "buzz_seconds", "answer_seconds"), cast.seconds)
    return _open(api, cast, language, "aficionado", 12, answers="typed", **timers, **options)


def aficionado(api, cast, language):
    table = _riddle_table(api, cast, language, target=5)
    p = list(table.tokens)
    yield _at("lobby", table, p[0])
    table.control("start")
    _win_riddles(table, [p[2], p[4], p[2], None, p[1], p[7], p[2], p[4], p[9], p[4], p[1], p[0]])
    yield _at("choosing", table, p[0], p[1])
    _read(table, _choose(table), 1, 2)
    yield _at("reading", table, p[0], p[1])
    _read(table, p[0], 3)
    for hint in cast.hints:
        table.move(p[0], "hint", text=hint)
    for player in p[5:7]:
        _answer(table, player, cast.wrong_answer)
    yield _at("open", table, p[0], p[1])
    table.move(p[2], "buzz")
    yield _at("answering", table, p[2])
    solution = table.view(p[0])["you"]["riddle"]["solution"]
    table.move(p[2], "answer", text=f"z{solution[1:]}")
    yield _at("judging", table, p[0])
    table.move(p[0], "judge", player=p[2], correct=True)
    yield _at("found", table, p[2])
    table.control("skip")
    reader = _choose(table)
    _read(table, reader, 1, 2, 3)
    table.move(reader, "give_up")
    yield _at("not-found", table, p[1])
    table.control("skip")
    _win_riddles(table, [p[4], p[1], p[4]])
    yield _at("ending", table, p[4])


def aficionado_teams(api, cast, language):
    table = _riddle_table(api, cast, language, teams=True)
    p = list(table.tokens)
    for seat, player in enumerate(p):
        team = {"team_name": cast.teams[seat % len(cast.teams)]}
        api.send("PATCH", f"{table.path}/players/{player}", team, table.host_token)
    yield _at("lobby", table, p[0])
    table.control("start")
    _win_riddles(table, [p[1], p[2], p[5], p[3], p[9]])
    _read(table, _choose(table), 1, 2, 3)
    table.move(p[0], "buzz")
    yield _at("answering", table, p[0])


def aficionado_informal(api, cast, language):
    table = _riddle_table(api, cast, language, target=None)
    table.control("start")
    _win_riddles(table, list(table.tokens)[1:3])
    yield _at("choosing", table)
    table.control("end")
    yield _at("ending", table)


def _audience(table, size):
    """Returns a way to have its members give these answers, one each."""
    tokens = [table.join_audience() for _ in range(size)]

    def answer(field, answers):
        turn = table.view()["turn"]
        for token, given in zip(tokens, answers, strict=False):
            table.answer_from_audience(token, turn, **{field: given})

    return answer


def _for_watchers(name, table):
    return Moment(name, f"/sessions/{table.view()['watch_id']}", table.host_token, table)


def affinity_with_company(api, cast, language):
    """Two people, two bots and an audience."""
    timers = dict.fromkeys(("compose_seconds", "guess_seconds"), cast.seconds)
    table = _open(api, cast, language, "affinity", 2, **timers)
    people, answer = list(table.tokens), _audience(table, 7)
    yield _at("short", table)._replace(away=people[1:])
    for _ in range(2):
        table.add_bot()
    yield _for_watchers("lobby", table)
    table.control("start")
    table.wait_for(lambda view: len(view["board"]["composed"]) == 2)
    yield _at("away", table)
    _compose(table, people)
    while (board := _phase(table, "guessing")["board"])["totem"] not in people:
        for person in set(people) - {board["sentence"]["author"]}:
            table.move(person, "vote", emotion="fun")
        _phase(table, "revealing")
        table.control("skip")
    if board["sentence"]["author"] in people:
        table.wait_for(lambda view: len(view["board"]["sentence"]["votes"]) == 2)
    yield _for_watchers("guessing", table)
    answer("emotion", ["fun", "sad", "fun", "creepy", "fun", "fun"])
    table.move(board["totem"], "guess", emotion="fun")
    yield _for_watchers("crowd", table)
    table.control("end")
    yield _at("ending", table)


def _narrated(api, cast, language, players):
    options = {"narrator": True, "part_seconds": 60, "buzz_seconds": cast.seconds}
    return _open(api, cast, language, "aficionado", players, **options)


def _narrate(table):
    """Have the parts read out."""
    table.wait_for(lambda view: view["board"]["parts"])
    table.control("skip")


def _all_pass(table):
    for player in table.view()["players"]:
        if "pass" in player["actions"]:
            table.move(player["id"], "pass")


def aficionado_narrated(api, cast, language):
    table = _narrated(api, cast, language, 12)
    p, answer = list(table.tokens), _audience(table, 3)
    yield _at("lobby", table, p[0])._replace(away=p[3:5])
    table.control("start")
    _narrate(table)
    for player in p[5:8]:
        table.move(player, "answer", text=cast.wrong_answer)
    answer("text", [cast.wrong_answer] * 2)
    yield _for_watchers("open", table)
    _all_pass(table)
    yield _at("crowd", table, p[0])


def aficionado_alone(api, cast, language):
    table = _narrated(api, cast, language, 1)
    table.control("start")
    table.wait_for(lambda view: view["board"]["parts"])
    yield _at("reading", table, *table.tokens)
    _narrate(table)
    _all_pass(table)
    table.control("end")
    yield _at("ending", table)


def _box(api, cast, language, game, players, **options):
    """A table with a printed game, and a way for its host to keep score."""
    settings = {"name": cast.title, "language": language, "options": options}
    table = api.table(game, cast.names[:players], **settings)

    def keep_score(type, **fields):
        return api.post(f"{table.path}/moves", {"type": type, **fields}, table.host_token)

    return table, keep_score


def affinity_box(api, cast, language):
    table, keep_score = _box(
        api, cast, language, "affinity-box", 8, harmony_goal=5, discord_goal=30
    )
    keeper = next(iter(table.tokens))
    yield _at("composing", table, keeper)
    keep_score("ready")
    yield _at("guessing", table, keeper)
    for sentence, guess in enumerate(["fun", "sad", "fun"] + ["fun", "creepy"] * 2 + ["fun"]):
        keep_score("record", emotion="fun", guess=guess)
        if sentence == 2:
            yield _at("recorded", table, keeper)
    yield _at("ending", table)


def aficionado_box(api, cast, language):
    table, keep_score = _box(api, cast, language, "aficionado-box", 12, target=3)
    p = list(table.tokens)
    for winner in (p[1], p[2], p[1], p[3]):
        keep_score("award", player=winner)
    yield _at("open", table, p[0])
    keep_score("award", player=p[1])
    yield _at("ending", table)


def _remove(table, *players):
    for player in players:
        table.client.send("DELETE", f"{table.path}/players/{player}", None, table.host_token)


def affinity_thinned(api, cast, language):
    """Harmony passes its goal, and all but two go home."""
    table, keep_score = _box(api, cast, language, "affinity-box", 8, harmony_goal=4)
    keep_score("ready")
    for _ in range(7):
        keep_score("record", emotion="fun", guess="fun")
    yield _at("arrived", table)
    keep_score("record", emotion="fun", guess="sad")
    _remove(table, *list(table.tokens)[2:])
    yield _at("ending", table)


def aficionado_crowded(api, cast, language):
    """Eleven score, five of them leave, and five others take their seats under their names."""
    table, keep_score = _box(api, cast, language, "aficionado-box", 12)
    p = list(table.tokens)
    for winner in p[1:]:
        keep_score("award", player=winner)
    _remove(table, *p[1:6])
    for name in cast.names[1:6]:
        table.join(name)
    table.control("pause")
    yield _at("paused", table)
    table.control("end")
    yield _at("ending", table)


def aficionado_deserted(api, cast, language):
    table = _riddle_table(api, cast, language)
    table.control("start")
    _win_riddles(table, list(table.tokens)[3:5])
    _remove(table, *list(table.tokens)[2:])
    yield _at("paused", table)


def night(api, cast, language):
    """With no rounds: every table is added by hand."""
    hosted = HostedNight(api, cast.title, language=language)

    def table(number, game, players, start=True):
        name = f"{number} {cast.title}"[:60] if len(cast.title) > 30 else f"Table {number}"
        names = (cast.names * 2)[number % 12 :][:players]
        settings = {"name": name, "language": language, "options": {"reveal_seconds": 0}}
        return hosted.table(game, names, start=start, **settings)

    yield _during("empty", hosted)
    table(1, "affinity", 4).play(lambda view: view["turn"] > 7)
    table(2, "aficionado", 5).play(lambda view: view["turn"] > 7)
    yield _during("two-tables", hosted)
    table(3, "aficionado", 12, start=False)
    table(4, "affinity", 8).control("pause")
    ended = table(5, "aficionado", 3)
    ended.play(lambda view: view["turn"] > 3)
    ended.control("end")
    yield _during("five-tables", hosted)


def _during(name, hosted):
    return Moment(name, hosted.path, hosted.token)


def _keep_score(table, *moves):
    for move in moves:
        table.client.post(f"{table.path}/moves", move, table.host_token)


def night_in_rounds(api, cast, language):
    """Forty guests play both boxes, and some of them come back a week later."""
    hosted = HostedNight(api, cast.title, language=language)
    names = crowd(cast, 40)
    guests = [hosted.arrive(name) for name in names]
    yield _during("arrivals", hosted)
    hosted.seat("affinity-box", minutes=20, options={"harmony_goal": 3, "discord_goal": 3})
    yield _during("seated", hosted)
    hosted.control("start")
    tables = hosted.tables()
    for table, guesses in zip(tables, ("rw", "rrwrr", "r", "wwrww", "rrw", "w"), strict=False):
        records = [
            {"type": "record", "emotion": "fun", "guess": "fun" if guess == "r" else "sad"}
            for guess in guesses
        ]
        _keep_score(table, {"type": "ready"}, *records)
    tables[5].control("pause")
    yield _during("playing", hosted)
    hosted.control("pause")
    hosted.control("announce", text=cast.announcement)
    yield _during("announcement", hosted)
    hosted.control("announce", text=None)
    hosted.control("end")
    hosted.seat("aficionado-box", options={"target": 3})
    hosted.control("start")
    for number, table in enumerate(hosted.tables()):
        p = list(table.tokens)
        winners = (p[1], p[2], p[1], p[3], p[1])[: 1 + number % 5]
        _keep_score(table, *({"type": "award", "player": player} for player in winners))
    yield _during("racing", hosted)
    hosted.control("end")
    hosted.control("finish")
    yield _during("podium", hosted)
    again = hosted.next_week(cast.title)
    for name, guest in zip(names[:12], guests, strict=False):
        again.arrive(name, hosted.tokens[guest])
    yield _during("next-week", again)


TOURS = {
    tour.__name__: tour
    for tour in (
        affinity,
        aficionado,
        aficionado_teams,
        aficionado_informal,
        aficionado_crowded,
        aficionado_deserted,
        aficionado_narrated,
        aficionado_alone,
        affinity_with_company,
        affinity_thinned,
        affinity_box,
        aficionado_box,
        night,
        night_in_rounds,
    )
}
