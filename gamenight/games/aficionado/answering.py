"""From the third part to the solution: buzzing, answering and judging."""

from msgspec.structs import replace

from gamenight.games.aficionado import answers, contest, dealing
from gamenight.games.aficionado.answers import Verdict
from gamenight.games.aficionado.contest import Phase, camp
from gamenight.games.aficionado.moves import FloorTaken, LockedOut, NotOnFloor, TooEarly
from gamenight.games.aficionado.state import AficionadoContext, Reading, State
from gamenight.games.aficionado.views import AficionadoDetails, AficionadoTurn, Attempt, Winner
from gamenight.games.game import CrowdAnswer, Step
from gamenight.games.refusals import Invalid, NotYourTurn, WrongPhase, require_phase
from gamenight.games.views import PlayerId


def buzz(state: State, player: PlayerId, ctx: AficionadoContext) -> Step[State]:
    require_read_out(state)
    if state.phase in (Phase.ANSWERING, Phase.JUDGING):
        raise FloorTaken("Someone has the floor; buzz again if they are wrong.")
    reading = still_in(state, player, ctx)
    return Step(replace(state, phase=Phase.ANSWERING, reading=replace(reading, floor=player)))


def pass_(state: State, player: PlayerId, ctx: AficionadoContext) -> Step[State]:
    reading = still_in(state, player, ctx)
    return reopen(replace(state, reading=_lock_out(reading, player, ctx)), ctx)


def answer(state: State, player: PlayerId, text: str, ctx: AficionadoContext) -> Step[State]:
    """The server judges a typed answer, and leaves a near miss to the reader."""
    if ctx.options.answers != "typed":
        raise WrongPhase("Answers are spoken in this game: say yours to the reader.")
    require_phase(state.phase, Phase.ANSWERING)
    if not has_floor(state, player, ctx):
        raise NotYourTurn("Only whoever has the floor answers.")
    assert state.reading
    verdict = answers.judge(text, ctx.cards.by_id[state.reading.riddle])
    reading = replace(state.reading, typist=None if player == state.reading.floor else player)
    if verdict is Verdict.NEAR:
        return Step(replace(state, phase=Phase.JUDGING, reading=replace(reading, near_miss=text)))
    return rule(replace(state, reading=reading), text, verdict is Verdict.RIGHT, ctx)


def judge(state: State, player: PlayerId, correct: bool, ctx: AficionadoContext) -> Step[State]:
    require_phase(state.phase, judged_in(ctx))
    if not has_floor(state, ctx.seat(player).id, ctx):
        raise NotOnFloor("That player does not have the floor; judge board.floor.")
    assert state.reading
    return rule(state, state.reading.near_miss, correct, ctx)


def award(state: State, player: PlayerId, ctx: AficionadoContext) -> Step[State]:
    """A raised hand and the right answer need no buzzer. Nor does one that was marked wrong."""
    require_phase(state.phase, Phase.OPEN)
    contest.require_present(player, ctx)
    winner = contest.winner(player, state.reader, ctx)
    step = _reveal(_note(state, Attempt(player, None, True, buzzed=False)), winner, ctx)
    return replace(step, details=AficionadoDetails(correct=True, answerer=player))


def give_up(state: State, ctx: AficionadoContext) -> Step[State]:
    require_phase(state.phase, Phase.OPEN)
    return _reveal(state, None, ctx)


def rule(state: State, text: str | None, correct: bool, ctx: AficionadoContext) -> Step[State]:
    """On the answer of whoever has the floor."""
    assert state.reading
    player = state.reading.floor
    assert player
    attempt = Attempt(player, text, correct, buzzed=True, typed_by=state.reading.typist)
    return settle(state, attempt, ctx)


def settle(state: State, attempt: Attempt, ctx: AficionadoContext) -> Step[State]:
    """A right answer wins the riddle. After a wrong one, the others may try."""
    assert state.reading
    player, text, correct = attempt.player, attempt.text, attempt.correct
    if correct:
        winner = contest.winner(player, state.reader, ctx)
        step = _reveal(_note(state, attempt), winner, ctx)
    else:
        state = replace(state, reading=_lock_out(state.reading, player, ctx))
        step = reopen(_note(state, attempt), ctx)
    return replace(step, details=AficionadoDetails(text=text, correct=correct, answerer=player))


