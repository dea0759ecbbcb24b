import pytest

from tests.clubs.support import join, make
from tests.events.conftest import asa, clock, olga  # noqa: F401
from tests.support.people import Person


@pytest.fixture
def ada(db):
    """A guest."""
    return Person()


@pytest.fixture
def club(olga, asa, ada):  # noqa: F811
    """Olga's, with Åsa and Ada in it."""
    club = make(olga)
    join(club, asa, Ada=ada)
    return club
