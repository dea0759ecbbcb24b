from datetime import UTC, datetime

import pytest
import time_machine

from tests.support.people import Person


@pytest.fixture(autouse=True)
def clock(settings, request):
    """Noon in UTC on Monday 22 March 2027, six days before Europe's clocks change."""
    if "site" in request.fixturenames:  # A served site has the real time.
        yield None
        return
    settings.SESSION_COOKIE_AGE = 10**9
    with time_machine.travel(datetime(2027, 3, 22, 12, tzinfo=UTC), tick=True) as traveller:
        yield lambda text: traveller.move_to(datetime.fromisoformat(text + "Z"))


@pytest.fixture
def olga(db):
    """The organiser."""
    return Person("Olga")


@pytest.fixture
def asa(db):
    return Person("Åsa")
