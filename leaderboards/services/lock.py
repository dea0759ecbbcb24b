"""The figures have one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from leaderboards.models import WriterLock


def become_sole_writer() -> None:
    """The lock lasts until the outermost transaction ends. No move in a game ever takes it."""
    WriterLock.objects.select_for_update().get_or_create(pk=1)


@contextmanager
def sole_writer() -> Iterator[None]:
    with transaction.atomic():
        become_sole_writer()
        yield
