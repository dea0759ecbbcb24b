"""Django's two backends, each with what a busy site needs of it."""

from typing import Any

from celery.signals import beat_init, worker_init

waits_are_limited = False


@worker_init.connect
@beat_init.connect
def limit_waits(**signal: Any) -> None:
    """For a process that serves. A migration or a command waits for as long as its work takes."""
    global waits_are_limited
    waits_are_limited = True