def reopen(state: State, ctx: AficionadoContext) -> Step[State]:
    """The buzzers are open for as long as anyone may still answer."""
    assert state.reading
    contenders = {camp(player, ctx) for player in ctx.present if player != state.reader}
    if contenders <= set(state.reading.locked_out):
        return _reveal(state, None, ctx)
    return Step(replace(state, phase=Phase.OPEN, reading=_clear_floor(state.reading)))


def end_reveal(state: State, ctx: AficionadoContext) -> State:
    state = contest.conclude(state, ctx)
    return state if state.result else dealing.next_riddle(state, ctx)


def overrule(state: State, player: PlayerId | None, ctx: AficionadoContext) -> Step[State]:
    assert state.last
    winner = None if player is None else contest.winner(player, state.last.reader, ctx)
    theirs = [place for place, tried in enumerate(state.last.attempts) if tried.player == player]
    attempts = tuple(
        replace(tried, correct=place in theirs[-1:])
        for place, tried in enumerate(state.last.attempts)
    )
    turn = replace(state.last, winner=winner, attempts=attempts)
    corrected = contest.correct(state, turn, ctx)
    if state.phase is not Phase.REVEALING:
        corrected = contest.conclude(corrected, ctx)
    else:
        assert state.reading
        corrected = replace(corrected, reading=replace(state.reading, attempts=attempts))
        corrected = end_reveal(corrected, ctx) if state.result else corrected
    return Step(corrected, AficionadoDetails(answerer=player), turn)


def has_floor(state: State, player: PlayerId, ctx: AficionadoContext) -> bool:
    """In teams the floor is the team's, but the reader sits out."""
    floor = state.reading.floor if state.reading else None
    return floor is not None and player != state.reader and camp(player, ctx) == camp(floor, ctx)


def judged_in(ctx: AficionadoContext) -> Phase:
    return Phase.ANSWERING if ctx.options.answers == "spoken" else Phase.JUDGING


def require_read_out(state: State) -> None:
    if state.phase in (Phase.CHOOSING, Phase.READING):
        raise TooEarly("Wait until the third part has been read.")


def mark(state: State, answer: CrowdAnswer, ctx: AficionadoContext) -> str:
    """The audience types even where the players speak, and has nobody to rule on a near miss."""
    if answer.text is None or answer.emotion is not None:
        raise Invalid({"text": "Send the solution as text, and no emotion."})
    require_read_out(state)
    if state.phase not in (Phase.OPEN, Phase.ANSWERING, Phase.JUDGING):
        raise WrongPhase("This riddle is over; wait for the next one.")
    assert state.reading
    return answers.judge_kindly(answer.text, ctx.cards.by_id[state.reading.riddle])


def still_in(state: State, player: PlayerId, ctx: AficionadoContext) -> Reading:
    require_phase(state.phase, Phase.OPEN)
    assert state.reading
    if camp(player, ctx) in state.reading.locked_out:
        raise LockedOut("You are out of this riddle; wait for the next one.")
    return state.reading


def _lock_out(reading: Reading, player: PlayerId, ctx: AficionadoContext) -> Reading:
    locked_out = dict.fromkeys([*reading.locked_out, camp(player, ctx)])
    return replace(reading, locked_out=tuple(locked_out))


def _clear_floor(reading: Reading) -> Reading:
    return replace(reading, floor=None, near_miss=None, typist=None)


def _note(state: State, attempt: Attempt) -> State:
    assert state.reading
    reading = replace(state.reading, attempts=(*state.reading.attempts, attempt))
    return replace(state, reading=reading)


def _reveal(state: State, winner: Winner | None, ctx: AficionadoContext) -> Step[State]:
    """The winner takes the card. If there is none the reader keeps it, as a narrator does."""
    assert state.reading
    riddle = ctx.cards.by_id[state.reading.riddle]
    turn = AficionadoTurn(
        state.turn, state.reader, winner, riddle.parts, riddle.solution, state.reading.attempts
    )
    state = replace(
        contest.score(state, turn, ctx),
        phase=Phase.REVEALING,
        card=None if winner and not ctx.options.narrator else state.card,
        reading=_clear_floor(state.reading),
    )
    return Step(state, turn=turn)
