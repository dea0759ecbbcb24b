"""The figures have one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from leaderboards.models import WriterLock


@contextmanager
def sole_writer() -> Iterator[None]:
    """The lock lasts until the outermost transaction ends. No move in a game ever takes it."""
    with transaction.atomic():
        WriterLock.objects.select_for_update().get_or_create(pk=1)
        yield
