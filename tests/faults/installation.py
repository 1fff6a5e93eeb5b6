"""A replicated installation, the faults that can befall it, and a seed's schedule of them."""

import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from random import Random

import httpx

from tests.faults.replicated import Replicated
from tests.harness.clocks import SteppingClock
from tests.harness.receiver import LOOPBACK
from tests.harness.waiting import wait_for

# All the time, since an evening has few writes but its moves.
LOST_MOVE_REPLIES, LOST_OTHER_REPLIES = 0.1, 0.4
LOST_REDIS_REPLIES = 0.15
# Enough for every table to have written, and to have tried again.
WRITES_WHILE_LAGGING = 12
# A caller gives up on a frozen process, which then carries out what has been retried elsewhere.
REPLY_SECONDS = 2.5


class Installation:
    def __init__(self, launcher, connect, seed):
        self.clock, self.random = SteppingClock(launcher), Random(seed)
        self.redis = Replicated(launcher, self.clock.env)
        env = self.redis.settings | LOOPBACK
        self.apis, self.workers = (
            [launcher.role(name, env=env, wait=False) for _ in range(2)]
            for name in ("api", "worker")
        )
        self.roles = [*self.apis, *self.workers]
        self.ready()
        addresses = [api.url for api in self.apis]
        self.api, self.screens = (connect(*addresses, patience=90) for _ in range(2))
        self.api.http.timeout = REPLY_SECONDS
        self.api.http.event_hooks["response"].append(self._lose_some)
        self.writes_answered = self.replies_lost = 0

    def ready(self):
        for role in self.roles:
            role.ready()

    def close(self):
        self.redis.close()

    def _lose_some(self, reply):
        if reply.request.method == "GET":
            return
        self.writes_answered += 1
        is_move = reply.request.url.path.endswith("/moves")
        if self.random.random() < (LOST_MOVE_REPLIES if is_move else LOST_OTHER_REPLIES):
            self.replies_lost += 1
            raise httpx.ReadError("The reply was lost.")


# Each fault lasts for its `with` block. `pick` is the seed's, for choosing a victim or a size.


@contextmanager
def _killed(role):
    role.kill()
    yield
    role.start()


@contextmanager
def _frozen(*processes):
    for process in processes:
        process.freeze()
    yield
    for process in processes:
        process.thaw()


@contextmanager
def _frozen_with_children(role):
    children = role.descendants()
    with _frozen(role):
        for child in children:
            child.suspend()
        yield
        for child in children:
            child.resume()


def kill_an_api(site, pick):
    return _killed(pick.choice(site.apis))


def kill_a_worker(site, pick):
    return _killed(pick.choice(site.workers))


def freeze_an_api(site, pick):
    return _frozen_with_children(pick.choice(site.apis))


def freeze_a_worker(site, pick):
    return _frozen_with_children(pick.choice(site.workers))


def freeze_some_of_redis(site, pick):
    return _frozen(*pick.sample([site.redis.primary, *site.redis.replicas], pick.randint(1, 2)))


@contextmanager
def kill_one_redis(site, pick):
    """A primary is back, from its append-only file, before it is missed."""
    (member := pick.choice([site.redis.primary, *site.redis.replicas])).kill()
    yield
    site.redis.restart(member)


@contextmanager
def lose_redis_replies(site, pick):
    wire = site.redis.primary.wire
    wanted, wire.loses = wire.lost + 10, lambda: site.random.random() < LOST_REDIS_REPLIES
    yield
    wait_for(lambda: wire.lost >= wanted, "replies to be lost")
    wire.loses = lambda: False


def _lag(site):
    site.redis.whole()
    site.redis.primary.wire.hold_up_replicas()
    wanted = site.writes_answered + WRITES_WHILE_LAGGING
    wait_for(lambda: site.writes_answered >= wanted, "writes that the replicas miss")


@contextmanager
def fail_over_from_a_dead_primary(site, pick):
    _lag(site)
    (old := site.redis.primary).kill()
    site.redis.fail_over()
    yield
    site.redis.restart(old)


@contextmanager
def fail_over_from_a_frozen_primary(site, pick):
    """It comes back believing that it is still the primary."""
    _lag(site)
    with _frozen(old := site.redis.primary):
        site.redis.fail_over()
        old.wire.release_replicas()
        yield


@contextmanager
def step_the_clock_forward(site, pick):
    site.clock.step(pick.choice((10, 90, 3600)))
    yield


@contextmanager
def step_the_clock_back(site, pick):
    site.clock.step(-pick.choice((300, 1800, 7200)))
    yield


OF_REDIS = (
    freeze_some_of_redis,
    kill_one_redis,
    lose_redis_replies,
    fail_over_from_a_dead_primary,
    fail_over_from_a_frozen_primary,
    step_the_clock_forward,
    step_the_clock_back,
)
OF_ROLES = (kill_an_api, kill_a_worker, freeze_an_api, freeze_a_worker)


@dataclass(frozen=True)
class Trouble:
    """Faults that overlap."""

    faults: tuple
    seconds: float
    seed: int

    def __str__(self):
        return f"{' and '.join(fault.__name__ for fault in self.faults)} for {self.seconds} s"

    def befall(self, site):
        pick = Random(self.seed)
        with ExitStack() as lasting:
            for fault in self.faults:
                lasting.enter_context(fault(site, pick))
            time.sleep(self.seconds)
        site.ready()


def schedule(seed, laps):
    """Each lap has every fault once. Some of Redis's come with one of a role's."""
    random = Random(seed)
    for _ in range(laps):
        beside = [(fault,) for fault in OF_ROLES] + [()] * (len(OF_REDIS) - len(OF_ROLES))
        random.shuffle(beside)
        for fault, others in zip(random.sample(OF_REDIS, len(OF_REDIS)), beside, strict=True):
            yield Trouble((fault, *others), round(random.uniform(1, 4), 1), random.getrandbits(32))
