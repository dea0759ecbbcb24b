from datetime import UTC, datetime

import pytest
import time_machine

from tests.support.people import Person


@pytest.fixture(autouse=True)
def clock(settings):
    """Noon in UTC on Monday 22 March 2027, six days before Europe's clocks change."""
    settings.SESSION_COOKIE_AGE = 10**9
    with time_machine.travel(datetime(2027, 3, 22, 12, tzinfo=UTC), tick=True) as traveller:
        yield lambda text: traveller.move_to(datetime.fromisoformat(text + "Z"))


@pytest.fixture(autouse=True)
def _commits_at_once(request, monkeypatch):
    """A test's transaction never commits, and an event is settled only after a commit."""
    if "transactional_db" not in request.fixturenames:
        monkeypatch.setattr("events.services.organising.transaction", AtOnce)


class AtOnce:
    from django.db.transaction import atomic

    @staticmethod
    def on_commit(then):
        then()


@pytest.fixture
def olga(db):
    """The organiser."""
    return Person("Olga")


@pytest.fixture
def asa(db):
    return Person("Åsa")
