"""CPU time and memory of running services."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress

import psutil

from benchmarks.rig.services import Service

_IDLE_SECONDS = 2


def cpu_seconds(services: Sequence[Service]) -> float:
    total = 0.0
    for process in _processes(services):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def resident_bytes(services: Sequence[Service]) -> int:
    return sum(process.memory_info().rss for process in _processes(services))


async def cpu_for(work: Callable[[], Awaitable[object]], *groups: Sequence[Service]) -> list[float]:
    """Each group's CPU seconds during the work, less what it uses while idle."""

    async def measure(step: Awaitable[object]) -> tuple[float, list[float]]:
        began, before = time.monotonic(), [cpu_seconds(group) for group in groups]
        await step
        used = [cpu_seconds(group) - start for group, start in zip(groups, before, strict=True)]
        return time.monotonic() - began, used

    idle_seconds, idle = await measure(asyncio.sleep(_IDLE_SECONDS))
    seconds, busy = await measure(work())
    return [used - rest * seconds / idle_seconds for used, rest in zip(busy, idle, strict=True)]


def _processes(services: Sequence[Service]) -> Iterator[psutil.Process]:
    for service in services:
        if service.process:
            yield (parent := psutil.Process(service.process.pid))
            yield from parent.children(recursive=True)
