"""A table's audience, in a process of its own, so that its work is not in the players' timing."""

import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache
from pathlib import Path

import msgspec

from bench.load.calls import Caller, Conflict
from bench.load.hall import connections, each, undisturbed
from bench.load.strategy import Json
from bench.load.table import PATIENCE_SECONDS

_SEATED = b"seated\n"


class Member:
    """A phone, with its own connections. It answers each sentence that its stream shows it."""

    def __init__(self, caller: Caller, url: str, thinking_seconds: float) -> None:
        self._caller, self._url, self._thinking_seconds = caller, url, thinking_seconds
        self.latencies: list[float] = []

    async def join(self) -> None:
        joined = await self._caller.post(f"{self._url}/audience", {})
        self._token = msgspec.json.decode(joined)["token"]
        self._views = self._caller.stream(f"{self._url}/stream", self._token, on_room=len)
        await anext(self._views)

    async def play_along(self) -> None:
        answered = None
        async with asyncio.TaskGroup() as answers:
            async for _, message in self._views:
                view = _decoded(message)
                if view["status"] == "finished":
                    return
                if view["phase"] == "guessing" and view["turn"] != answered:
                    answered = view["turn"]
                    answers.create_task(self._answer(view))
        raise RuntimeError("A stream of the audience closed while it was measured.")

    async def _answer(self, view: Json) -> None:
        await asyncio.sleep(random.uniform(0, self._thinking_seconds))
        body = {"turn": view["turn"], "emotion": random.choice(view["board"]["emotions"])}
        sent = time.perf_counter()
        # One that comes too late is missed in the tally.
        with suppress(Conflict):
            await self._caller.post(f"{self._url}/audience/answers", body, self._token)
        self.latencies.append((time.perf_counter() - sent) * 1000)


@asynccontextmanager
async def open_audience(url: str, size: int, thinking_seconds: float) -> AsyncIterator[list[float]]:
    """End the game inside it. The list then has each answer's time, from request to reply."""
    command = sys.executable, "-m", __name__, url, str(size), str(thinking_seconds)
    process = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, cwd=Path(__file__).parents[2]
    )
    latencies: list[float] = []
    try:
        if not process.stdout or await process.stdout.readline() != _SEATED:
            raise RuntimeError("The audience could not join.")
        yield latencies
        report, _ = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
        if process.returncode:
            raise RuntimeError("The audience did not stay to the end.")
        latencies += msgspec.json.decode(report)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


@cache
def _decoded(message: bytes) -> Json:
    return msgspec.json.decode(message, type=Json)


async def _attend(url: str, size: int, thinking_seconds: float) -> None:
    async with AsyncExitStack() as held:
        phones = [await held.enter_async_context(connections()) for _ in range(size)]
        members = [Member(Caller(http), url, thinking_seconds) for http in phones]
        await each(members, Member.join)
        with undisturbed():
            _report(_SEATED)
            await asyncio.gather(*map(Member.play_along, members))
    _report(msgspec.json.encode([ms for member in members for ms in member.latencies]))


def _report(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.flush()


if __name__ == "__main__":
    asyncio.run(_attend(sys.argv[1], int(sys.argv[2]), float(sys.argv[3])))
