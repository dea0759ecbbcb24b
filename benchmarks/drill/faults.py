"""What the drill does to the site, and what players must be answered meanwhile."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from random import Random

from benchmarks.drill.players import Notes, sign_up
from benchmarks.rig.cluster import Cluster
from benchmarks.rig.services import Service

SECONDS_DOWN = 3
# Long enough for pages whose pushes have stopped to start polling, and for a timeout's answer.
SECONDS_WITHOUT_A_STORE = 7
# Longer than a player's clock, so that time which was not given back would cost turns.
SECONDS_OF_LONG_OUTAGE = 23
RUSH = 40


class Play(Enum):
    GOES_ON = auto()
    """Moves succeed, and none is refused."""
    GOES_ON_BY_POLLING = auto()
    """The same, and polls bring what pushes would have."""
    GOES_ON_SOMEHOW = auto()
    """Some requests may have to be sent again."""
    IS_REFUSED = auto()
    """Players are told to try again."""
    IS_CUT_OFF = auto()
    """Nothing is left to answer."""


@dataclass(frozen=True, slots=True)
class Fault:
    name: str
    play: Play
    happen: Callable[[float], Awaitable[None]]
    """Is given the seconds to last, and returns when its cause is gone."""
    seconds: float = SECONDS_DOWN

    @property
    def stops_play(self) -> bool:
        return self.play in (Play.IS_REFUSED, Play.IS_CUT_OFF)


def faults_of(cluster: Cluster, notes: Notes, random: Random) -> list[Fault]:
    """One of each kind, in the order in which they take turns."""

    def outage(
        name: str, play: Play, cause: Callable[[], AbstractContextManager[None]], seconds: float
    ) -> Fault:
        async def happen(seconds: float) -> None:
            manager = cause()
            await asyncio.to_thread(manager.__enter__)
            try:
                with notes.during(name):
                    await asyncio.sleep(seconds)
            finally:
                await asyncio.to_thread(manager.__exit__, None, None, None)

        return Fault(name, play, happen, seconds)

    def killed(service: Service, play: Play, seconds: float = SECONDS_DOWN) -> Fault:
        return outage(f"{service.name} down", play, partial(_stopped, service), seconds)

    async def rush_of_sign_ups(seconds: float) -> None:
        with notes.during(rush.name):
            seeds = [Random(random.random()) for _ in range(RUSH)]
            await asyncio.gather(*(sign_up(cluster.urls, notes, seed) for seed in seeds))

    rush = Fault(f"{RUSH} sign-ups", Play.GOES_ON, rush_of_sign_ups)
    if not cluster.stores:
        [web] = cluster.webs
        full_disk = outage("full disk", Play.IS_REFUSED, web.on_a_full_disk, SECONDS_DOWN)
        return [killed(web, Play.IS_CUT_OFF), rush, full_disk]
    (postgres, redis), long = cluster.stores, SECONDS_WITHOUT_A_STORE
    web_1, web_2, *celery = [killed(service, Play.GOES_ON_SOMEHOW) for service in cluster.site]
    return [
        outage("PostgreSQL frozen", Play.IS_REFUSED, postgres.frozen, long),
        outage("Redis frozen", Play.GOES_ON_BY_POLLING, redis.frozen, long),
        killed(postgres, Play.IS_REFUSED, long),
        rush,
        killed(redis, Play.GOES_ON_BY_POLLING, long),
        outage("full disk", Play.IS_REFUSED, postgres.on_a_full_disk, long),
        web_1,
        *celery,
        web_2,
    ]


@contextmanager
def _stopped(service: Service) -> Iterator[None]:
    service.stop()
    yield
    service.start()


def wrong_answers(fault: Fault, notes: Notes) -> Iterator[str]:
    def count(kind: str, status: int) -> int:
        return notes.answers[fault.name, kind, status]

    goes_on = fault.play in (Play.GOES_ON, Play.GOES_ON_BY_POLLING)
    if goes_on and not count("move", 200):
        yield f"{fault.name}: no move succeeded."
    if fault.play == Play.GOES_ON_BY_POLLING and not count("poll", 200):
        yield f"{fault.name}: no poll succeeded."
    if goes_on and count("move", 503):
        yield f"{fault.name}: {count('move', 503)} moves were refused."
    if fault.play == Play.IS_REFUSED and not count("move", 503):
        yield f"{fault.name}: nobody was told to try a move again."
