import pytest

from tests.daily.conftest import asa, clock, editor  # noqa: F401
from tests.leaderboards.conftest import members  # noqa: F401
from tests.support.people import Person


@pytest.fixture
def staff(db):
    return Person("Stina", is_staff=True, is_superuser=True)
