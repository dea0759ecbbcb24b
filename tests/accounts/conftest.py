import pytest

from tests.accounts.members import PASSWORD
from tests.support.people import Person


@pytest.fixture
def asa(db):
    """A member, signed in on a device of her own."""
    return Person("Åsa", password=PASSWORD, email="asa@example.org")
