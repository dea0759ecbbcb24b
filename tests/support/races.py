"""Real threads against the real database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection, connections

from tests.support.services import wait_for


def at_once(*calls):
    """Run each call in a real thread, all released together. Returns their results."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return _then_disconnect(call)

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def interleave(lock, rival, finish):
    """On PostgreSQL: take `lock`, let `rival` run until it has to wait, and only then `finish`."""
    with ThreadPoolExecutor(1) as pool, lock as locked:
        running = pool.submit(_then_disconnect, rival)
        wait_for(lambda: running.done() or _someone_waits())
        finish(locked)
    running.result()


def _then_disconnect(call):
    try:
        return call()
    finally:
        connections.close_all()


def _someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]
