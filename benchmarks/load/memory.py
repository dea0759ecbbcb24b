"""Resident memory: for each idle socket, and as games go by."""

import asyncio
from itertools import cycle, islice

from benchmarks.load.meters import cpu_seconds, resident_bytes
from benchmarks.load.tables import Pair, Watch, seated_pairs
from benchmarks.rig.cluster import Cluster

SOCKETS = 2000
# Long enough for a ping and a renewal of presence.
IDLE_SECONDS = 25
GAMES = 1000
READINGS = 5
_TABLES_FOR_SOCKETS = 50
_TABLES_FOR_GAMES = 8


async def measure_sockets(cluster: Cluster) -> None:
    async with seated_pairs(cluster.urls, _TABLES_FOR_SOCKETS) as pairs:
        before = resident_bytes(cluster.webs)
        seats = [(browser, pair.game) for pair in pairs for browser in pair.browsers]
        watches = [
            Watch(await browser.socket(game)) for browser, game in islice(cycle(seats), SOCKETS)
        ]
        cpu_before = cpu_seconds(cluster.webs)
        await asyncio.sleep(IDLE_SECONDS)
        cpu_share = (cpu_seconds(cluster.webs) - cpu_before) / IDLE_SECONDS
        each = (resident_bytes(cluster.webs) - before) / SOCKETS
        still_open = sum(not watch.socket.closed for watch in watches)
        print(f"  {still_open} of {SOCKETS} idle sockets open, at {each / 1000:.0f} KB each")
        print(f"  The web processes meanwhile: {cpu_share:.0%} of a core")
        await asyncio.gather(*map(Watch.close, watches))


async def measure_games(cluster: Cluster) -> None:
    """Each is a whole game of two, from its invitation to its review, with one throw a turn."""
    async with seated_pairs(cluster.urls, _TABLES_FOR_GAMES, rerolls=0) as pairs:
        for reading in range(1, READINGS + 1):
            for _ in range(GAMES // READINGS // len(pairs)):
                await asyncio.gather(*map(Pair.play_a_game, pairs))
            megabytes = resident_bytes(cluster.site) / 1e6
            print(f"  After {reading * GAMES // READINGS} games: {megabytes:.0f} MB", flush=True)
