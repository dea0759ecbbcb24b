import pytest
import time_machine

from tests.daily.support import MONDAY, editor_named, moment
from tests.support.people import Person


@pytest.fixture(autouse=True)
def clock(settings):
    """Noon on a Monday, in UTC. `clock(day, "23:59")` sets it, in the site's time zone."""
    # Sessions must outlast the journeys in time.
    settings.SESSION_COOKIE_AGE = 10**9
    with time_machine.travel(moment(MONDAY, "12:00"), tick=True) as traveller:
        yield lambda day, time="12:00": traveller.move_to(moment(day, time))


@pytest.fixture
def asa(db):
    return Person("Åsa")


@pytest.fixture
def jorg(db):
    return Person("Jörg")


@pytest.fixture
def editor(db):
    return editor_named("edda")
